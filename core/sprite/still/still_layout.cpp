#include "core/sprite/still/still_layout.h"

#include "core/media/mat_view.h"
#include "core/sprite/resample.h"
#include "core/sprite/still/pixel_blocks.h"

#include <QTransform>

namespace cw {
namespace {

constexpr double rim = 0.04;    // of the canvas, on each side: models crop a little, and the matte reads the rim
constexpr double apron = 0.08;  // of the canvas, below the ground line

QRectF withRoom(const QRectF& figure, const QMarginsF& room) {
    return figure.marginsAdded(room * figure.height());
}

/// The figure at `scale`, with its top left corner at (0, 0).
Patch drawn(const QImage& cutout, double scale, bool isPixelArt) {
    if (scale == std::floor(scale) && (isPixelArt || scale == 1)) return {inBlocks(cutout, int(scale)), {}};
    Patch patch = resampled({cutout, {}}, {}, scale);
    if (isPixelArt && !patch.picture.isNull()) patch.picture = hardEdged(patch.picture);
    return patch;
}

}  // namespace

QImage flattened(QImage picture, QRgb key) {
    const cv::Vec3i backdrop(qBlue(key), qGreen(key), qRed(key));
    for (cv::Vec4b& pixel : matView(picture)) {
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = uchar((pixel[channel] * pixel[3] + backdrop[channel] * (255 - pixel[3]) + 127) / 255);
        pixel[3] = 255;
    }
    return picture;
}

StillLayout layOut(const StillFigure& figure, const StillSetting& setting) {
    const QSizeF canvas = setting.canvas;
    const QRectF needed = withRoom(figure.cutout.rect(), setting.room);
    const double above = figure.soles - needed.top(), below = needed.bottom() - figure.soles;
    double largest = (1 - 2 * rim) * std::min(canvas.width() / needed.width(), canvas.height() / needed.height());
    if (!setting.floats) largest = std::min(largest, (1 - rim - apron) * canvas.height() / above);
    double scale = largest * setting.size;
    const bool hasTruePixels = std::max(figure.cutout.width(), figure.cutout.height()) <= largestPixelArt;
    if (setting.isPixelArt && hasTruePixels && scale > 1) scale = std::floor(scale);

    StillLayout layout{.scale = scale};
    const double lowest = (1 - rim) * canvas.height() - below * std::min(scale, largest);
    layout.ground = qRound(setting.floats ? canvas.height() / 2 + (figure.soles - needed.center().y()) * scale
                                          : std::min(lowest, (1 - apron) * canvas.height()));
    // Past the largest size it is the room that gives way, and the figure moves towards the middle.
    const double width = figure.cutout.width() * scale, spare = std::max(0.0, canvas.width() - width);
    const double lead = (setting.room.right() - setting.room.left()) * figure.cutout.height() * scale;
    const double left =
        (canvas.width() - width - lead * std::min(1.0, spare / (needed.width() * scale - width + 1))) / 2;
    const QPoint corner(qRound(left), layout.ground - qRound(figure.soles * scale));

    Patch patch =
        drawn(setting.isMirrored ? mirrored({figure.cutout, {}}).picture : figure.cutout, scale, setting.isPixelArt);
    patch.place += corner;
    const QImage clear = onCanvas(patch, {{}, setting.canvas});
    layout.picture = flattened(clear, setting.key);
    layout.figure = patch.box();
    layout.room = withRoom({corner, QSizeF(figure.cutout.size()) * scale}, setting.room);
    layout.overflows = edgeContactsOf(clear, clear.rect(), 0);
    QTransform toCanvas = QTransform::fromTranslate(corner.x(), corner.y()).scale(scale, scale);
    if (setting.isMirrored) toCanvas.translate(figure.cutout.width(), 0).scale(-1, 1);
    for (const Contact& contact : figure.contacts)
        layout.contacts.append({contact.kind, toCanvas.mapRect(contact.place)});
    return layout;
}

double bestShapeFor(const StillFigure& figure, const QMarginsF& room) {
    const QRectF needed = withRoom(figure.cutout.rect(), room);
    return needed.width() / needed.height();
}

}  // namespace cw
