#pragma once

class QActionGroup;
class QHBoxLayout;
class QWidget;

namespace cw {

/// Lays a button for each of a workspace's views at the left of `bar`. What is added to the row goes to its right.
QHBoxLayout* addViewButtons(QWidget& bar, const QActionGroup& views);

}  // namespace cw
