#include "core/base/error.h"
#include "core/story/script/planner.h"

#include <QHash>

namespace cw {
namespace {

/// A change of rate may have moved either end by a frame.
bool isSameLength(int one, int other) {
    return std::abs(one - other) <= 1;
}

/// Names that a new character of the project has respelt are the same.
QStringList keysOf(const QStringList& cast) {
    QStringList keys;
    for (const QString& name : cast) keys.append(castKey(name));
    return keys;
}

bool isSameDialogue(const QList<SpokenLine>& one, const QList<SpokenLine>& other) {
    return std::ranges::equal(one, other, [](const SpokenLine& left, const SpokenLine& right) {
        return left.words == right.words &&
               (left.speaker == right.speaker || castKey(left.speaker) == castKey(right.speaker));
    });
}

/// `shot` with each member that is still as the script `was` as the script now `is`. False if words were at odds.
bool follow(StoryShot& shot, const StoryShot& was, const StoryShot& is) {
    const auto take = [&](auto member, const auto& isSame) {
        if (isSame(shot.*member, was.*member) && was.*member != is.*member) shot.*member = is.*member;
        return isSame(shot.*member, is.*member) || isSame(was.*member, is.*member);
    };
    const std::equal_to<> isEqual;
    take(&StoryShot::beat, isEqual);
    take(&StoryShot::framing, isEqual);
    take(&StoryShot::cameraMove, isEqual);
    take(&StoryShot::notes, isEqual);
    // A take or a pixel scene was made for its length.
    if (shot.take.isEmpty() && !shot.isComposed) take(&StoryShot::frames, isSameLength);
    for (int StoryShot::* const fade : {&StoryShot::fadeIn, &StoryShot::fadeOut}) {
        take(fade, isSameLength);
        shot.*fade = std::min(shot.*fade, shot.frames);
    }
    if (was.cast != is.cast) {
        const QStringList before = keysOf(was.cast), after = keysOf(is.cast), own = keysOf(shot.cast);
        shot.cast.removeIf(
            [&](const QString& name) { return before.contains(castKey(name)) && !after.contains(castKey(name)); });
        for (qsizetype index = 0; index < after.size(); ++index)
            if (!before.contains(after[index]) && !own.contains(after[index])) shot.cast.append(is.cast[index]);
        if (own == before) shot.cast = is.cast;
    }
    const bool hasAction = take(&StoryShot::action, isEqual), hasTitle = take(&StoryShot::title, isEqual);
    return take(&StoryShot::dialogue, isSameDialogue) && hasAction && hasTitle;
}

bool differsFromPlan(const StoryShot& shot, StoryShot plan) {
    plan.id = shot.id;
    plan.scene = shot.scene;
    for (int StoryShot::* const length : {&StoryShot::frames, &StoryShot::fadeIn, &StoryShot::fadeOut})
        if (isSameLength(plan.*length, shot.*length)) plan.*length = shot.*length;
    // Fewer are no work: the plan has those who have joined the project since.
    const QStringList planned = keysOf(plan.cast);
    if (std::ranges::all_of(keysOf(shot.cast), [&](const QString& key) { return planned.contains(key); }))
        plan.cast = shot.cast;
    if (isSameDialogue(plan.dialogue, shot.dialogue)) plan.dialogue = shot.dialogue;
    return plan != shot;
}

/// Which of the values, of which those below 0 do not count, make up the longest rising run.
QList<bool> inLongestRise(const QList<int>& values) {
    QList<int> ends, before(values.size(), -1);
    for (int index = 0; index < values.size(); ++index) {
        if (values[index] < 0) continue;
        const qsizetype length =
            std::ranges::lower_bound(ends, values[index], {}, [&](int at) { return values[at]; }) - ends.begin();
        before[index] = ends.value(length - 1, -1);
        (length == ends.size() ? ends.emplace_back() : ends[length]) = index;
    }
    QList<bool> isIn(values.size());
    for (int index = ends.isEmpty() ? -1 : ends.last(); index >= 0; index = before[index]) isIn[index] = true;
    return isIn;
}

/// A merge of three: the script as it was, the script as it is, and the board.
class Reviser {
public:
    Reviser(const Storyboard& board, const QString& text, const QStringList& characters, const IdMaker& makeId)
        : m_board(board), m_makeId(makeId), m_is(readScript(text, characters, board.rate)),
          m_was(text == board.script ? m_is : readScript(board.script, characters, board.rate)),
          m_shotsOf(m_is.shots.size()), m_isDeleted(m_is.shots.size()) {
        m_revision.board = board;
        m_revision.board.script = text;
        m_revision.form = m_is.form;
    }

