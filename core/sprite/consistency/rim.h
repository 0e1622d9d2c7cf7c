#pragma once

#include "core/sprite/consistency/slide.h"

#include <cstdint>
#include <optional>

/// Whether a figure is outlined. Where it is dark itself, that cannot be told.
namespace cw::consistency {

/// One px at the edge of a figure.
struct RimPoint {
    enum class Kind : std::uint8_t { Lined, Bare, Unclear };

    cv::Point place{};
    cv::Point2f outwards{};  ///< of length 1
    Kind kind = Kind::Unclear;
    float weight = 0;  ///< of a line: its width in the picture's px
};

[[nodiscard]] std::vector<RimPoint> rimOf(const Slide& slide);

/// Shares of the rim.
struct Outlining {
    double lined = 0, bare = 0;
    double weight = 0;  ///< of the usual line, in px

    /// Empty if it is neither plainly outlined nor plainly not.
    [[nodiscard]] std::optional<bool> isOutlined() const;
};

/// Whether a selective outline must be dark there. With no step towards the light, all of the rim is.
[[nodiscard]] bool isInShade(const RimPoint& point, QPoint towardsLight);

/// Of the part of the rim that is in shade.
[[nodiscard]] Outlining outliningOf(const std::vector<RimPoint>& rim, QPoint towardsLight = {});

}  // namespace cw::consistency
