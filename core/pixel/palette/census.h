#pragma once

#include "core/base/job.h"
#include "core/pixel/oklab.h"

#include <QImage>

namespace cw::palettes {

struct WeighedColours {
    OklabList places{};
    std::vector<float> weights{};  ///< in solid pixels
};

/// The distinct colours of some pictures.
struct Census {
    std::vector<QRgb> colours{};  ///< opaque
    WeighedColours weighed{};
    bool isComplete = true;  ///< else there were so many that they were counted in a sample of the pixels
};

[[nodiscard]] Census censusOf(const QList<QImage>& pictures, const Job& job);

/// Near colours pooled at their mean, no more than is needed to leave `most`.
[[nodiscard]] WeighedColours pooled(WeighedColours colours, int most);

}  // namespace cw::palettes
