#pragma once

#include "core/Result.h"
#include "ui/controls/Theme.h"

#include <QWidget>

class QHBoxLayout;

namespace jobsmith {

class IconLabel;
class Label;

/// A message above the work that it is about, with what can be done. It blocks nothing.
class Banner : public QWidget
{
    Q_OBJECT

public:
    struct Choice
    {
        QString caption;
        std::function<void()> act;
    };

    /// Hidden until it has something to say.
    explicit Banner(const QString &accessibleName);

    /// Replaces what it said before. Making a choice hides it.
    void say(Tone tone, const QString &message, const QList<Choice> &choices = {});
    void tellOfSaving(const Result<QString> &path);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone = Tone::Accent;
    IconLabel *m_sign;
    Label *m_message;
    QHBoxLayout *m_choices;
};

} // namespace jobsmith
