#pragma once

class QWidget;

namespace jobsmith {

/// What Tab does in each of Jobsmith's windows: it follows the layouts. Qt's own order is that in
/// which controls were made, and its focus proxies skip some and trap the focus among others.
bool moveFocusIn(QWidget &window, bool isForward);

} // namespace jobsmith
