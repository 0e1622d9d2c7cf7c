#pragma once

#include "widgets/common/canvas/lens.h"

#include <QWidget>

class QLabel;

namespace cw {

class Canvas;
class PixelStudio;
class UnderlayButton;

/// The source with its cuts, beside the result. They pan and zoom as one, and the result also shows at 1x in a corner.
class PixelViews : public QWidget {
    Q_OBJECT
public:
    PixelViews(PixelStudio& studio, const UnderlayButton& underlay, const QAction& showsCuts);

    /// The result's, in whose px both are laid out.
    [[nodiscard]] Canvas& canvas() const { return *m_canvas; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow();
    [[nodiscard]] QTransform sourceToArt() const;
    void paintSource(QPainter& painter, const Lens& lens) const;
    void paintCuts(QPainter& painter, const Lens& lens) const;
    void paintResult(QPainter& painter, const Lens& lens) const;
    void paintActualSize(QPainter& painter, const Lens& lens) const;

    PixelStudio& m_studio;
    const UnderlayButton& m_underlay;
    const QAction& m_showsCuts;
    QWidget* m_twin;  // of the canvas, which gets its mouse
    Canvas* m_canvas;
    QLabel *m_sourceCaption, *m_resultCaption;
    QSize m_size;  // of the art
};

}  // namespace cw
