#pragma once

#include "templates/Template.h"

#include <QListWidget>

namespace jobsmith {

/// Templates as cards, in as many columns as fit.
class TemplateGallery : public QListWidget
{
    Q_OBJECT

public:
    TemplateGallery();

    /// The current one stays so if it is among them; otherwise the first is.
    void showTemplates(const QList<Template> &all);
    /// Null if there are none.
    const Template *current() const;

signals:
    void currentTemplateChanged();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QList<Template> m_templates;
};

} // namespace jobsmith
