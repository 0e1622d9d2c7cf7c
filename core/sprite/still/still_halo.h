#pragma once

#include "core/sprite/matte/backdrop.h"

#include <QImage>

namespace cw {

/// Sharpening leaves a pale line round a dark outline on white or grey. A sprite's scaling hides it, but on a key
/// colour it shows, and a model would animate it. `cutout` is of the frame's size.
void dropHalo(const Backdrop& backdrop, QImage& cutout);

}  // namespace cw