    ScriptRevision revise(QSet<QString> inWork) {
        for (const SoundTrack& track : m_board.sound.tracks)
            for (const SoundCue& cue : track.cues) inWork.insert(cue.shot);
        findPassages(inWork);
        reunite();
        nameScenes();
        Storyboard& board = m_revision.board;
        board.shots = arranged();
        if (board.shots.size() > mostShots)
            throw Error(QObject::tr("Script"), QObject::tr("The board would have more than %L1 shots.").arg(mostShots),
                        QObject::tr("Divide it among several projects."));
        keepScenesInUse();
        if (board.title == m_was.title || board.title.isEmpty()) board.title = m_is.title;
        return m_revision;
    }

private:
    struct Entry {
        StoryShot shot;
        int passage = -1;  // in the new script
        bool isDropped = false, isMoved = false;
    };

    void findPassages(const QSet<QString>& inWork) {
        const QList<int> became = script::matchShots(m_was, m_is);
        const QList<bool> staysInPlace = inLongestRise(became);
        QHash<QString, int> olds;
        for (int old = 0; old < m_was.shots.size(); ++old) olds.insert(m_was.shots[old].origin, old);
        bool hasScriptedShots = false;
        for (const StoryShot& shot : m_board.shots) {
            Entry& entry = m_entries.emplace_back(Entry{shot});
            const int old = shot.hasLeftScript ? -1 : olds.value(shot.origin, -1);
            if (old < 0) continue;
            hasScriptedShots = true;
            if (became[old] < 0) {
                entry.isDropped = !inWork.contains(shot.id) && !differsFromPlan(shot, m_was.shots[old]);
                continue;
            }
            if (!follow(entry.shot, m_was.shots[old], m_is.shots[became[old]])) m_revision.overruled.append(shot.id);
            if (entry.shot != shot) m_revision.changed.append(shot.id);
            entry.isMoved = !staysInPlace[old];
            link(m_entries.size() - 1, became[old]);
        }
        // One that was deleted by hand comes back when its words change, or when none is left.
        for (int old = 0; old < became.size() && hasScriptedShots; ++old)
            if (became[old] >= 0 && m_shotsOf[became[old]].isEmpty())
                m_isDeleted[became[old]] =
                    script::passageOf(m_was.shots[old].origin) == script::passageOf(m_is.shots[became[old]].origin);
    }

    void link(qsizetype entry, int passage) {
        m_entries[entry].passage = passage;
        m_entries[entry].shot.origin = m_is.shots[passage].origin;
        m_entries[entry].shot.hasLeftScript = false;
        m_shotsOf[passage].append(entry);
    }

    /// A passage that was cut out and is pasted back finds its shot again.
    void reunite() {
        QHash<QString, QList<int>> free;
        for (int passage = 0; passage < m_is.shots.size(); ++passage)
            if (m_shotsOf[passage].isEmpty()) free[script::passageOf(m_is.shots[passage].origin)].append(passage);
        QHash<QString, int> found;  // by origin, which the parts of a split shot share
        for (qsizetype index = 0; index < m_entries.size(); ++index) {
            Entry& entry = m_entries[index];
            const QString origin = entry.shot.origin;
            if (entry.passage >= 0 || origin.isEmpty()) continue;
            QList<int>& passages = free[script::passageOf(origin)];
            if (entry.isDropped) {
                m_revision.dropped.append(entry.shot.id);
            } else if (found.contains(origin) || !passages.isEmpty()) {
                if (!found.contains(origin)) found.insert(origin, passages.takeFirst());
                entry.isMoved = true;
                link(index, found[origin]);
            } else if (!std::exchange(entry.shot.hasLeftScript, true)) {
                m_revision.stranded.append(entry.shot.id);
            }
        }
    }

