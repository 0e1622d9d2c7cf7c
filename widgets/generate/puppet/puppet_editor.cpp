#include "widgets/generate/puppet/puppet_editor.h"

#include "core/base/parallel.h"
#include "widgets/common/let_go.h"
#include "widgets/generate/puppet/puppet_follower.h"

#include <QtMath>

namespace cw {
namespace {

// Of the figure in the preview's frames, in px.
constexpr int heightStep = 64;  // so that a change of the window's size seldom draws them again
constexpr int usualHeight = 384, mostHeight = 768, mostInHaste = 320;

QImage forScreen(const QImage& picture) {
    return picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// A long motion is drawn smaller, so that its frames fit in memory and come soon.
double heightFor(int wanted, const PuppetAct& act, const Puppeteer& puppeteer) {
    constexpr double usualFrames = 24;
    if (puppeteer.nativeHeight() > 0) return puppeteer.nativeHeight();
    const double shrinking = std::sqrt(std::min(1.0, usualFrames / double(act.beats.size())));
    return std::ceil(std::min(wanted * shrinking, act.span));
}

}  // namespace

QRectF ShownPuppet::areaOf(const QRect& box, double height) const {
    return QTransform::fromScale(act.span / height, act.span / height).mapRect(QRectF(box)).translated(act.pivot);
}

double ShownPuppet::grain() const {
    const int cells = ready.puppeteer->nativeHeight();
    return cells > 0 ? (act.beats.isEmpty() ? ready.box.height() : act.span) / cells : 0;
}

PuppetEditor::PuppetEditor(Atelier& owner, PuppetFollower& redrawer)
    : atelier(owner), session(owner.session), follower(redrawer), m_previewHeight(usualHeight) {
    connect(&atelier, &Atelier::changed, this, &PuppetEditor::follow);
    connect(&session, &Session::currentAnimationChanged, this, [this] { setClip(session.currentAnimation()); });
    connect(&session, &Session::assetsChanged, this, [this] {
        if (trouble()) tryAgain();  // a lost file may be back
    });
    connect(&m_worker, &JobRunner::failed, this, [this](const Error& error) { m_trouble = error; });
    connect(&m_worker, &JobRunner::finished, this, [this] {
        if (m_worker.isBusy()) return;
        if (std::exchange(m_isAwaited, false)) {
            if (!m_trouble) m_trouble = Error(tr("Preview"), tr("It was cancelled."), tr("Try again."));
            emit changed();
        }
        carryOn();
    });
    connect(&m_ghostWorker, &JobRunner::failed, &session, &Session::report);
    follow();
}

void PuppetEditor::setActive(bool isActive) {
    m_isActive = isActive;
    m_marked.clear();
    player.setPlaying(m_isActive && m_wantsPlay);
    follow();
}

PuppetClip PuppetEditor::clip() const {
    const PuppetClip* found = m_entry.clip(m_clip);
    return found ? *found : PuppetClip();
}

void PuppetEditor::setClip(const QString& id) {
    if (id == m_clip || !m_entry.clip(id)) return;
    m_clip = id;
    follow();
}

std::optional<Error> PuppetEditor::trouble() const {
    return m_trouble || !m_shown ? m_trouble : m_shown->failure;
}

void PuppetEditor::tryAgain() {
    m_asked.reset();
    carryOn();
}

const PuppetBeat* PuppetEditor::beat() const {
    return m_shown && player.cell() < m_shown->act.beats.size() ? &m_shown->act.beats[player.cell()] : nullptr;
}

void PuppetEditor::setTab(PuppetTab tab) {
    const PuppetTab before = std::exchange(m_tab, tab);
    if (before == tab) return;
    if (before == PuppetTab::Pose || tab == PuppetTab::Pose) setPlaying(tab != PuppetTab::Pose);
    follow();
}

void PuppetEditor::setPlaying(bool isPlaying) {
    m_wantsPlay = isPlaying;
    player.setPlaying(m_isActive && isPlaying);
}

void PuppetEditor::setPreviewHeight(double height) {
    m_previewHeight = std::clamp(qCeil(height / heightStep) * heightStep, heightStep, mostHeight);
    carryOn();
}

void PuppetEditor::setBrush(PuppetPart part, int size) {
    m_part = part;
    m_brushSize = std::clamp(size, 1, largestBrush);
    emit changed();
}

void PuppetEditor::setRecipe(const QString& label, const PuppetRecipe& recipe, int gesture) {
    session.apply(label, withPuppetRecipe(session.project(), m_entry.id, recipe), gesture);
}

void PuppetEditor::change(const QString& label, const PuppetClip& next, int gesture) {
    session.apply(label, withPuppetClipChanged(session.project(), next), gesture);
}

void PuppetEditor::setKeys(const QString& label, const JointKeys& keys, int gesture) {
    PuppetClip next = clip();
    next.move.keys = keys;
    change(label, next, gesture);
}

void PuppetEditor::add(const QString& puppetId, const QList<PuppetClip>& clips) {
    session.apply(tr("Add %1").arg(clips.first().name), withPuppetClips(session.project(), puppetId, clips));
}

void PuppetEditor::follow() {
    const PuppetEntry* found = session.project().puppets->ofCharacter(atelier.character());
    const PuppetEntry before = std::exchange(m_entry, found ? *found : PuppetEntry());
    if (before.id == m_entry.id) {
        m_clip = puppetClipToShow(before.clips, m_entry.clips, m_clip);
    } else {
        // A newcomer should see it walk.
        const auto walk =
            std::ranges::find(m_entry.clips, QString("walk"), [](const PuppetClip& clip) { return clip.move.name; });
        m_clip = m_entry.clip(session.currentAnimation()) ? session.currentAnimation()
                 : walk != m_entry.clips.end()            ? walk->id
                                                          : m_entry.clips.value(0).id;
        m_worker.abandon();
        m_isAwaited = false;
        m_asked.reset();
        m_trouble.reset();
        present(nullptr);
        setTab(PuppetTab::Joints);
    }
    // The library and Export are to mean the same motion. It has no animation until it has been drawn.
    if (!m_clip.isEmpty() && m_clip != m_marked && m_isActive && session.project().animation(m_clip)) {
        m_marked = m_clip;
        QMetaObject::invokeMethod(this, [this] { session.setCurrentAnimation(m_marked); }, Qt::QueuedConnection);
    }
    carryOn();
    followGhost();
    emit changed();
}

QList<int> PuppetEditor::framesDueSoon() const {
    constexpr Time lookAhead = std::chrono::milliseconds(150);  // by then there are newer ones
    const QList<Cell>& cells = player.animation().cells;
    QList<int> due{player.cell()};
    for (Time ahead{}; player.isPlaying() && ahead < lookAhead && due.size() < cells.size();) {
        due.append((due.last() + 1) % int(cells.size()));
        ahead += cells[due.last()].duration;
    }
    return due;
}

/// An edit first shows in the few frames that are about to play. All are drawn once no further edit is waiting.
void PuppetEditor::carryOn() {
    if (!m_isActive || m_entry.id.isEmpty()) return;
    const Premises now{m_entry.source,   m_clip,          m_entry.recipe,
                       clip().move,      m_previewHeight, m_tab == PuppetTab::Parts,
                       m_entry.seeksGrid};
    const bool isEdit = m_asked && now != m_asked && m_shown && m_shown->clip == m_clip && beat();
    if (now == m_asked && (m_isWhole || m_trouble || m_worker.isBusy())) return;
    if (isEdit && !m_isWhole && m_worker.isBusy()) return;  // or a drag would cancel each drawing, and show none
    m_asked = now;
    m_isWhole = !isEdit;
    m_trouble.reset();
    m_isAwaited = true;
    const auto work = [now, only = isEdit ? framesDueSoon() : QList<int>(), last = m_shown, rack = follower.rack(),
                       store = session.store()](const Job& job) {
        return workOut(now, only, last, *rack, *store, job);
    };
    m_worker.start(tr("Preview"), work, [this](const std::shared_ptr<const ShownPuppet>& shown) {
        m_isAwaited = false;
        present(shown);
        emit changed();
    });
}

std::shared_ptr<const ShownPuppet> PuppetEditor::workOut(const Premises& premises, const QList<int>& only,
                                                         const std::shared_ptr<const ShownPuppet>& last,
                                                         PuppetRack& rack, const Store& store, const Job& job) {
    const auto shown = std::make_shared<ShownPuppet>(ShownPuppet{premises.source, premises.clip});
    shown->ready = rack.ready(store.assets(), premises.source, premises.seeksGrid, job.part(0, 0.5));
    shown->recipe = premises.recipe;
    const FigureStudy& study = shown->ready.puppeteer->study();
    shown->cutout = last ? last->cutout : forScreen(study.cutout().copy(shown->ready.box));
    if (last && last->recipe == premises.recipe && !last->tinted.isNull()) {
        shown->parts = last->parts;
        shown->tinted = last->tinted;
    } else if (premises.wantsParts) {
        shown->parts = study.partsOf(premises.recipe);
        shown->tinted = forScreen(tintedByParts(study.cutout(), shown->parts, shown->ready.box));
    }
    if (premises.clip.isEmpty()) return shown;
    shown->knobs = last && last->clip == premises.clip ? last->knobs : knobsOf(premises.move);
    try {
        job.beginStage("render", tr("Drawing the puppet"));
        shown->act = shown->ready.act(premises.recipe, premises.move, store.assets(), job.part(0.5, 0.7));
        const bool isInHaste = !only.isEmpty() && last->frames.size() == shown->act.beats.size();
        QList<ShownPuppet::Frame> frames =
            isInHaste ? last->frames : QList<ShownPuppet::Frame>(shown->act.beats.size());
        const int count = int(isInHaste ? only.size() : frames.size());
        const double height =
            heightFor(isInHaste && count > 1 ? std::min(premises.height, mostInHaste) : premises.height, shown->act,
                      *shown->ready.puppeteer);
        ShownPuppet::Frame* places = frames.data();
        parallelFor(count, job.part(0.7, 1), [&](int index) {
            const int beat = isInHaste ? only[index] : index;
            const Patch patch = shown->act.frame(beat, height, job.part(0.7, 0.7));
            places[beat] = {forScreen(patch.picture), shown->areaOf(patch.box(), height)};
        });
        shown->frames = std::move(frames);
    } catch (const Error& error) {
        shown->act = {};
        shown->failure = error;  // the picture and its joints are still there to be worked on
    }
    return shown;
}

void PuppetEditor::present(std::shared_ptr<const ShownPuppet> shown) {
    const bool isOtherClip = !shown || !m_shown || shown->clip != m_shown->clip;
    letGo(std::exchange(m_shown, std::move(shown)));
    Animation timing;
    if (m_shown) {
        timing.loops = m_shown->act.loops;
        for (const PuppetBeat& each : m_shown->act.beats) timing.cells.append({{}, each.duration});
    }
    if (timing != player.animation()) player.setAnimation(timing);
    if (isOtherClip) player.showCell(0);
    player.setPlaying(m_isActive && m_wantsPlay);
    emit previewChanged();
}

void PuppetEditor::followGhost() {
    const QString source = clip().ghost.source;
    if (!m_isActive || std::exchange(m_ghostSource, source) == source) return;
    m_ghost = {};
    if (source.isEmpty() || session.isMissing(source)) return m_ghostWorker.abandon();
    const auto work = [source, project = session.project(), renderer = session.renderer(),
                       path = session.pathOf(source), cache = session.paths().cacheFolder](const Job& job) {
        return ghostOf(project, source, {[&](const QString&) { return path; }, cache}, ghostHeight, *renderer, job);
    };
    m_ghostWorker.start(tr("Ghost"), work, [this](Animation frames) {
        for (Cell& cell : frames.cells) cell.picture = forScreen(cell.picture);
        m_ghost = std::move(frames);
        emit changed();
    });
}

}  // namespace cw
