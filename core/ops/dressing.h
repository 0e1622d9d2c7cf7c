#pragma once

#include "core/ops/renderer.h"

/// What the bible needs to know of a character and only its pictures tell: its native height, its palette, and the
/// colours of its still. The results are stored, and then change only on request.
namespace cw {

constexpr int usualNativeHeight = 64;  // px; room for a face, and still plainly pixel art

struct Dressing {
    Livery livery{};
    int height = 0;  ///< px for all its animations; 0 leaves them as they are
};

[[nodiscard]] bool needsDressing(const SetPlan& plan);
/// Finds what is lacking, and keeps the rest.
[[nodiscard]] Dressing dressingFor(const SetPlan& plan, Renderer& renderer, const Job& job);
[[nodiscard]] Project withDressing(Project project, const QString& characterId, const Dressing& dressing);
/// The same for a plan.
[[nodiscard]] SetPlan dressed(SetPlan plan, Renderer& renderer, const Job& job);

/// With a height that the artist has asked for, which dressing then leaves alone.
[[nodiscard]] SetPlan withChosenHeight(SetPlan plan, int height);
/// Gives a character that still lacks its native height the one that the item shows, if it shows one.
[[nodiscard]] SetPlan withHeightShownBy(SetPlan plan, const SheetItem& item, Renderer& renderer, const Job& job);
/// Adds to the character's own palette, if it has one with room, the colours that its last item plainly needs.
[[nodiscard]] SetPlan withNewcomersColours(SetPlan plan, Renderer& renderer, const Job& job);

/// The character's height in the cells of the item's own grid: the best, then the runners-up. Empty if it has no grid.
[[nodiscard]] QList<int> nativeHeightsOf(const SheetItem& item, Renderer& renderer, const Job& job);

/// A palette made anew from whole move sets, at least one, by their bible's options. It keeps the locked colours.
[[nodiscard]] Palette paletteFor(const QList<SetPlan>& plans, const Palette& older, Renderer& renderer, const Job& job);

}  // namespace cw
