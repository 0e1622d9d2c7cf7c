#pragma once

#include "core/base/fields.h"

#include <QList>
#include <QPointF>

#include <cstdint>

namespace cw {

struct CutoutOptions {
    QString mode = "auto";
    bool keepShadow = false;
    int tolerance = 0;
    int edge = 0;
    int despill = 100;

    static const Fields<CutoutOptions>& fields();
    bool operator==(const CutoutOptions&) const = default;
};

/// A click or stroke on one frame that says what belongs to the character, in all frames.
struct Hint {
    enum class Kind : std::uint8_t { Keep, Remove };
    Kind kind = Kind::Keep;
    int frame = 0;
    QList<QPointF> points{};  ///< source px; one for a click
    double radius = 1;        ///< source px

    bool operator==(const Hint&) const = default;
};

/// All that the artist has said about cutting one clip out.
struct Matte {
    CutoutOptions options{};
    QList<Hint> hints{};  ///< a later one overrules an earlier one

    bool operator==(const Matte&) const = default;
};

}  // namespace cw
