#pragma once

#include "core/ops/export.h"
#include "core/ops/loop_option.h"

namespace cw {

struct SpritifyOptions {
    QString name{};  ///< empty: the first input's stem
    int frames = 0;
    double fps = 0;
    int height = 0;         ///< 0: a recipe's default, or less if a fixed cell needs it
    QString loop = "auto";  ///< see LoopRequest
    QString palette{};      ///< a file, or a built-in one's word
    bool overwrites = false;

    // Each has a table of its own.
    CutoutOptions cutout{};
    StyleOptions style{};
    SetOptions set{};
    ExportOptions exporting{};

    [[nodiscard]] int heightOrDefault() const { return height > 0 ? height : Recipe().height; }
    static const Fields<SpritifyOptions>& fields();
};

/// One animation that an input gives.
struct Cut {
    SheetItem item;
    QList<Action> candidates{};  ///< all that the clip offers, best first
    QStringList notes{};         ///< translated sentences on what the artist should know, such as cut-off frames
    QRect canvas{};              ///< about the pivot; null unless it is finished art at its own size
};

struct SpritifyResult {
    Exported exported;
    QString image, json;  ///< the paths of the first page
    int height;           ///< the character's, in px
    QList<Cut> cuts;      ///< an animation's id is that of its item's entry
};

/// The animations of one input, which follow those of `before`, with their clip left in the renderer's hand.
using Cutter = QList<Cut> (*)(const QString& input, const SetPlan& before, const SpritifyOptions& options,
                              Renderer& renderer, const Job& job);

/// Makes one move set of what `cut` finds in the inputs, and writes it. It replaces an untouched sheet of the same
/// name; any other file in the way is an Error.
SpritifyResult makeSheet(const QStringList& inputs, Cutter cut, const QString& folder, const SpritifyOptions& options,
                         const Job& job);

/// The recipe for the action that `options.loop` asks for.
[[nodiscard]] Recipe recipeFor(const Cutouts& cutouts, const SpritifyOptions& options, const Job& job);

/// One animation for each clip, named by its stem, and one for each tag of an Aseprite file.
SpritifyResult spritify(const QStringList& inputs, const QString& folder, const SpritifyOptions& options,
                        const Job& job);

}  // namespace cw
