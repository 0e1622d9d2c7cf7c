#pragma once

class QWidget;

namespace cw {

/// Fills `page` with `view` beside a side panel, in which `settings` scroll above `foot`. That may be null.
void arrangeWithSide(QWidget& page, QWidget* view, QWidget* settings, QWidget* foot);

}  // namespace cw
