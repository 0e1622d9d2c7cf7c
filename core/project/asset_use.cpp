#include "core/project/asset_use.h"

#include "core/project/paint_shelf.h"
#include "core/project/puppet_json.h"
#include "core/project/story_json.h"

#include <QDir>

namespace cw {

QSet<QString> assetsNamedBy(const QList<Project>& projects) {
    QSet<QString> ids;
    for (const Project& project : projects)
        for (const AnimationEntry& entry : project.animations) {
            ids.insert(entry.source);
            for (const Layer& layer : entry.recipe.touchUp.layers)
                if (!layer.lostAsset.isEmpty()) ids.insert(layer.lostAsset);
        }
    for (const Project& project : projects)
        for (const Design& design : project.generating.designs) {
            ids << design.endFrame << design.drivingClip;
            for (const Guise& guise : design.otherGuises + QList{design.guise})
                for (const QString& id :
                     guise.references + guise.views.values() + QStringList{guise.picture, guise.style})
                    ids.insert(id);
        }
    for (const Project& project : projects)
        for (const QString& id : project.bible.references.values() + QStringList{project.bible.adapter}) ids.insert(id);
    for (const Project& project : projects)
        for (const RigEntry& entry : project.rigs) {
            ids.insert(entry.source);
            for (const RigClip& clip : entry.clips) ids.insert(clip.source.asset);
        }
    for (const Project& project : projects)
        for (const QString& id : assetsOfStory(project.storyboard).keys() + assetsOfPuppets(project).keys())
            ids.insert(id);
    ids.remove({});
    return ids;
}

QStringList unusedAmong(const QList<Asset>& assets, QSet<QString> inUse) {
    for (const Asset& asset : assets)
        if (asset.origin == Asset::Origin::Sliced && inUse.contains(asset.id)) inUse.insert(asset.from);
    QStringList unused;
    for (const Asset& asset : assets)
        if (!inUse.contains(asset.id) && asset.origin != Asset::Origin::Generated) unused.append(asset.id);
    return unused;
}

QList<Error> assetProblems(const Project& project, const AssetShelf& assets, const QString& paintFolder) {
    QList<Error> problems;
    QMap<QString, QStringList> needers;
    for (const AnimationEntry& entry : project.animations) {
        if (assets.health(entry.source) != AssetShelf::Health::Sound) needers[entry.source].append(entry.name);
        const QList<Layer>& layers = entry.recipe.touchUp.layers;
        const auto lost =
            std::find_if(layers.begin(), layers.end(), [](auto& layer) { return !layer.lostAsset.isEmpty(); });
        if (lost != layers.end())
            problems.append(
                {QDir::toNativeSeparators(PaintShelf::pathOf(lost->lostAsset, paintFolder)),
                 QObject::tr("Paint on \"%1\" is missing or damaged, and is left out.").arg(entry.name),
                 QObject::tr("Put the file back from a copy of the project, then open the project again.")});
    }
    for (const RigEntry& entry : project.rigs) {
        if (assets.health(entry.source) != AssetShelf::Health::Sound) needers[entry.source].append(entry.name);
        for (const RigClip& clip : entry.clips)
            if (!clip.source.asset.isEmpty() && assets.health(clip.source.asset) != AssetShelf::Health::Sound)
                needers[clip.source.asset].append(clip.name);
    }
    for (const QMap<QString, QStringList>& shown : {assetsOfStory(project.storyboard), assetsOfPuppets(project)})
        for (auto asset = shown.begin(); asset != shown.end(); ++asset)
            if (assets.health(asset.key()) != AssetShelf::Health::Sound) needers[asset.key()] += *asset;
    for (auto source = needers.cbegin(); source != needers.cend(); ++source) {
        const std::optional<Asset> asset = assets.find(source.key());
        const QString cause = assets.health(source.key()) == AssetShelf::Health::Missing
                                  ? QObject::tr("The project's copy is missing. It is needed by: %1.")
                                  : QObject::tr("The project's copy is damaged. It is needed by: %1.");
        problems.append({asset ? asset->name : QDir::toNativeSeparators(assets.pathOf(source.key())),
                         cause.arg(source->join(", ")),
                         QObject::tr("Import the same file again. Your edits are kept.")});
    }
    return problems;
}

}  // namespace cw
