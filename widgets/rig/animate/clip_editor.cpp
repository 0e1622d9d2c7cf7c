#include "widgets/rig/animate/clip_editor.h"

#include "core/project/clip_edits.h"

namespace cw {
namespace {

/// Neither can be a clip's id.
const QString wholeId = "whole take", offersId = "offers";

/// The mesh at rest, and each bone wherever the clip takes it.
Bounds reachOf(const MotionClip& clip, const Skeleton& skeleton, const Bounds& rest) {
    constexpr qsizetype mostPoses = 200;
    const QVector3D flesh = QVector3D(1, 1, 1) * 0.03F * rest.size().length();  // round a bone's end
    QList<QVector3D> points{rest.low, rest.high};
    for (qsizetype frame = 0; frame < clip.poses.size(); frame += clip.poses.size() / mostPoses + 1) {
        const QList<QMatrix4x4> moves = movesOf(skeleton, clip.poses[frame]);
        for (qsizetype bone = 0; bone < moves.size(); ++bone)
            if (const QVector3D end = moves[bone].map(skeleton.bones[bone].tail); skeleton.bones[bone].deforms)
                points << end - flesh << end + flesh;
    }
    return boundsOf(points);
}

}  // namespace

ClipEditor::ClipEditor(RigEditor& owner) : rig(owner) {
    connect(&rig, &RigEditor::changed, this, &ClipEditor::followRig);
    connect(&rig.session, &Session::assetsChanged, this, [this] {
        if (m_shown.removeIf([](const auto& each) { return each.value()->failure.has_value(); }) > 0)
            carryOn();  // a lost motion may be back
    });
    connect(&m_player, &Player::cellChanged, this, &ClipEditor::moved);
    connect(this, &ClipEditor::changed, this, &ClipEditor::moved);
    connect(&m_worker, &JobRunner::failed, this, [this](const Error& error) {
        if (m_underWay) m_underWay->failure = error;
    });
    connect(&m_worker, &JobRunner::finished, this, &ClipEditor::finish);
}

void ClipEditor::setActive(bool isActive) {
    m_isActive = isActive;
    carryOn();
}

RigClip ClipEditor::clip() const {
    const auto found = std::ranges::find(m_clips, m_current, &RigClip::id);
    return found == m_clips.end() ? RigClip() : *found;
}

void ClipEditor::setCurrent(const QString& id) {
    if (std::exchange(m_current, id) != id) {
        if (shown() && shown()->failure) m_shown.remove(id);  // its work may only have been stopped
        m_shown.remove(wholeId);
        m_glimpse.reset();
        m_wantsPlay = m_page != ClipPage::Pose;
        m_player.showCell(0);
    }
    carryOn();
}

void ClipEditor::setPage(ClipPage page) {
    if (std::exchange(m_page, page) == page) return;
    m_glimpse.reset();
    m_wantsPlay = page != ClipPage::Pose;
    carryOn();
}

int ClipEditor::frameCount() const {
    const ShownClip* now = shown();
    return now && !now->failure ? std::max(int(now->clip.poses.size()) - (now->clip.loops ? 1 : 0), 1) : 0;
}

void ClipEditor::setPlaying(bool isPlaying) {
    m_wantsPlay = isPlaying;
    m_glimpse.reset();
    carryOn();
}

void ClipEditor::showFrame(int frame) {
    m_player.showCell(frame);
    setPlaying(false);
}

double ClipEditor::timeOf(int frame) const {
    if (frameCount() == 0) return 0;
    return shown()->span.timeAt(frame / double(std::max<qsizetype>(shown()->clip.poses.size() - 1, 1)));
}

std::optional<int> ClipEditor::frameAt(double time) const {
    const std::optional<double> share = frameCount() > 0 ? shown()->span.shareAt(time) : std::nullopt;
    if (!share) return std::nullopt;
    return qRound(*share * double(shown()->clip.poses.size() - 1)) % frameCount();
}

void ClipEditor::showTime(double time) {
    if (const std::optional<int> frame = frameAt(time)) return showFrame(*frame);
    m_wantsPlay = false;
    m_glimpse = time;
    carryOn();
}

SkeletonPose ClipEditor::pose() const {
    if (const ShownClip* whole = shown(wholeId); m_glimpse && whole && !whole->failure)
        return poseAt(whole->clip, *m_glimpse);
    if (frameCount() == 0) return {};
    const ShownClip& now = *shown();
    // Offsets that have changed sides wait for their motion.
    const RigClip keyed = clip().recipe.isMirrored == now.made.recipe.isMirrored ? clip() : now.made;
    return withOffsets(now.clip.poses.at(frame()), now.skeleton, keyed.offsets, now.span, timeOf(frame()));
}

void ClipEditor::setBone(const QString& bone) {
    if (std::exchange(m_bone, bone) != bone) emit changed();
}

QVector3D ClipEditor::offset() const {
    return frameCount() > 0 ? offsetAt(clip().offsets.value(m_bone), shown()->span, time()) : QVector3D();
}

bool ClipEditor::isOnKey() const {
    return !m_glimpse && std::ranges::any_of(clip().offsets.value(m_bone),
                                             [this](const PoseKey& key) { return frameAt(key.time) == frame(); });
}

double ClipEditor::keyReach() const {
    if (frameCount() == 0) return 0;
    return (shown()->span.to - shown()->span.from) / double(std::max<qsizetype>(shown()->clip.poses.size() - 1, 1)) / 2;
}

bool ClipEditor::canKey() const {
    return isEditable() && frameCount() > 0 && !m_glimpse && shown()->skeleton.find(m_bone) >= 0;
}

void ClipEditor::add(const QString& rigId, const QList<RigClip>& clips) {
    const QString label =
        clips.size() == 1 ? tr("Add %1").arg(clips.first().name) : tr("Add %1 clips").arg(clips.size());
    m_page = ClipPage::Motion;
    rig.session.apply(label, withClips(rig.session.project(), rigId, clips));
}

void ClipEditor::change(const QString& label, const RigClip& next, int gesture) {
    rig.session.apply(label, withClipChanged(rig.session.project(), m_rig, next), gesture);
}

void ClipEditor::setRecipe(const QString& label, const MotionRecipe& recipe, int gesture) {
    RigClip next = clip();
    if (std::exchange(next.recipe, recipe).isMirrored != recipe.isMirrored && rig.result())
        next.offsets = mirroredOffsets(next.offsets, rig.result()->content.skeleton);
    change(label, next, gesture);
}

void ClipEditor::setOffsets(const QString& label, const PoseOffsets& offsets, int gesture) {
    RigClip next = clip();
    next.offsets = offsets;
    change(label, next, gesture);
}

void ClipEditor::setOffset(QVector3D degrees, int gesture) {
    if (!canKey()) return;
    if (isPlaying()) setPlaying(false);
    setOffsets(tr("Key %1").arg(m_bone), withKey(clip().offsets, m_bone, {time(), degrees}, keyReach()), gesture);
}

void ClipEditor::trim(double from, double to) {
    constexpr double shortest = 0.02;  // s; any less would be no frame at all
    if (!shown()) return;
    const double whole = shown()->sourceSeconds;
    MotionRecipe recipe = clip().recipe;
    recipe.trimStart = from < shortest ? 0 : from;
    recipe.trimEnd = to > whole - shortest ? 0 : std::max(to, shortest);
    setRecipe(tr("Trim %1").arg(clip().name), recipe);
    setPlaying(m_page != ClipPage::Pose);
}

void ClipEditor::followRig() {
    const RigEntry& entry = rig.entry();
    const bool isOtherRig = std::exchange(m_rig, entry.id) != entry.id;
    if (std::exchange(m_source, entry.source) != entry.source || isOtherRig) {
        m_worker.abandon();
        m_underWay.reset();
        m_shown.clear();
        m_offers.clear();
        m_bone.clear();
    }
    const QList<RigClip> before = std::exchange(m_clips, entry.clips);
    m_shown.removeIf(
        [&](const auto& each) { return each.key() != wholeId && each.key() != offersId && !entry.clip(each.key()); });
    setCurrent(clipToShow(isOtherRig ? m_clips : before, m_clips, m_current));
}

bool ClipEditor::isFresh(const RigClip& clip) const {
    const ShownClip* last = shown(clip.id);
    return last && fitAlike(last->made, clip) && last->entry.recipe == rig.recipe() &&
           last->entry.bones == rig.entry().bones;
}

RigClip ClipEditor::wholeTake() const {
    RigClip whole = clip();
    whole.id = wholeId;
    whole.recipe.loop = "once";
    whole.recipe.trimStart = whole.recipe.trimEnd = 0;
    whole.recipe.speed = 1;
    return whole;
}

std::optional<RigClip> ClipEditor::nextToFit() const {
    if (!m_isActive || !rig.result() || rig.result()->recipe != rig.recipe()) return std::nullopt;
    QList<RigClip> wanted;
    if (!m_current.isEmpty()) wanted.append(clip());
    if (m_glimpse) wanted.append(wholeTake());
    for (const RigClip& each : wanted + QList{RigClip{offersId}} + m_clips)
        if (!isFresh(each)) return each;
    return std::nullopt;
}

void ClipEditor::carryOn() {
    const std::optional<RigClip> next = nextToFit();
    // Work on the clip in hand may finish, so that a drag shows results as it goes.
    if (next && (!m_underWay || (next->id == m_current && m_underWay->made.id != m_current))) fit(*next);
    cue();
    emit changed();
}

void ClipEditor::fit(const RigClip& clip) {
    ShownClip given;
    given.entry = rig.entry();
    given.made = clip;
    given.skeleton = rig.result()->content.skeleton;
    given.reach = rig.result()->bounds;
    m_underWay = given;
    const auto work = [given, animator = rig.animator(), store = rig.session.store()](const Job& job) {
        auto made = std::make_shared<ShownClip>(given);
        if (given.made.id == offersId) {
            made->offers = animator->offers(given.entry, job);
        } else {
            static_cast<FittedClip&>(*made) = animator->fit(given.entry, given.made, store->assets(), job);
            made->reach = reachOf(made->clip, given.skeleton, given.reach);
        }
        return made;
    };
    m_worker.start(clip.name.isEmpty() ? given.entry.name : clip.name, work,
                   [this](const std::shared_ptr<ShownClip>& made) {
                       m_underWay.reset();
                       if (made->made.id == offersId) m_offers = made->offers;
                       m_shown[made->made.id] = made;
                       cue();
                   });
}

void ClipEditor::finish() {
    if (m_worker.isBusy()) return;
    if (std::optional<ShownClip> fruitless = std::exchange(m_underWay, std::nullopt)) {
        if (!fruitless->failure)
            fruitless->failure.emplace(fruitless->made.name, tr("You stopped the work on it."),
                                       tr("Change it, or choose it again."));
        m_shown[fruitless->made.id] = std::make_shared<const ShownClip>(*fruitless);
    }
    carryOn();
}

void ClipEditor::cue() {
    Animation timing;
    if (frameCount() > 0) {
        timing.loops = shown()->clip.loops;
        timing.cells.fill({.picture = {}, .duration = fromSeconds(1 / shown()->clip.fps)}, frameCount());
    }
    const Animation& last = m_player.animation();
    if (timing.loops != last.loops || timing.cells.size() != last.cells.size() || timing.length() != last.length())
        m_player.setAnimation(timing);
    m_player.setPlaying(m_isActive && m_wantsPlay && frameCount() > 0);
}

}  // namespace cw
