#include "core/ops/generate/style_frames.h"

#include "core/ops/bible/dressed_project.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/sprite/resample.h"

#include <QSet>

namespace cw {

QList<StylePicture> stylePicturesOf(const AnimationEntry& entry) {
    QList<StylePicture> pictures;
    QSet<int> seen;
    for (const Pick& pick : entry.recipe.picks) {
        if (!seen.contains(pick.sourceFrame)) pictures.append({.animation = entry.id, .frame = pick.sourceFrame});
        seen.insert(pick.sourceFrame);
    }
    return pictures;
}

QMap<int, QImage> framesToLearn(const Project& project, const QString& animationId, const Store& store,
                                const Job& job) {
    constexpr int paintedHeight = 640;  // px; trainers work at 512 to 1024
    constexpr int marginShare = 10;     // one part in so many, or the model learns to crop
    const AnimationEntry* entry = project.animation(animationId);
    if (!entry || entry->recipe.picks.isEmpty()) return {};
    std::ignore = intactAsset(store.assets(), entry->source);
    Renderer renderer;
    const ProjectPaths paths = pathsIn(store);
    const Project dressed = withCharacterDressed(project, entry->character, paths, renderer, job.part(0, 0.3));
    SheetItem item = itemOf(dressed, *dressed.animation(animationId), paths);
    // Pixels are enlarged later, as blocks.
    const bool keepsSize = project.bible.style.isPixelArt || entry->recipe.isDrawn;
    if (!keepsSize) item.cacheFolder.clear();
    const Animation drawn =
        renderer.draw(item, job.part(0.3, 1), keepsSize ? std::nullopt : std::optional(paintedHeight));
    QMap<int, QImage> frames;
    for (const Cell& cell : drawn.cells) {
        const Patch figure = trimmed({cell.picture, {}});
        if (figure.picture.isNull()) continue;
        const int longest = std::max(figure.picture.width(), figure.picture.height());
        QRect square(0, 0, longest + 2 * (longest / marginShare), longest + 2 * (longest / marginShare));
        square.moveCenter(figure.box().center());
        frames.insert(cell.sourceFrame, onCanvas(figure, square | figure.box()));
    }
    return frames;
}

}  // namespace cw
