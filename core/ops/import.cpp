#include "core/ops/import.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"
#include "core/media/file_outline.h"
#include "core/media/picture_source.h"
#include "core/media/png.h"
#include "core/media/refusal.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/ops/import_groups.h"
#include "core/ops/slice.h"
#include "core/project/asset_use.h"
#include "core/project/edits.h"
#include "core/recipe/edits.h"
#include "core/recipe/propose.h"
#include "core/recipe/studies.h"
#include "core/recipe/study.h"
#include "core/sprite/set/naming.h"

#include <QDir>
#include <QTemporaryDir>

namespace cw {
namespace {

constexpr double copyShare = 0.08, sliceShare = 0.5, studyShare = 0.8;  // of the time

/// One import. The assets that it added are taken back unless it gets as far as cut().
class Intake {
public:
    explicit Intake(const ImportTarget& target, Casting casting = {})
        : m_target(target), m_casting(std::move(casting)) {}
    Q_DISABLE_COPY_MOVE(Intake)
    ~Intake() {
        if (!m_added.isEmpty()) m_target.studies->clear();  // Windows keeps a file that is open
        for (const QString& id : std::as_const(m_added)) m_target.store->withdrawAsset(id);
    }

    Asset add(const Asset& record, const QStringList& files, const Job& job) {
        job.beginStage("copy", QObject::tr("Copying"));
        const auto [asset, change] = m_target.store->addAsset(record, files, job);
        if (change == AssetShelf::Change::None) return asset;
        if (change == AssetShelf::Change::Healed) m_target.studies->clear();
        if (assetsNamedBy({m_target.project}).contains(asset.id))
            m_mended = asset.id;
        else if (change == AssetShelf::Change::Added)
            m_added.append(asset.id);
        return asset;
    }

    Asset add(Asset record, const QList<QImage>& pictures, const Job& job) {
        record.size = pictures.first().size();
        record.frameCount = int(pictures.size());
        const QTemporaryDir scratch;
        if (!scratch.isValid()) throw cannotWrite(QDir::tempPath(), scratch.errorString());
        QStringList files;
        for (const QImage& picture : pictures) {
            job.checkpoint(0);
            files.append(scratch.filePath(QString("%1.png").arg(files.size())));
            writeAtomically(files.last(), encodePng(picture.convertToFormat(QImage::Format_ARGB32), PngEffort::Fast));
        }
        return add(record, files, job);
    }

    /// `name` is the new animation's.
    Imported cut(const Asset& asset, const QString& name, const Job& job) {
        Imported imported{asset, name};
        try {
            const double share = asset.frameCount == 1 ? sliceShare : 0;
            if (asset.id != m_mended) imported.asset = slicedIfSheet(asset, name, job.part(0, share));
            if (imported.asset.id != m_mended) propose(imported, job.part(share, 1));
        } catch (Error& error) {
            // The artist has never seen the name of the project's copy.
            if (error.subject.contains(asset.id) || error.subject.contains(imported.asset.id))
                error.subject = asset.name;
            throw;
        }
        job.checkpoint(1);
        if (!imported.arrivals || !imported.arrivals->animations.isEmpty()) m_added.clear();
        return imported;
    }

private:
    Asset slicedIfSheet(const Asset& asset, const QString& name, const Job& job) {
        if (asset.frameCount != 1 || asset.origin == Asset::Origin::Sliced) return asset;
        const Clip still(m_target.store->assets().pathOf(asset.id));
        if (still.drawing()) return asset;
        const QList<QImage> frames = sliceSheet(still.frame(0).picture(), job);
        if (frames.isEmpty()) return asset;
        return add({.name = QObject::tr("%1 frames").arg(name), .origin = Asset::Origin::Sliced, .from = asset.id},
                   frames, job.part(1, 1));
    }

    void propose(Imported& imported, const Job& job) const {
        const Asset& asset = imported.asset;
        const QString path = m_target.store->assets().pathOf(asset.id);
        try {
            const auto cutouts =
                m_target.studies->cutouts(path, m_target.project.mattes.value(asset.id), job.part(0, studyShare));
            const Job rest = job.part(studyShare, 1);
            if (cutouts->study().clip.drawing()) {
                const ProjectPaths paths{[this](const QString& id) { return m_target.store->assets().pathOf(id); }};
                imported.arrivals =
                    arrivalsOf(*cutouts, asset.id, imported.name, m_target.project, m_target.company, paths, rest);
                return;
            }
            Recipe recipe =
                asset.origin == Asset::Origin::Sliced
                    ? proposeForSlices(*cutouts, m_target.height, rest)
                    : proposeRecipe(*cutouts,
                                    actionAmong(cutouts->study().footage, cutouts->study().candidates, m_casting.loops),
                                    {}, m_target.height, rest);
            recipe.facing = m_casting.facing;
            imported.recipe = recipe;
            imported.preview = cutouts->at(recipe.picks.first().sourceFrame, rest).picture;
            fit(imported,
                {{.name = imported.name, .source = asset.id, .recipe = recipe, .action = m_casting.action},
                 path,
                 cutouts->matte(),
                 m_target.store->cacheFolder()},
                rest);
        } catch (const BusyScene&) {
            const Action whole{{0, m_target.studies->clip(path)->frameCount()}};
            imported.recipe =
                Recipe{.action = whole, .height = m_target.height, .basis = whole, .facing = m_casting.facing};
        }
    }

