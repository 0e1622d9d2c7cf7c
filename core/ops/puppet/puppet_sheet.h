#pragma once

#include "core/ops/spritify.h"
#include "core/render/puppet/puppet_move.h"
#include "core/render/puppet/puppet_recipe.h"

namespace cw {

struct PuppetOptions {
    QString markers{};      ///< a file to read
    QString markersOut{};   ///< a file to write
    QString view = "auto";  ///< or "front", "right" or "left"
    QString free = "auto";  ///< or "none", "all", or any of "legs", "left-arm" and "right-arm" with commas between
    QString clips{};        ///< see clipsNamed(); empty for all that a motion file holds
    bool hasNoGrid = false;

    // Each has a table of its own.
    PuppetSettings settings{};
    MotionRecipe motion{};  ///< only its motionFields(); whether it loops is the sheet's to say

    [[nodiscard]] static const Fields<PuppetOptions>& fields();
    /// Those of MotionRecipe that bear on a puppet and that a sheet has no option of the same name for.
    [[nodiscard]] static const Fields<MotionRecipe>& motionFields();
};

struct PuppetResult {
    SpritifyResult sheet;
    PuppetRecipe recipe{};  ///< as it was used
    QStringList doubts{};   ///< translated sentences on limbs that were not found, and on what works without them
    int nativeHeight = 0;   ///< px; 0 unless the picture is pixel art
};

/// Writes one sheet of the picture in the file `input`, with an animation for each of `motions`: a built-in one's name,
/// or a file, which may hold several. Throws Error, and then writes nothing.
PuppetResult puppetSheet(const QString& input, const QStringList& motions, const QString& folder,
                         const PuppetOptions& options, const SpritifyOptions& sheet, const Job& job);

}  // namespace cw