    /// A scene keeps its id if it keeps its heading, or else one of its shots.
    void nameScenes() {
        QHash<QString, QString> free;  // headings, by id
        QHash<QString, QStringList> byHeading;
        for (const StoryScene& scene : m_board.scenes) {
            free.insert(scene.id, scene.heading);
            byHeading[scene.heading].append(scene.id);
        }
        QStringList ids(m_is.scenes.size());
        const auto nameByShots = [&](bool needsHeading) {
            for (const Entry& entry : std::as_const(m_entries)) {
                const QString scene = entry.passage < 0 ? QString() : m_is.shots[entry.passage].scene;
                const QString& id = entry.shot.scene;
                if (scene.isEmpty() || !ids[scene.toInt()].isEmpty() || !free.contains(id)) continue;
                if (needsHeading && free[id] != m_is.scenes[scene.toInt()].heading) continue;
                ids[scene.toInt()] = id;
                free.remove(id);
            }
        };
        nameByShots(true);
        for (qsizetype scene = 0; scene < ids.size(); ++scene)
            for (QStringList& same = byHeading[m_is.scenes[scene].heading]; ids[scene].isEmpty() && !same.isEmpty();)
                if (const QString id = same.takeFirst(); free.remove(id)) ids[scene] = id;
        nameByShots(false);
        for (qsizetype scene = 0; scene < ids.size(); ++scene)
            m_is.scenes[scene].id = ids[scene].isEmpty() ? m_makeId() : ids[scene];
        for (StoryShot& shot : m_is.shots)
            if (!shot.scene.isEmpty()) shot.scene = m_is.scenes[shot.scene.toInt()].id;
    }

    /// The board's order, with what the script has added or moved after the shot that it follows there. Shots that are
    /// not in the script stay behind the one that they followed.
    QList<StoryShot> arranged() {
        QList<QList<StoryShot>> runs(m_entries.size() + 1);  // the first is of those that follow nothing
        for (qsizetype index = 0, leader = 0; index < m_entries.size(); ++index) {
            Entry& entry = m_entries[index];
            if (entry.passage >= 0) {
                leader = index + 1;
                entry.shot.scene = m_is.shots[entry.passage].scene;
            }
            if (!entry.isDropped) runs[leader].append(entry.shot);
        }
        qsizetype leader = 0;
        for (int passage = 0; passage < m_is.shots.size(); ++passage) {
            for (const qsizetype index : std::as_const(m_shotsOf[passage])) {
                if (m_entries[index].isMoved)
                    runs[leader] += std::exchange(runs[index + 1], {});
                else
                    leader = index + 1;
            }
            if (!m_shotsOf[passage].isEmpty() || m_isDeleted[passage]) continue;
            StoryShot& shot = runs[leader].emplace_back(m_is.shots[passage]);
            shot.id = m_makeId();
            m_revision.added.append(shot.id);
        }
        QList<StoryShot> shots;
        for (const QList<StoryShot>& run : std::as_const(runs)) shots += run;
        return shots;
    }

    void keepScenesInUse() {
        Storyboard& board = m_revision.board;
        QSet<QString> missing;
        for (const StoryShot& shot : std::as_const(board.shots)) missing.insert(shot.scene);
        for (const StoryScene& scene : std::as_const(m_is.scenes)) missing.remove(scene.id);
        board.scenes = m_is.scenes;
        for (const StoryScene& scene : m_board.scenes)
            if (missing.contains(scene.id)) board.scenes.append(scene);
    }

    const Storyboard& m_board;
    const IdMaker& m_makeId;
    ScriptReading m_is;
    const ScriptReading m_was;
    QList<Entry> m_entries;             // one for each shot of the board
    QList<QList<qsizetype>> m_shotsOf;  // for each passage, its entries
    QList<bool> m_isDeleted;            // for each passage
    ScriptRevision m_revision;
};

/// As "3, 4, 9".
QString numbersOf(const QStringList& ids, const Storyboard& board) {
    constexpr qsizetype mostListed = 12;
    QStringList numbers;
    for (const QString& id : ids.mid(0, mostListed)) numbers.append(QString::number(board.indexOf(id) + 1));
    return ids.size() > mostListed ? QObject::tr("%1 and %2 more").arg(numbers.join(", ")).arg(ids.size() - mostListed)
                                   : numbers.join(", ");
}

}  // namespace

QString ScriptRevision::summary() const {
    QStringList sentences;
    if (!added.isEmpty()) sentences << QObject::tr("Shots added: %1.").arg(added.size());
    if (!changed.isEmpty()) sentences << QObject::tr("Shots changed: %1.").arg(changed.size());
    if (!dropped.isEmpty()) sentences << QObject::tr("Shots removed: %1.").arg(dropped.size());
    if (!stranded.isEmpty())
        sentences << QObject::tr("No longer in the script, but kept for the work in it: shot %1.")
                         .arg(numbersOf(stranded, board));
    if (!overruled.isEmpty())
        sentences << QObject::tr("Edited by hand, so without the script's new words: shot %1.")
                         .arg(numbersOf(overruled, board));
    return sentences.join(' ');
}

ScriptRevision revisedByScript(const Storyboard& board, const QString& text, const QStringList& characters,
                               const IdMaker& makeId, const QSet<QString>& inWork) {
    return Reviser(board, text, characters, makeId).revise(inWork);
}

}  // namespace cw
