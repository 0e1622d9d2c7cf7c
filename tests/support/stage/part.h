#pragma once

#include <QImage>
#include <QString>

class QPainter;

namespace cw::test {

/// Degrees clockwise by which a soft part turns about its origin: at the origin, halfway out, and at its far end.
struct Bend {
    double root = 0;
    double middle = 0;
    double tip = 0;
};

/// One SVG file of resources/sample/parts, rasterised once. It is drawn in the file's units, with the file's origin,
/// which is the part's joint, at the painter's origin.
class Part {
public:
    Part(const QString& name, double pixelsPerUnit);

    /// The same part in shade, for the far side of the body.
    [[nodiscard]] Part shaded() const;

    void draw(QPainter& painter) const;

    /// Curves the whole drawing, so that a tail needs no seams between its segments.
    void draw(QPainter& painter, const Bend& bend) const;

private:
    void drawRaster(QPainter& painter, const QImage& raster, QPoint corner) const;

    double m_pixelsPerUnit;
    QPoint m_corner;  ///< the raster's top left, px from the joint
    QImage m_raster;
};

}  // namespace cw::test
