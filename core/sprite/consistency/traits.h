#pragma once

#include "core/sprite/consistency/rim.h"
#include "core/sprite/consistency/shading.h"
#include "core/sprite/consistency/tints.h"

#include <QSet>

namespace cw::consistency {

/// One of the few frames that stand for an animation.
struct Sample {
    int cell = 0;
    QImage picture{};
    Tints tints{};
};

struct Traits {
    std::vector<Sample> samples{};  ///< in playing order; none if there is nothing to see
    std::vector<RimPoint> rim{};    ///< of all samples
    Outlining outlining{};
    Shading shading{};
    int block = 1;  ///< as in Slide
    bool isCrisp = false;
    bool isFaint = false;  ///< mostly translucent, as light and smoke are

    // One wrong px spoils pixel art, so of that every frame is kept.
    QList<QImage> frames{};
    QSet<QRgb> colours{};  ///< of those, with their alpha
};

}  // namespace cw::consistency
