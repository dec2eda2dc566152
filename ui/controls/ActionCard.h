#pragma once

#include <QAbstractButton>

namespace jobsmith {

class Label;

/// A large button with an icon, a title and a sentence on what it will do.
class ActionCard : public QAbstractButton
{
    Q_OBJECT

public:
    enum class Rank { Plain, Primary };

    ActionCard(QLatin1StringView iconName, const QString &title, const QString &description,
               Rank rank = Rank::Plain);

    void setDescription(const QString &description);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    Rank m_rank;
    Label *m_sentence;
};

} // namespace jobsmith
