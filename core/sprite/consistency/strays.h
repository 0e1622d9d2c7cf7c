#pragma once

#include "core/base/job.h"
#include "core/sprite/consistency/specimen.h"

/// How art strays from the bible or, where that says nothing, from the references and the other art. What cannot be
/// told with confidence is not reported.
namespace cw {

/// What the bible says.
struct StyleRules {
    bool isPixelArt = false;
    Colours palette{};  ///< that pixel art is in, and all other art near
    QString outline = "none";
    QPoint towardsLight{};     ///< as StyleOptions gives it
    bool statesLight = false;  ///< otherwise that is a default which nobody chose, and only shapes a selective outline
};

struct Stray {
    enum class Kind : std::uint8_t {
        OffPalette,      ///< pixel art has px that are not in its palette
        FarFromPalette,  ///< the bible's, or the palette reference's
        UnlikeStill,     ///< in colour
        UnlikeSiblings,  ///< in colour: its character's other animations
        TooVivid,
        BrokenOutline,  ///< by the bible's rule
        NoOutline,      ///< unlike the others
        ExtraOutline,
        HeavyOutline,
        LitFromLeft,
        LitFromRight,
        SoftPixels,
        OddPixels,
        // At 16 px.
        Vanishes,
        Featureless,
        LostInScene,
        LookAlike
    };
    enum class Aspect : std::uint8_t { Palette, Outline, Light, Pixels, Small };

    Kind kind = Kind::OffPalette;
    QString text{};      ///< translated sentences, which do not name the specimen
    int cell = 0;        ///< the frame that shows it best
    QImage pixels{};     ///< Format_Alpha8, of that frame's size: those that stray. Null if all do
    QList<int> cells{};  ///< rising; empty if it concerns them all

    [[nodiscard]] Aspect aspect() const;
};

/// Translated, as "Outline".
[[nodiscard]] QString labelOf(Stray::Aspect aspect);

/// For each specimen, in the order of the aspects. How they read at 16 px is left to troublesWhenSmall().
[[nodiscard]] QList<QList<Stray>> straysAmong(const QList<Specimen>& specimens, const StyleRules& rules,
                                              const Job& job);

/// What can be told of its style, in a few translated words: "outlined, lit from the left". It may be empty.
[[nodiscard]] QString styleInWords(const Specimen& specimen);
/// -1 if it is plainly lit from the left, 1 if from the right, and 0 if that cannot be told.
[[nodiscard]] int litSideOf(const Specimen& specimen);

}  // namespace cw
