#pragma once

#include "core/base/fields.h"

namespace cw {

/// How a still is laid out for a video model.
struct StillOptions {
    QString key = "auto";  ///< the backdrop: a colour that the character lacks, or as "#00ff00"
    int size = 100;        ///< per cent of the largest size that leaves room for the action

    static const Fields<StillOptions>& fields();
    bool operator==(const StillOptions&) const = default;
};

}  // namespace cw
