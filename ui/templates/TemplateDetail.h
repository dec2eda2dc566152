#pragma once

#include "templates/Template.h"
#include "ui/controls/Card.h"

class QLineEdit;
class QScrollArea;

namespace jobsmith {

/// All that is known of one template, a form of its parameters, and the button that opens it.
class TemplateDetail : public Card
{
    Q_OBJECT

public:
    TemplateDetail();

    /// Showing the same template again keeps the values that were typed.
    void showTemplate(const Template &shown);
    void open();

signals:
    void opened(const QByteArray &text);
    void failed(const jobsmith::Error &error);

private:
    QWidget *makeBody();

    Template m_template;
    QScrollArea *m_area;
    QWidget *m_open;
    QMap<QString, QString> m_values; ///< Those that the user has changed.
};

} // namespace jobsmith
