#include "widgets/storyboard/cut/cutter.h"

#include "core/base/names.h"
#include "core/ops/film/projector.h"
#include "core/ops/film/scenery.h"
#include "core/ops/sound_bank.h"
#include "core/project/edits.h"
#include "core/story/edits.h"
#include "widgets/common/session.h"

#include <QFileInfo>

namespace cw::cutting {
namespace {

using Kind = InHand::Kind;

ReadSound read(SoundBank& bank, const SoundSource& source, const Job& job) {
    job.checkpoint(0);
    try {
        const Sound sound = bank.sound(source, job.part(0, 0));
        return {sound, bank.waveform(source, job.part(0, 0))};
    } catch (const Error& error) {
        return {.problem = error.message()};
    }
}

}  // namespace

QStringList soundEndings() {
    return {"wav", "ogg", "oga", "opus", "mp3", "flac", "m4a", "aac", "aif", "aiff"};
}

QStringList fontEndings() {
    return {"ttf", "otf", "ttc"};
}

Cutter::Cutter(Director& given) : director(given), session(given.session) {
    connect(&director, &Director::changed, this, &Cutter::follow);
    connect(&session, &Session::projectReplaced, this, [this] {
        m_auditioner.abandon();
        m_heard = {};
        takeUp({});
        emit soundsRead();
    });
    connect(&m_auditioner, &JobRunner::failed, &session, &Session::report);
}

void Cutter::setActive(bool isActive) {
    if (std::exchange(m_isActive, isActive) == isActive) return;
    if (isActive) return follow();
    m_reader.abandon();
    m_auditioner.abandon();
    emit changed();
}

bool Cutter::isEditable() const {
    return session.hasProject() && !session.isReadOnly();
}

void Cutter::follow() {
    if (!m_isActive) return;
    layOut();
    const std::shared_ptr<Projector> projector = director.projector();
    if (!projector) return m_reader.abandon();
    const auto work = [projector, film = director.film()](const Job& job) {
        Heard heard{film.events(job)};
        SoundBank& bank = projector->sounds();
        for (const SoundTrack& track : film.board().sound.tracks)
            for (const SoundCue& each : track.cues) heard.byId[each.id] = read(bank, each.source, job);
        for (const StoryShot& shot : film.board().shots)
            if (!shot.isComposed && !shot.take.isEmpty()) heard.byId[shot.take] = read(bank, {.asset = shot.take}, job);
        heard.placed = film.sounds(job);
        return heard;
    };
    m_reader.start(tr("The film's sounds"), work, [this](const Heard& heard) {
        m_heard = heard;
        layOut();
        emit soundsRead();
    });
}

void Cutter::layOut() {
    m_spans = cueSpans(board(), lengths());
    m_hasSprites = std::ranges::any_of(board().shots, &StoryShot::isComposed);
    const bool isLost = !exists(m_inHand);
    if (isLost) m_inHand = {};
    emit changed();
    if (isLost) emit inHandChanged();
}

bool Cutter::exists(const InHand& thing) const {
    if (thing.kind == Kind::Cue) return findCue(board(), thing.id);
    if (thing.kind == Kind::Track) return std::ranges::count(board().sound.tracks, thing.id, &SoundTrack::id) > 0;
    return true;
}

void Cutter::takeUp(const InHand& next) {
    if (exists(next) && std::exchange(m_inHand, next) != next) emit inHandChanged();
}

const CueSpan* Cutter::cue() const {
    if (m_inHand.kind != Kind::Cue) return nullptr;
    const auto found = std::ranges::find(m_spans, m_inHand.id, [](const CueSpan& span) { return span.cue.id; });
    return found == m_spans.end() ? nullptr : &*found;
}

int Cutter::trackIndex() const {
    if (const CueSpan* held = cue()) return held->track;
    const QList<SoundTrack>& tracks = board().sound.tracks;
    const auto found = std::ranges::find(tracks, m_inHand.id, &SoundTrack::id);
    return m_inHand.kind != Kind::Track || found == tracks.end() ? -1 : int(found - tracks.begin());
}

SoundLength Cutter::lengths() const {
    return [this](const SoundCue& each) {
        // One that is not read yet, or cannot be, is shown a second long.
        const std::int64_t ticks = soundOf(each.id).sound.ticks();
        return ticks > 0 ? framesOfTicks(board(), ticks) : each.skipped + std::max(each.frames, board().rate);
    };
}

void Cutter::editCue(const QString& label, const QString& id, const std::function<void(SoundCue&)>& change,
                     int gesture) {
    if (!findCue(board(), id)) return;
    SoundCue next = *findCue(board(), id);
    change(next);
    director.apply(label, withCue(board(), next), gesture);
}

void Cutter::editTrack(const QString& label, int index, const std::function<void(SoundTrack&)>& change, int gesture) {
    if (index < 0 || index >= board().sound.tracks.size()) return;
    SoundTrack next = board().sound.tracks[index];
    change(next);
    director.apply(label, withSoundTrack(board(), next), gesture);
}

void Cutter::addChip(const ChipSound& chip, const QString& trackId, int frame) {
    const SoundCue added = withChip({.id = newId()}, chip);
    director.apply(tr("Add a sound"),
                   withCueAdded(board(), added, trackId.isEmpty() ? newId() : trackId, frame, lengths()));
    takeUp({Kind::Cue, added.id});
    hear();
}

void Cutter::importSounds(const QStringList& paths, const QString& trackId, int frame) {
    if (!isEditable()) return;
    const auto next = std::make_shared<int>(frame);
    for (const QString& path : paths) {
        const auto work = [path, store = session.store(), projector = director.projector()](const Job& job) {
            const QString asset = importSound(path, *store, job.part(0, 0.7)).id;
            return std::pair(asset, read(projector->sounds(), {.asset = asset}, job.part(0.7, 1)));
        };
        const auto done = [this, path, trackId, frame, next](const std::pair<QString, ReadSound>& imported) {
            session.refreshAssets();
            const SoundCue added{.id = newId(), .name = stemOf(path), .source{.asset = imported.first}};
            m_heard.byId[added.id] = imported.second;
            // What would start after the film could not be heard, or found.
            const int start = *next < board().starts().last() ? *next : frame;
            *next = start + lengths()(added);
            director.apply(tr("Import %1").arg(added.name),
                           withCueAdded(board(), added, trackId.isEmpty() ? newId() : trackId, start, lengths()));
            takeUp({Kind::Cue, added.id});
        };
        session.jobs().add(tr("Import %1").arg(QFileInfo(path).fileName()), work, done);
    }
}

void Cutter::importEventSound(const QString& path, const QString& event) {
    const auto work = [path, store = session.store()](const Job& job) { return importSound(path, *store, job).id; };
    session.jobs().add(tr("Import %1").arg(QFileInfo(path).fileName()), work, [this, event](const QString& asset) {
        session.refreshAssets();
        const EventSound* before = soundOfEvent(board(), event);
        EventSound next = before ? *before : EventSound{.event = event};
        next.source.asset = asset;
        director.apply(tr("Change the sound of %1").arg(event), withEventSound(board(), next));
        takeUp({Kind::Event, event});
        hear();
    });
}

void Cutter::importFont(const QString& path) {
    if (!isEditable()) return;
    const auto work = [path, store = session.store()](const Job& job) { return cw::importFont(path, *store, job).id; };
    session.jobs().add(tr("Import %1").arg(QFileInfo(path).fileName()), work, [this](const QString& asset) {
        session.refreshAssets();
        Storyboard next = board();
        next.font = asset;
        director.apply(tr("Change the font"), next);
    });
}

void Cutter::hear() {
    const CueSpan* held = cue();
    const EventSound* rule = m_inHand.kind == Kind::Event ? soundOfEvent(board(), m_inHand.id) : nullptr;
    if (!m_isActive || (!held && !rule)) return;
    SoundCue alone = held ? held->cue : SoundCue{.source = rule->source, .volume = rule->volume};
    if (held) alone.volume *= board().sound.tracks[held->track].volume;
    const auto work = [alone, projector = director.projector(), rate = board().rate](const Job& job) {
        return placedAlone(alone, projector->sounds().sound(alone.source, job), rate);
    };
    m_auditioner.start(alone.name, work, [this](const PlacedSound& sound) { emit auditionReady(sound); });
}

}  // namespace cw::cutting