    void fit(Imported& imported, const SheetItem& item, const Job& job) const {
        Renderer& renderer = *m_target.renderer;
        SetPlan plan = m_target.company;
        plan.items.append(item);
        Fitting fitting;
        try {
            plan = withNewcomersColours(fitted(inStyle(plan), fitting, renderer, job), renderer, job);
            measureAhead(plan.items.last(), renderer, job);
            std::ignore = renderer.draw(plan.items.last(), job);
        } catch (const Error&) {
            // Another animation's clip is lost. That is said elsewhere, and the export matches this one once it is
            // back.
            return renderer.rest();
        }
        renderer.rest();
        imported.recipe = plan.items.takeLast().entry.recipe;
        imported.notes = fitting.notes.value(item.entry.id);
        imported.company = m_target.company;
        imported.fittedCompany = plan;
    }

    const ImportTarget& m_target;
    Casting m_casting;
    QStringList m_added;
    QString m_mended;
};

QString withoutEnding(const Asset& asset, const QString& path) {
    const QString stem = QFileInfo(asset.name).completeBaseName();
    return QFileInfo(path).isDir() || stem.isEmpty() ? asset.name : stem;
}

Asset soundAsset(const AssetShelf& assets, const QString& id) {
    const std::optional<Asset> asset = assets.find(id);
    if (!asset || assets.health(id) != AssetShelf::Health::Sound)
        throw Error(asset ? asset->name : id, QObject::tr("The project's copy is missing or damaged."),
                    QObject::tr("Import the same file again."));
    return *asset;
}

bool isClip(const QString& path) {
    return QFileInfo(path).isDir() || kindOfFile(path) == FileKind::Aseprite || outlineOf(path).delays.size() > 1;
}

}  // namespace

Imported importFiles(const ImportTarget& target, const QStringList& group, Asset::Origin origin, const Job& job) {
    const QString& first = group.first();
    const bool isRun = group.size() > 1;
    if (isRun && std::any_of(group.begin(), group.end(), isClip)) return {.apart = group};
    if (isRun) std::ignore = openPictureRun(group);
    Asset record{.name = nameOfGroup(group), .origin = origin};
    if (origin == Asset::Origin::Imported)
        record.from = QDir::toNativeSeparators(isRun ? QFileInfo(first).path() : first);
    {
        const Clip clip(first);
        record.size = clip.size();
        record.frameCount = isRun ? int(group.size()) : clip.frameCount();
    }
    Intake intake(target);
    const Asset asset =
        intake.add(record, QFileInfo(first).isDir() ? picturesIn(first) : group, job.part(0, copyShare));
    return intake.cut(asset, isRun ? record.name : withoutEnding(record, first), job.part(copyShare, 1));
}

Imported importPicture(const ImportTarget& target, const QImage& picture, const Job& job) {
    const Asset record{.name = QObject::tr("pasted"), .origin = Asset::Origin::Pasted};
    if (picture.isNull())
        throw Error(QObject::tr("Clipboard"), QObject::tr("It holds no picture."),
                    QObject::tr("Copy the picture again."));
    refusal::checkLimits(record.name, picture.size(), 1);
    Intake intake(target);
    return intake.cut(intake.add(record, QList{picture}, job.part(0, copyShare)), record.name, job.part(copyShare, 1));
}

Imported importAgain(const ImportTarget& target, const QString& assetId, const Job& job) {
    const AssetShelf& assets = target.store->assets();
    const Asset asset = soundAsset(assets, assetId);
    return Intake(target).cut(asset, withoutEnding(asset, assets.pathOf(assetId)), job);
}

Imported importCast(const ImportTarget& target, const QString& assetId, const Casting& casting, const Job& job) {
    const AssetShelf& assets = target.store->assets();
    const Asset asset = soundAsset(assets, assetId);
    QString name = wordsIn(casting.action).join('_');
    if (name.isEmpty()) name = withoutEnding(asset, assets.pathOf(assetId));
    if (casting.facing) name += '_' + wordOf(*casting.facing);
    if (!takeOf(target.project, assetId, casting.character).isEmpty()) return {asset, name};
    return Intake(target, casting).cut(asset, name, job);
}

QString characterBeside(const Project& project, const QString& beside) {
    if (const AnimationEntry* neighbour = project.animation(beside)) return neighbour->character;
    return project.characters.isEmpty() ? QString() : project.characters.last().id;
}

Project withImported(Project project, const Imported& imported, const QString& id, const QString& beside) {
    if (project.characters.isEmpty()) project = withCharacter(project, {newId(), imported.name});
    AnimationEntry entry{id, imported.name, characterBeside(project, beside), imported.asset.id,
                         imported.recipe.value()};
    return withNewcomer(std::move(project), imported, entry);
}

Project withNewcomer(Project project, const Imported& imported, AnimationEntry entry) {
    project = withPlanChanges(std::move(project), imported.company, imported.fittedCompany);
    // The artist may have gone on to another character meanwhile, or changed this one's height.
    if (entry.character != imported.company.character.id) entry.recipe.fit.isSet = false;
    const auto sibling =
        std::ranges::find(std::as_const(project.animations), entry.character, &AnimationEntry::character);
    if (sibling != project.animations.cend()) entry.recipe = withHeight(entry.recipe, sibling->recipe.height);
    return withAnimation(std::move(project), entry);
}

}  // namespace cw
