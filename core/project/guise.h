#pragma once

#include "core/base/fields.h"

#include <QMap>
#include <QStringList>

namespace cw {

/// What a character's pictures are asked to show.
struct GuiseOptions {
    QString description{};  ///< in the artist's words
    QString framing = "side";
    QString elevation = "side";
    bool isPixelArt = false;
    QString facing = "auto";  ///< of the approved picture, as wordOf() gives it, "any", or else as the framing asks

    static const Fields<GuiseOptions>& fields();
    bool operator==(const GuiseOptions&) const = default;
};

/// One version of a character's appearance. Pictures are named by their assets' ids.
struct Guise {
    GuiseOptions options{};
    QString picture{};               ///< the approved one; empty until there is one
    int seed = 0;                    ///< frozen with the picture, and the base of every later request's
    QStringList references{};        ///< frozen with the picture, and sent with every later request that takes any
    QMap<QString, QString> views{};  ///< the approved still of each direction, by wordOf()
    QString style{};                 ///< trained weights

    bool operator==(const Guise&) const = default;
};

}  // namespace cw
