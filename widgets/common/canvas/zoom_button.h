#pragma once

#include <QToolButton>

namespace cw {

class Canvas;

/// Shows a canvas's zoom, and opens a menu of its zoom actions.
class ZoomButton : public QToolButton {
    Q_OBJECT
public:
    explicit ZoomButton(Canvas& canvas);

signals:
    /// The moment at which to bring the canvas's subject up to date.
    void aboutToFit();
};

}  // namespace cw
