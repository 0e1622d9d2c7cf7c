#include "core/ops/film/scenery.h"

#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/formats/tiled_map/map_reader.h"
#include "core/media/clip.h"
#include "core/media/colour_table.h"
#include "core/media/png.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/pixel/grid/grid.h"
#include "core/pixel/palette/making.h"
#include "core/pixel/palette/mapping.h"
#include "core/pixel/reduce.h"
#include "core/sprite/still/pixel_blocks.h"
#include "core/story/film/lettering.h"
#include "core/story/scene/scene_edits.h"

#include <QDir>

namespace cw {
namespace {

constexpr int usualColours = 48;  // a sky, a ground and what stands on it, each in a few ramps

bool isCutOut(const QImage& picture) {
    for (int y = 0; y < picture.height(); ++y)
        if (std::ranges::any_of(pixelRow(picture, y), [](QRgb pixel) { return qAlpha(pixel) == 0; })) return true;
    return false;
}

QString addPicture(const QImage& picture, const QString& name, const QString& from, Store& store, const Job& job) {
    const Asset record{
        .name = name, .origin = Asset::Origin::Prepared, .from = from, .size = picture.size(), .frameCount = 1};
    const auto write = [&](const QString& path) { writeAtomically(path, encodePng(picture, PngEffort::Fast)); };
    return addWritten(store, record, "png", write, job).id;
}

NewScenery sceneryOf(const QImage& picture, const QString& name, const QString& from, Store& store,
                     const Project& project, const Job& job) {
    const QSize screen = project.storyboard->nativeSize;
    const Colours palette = project.bible.style.isPixelArt ? project.bible.palette.colours : Colours();
    const QImage native = atNativeSize(picture, screen, palette, job.part(0, 0.9));
    SceneLayer layer{.name = name, .asset = addPicture(native, name, from, store, job.part(0.9, 1))};
    // A strip is likely the ground or the hills, and a panorama starts at its left.
    const QSize spare = screen - native.size();
    layer.keys.first().place = {std::max(0, spare.width() / 2),
                                spare.height() > 0 ? spare.height() : spare.height() / 2};
    NewScenery scenery{{layer}};
    if (native.size() != picture.size())
        scenery.notes.append(QObject::tr("It was brought from %1 x %2 px to %3 x %4.")
                                 .arg(picture.width())
                                 .arg(picture.height())
                                 .arg(native.width())
                                 .arg(native.height()));
    return scenery;
}

}  // namespace

QString walkOf(const Project& project, const QString& animation) {
    const AnimationEntry* own = project.animation(animation);
    if (!own || own->recipe.stride) return animation;
    // Best is a walk that is seen from the side.
    const auto rankOf = [&](const AnimationEntry& entry) {
        const bool isWalk = (entry.action + entry.name).contains("walk", Qt::CaseInsensitive);
        if (entry.character != own->character || !(isWalk || entry.recipe.stride)) return int(&entry == own);
        return 2 + 2 * isWalk + (stepOf(entry.recipe.facing.value_or(Direction::East)).y() == 0);
    };
    return std::ranges::max_element(project.animations, {}, rankOf)->id;
}

QImage atNativeSize(const QImage& picture, QSize screen, const Colours& palette, const Job& job) {
    const bool isLarge = picture.height() > screen.height();
    // Enlarged art has exact blocks. Art at 1x may be large too, as a level or a tileset is.
    const int block = isLarge ? blockSideOf(picture) : 1;
    const QImage plain = withoutBlocks(picture, block);
    const bool hasFewColours = ColourTable::of({plain}, {}).has_value();
    if (hasFewColours && block > 1 && plain.height() > 1) return plain;

    QImage native = plain.height() > 1 ? plain : picture;
    if (native.height() > screen.height()) {
        const GridSearch search = findGrid({native}, job.part(0, 0.6));
        if (hasFewColours && search.outcome != GridSearch::Outcome::Found) return native;
        const bool fills = !isCutOut(native);
        const QSize size =
            fills ? native.size().scaled(screen, Qt::KeepAspectRatioByExpanding).boundedTo(native.size())
                  : QSize(std::max(1, native.width() * screen.height() / native.height()), screen.height());
        // Its own cells are sharpest, unless the screen would show a mere corner of them. Coarse ones fill it as
        // blocks.
        const int cells = search.outcome == GridSearch::Outcome::Found ? search.grids.first().size().height() : 0;
        const int times = fills && cells > 0 ? (size.height() - 1) / cells + 1 : 1;
        if (cells > 0 && 2 * cells * times <= 3 * size.height())
            native = inBlocks(withNoiseMerged(sampleCells(native, search.grids.first())), times);
        else if (size.width() < native.width() && size.height() < native.height())
            native = reduced(native, native.rect(), size);
    } else if (hasFewColours) {
        return native;
    }
    native = hardEdged(std::move(native));
    const Colours colours = palette.isEmpty() ? makePalette({native}, usualColours, {}, job.part(0.6, 1)) : palette;
    return colours.isEmpty() ? native : ditheredInPalette(native, colours);
}

NewScenery importScenery(const QString& path, Store& store, const Project& project, const Job& job) {
    const QString from = QFileInfo(path).absoluteFilePath();
    if (!isTiledMap(path)) return sceneryOf(Clip(path, 0).frame(0).picture(), stemOf(path), from, store, project, job);
    const TiledMap map = readTiledMap(path, project.storyboard->nativeSize, job.part(0, 0.5));
    NewScenery scenery{{}, map.backdrop, map.notes};
    for (const auto& [layer, picture] : map.planes) {
        const Job share = job.part(0.5 + 0.5 * double(scenery.layers.size()) / double(map.planes.size()), 1);
        scenery.layers.append(layer);
        scenery.layers.last().asset =
            addPicture(picture, stemOf(path) + ' ' + layer.name, from, store, share.part(0, 0));
    }
    return scenery;
}

NewScenery sceneryOfAsset(const QString& asset, Store& store, const Project& project, const Job& job) {
    const QString name = intactAsset(store.assets(), asset).name;
    return sceneryOf(Clip(store.assets().pathOf(asset), 0).frame(0).picture(), name, asset, store, project, job);
}

Asset importFont(const QString& path, Store& store, const Job& job) {
    const Asset record{.name = familyOfFont(path, QDir::toNativeSeparators(path)),
                       .from = QFileInfo(path).absoluteFilePath()};
    return store.addAsset(record, {path}, job).asset;
}

PixelScene withScenery(PixelScene scene, const NewScenery& scenery) {
    auto index = int(scene.layers.size());
    while (index > 0 && scene.layers.at(index - 1).kind == SceneLayer::Kind::Sprite) --index;
    if (scenery.backdrop) scene.backdrop = *scenery.backdrop;
    for (const SceneLayer& layer : scenery.layers) scene = withLayer(std::move(scene), layer, index++);
    return scene;
}

}  // namespace cw
