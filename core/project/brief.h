#pragma once

#include "core/base/fields.h"

namespace cw {

/// What a clip is asked to show.
struct Brief {
    QString action = "walk";  ///< a preset's word, or the artist's own
    QString facing = "e";     ///< as wordOf() gives it

    static const Fields<Brief>& fields();
    bool operator==(const Brief&) const = default;
};

}  // namespace cw
