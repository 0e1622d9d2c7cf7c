#include "core/ops/bible/styled_still.h"

#include "core/base/error.h"
#include "core/ops/dressing.h"
#include "core/ops/generate/stills.h"
#include "core/pixel/grid/grid.h"
#include "core/project/style_edits.h"
#include "core/sprite/style/painted.h"
#include "core/sprite/style/pixel_sprite.h"

#include <cmath>

namespace cw {
namespace {

double nativeScaleOf(const StillFigure& figure, const Job& job) {
    if (figure.isPixelArt) return 1;
    const QList<double> pitches = findPitches({figure.cutout}, job);
    return pitches.isEmpty() ? double(usualNativeHeight) / figure.cutout.height() : 1 / pitches.first();
}

}  // namespace

GameLook gameLookOf(const Project& project, const QString& characterId) {
    const Character* character = project.character(characterId);
    const auto own = std::ranges::find(project.animations, characterId, &AnimationEntry::character);
    return {styleOf(project.bible, character ? character->livery : Livery(), {}),
            own != project.animations.end()  ? own->recipe.height
            : project.bible.style.isPixelArt ? project.bible.options.height
                                             : Recipe().height};
}

bool changesFrames(const StyleOptions& options) {
    return options.isPixelArt || options.colourLock > 0 || options.lineWeight != 0 || options.grain > 0;
}

Animation stillInStyle(const QString& path, bool isEffect, const GameLook& look, const Job& job) {
    const StillFigure figure = figureAt(path, isEffect, job.part(0, 0.6));
    const StyleOptions& options = look.style.options;
    const Patch cutout{figure.cutout, {}};
    const QPointF feet(std::floor(figure.cutout.width() / 2.0), figure.soles);
    const double scale =
        look.height > 0 ? double(look.height) / figure.cutout.height() : nativeScaleOf(figure, job.part(0.6, 0.8));
    Patch styled;
    if (options.isPixelArt) {
        const QList<Patch> native{atNativeSize(cutout, feet, scale)};
        Colours palette = look.style.colours;
        if (palette.isEmpty()) palette = spritePalette(native, options, {}, job.part(0.8, 0.9));
        if (!palette.isEmpty()) styled = asPixelArt(native, false, options, palette, job.part(0.9, 1)).first();
    } else {
        styled = asPainted(resampled(cutout, feet, scale), look.style, 1);
    }
    if (!styled.picture.isNull()) styled = trimmed(styled);
    if (styled.picture.isNull())
        throw Error(path, QObject::tr("Nothing of it is left at that size."), QObject::tr("Choose a greater height."));
    return {.cells = {{styled.picture, std::chrono::seconds(1)}},
            .pivot = -styled.place,
            .loops = true,
            .isPixelArt = options.isPixelArt};
}

}  // namespace cw
