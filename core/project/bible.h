#pragma once

#include "core/pixel/style.h"

#include <QSize>
#include <QStringList>

#include <array>

namespace cw {

/// The bible's words and sizes.
struct BibleOptions {
    int screenWidth = 320, screenHeight = 180;  ///< the game's native resolution, in px
    int height = 0;       ///< px of a character that becomes pixel art; 0 for what its own grid shows
    QString words{};      ///< of style, for every prompt
    QString negatives{};  ///< what no picture should have, with commas between

    static const Fields<BibleOptions>& fields();
    bool operator==(const BibleOptions&) const = default;
};

inline constexpr std::array referenceKinds{"environment", "character", "lighting", "palette", "avoid"};

/// What all of a project's art is held to.
struct StyleBible {
    StyleOptions style{};
    BibleOptions options{};
    Palette palette{};                    ///< if empty, each character has its own
    QMap<QString, QString> references{};  ///< assets' ids, by one of referenceKinds
    QString adapter{};  ///< an asset's id: trained weights, for characters that have none of their own

    bool operator==(const StyleBible&) const = default;
};

/// What one character has found or been given under the bible. It changes only on request.
struct Livery {
    Palette palette{};  ///< of its pixel art, while the bible has none
    QList<Variant> variants{};
    int paintedHeight = 0;  ///< px that it had before it was given its native height; 0 until then
    Colours still{};        ///< what a colour lock holds it to
    QString stillFrom{};    ///< the id of the asset that they were taken from

    bool operator==(const Livery&) const = default;
};

}  // namespace cw
