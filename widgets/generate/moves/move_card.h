#pragma once

#include "core/ops/generate/campaigner.h"

#include <QStyle>

namespace cw {

/// One action and direction, as the grid shows it.
struct MoveCard {
    enum class Tone : std::uint8_t { Plain, Good, Caution };

    SetMove move{};
    QString title{}, progress{}, outlay{}, status{};
    QString tip{};  ///< the reason in full
    Tone tone = Tone::Plain;
    std::shared_ptr<const Appraisal> best{};
    bool isBestAcceptable = false;
    QImage still{};  ///< shown faintly until there is a clip
    bool hasStill = true;

    /// For a screen reader.
    [[nodiscard]] QString spoken() const;
    void paint(QPainter& painter, const QRect& box, Time now, QStyle::State state) const;
};

/// `isShipped` says that the character has an animation in its place.
[[nodiscard]] MoveCard cardOf(const MoveStanding& standing, const SetStanding& set, bool isShipped);

}  // namespace cw
