#include "core/ops/puppet/project/puppet_making.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"
#include "core/media/png.h"
#include "core/media/refusal.h"
#include "core/ops/animate/import_motion.h"
#include "core/ops/generate/intake.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/puppet/project/puppet_following.h"
#include "core/ops/slice.h"
#include "core/project/content_id.h"
#include "core/project/edits.h"
#include "core/render/puppet/figure/cut_figure.h"

#include <QDir>

namespace cw {
namespace {

constexpr double studyShare = 0.9;  // of the time that an import takes

QImage onlyPictureOf(const QString& path, const QString& name) {
    const Clip clip(path);
    if (clip.frameCount() > 1)
        throw Error(name, QObject::tr("It is a clip of %1 frames, and a puppet is one picture.").arg(clip.frameCount()),
                    QObject::tr("Give one picture of the whole figure."));
    return clip.frame(0).picture();
}

QStringList firstMotionsFor(const PuppetRecipe& recipe) {
    return movesAsAWhole(recipe) ? QStringList{"breathe", "hop", "walk"} : QStringList{"idle", "walk"};
}

}  // namespace

PuppetAct ReadyPuppet::act(const PuppetRecipe& recipe, const PuppetMove& move, const AssetShelf& assets,
                           const Job& job) const {
    return puppeteer->act(recipe, move, job,
                          [&](const QString& id, const Job& reading) { return openMotion(assets, id, reading); });
}

std::optional<ReadyPuppet> PuppetRack::kept(const QString& key) {
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find(m_kept, key, &std::pair<QString, ReadyPuppet>::first);
    if (found == m_kept.end()) return {};
    m_kept.move(found - m_kept.begin(), 0);
    return m_kept.first().second;
}

void PuppetRack::keep(const QString& key, const ReadyPuppet& puppet) {
    constexpr qsizetype mostKept = 3;  // each holds several copies of its picture
    const std::scoped_lock lock(m_mutex);
    m_kept.prepend({key, puppet});
    if (m_kept.size() > mostKept) m_kept.removeLast();
}

ReadyPuppet PuppetRack::ready(const AssetShelf& assets, const QString& source, bool seeksGrid, const Job& job) {
    const QString key = seeksGrid ? source : source + " as a painting";
    if (const std::optional<ReadyPuppet> found = kept(key)) return *found;
    if (!seeksGrid) {
        ReadyPuppet painting = ready(assets, source, true, job.part(0, studyShare));
        painting.puppeteer =
            std::make_shared<const Puppeteer>(painting.puppeteer->study(), false, job.part(studyShare, 1));
        keep(key, painting);
        return painting;
    }
    const Asset asset = intactAsset(assets, source);
    job.beginStage("read", QObject::tr("Reading the picture"));
    return ready(onlyPictureOf(assets.pathOf(source), asset.name), source, asset.name, job);
}

ReadyPuppet PuppetRack::ready(const QImage& picture, const QString& source, const QString& name, const Job& job) {
    if (const std::optional<ReadyPuppet> found = kept(source)) return *found;
    job.beginStage("matte", QObject::tr("Cutting out"));
    const FigureStudy study(cutFigureOut(picture, name, job.part(0, 0.5)));
    job.beginStage("joints", QObject::tr("Finding the joints"));
    ReadyPuppet made;
    made.proposal = study.propose(job.part(0.5, 0.8));
    made.puppeteer = std::make_shared<const Puppeteer>(study, true, job.part(0.8, 1));
    made.box = trimmed({study.cutout(), {}}).box();
    made.gridHeight = made.puppeteer->nativeHeight();
    keep(source, made);
    return made;
}

bool movesAsAWhole(const PuppetRecipe& recipe) {
    return !recipe.areLegsFree && !recipe.isLeftArmFree && !recipe.isRightArmFree;
}

bool isInDoubt(const PuppetRecipe& recipe, const PuppetProposal& proposal) {
    constexpr std::array limbs{&PuppetRecipe::areLegsFree, &PuppetRecipe::isLeftArmFree, &PuppetRecipe::isRightArmFree};
    return !proposal.doubts.isEmpty() &&
           std::ranges::any_of(limbs, [&](auto isFree) { return !(recipe.*isFree) && !(proposal.recipe.*isFree); });
}

NewPuppet puppetOfAsset(PuppetRack& rack, const AssetShelf& assets, const QString& assetId, const QStringList& motions,
                        const Job& job) {
    const PuppetRecipe recipe = rack.ready(assets, assetId, true, job).proposal.recipe;
    const QString file = intactAsset(assets, assetId).name, stem = QFileInfo(file).completeBaseName();
    PuppetEntry entry{newId(), {}, assetId, recipe};
    for (const QString& word : motions.isEmpty() ? firstMotionsFor(recipe) : motions) {
        const std::optional<PuppetMove> move = builtInMove(word);
        if (!move) throw Error(word, QObject::tr("There is no such motion."), QObject::tr("Give a built-in one."));
        entry.clips.append(newPuppetClip(*move));
    }
    return {entry, stem.isEmpty() ? file : stem};
}

NewPuppet puppetOfFile(PuppetRack& rack, Store& store, const QString& path, const Job& job) {
    const QString name = QDir::toNativeSeparators(path);
    job.beginStage("read", QObject::tr("Reading the picture"));
    const QImage picture = onlyPictureOf(path, name);
    std::ignore = rack.ready(picture, contentIdOfFiles({path}, job.part(0, 0)), name, job.part(0, studyShare));
    return puppetOfAsset(rack, store.assets(), takeIn(store, path, job.part(studyShare, 1)).id, {}, job.part(1, 1));
}

NewPuppet puppetOfPasted(PuppetRack& rack, Store& store, const QImage& picture, const Job& job) {
    const Asset record{
        .name = QObject::tr("pasted"), .origin = Asset::Origin::Pasted, .size = picture.size(), .frameCount = 1};
    refusal::checkLimits(record.name, picture.size(), 1);
    const QImage straight = picture.convertToFormat(QImage::Format_ARGB32);
    const auto write = [&](const QString& path) {
        writeAtomically(path, encodePng(straight, PngEffort::Fast));
        std::ignore =
            rack.ready(straight, contentIdOfFiles({path}, job.part(0, 0)), record.name, job.part(0, studyShare));
    };
    const Asset asset = addWritten(store, record, "png", write, job.part(studyShare, 1));
    return puppetOfAsset(rack, store.assets(), asset.id, {}, job.part(1, 1));
}

bool isLonePicture(const QString& path, const Job& job) {
    try {
        const Clip clip(path);
        return clip.frameCount() == 1 && !clip.drawing() && isLonePicture(clip.frame(0).picture(), job);
    } catch (const Error&) {
        return false;  // the usual import says why
    }
}

bool isLonePicture(const QImage& picture, const Job& job) {
    return sliceSheet(picture.convertToFormat(QImage::Format_ARGB32), job).size() <= 1;
}

Project withPuppetOf(Project project, Store& store, const QString& assetId, const QString& characterId,
                     const QStringList& motions, const Job& job) {
    PuppetRack rack;
    NewPuppet puppet = puppetOfAsset(rack, store.assets(), assetId, motions, job.part(0, 0.5));
    puppet.entry.character = characterId;
    project = withPuppet(std::move(project), puppet.entry, puppet.name);
    const QList<DrawnClip> drawn =
        drawClips(project, staleClipsOf(project, store.assets()), rack, store, job.part(0.5, 1));
    for (const DrawnClip& clip : drawn)
        if (clip.failure && puppet.entry.clip(clip.id)) throw Error(*clip.failure);
    return withDrawnClips(project, drawn, store.assets()).project;
}

}  // namespace cw
