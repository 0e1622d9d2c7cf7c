#pragma once

#include "core/ops/generate/clips.h"
#include "core/sprite/score/score.h"

namespace cw {

/// What came of a remedy. It orders nothing.
struct Remedied {
    Design design{};
    QMap<QString, QJsonObject> settings{};
    QString news{};           ///< a translated sentence on what has changed, or why nothing could
    bool needsStill = false;  ///< the artist must go to the still
};

/// For the brief's action and direction.
[[nodiscard]] Remedied withRemedy(const ClipPlan& plan, Remedy remedy);

}  // namespace cw
