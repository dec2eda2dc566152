#pragma once

#include <QScrollArea>

namespace jobsmith {

/// A frameless area in which `content` takes the full width, and scrolls up and down.
inline QScrollArea *scroller(QWidget *content, QScrollArea *area = new QScrollArea)
{
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    content->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

} // namespace jobsmith
