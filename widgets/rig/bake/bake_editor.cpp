#include "widgets/rig/bake/bake_editor.h"

#include "core/ops/bake/bake_edits.h"
#include "core/project/clip_edits.h"
#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "widgets/common/let_go.h"

namespace cw {
namespace {

QString listed(const QStringList& names) {
    constexpr int mostNamed = 3;
    if (names.size() <= mostNamed) return names.join(", ");
    return BakeEditor::tr("%1 and %2 more")
        .arg(names.first(mostNamed - 1).join(", "), QString::number(names.size() - mostNamed + 1));
}

}  // namespace

BakeEditor::BakeEditor(RigEditor& owner) : rig(owner) {
    connect(&rig, &RigEditor::changed, this, &BakeEditor::follow);
    connect(&rig.session, &Session::changed, this, &BakeEditor::follow);
    connect(&rig.session, &Session::assetsChanged, this, [this] {
        if (m_trouble) tryAgain();  // a lost motion may be back
    });
    connect(&rig.session.jobs(), &JobQueue::changed, this, [this, wasBaking = false]() mutable {
        if (std::exchange(wasBaking, isBaking()) != isBaking()) emit changed();
    });
    connect(&m_worker, &JobRunner::failed, this, [this](const Error& error) { m_trouble = error; });
    connect(&m_worker, &JobRunner::finished, this, [this] {
        if (!std::exchange(m_isDrawing, false)) return;
        if (!m_trouble)
            m_trouble = Error(nameOf(clip()), tr("The preview was cancelled."), tr("Change a setting, or try again."));
        setPreview({});
    });
}

BakeEditor::~BakeEditor() = default;

void BakeEditor::setActive(bool isActive) {
    m_isActive = isActive;
    follow();
}

void BakeEditor::change(const QString& label, const RigBake& next, int gesture) {
    rig.session.apply(label, withRigBake(rig.session.project(), rig.current(), next), gesture);
}

QString BakeEditor::clip() const {
    const RigEntry& entry = rig.entry();
    if (m_clip == restPoseId || entry.clip(m_clip)) return m_clip;
    return clipsToBake(entry).value(0, entry.clips.isEmpty() ? restPoseId : entry.clips.first().id);
}

QString BakeEditor::nameOf(const QString& clipId) const {
    const RigClip* found = rig.entry().clip(clipId);
    return found ? found->name : tr("Rest pose");
}

void BakeEditor::showClip(const QString& id) {
    m_clip = id;
    follow();
}

void BakeEditor::tryAgain() {
    m_asked.reset();
    follow();
}

void BakeEditor::follow() {
    const bool isOther = std::exchange(m_rig, rig.current()) != rig.current();
    if (m_animator != rig.animator()) {
        m_animator = rig.animator();
        letGo(std::exchange(m_baker, m_animator ? std::make_shared<const RigBaker>(m_animator) : nullptr));
        m_asked.reset();
    }
    const bool mayDraw = m_isActive && m_baker;
    if (!mayDraw && std::exchange(m_isDrawing, false)) {
        m_worker.abandon();
        m_asked.reset();
    }
    if (isOther) {
        m_clip.clear();
        m_trouble.reset();
        setPreview({});
    }
    if (mayDraw) {
        const Project& project = rig.session.project();
        const Character* character = bakedCharacterOf(project, rig.entry());
        const Premises now{rig.entry(), clip(), styleOf(project.bible, character ? character->livery : Livery(), {})};
        if (now != m_asked) draw(now);
    }
    emit changed();
}

void BakeEditor::draw(const Premises& premises) {
    m_asked = premises;
    m_trouble.reset();
    Session& session = rig.session;
    const auto work = [premises, baker = m_baker, store = session.store(), renderer = session.renderer(),
                       last = planOf(session.project(), settings().character, session.paths())](const Job& job) {
        Style style = premises.style;
        if (hasPaletteOfItsBake(last, *renderer, job.part(0, 0.1))) style.colours.clear();
        return baker->preview(premises.entry, premises.clip, style, store->assets(), job.part(0.1, 1));
    };
    m_worker.start(nameOf(premises.clip), work, [this](const BakePreview& preview) {
        m_isDrawing = false;
        setPreview(preview);
    });
    m_isDrawing = true;
}

void BakeEditor::setPreview(BakePreview preview) {
    m_preview = std::move(preview);
    emit previewChanged();
    emit changed();
}

int BakeEditor::animationCount() const {
    return int(clipsToBake(rig.entry()).size()) * settings().options.directions;
}

QString BakeEditor::staleness() const {
    if (!m_isActive || !rig.session.store()) return {};
    QStringList names;
    for (const QString& id : clipsOutOfDate(rig.session.project(), rig.entry(), rig.session.store()->assets()))
        names.append(id.isEmpty() ? tr("a deleted clip") : nameOf(id));
    names.removeDuplicates();
    return names.isEmpty() ? QString() : tr("Changed since the last bake: %1.").arg(listed(names));
}

bool BakeEditor::isBaking() const {
    return std::ranges::any_of(rig.session.jobs().entries(),
                               [this](const JobQueue::Entry& job) { return job.id == m_bakeJob && !job.hasEnded(); });
}

void BakeEditor::bake() {
    Session& session = rig.session;
    if (!rig.isEditable() || !m_baker) return;
    const auto work = [entry = rig.entry(), style = session.project().bible.style, baker = m_baker,
                       store = session.store(), renderer = session.renderer(),
                       last = planOf(session.project(), settings().character, session.paths())](const Job& job) {
        const bool isStale = hasPaletteOfItsBake(last, *renderer, job.part(0, 0.05));
        return std::pair(baker->bake(entry, style, *store, job.part(0.05, 1)),
                         isStale ? last.character.livery.palette : Palette());
    };
    m_bakeJob = session.jobs().add(tr("Bake %1").arg(rig.entry().name), work,
                                   [this](const auto& result) { takeBake(result.first, result.second); });
    emit changed();
}

void BakeEditor::takeBake(const StoredBake& stored, const Palette& stale) {
    Session& session = rig.session;
    session.refreshAssets();
    const BakeArrival arrival = withBake(session.project(), stored, session.store()->assets(), stale);
    if (arrival.first.isEmpty()) return;
    const QString news = newsOf(arrival, stored), name = arrival.project.rig(stored.rig)->name;
    session.apply(tr("Bake %1").arg(name), arrival.project);
    session.setCurrentAnimation(arrival.first);
    session.tell(news);
    // These stay on the screen until they have been read.
    if (!arrival.spared.isEmpty())
        session.report({name, tr("Your edits of %1 do not fit the new frames.").arg(listed(arrival.spared)),
                        tr("The edited takes stay in the library, out of the move set.")});
    for (const Error& error : stored.leftOut)
        session.report({tr("%1 was not baked").arg(error.subject), error.cause, error.remedy});
}

QString BakeEditor::newsOf(const BakeArrival& arrival, const StoredBake& stored) const {
    const Project& project = arrival.project;
    const QString character = project.character(project.animation(arrival.first)->character)->name;
    const qsizetype count = stored.animations.size();
    QStringList news{count == 1 ? tr("Baked 1 animation into %1.").arg(character)
                                : tr("Baked %1 animations into %2.").arg(QString::number(count), character)};
    if (!arrival.carried.isEmpty()) news.append(tr("Your edits of %1 carry over.").arg(listed(arrival.carried)));
    if (!arrival.dropped.isEmpty()) news.append(tr("Removed: %1.").arg(listed(arrival.dropped)));
    return news.join(' ');
}

void BakeEditor::showSprites() {
    Session& session = rig.session;
    if (!session.store()) return;
    const QList<AnimationEntry> baked = bakedAnimationsOf(session.project(), rig.entry(), session.store()->assets());
    if (baked.isEmpty()) return;
    session.setCurrentAnimation(baked.first().id);
    emit spritesWanted();
}

void BakeEditor::drive(const QString& characterId, Direction facing) {
    Session& session = rig.session;
    if (!rig.isEditable() || !m_baker) return;
    const auto work = [entry = rig.entry(), id = clip(), facing, baker = m_baker, store = session.store()](
                          const Job& job) { return baker->drivingClip(entry, id, facing, *store, job); };
    const auto done = [this, &session, facing, name = rig.entry().name,
                       action = rig.entry().clip(clip()) ? nameOf(clip()) : QString(),
                       character = characterId.isEmpty() ? newId() : characterId](const Asset& asset) {
        session.refreshAssets();
        session.apply(tr("Choose the driving clip"),
                      withDrivingClip(session.project(), character, name, asset.id, action, facing));
        emit generateWanted(character);
    };
    session.jobs().add(tr("Film %1").arg(nameOf(clip())), work, done);
}

}  // namespace cw
