#pragma once

#include "core/generate/catalogue/model.h"

namespace cw {

/// A translated sentence on what is wrong with Model::price, or nothing.
[[nodiscard]] QString faultInPrice(const Model& model);

}  // namespace cw
