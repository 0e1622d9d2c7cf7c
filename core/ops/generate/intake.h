#pragma once

#include "core/base/job.h"
#include "core/project/asset.h"

namespace cw {

class Store;

/// Copies a picture, a clip or a folder of frames in, with no animation. Throws Error, before copying, if it is none.
[[nodiscard]] Asset takeIn(Store& store, const QString& path, const Job& job);

}  // namespace cw
