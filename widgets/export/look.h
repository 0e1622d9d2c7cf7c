#pragma once

#include "widgets/common/canvas/lens.h"
#include "widgets/common/canvas/underlay.h"

#include <QMap>

#include <cstdint>

class QWidget;

/// Sprites as a game would show them. The painter's unit is the screen pixel: see useScreenPixels(). Places are in px
/// of the art, which a Lens puts on the screen.
namespace cw {

struct Look {
    int zoom = 1;              ///< screen px to a px of art
    Underlay underlay{};       ///< a checker, a colour or the artist's screenshot
    bool hasGround = false;    ///< in place of the underlay: marked ground, on which a sliding foot shows
    QColor tint{};             ///< multiplies the sprite's colours, as engines do; none unless it is valid
    QMap<QRgb, QRgb> swaps{};  ///< of the variant that is tried on

    /// For all of `widget` at this zoom, with the art's (0, 0) at `origin`, in screen px.
    [[nodiscard]] Lens lensFor(const QWidget& widget, QPoint origin) const;
    /// Near black or near white, whichever stands out on the backdrop.
    [[nodiscard]] QColor contrast() const;
};

enum class GroundSeen : std::uint8_t {
    FromTheSide,  ///< its surface is the art's y = 0
    FromAbove,
};

/// Fills the lens's area. Ground and a screenshot lie in the art's space, so they scroll with the lens's origin.
void drawBackdrop(QPainter& painter, const Lens& lens, const Look& look, GroundSeen seen = GroundSeen::FromTheSide);

/// Draws a cell's picture with its `pivot` at `place`.
void drawCell(QPainter& painter, const Lens& lens, const Look& look, const QImage& picture, QPoint pivot,
              QPoint place = {}, double opacity = 1);

}  // namespace cw
