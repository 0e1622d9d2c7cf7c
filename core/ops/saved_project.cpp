#include "core/ops/saved_project.h"

#include "core/project/asset_use.h"
#include "core/project/project_json.h"
#include "core/project/store.h"

#include <QDir>

namespace cw {

void requireReadable(const Store& store, const QString& path) {
    const Contents& contents = store.contents();
    const QString subject = QDir::toNativeSeparators(path);
    if (contents.format > projectFormat)
        throw Error(subject, QObject::tr("A newer Cyclewright saved this project."),
                    QObject::tr("Update Cyclewright."));
    if (!contents.saved && !store.isUntitled())
        throw Error(subject, QObject::tr("Its project.json cannot be read."),
                    QObject::tr("Open it in the studio, which offers a backup, and save it."));
}

SavedProject readSavedProject(const QString& path, const QString& character) {
    const Store store(path, Opening::ToRead);
    const Contents& contents = store.contents();
    const QString subject = QDir::toNativeSeparators(path);
    requireReadable(store, path);
    const ProjectPaths paths{[&](const QString& id) { return store.assets().pathOf(id); }, store.cacheFolder()};
    SavedProject saved{store.folder(), contents.project.exporting, {}, contents.project.characters};
    Project needed;
    QStringList names;
    for (const Character& each : contents.project.characters) {
        const SetPlan plan = planOf(contents.project, each.id, paths);
        if (plan.items.isEmpty()) continue;
        names.append(each.name);
        if (!character.isEmpty() && character != each.name) continue;
        saved.plans.append(plan);

        for (const SheetItem& item : plan.items) needed.animations.append(item.entry);
    }
    if (names.isEmpty())
        throw Error(subject, QObject::tr("It has no animations."),
                    QObject::tr("Import a clip in the studio, and save."));
    if (saved.plans.isEmpty())
        throw Error(subject, QObject::tr("It has no character \"%1\".").arg(character),
                    QObject::tr("Give one of: %1.").arg(names.join(", ")));
    if (const QList<Error> problems = assetProblems(needed, store.assets(), store.paintFolder()); !problems.isEmpty())
        throw Error(problems.first());
    return saved;
}

}  // namespace cw
