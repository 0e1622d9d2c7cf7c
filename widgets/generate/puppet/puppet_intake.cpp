#include "widgets/generate/puppet/puppet_intake.h"

#include "core/formats/mesh/mesh_reader.h"
#include "core/ops/animate/import_motion.h"
#include "core/ops/import.h"
#include "core/ops/puppet/project/puppet_making.h"
#include "core/project/edits.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/puppet/puppet_follower.h"

#include <QFileInfo>

namespace cw {
namespace {

constexpr double sortingShare = 0.3;  // of the time, to tell a figure from a sheet

/// `input` is a path or a picture.
template <class Input, class Make> auto ifLone(const Input& input, bool insists, Make make) {
    return [=](PuppetRack& rack, Store& store, const Job& job) -> std::optional<NewPuppet> {
        if (!isLonePicture(input, job.part(0, sortingShare))) return {};
        try {
            return make(rack, store, input, job.part(sortingShare, 1));
        } catch (const Error&) {
            if (insists) throw;
            return {};
        }
    };
}

}  // namespace

PuppetIntake::PuppetIntake(Atelier& atelier, PuppetFollower& follower)
    : m_atelier(atelier), m_session(atelier.session), m_follower(follower) {}

QStringList PuppetIntake::drawingEndings() {
    return {"png", "jpg", "jpeg", "webp", "bmp"};
}

bool PuppetIntake::mayBeDrawing(const QString& path) {
    return drawingEndings().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) && QFileInfo(path).isFile();
}

bool PuppetIntake::isEditable() const {
    if (!m_session.hasProject()) m_session.createUntitled();
    const std::optional<Error> refusal = m_session.store()->whyReadOnly();
    if (refusal) m_session.report(*refusal);
    return !refusal;
}

void PuppetIntake::start(const QString& name, const Making& making, const QString& character,
                         const std::function<void()>& decline, const QString& replaced) {
    if (!isEditable()) return;
    const auto work = [making, rack = m_follower.rack(), store = m_session.store()](const Job& job) {
        return making(*rack, *store, job);
    };
    const auto done = [this, character, decline, replaced](std::optional<NewPuppet> puppet) {
        if (!puppet) return decline();
        m_session.refreshAssets();
        Project project = m_session.project();
        const QString source = puppet->entry.source;
        const auto hasIt = [&](const PuppetEntry& each) { return each.source == source; };
        // The same picture again is the same puppet, which may have lost it.
        if (!project.puppets->first(hasIt)) {
            puppet->entry.character = character;
            project = withPuppet(withoutAnimation(project, replaced), puppet->entry, puppet->name);
            m_session.apply(tr("Make a puppet of %1").arg(puppet->name), project);
        }
        m_atelier.setCharacter(project.puppets->first(hasIt)->character);
        emit made();
    };
    m_session.jobs().add(tr("Make a puppet of %1").arg(name), work, done);
}

void PuppetIntake::takeFile(const QString& path, bool insists) {
    start(QFileInfo(path).fileName(), ifLone(path, insists, puppetOfFile), m_atelier.character(),
          [this, path] { emit filesDeclined({path}); });
}

void PuppetIntake::takePicture(const QImage& picture, bool insists) {
    start(tr("the pasted picture"), ifLone(picture, insists, puppetOfPasted), m_atelier.character(),
          [this, picture] { emit pictureDeclined(picture); });
}

void PuppetIntake::takeAsset(const QString& assetId, const QString& character, const QStringList& motions,
                             const QString& replaced) {
    const auto making = [assetId, motions](PuppetRack& rack, Store& store, const Job& job) {
        return puppetOfAsset(rack, store.assets(), assetId, motions, job);
    };
    start(m_session.store()->assets().find(assetId).value_or(Asset()).name, making, character, {}, replaced);
}

void PuppetIntake::takeStill(const QString& animationId) {
    const Project& project = m_session.project();
    const AnimationEntry* still = project.animation(animationId);
    if (!still) return;
    // Beside other animations it is likely to be someone else, since an import joins whoever is in hand.
    const bool isAlone = std::ranges::count(project.animations, still->character, &AnimationEntry::character) == 1;
    takeAsset(still->source, isAlone ? still->character : QString(), {},
              still->recipe.touchUp == TouchUp() ? animationId : QString());
}

void PuppetIntake::keepAsStill(const QString& puppetId) {
    Project project = m_session.project();
    if (!project.puppets->find(puppetId) || !isEditable()) return;
    const PuppetEntry entry = *project.puppets->find(puppetId);
    for (const PuppetClip& clip : entry.clips) project = withoutPuppetClip(std::move(project), clip.id);
    m_session.apply(tr("Remove the puppet"), withoutPuppet(project, puppetId));
    m_session.addAnimationFrom(entry.source, {entry.character},
                               [this](const QString&) { emit m_atelier.editorWanted(); });
}

void PuppetIntake::takeMotions(const QString& puppetId, const QStringList& paths) {
    if (!isEditable()) return;
    for (const QString& path : paths) {
        const auto work = [path, store = m_session.store(),
                           project = m_session.project()](const Job& job) -> std::optional<ImportedMotion> {
            try {
                return importMotion(*store, project, path, job);
            } catch (const Error&) {
                if (!isMeshPath(path)) throw;
                return {};  // if it is no mesh either, that import says why
            }
        };
        const auto done = [this, path, puppetId](const std::optional<ImportedMotion>& got) {
            if (!got) return emit filesDeclined({path});
            m_session.refreshAssets();
            if (got->clips.isEmpty()) return m_session.tell(tr("%1 is back in the project").arg(got->asset.name));
            QList<PuppetClip> clips;
            std::ranges::transform(got->clips, std::back_inserter(clips), puppetClipOf);
            m_session.apply(tr("Add %1").arg(got->asset.name), withPuppetClips(m_session.project(), puppetId, clips));
        };
        m_session.jobs().add(tr("Add %1").arg(QFileInfo(path).fileName()), work, done);
    }
}

void PuppetIntake::takeGhost(const QString& clipId, const QString& path) {
    if (!isEditable()) return;
    m_atelier.takeFile(path, [this, clipId](const Asset& asset) {
        const PuppetEntry* entry = m_session.project().puppets->ofAnimation(clipId);
        if (!entry) return;
        PuppetClip clip = *entry->clip(clipId);
        clip.ghost = {asset.id};
        m_session.apply(tr("Ghost %1").arg(asset.name), withPuppetClipChanged(m_session.project(), clip));
    });
}

}  // namespace cw
