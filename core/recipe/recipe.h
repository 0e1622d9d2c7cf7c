#pragma once

#include "core/pixel/style.h"
#include "core/sprite/action.h"

#include <QPolygon>

#include <cstdint>

namespace cw {

/// Where one source frame lies on the sheet.
struct Placement {
    QPointF pivot{};  ///< source px
    double span = 1;  ///< source px that the character's height covers

    /// Sheet px to a source px, for a character of `height` sheet px.
    [[nodiscard]] double scaleAt(double height) const { return height / span; }
    bool operator==(const Placement&) const = default;
};

/// Pixels that the artist has put in place of a frame's own.
struct Layer {
    enum class Space : std::uint8_t {
        Source,  ///< `place` is in source px of `frame`
        Sheet,   ///< `place` is in sheet px from the pivot, before the nudge and the mirror
    };
    static constexpr QRgb untouched = 0;
    static constexpr QRgb erased = 0x00ff00ff;

    Space space = Space::Sheet;
    int frame = 0;  ///< the source frame that was painted on
    bool isOnAllFrames = false;
    Placement placement{};  ///< of `frame` at the time, so that the paint stays put when the clip is steadied anew
    double height = 0;      ///< the recipe's fittedHeight() at the time
    QPoint place{};
    QImage picture{};     ///< Format_ARGB32; any pixel but `untouched` and `erased` replaces the one below
    QString lostAsset{};  ///< set, and `picture` null, while the file that holds the picture cannot be read

    bool operator==(const Layer&) const = default;
};

/// A region of one frame, such as the face, that is followed through all others and shown in place of theirs.
struct Pin {
    int frame = 0;
    QPolygon outline{};  ///< source px

    bool operator==(const Pin&) const = default;
};

/// Held by source frame, so that it outlives any change of picks. Pins lie below layers, and later above earlier.
struct TouchUp {
    QList<Pin> pins{};
    QList<Layer> layers{};

    bool operator==(const TouchUp&) const = default;
};

/// What stands still on the sheet.
enum class Anchor : std::uint8_t {
    Body,  ///< camera moves and travel go; bounce stays
    Feet,  ///< the soles stay on the ground line
    None,  ///< as filmed
};

/// How an animation is brought to the size and the footing of the others of its character.
struct Fit {
    double size = 1;     ///< times the size that was measured on its own frames
    QPointF shift{};     ///< sheet px, as the cells are shown; they move by the nearest whole px
    bool isSet = false;  ///< by matching or by hand; it then changes only on request

    bool operator==(const Fit&) const = default;
};

/// Every choice that turns a clip into an animation. Analysis proposes one; evaluating it chooses nothing.
struct Recipe {
    Action action{};
    QList<Pick> picks{};       ///< in playing order, all within the action's range; none until the clip can be cut
    QList<Placement> track{};  ///< one for each frame of the action's range
    int height = 128;          ///< of the character, in sheet px
    double speed = 1;          ///< times the clip's own
    bool isMirrored = false;
    std::optional<double> stride{};  ///< character heights that a walk or run covers in one cycle
    TouchUp touchUp{};

    // What the picks and the track were last made from, and will be again when the range changes.
    PickOptions picking{};
    Anchor anchor = Anchor::Body;
    bool keepsLift = true;  ///< false holds a jumping body in place, for a game whose physics does the lifting
    Action basis{};         ///< the action on which the character's size and footing were measured

    // Its place in the move set.
    Fit fit{};
    std::optional<Direction> facing{};  ///< as it is shown; if empty, its name or its pictures tell
    double startPhase = 0;              ///< the share of a loop's picks that the move set puts at its end
    bool isDrawn = false;               ///< the source is finished art, whose pixels are taken as they are

    Style style{};  ///< not stored: it follows from the project's bible and the character's livery

    /// The sheet px that a placement's span covers.
    [[nodiscard]] double fittedHeight() const { return height * fit.size; }
    /// A frame outside the range is placed as the nearest one inside. The track must not be empty.
    [[nodiscard]] const Placement& placementOf(int frame) const {
        return track[std::clamp(frame - action.range.first, 0, int(track.size()) - 1)];
    }
    [[nodiscard]] Time played(Time filmed) const { return Time(std::llround(double(filmed.count()) / speed)); }
    [[nodiscard]] Time length() const {
        Time total{};
        for (const Pick& pick : picks) total += played(pick.duration);
        return total;
    }
    bool operator==(const Recipe&) const = default;
};

}  // namespace cw
