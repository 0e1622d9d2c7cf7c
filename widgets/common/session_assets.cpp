#include "widgets/common/session.h"

#include "core/ops/import.h"
#include "core/ops/import_groups.h"
#include "core/project/asset_use.h"
#include "core/project/edits.h"

namespace cw {
namespace {

/// Beside the current animation.
ImportTarget usualTarget(const Session& session) {
    const Project& project = session.project();
    const AnimationEntry* current = project.animation(session.currentAnimation());
    return {session.store(),
            session.studies(),
            project,
            current ? current->recipe.height : Recipe().height,
            session.renderer(),
            planOf(project, characterBeside(project, session.currentAnimation()), session.paths())};
}

}  // namespace

void Session::importFiles(const QStringList& paths, Asset::Origin origin) {
    for (const QStringList& group : groupImports(paths))
        addImport(tr("Import %1").arg(nameOfGroup(group)), [group, origin](const ImportTarget& target, const Job& job) {
            return cw::importFiles(target, group, origin, job);
        });
}

void Session::importPicture(const QImage& picture) {
    addImport(tr("Paste a picture"), [picture](const ImportTarget& target, const Job& job) {
        return cw::importPicture(target, picture, job);
    });
}

void Session::addAnimationFrom(const QString& assetId) {
    if (!store()) return;
    addImport(tr("Cut %1").arg(store()->assets().find(assetId).value_or(Asset()).name),
              [assetId](const ImportTarget& target, const Job& job) { return importAgain(target, assetId, job); });
}

void Session::addAnimationFrom(const QString& assetId, const Casting& casting,
                               const std::function<void(const QString&)>& then) {
    if (!store()) return;
    if (const std::optional<Error> refusal = store()->whyReadOnly()) return report(*refusal);
    const auto take = [this, casting, then](const Imported& imported) {
        if (imported.arrivals) return takeImport(imported);
        const Cast cast = withCast(project(), imported, casting);
        if (cast.animation.isEmpty()) return;
        const QString name = cast.project.animation(cast.animation)->name;
        refreshAssets();
        apply((casting.displaces ? tr("Keep %1") : tr("Add %1")).arg(name), cast.project);
        if (!imported.preview.isNull()) setThumbnail(cast.animation, imported.preview);
        setCurrentAnimation(cast.animation);
        if (!imported.notes.isEmpty()) tell(name + ": " + imported.notes.join(' '));
        if (then) then(cast.animation);
    };
    const auto plan = [this, assetId, casting, take] {
        const ImportTarget target = targetFor(usualTarget(*this), casting, paths());
        return makeTask([=](const Job& job) { return importCast(target, assetId, casting, job); }, take);
    };
    queueImport(tr("Cut %1").arg(store()->assets().find(assetId).value_or(Asset()).name), plan);
}

void Session::addImport(const QString& title, std::function<Imported(const ImportTarget&, const Job&)> work) {
    if (isOpening()) waitForWrites();  // the files are meant for the project that is on its way
    if (!hasProject()) createUntitled();
    if (const std::optional<Error> refusal = store()->whyReadOnly()) return report(*refusal);
    const auto plan = [this, work = std::move(work)] {
        const ImportTarget target = usualTarget(*this);
        return makeTask([work, target](const Job& job) { return work(target, job); },
                        [this](const Imported& imported) { takeImport(imported); });
    };
    queueImport(title, plan);
}

void Session::queueImport(const QString& title, std::function<Task()> plan) {
    m_imports.append(m_jobs.addPlanned(title, std::move(plan), AtExit::Cancel));
    emit m_jobs.changed();
}

bool Session::isImporting() const {
    return std::ranges::any_of(m_jobs.entries(), [this](const JobQueue::Entry& entry) {
        return !entry.hasEnded() && m_imports.contains(entry.id);
    });
}

void Session::takeImport(const Imported& imported) {
    for (const QString& path : imported.apart) importFiles({path});
    if (!imported.apart.isEmpty()) return;
    refreshAssets();
    if (imported.arrivals) {
        const Arrivals& arrivals = *imported.arrivals;
        if (!arrivals.animations.isEmpty()) {
            apply(tr("Import %1").arg(imported.asset.name), withArrivals(project(), arrivals));
            for (const Arrival& arrival : arrivals.animations) setThumbnail(arrival.entry.id, arrival.preview);
            setCurrentAnimation(arrivals.animations.first().entry.id);
        }
        return tell(imported.asset.name + ": " + arrivals.notes.join(' '));
    }
    if (!imported.recipe) {
        // A mended clip has the path that it had, so its animation is opened afresh for it to be read again.
        if (const AnimationEntry* shown = project().animation(m_current); shown && shown->source == imported.asset.id) {
            const QString id = m_current;
            setCurrentAnimation({});
            setCurrentAnimation(id);
        }
        return tell(tr("%1 is back in the project").arg(imported.asset.name));
    }
    const QString id = newId();
    apply(tr("Add %1").arg(imported.name), withImported(project(), imported, id, m_current));
    setThumbnail(id, imported.preview);
    setCurrentAnimation(id);
    if (!imported.notes.isEmpty()) tell(imported.name + ": " + imported.notes.join(' '));
}

QStringList Session::unusedAssets() const {
    const std::optional<QSet<QString>>& onDisk = m_keeper.namedOnDisk();
    return onDisk ? unusedAmong(m_assets, *onDisk + assetsNamedBy(m_document.reachable())) : QStringList();
}

void Session::removeUnusedAssets() {
    if (!isEditable()) return;
    const auto plan = [this] {
        const auto work = [from = store(), renderer = m_renderer, history = m_document.reachable()](const Job&) {
            renderer->rest();  // Windows keeps a file that is open
            return from->removeUnused(assetsNamedBy(history));
        };
        return makeTask(work, [this](int count) {
            refreshAssets();
            tell(tr("Unused assets removed: %1").arg(count));
        });
    };
    m_jobs.addPlanned(tr("Remove unused assets"), plan, AtExit::Cancel);
}

void Session::refreshAssets() {
    m_assets = store() ? store()->assets().list() : QList<Asset>();
    refreshAssetProblems();
    emit assetsChanged();
    m_thumbnails.refresh();
}

void Session::refreshAssetProblems() {
    const QList<Error> now =
        store() ? assetProblems(project(), store()->assets(), store()->paintFolder()) : QList<Error>();
    const QList<Error> before = std::exchange(m_assetProblems, now);
    if (!std::ranges::equal(before, now, {}, &Error::message, &Error::message)) emit stateChanged();
}

bool Session::isMissing(const QString& assetId) const {
    return store() && store()->assets().health(assetId) != AssetShelf::Health::Sound;
}

QString Session::pathOf(const QString& assetId) const {
    return store() ? store()->assets().pathOf(assetId) : QString();
}

ProjectPaths Session::paths() const {
    return {[this](const QString& id) { return pathOf(id); }, isEditable() ? store()->cacheFolder() : QString()};
}

QImage Session::thumbnail(const QString& animationOrAssetId) {
    const AnimationEntry* entry = project().animation(animationOrAssetId);
    return m_thumbnails.of(animationOrAssetId, entry ? entry->source : animationOrAssetId);
}

void Session::setThumbnail(const QString& animationId, const QImage& cell) {
    m_thumbnails.set(animationId, cell);
}

}  // namespace cw
