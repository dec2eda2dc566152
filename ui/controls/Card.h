#pragma once

#include "ui/controls/Theme.h"

#include <QWidget>

class QVBoxLayout;

namespace jobsmith {

/// A raised surface that groups what belongs together.
class Card : public QWidget
{
public:
    Card() = default;
    /// A frame around a view that draws its own content. It shows when the view has the focus.
    explicit Card(QWidget *view);

    /// Gives an empty card its layout, with the margins that all cards share.
    QVBoxLayout *makeLayout();
    void setOutline(Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    Tone m_outline = Tone::Border;
};

} // namespace jobsmith
