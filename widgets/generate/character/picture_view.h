#pragma once

#include "widgets/common/canvas/canvas.h"

namespace cw {

class ZoomButton;

/// One picture, which fills the view until the artist zooms. A canvas alone would fit it only by whole steps.
class PictureView : public Canvas {
    Q_OBJECT
public:
    /// Draws over the picture. `toArt` takes the picture's px to the lens's.
    using Overlay = std::function<void(QPainter& painter, const Lens& lens, const QTransform& toArt)>;

    static constexpr int barHeight = 44;  // px, of the bar that goes above it

    PictureView(const QString& name, Overlay overlay = {});

    /// `words` stand in for a null picture.
    void present(const QImage& picture, const QString& words = {}, bool isMirrored = false);
    [[nodiscard]] const QImage& picture() const { return m_picture; }
    /// For the caller to place.
    [[nodiscard]] ZoomButton* zoomButton() const { return m_zoom; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void draw(QPainter& painter, const Lens& lens) const;
    void fill();
    void useTruePixels();

    Overlay m_overlay;
    ZoomButton* m_zoom;
    QImage m_picture;
    QString m_words;
    bool m_isMirrored = false, m_fills = true;
    double m_scale = 1;  // px of art to one of the picture's
};

}  // namespace cw
