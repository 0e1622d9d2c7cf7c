#include "core/story/script/planner.h"

#include <QHash>

namespace cw::script {
namespace {

constexpr qsizetype longestName = 4;  // words
constexpr qsizetype mostMeant = 4;    // by "they"

/// Runs of letters and digits. "Mara's" gives "Mara" and "s".
QList<QStringView> wordsIn(QStringView text) {
    QList<QStringView> words;
    for (qsizetype start = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size() && (text[at].isLetterOrNumber() || text[at].isMark())) continue;
        if (at > start) words.append(text.sliced(start, at - start));
        start = at + 1;
    }
    return words;
}

QString folded(QStringView word) {
    constexpr qsizetype longestWord = 64;  // characters
    QString plain = word.left(longestWord).toString().toCaseFolded().normalized(QString::NormalizationForm_D);
    return plain.removeIf(
        [](QChar letter) { return letter.category() == QChar::Mark_NonSpacing && letter < u'\u0370'; });
}

QSet<QString> setOf(const char* words) {
    const QStringList list = QString(words).split(' ');
    return {list.begin(), list.end()};
}

/// All who may be named, by castKey().
class Roll {
public:
    /// Returns the spelling that the name has from now on. One that is `isCommon` is found without its capital too.
    QString enrol(const QString& name, bool isCommon) {
        const QString key = castKey(name);
        if (key.isEmpty()) return name;
        if (!m_members.contains(key)) m_members.insert(key, {name, isCommon});
        m_firstWords.insert(key.section(' ', 0, 0));
        return m_members[key].name;
    }

    [[nodiscard]] QStringList namedIn(const QString& text) const {
        const QList<QStringView> words = wordsIn(text);
        QStringList names;
        for (qsizetype at = 0; at < words.size(); ++at) {
            QString key = folded(words[at]);
            if (!m_firstWords.contains(key)) continue;
            // "Will" is a name where "will" is not, but "the guard" is the GUARD.
            const bool isMeant = !words[at][0].isLower() || (at > 0 && folded(words[at - 1]) == "the");
            QString longest;
            const qsizetype first = at;
            for (qsizetype last = first; last < std::min(words.size(), first + longestName); ++last) {
                if (last > first) key += ' ' + folded(words[last]);
                const auto member = m_members.find(key);
                if (member == m_members.end() || !(isMeant || member->isCommon)) continue;
                longest = member->name;
                at = last;
            }
            if (!longest.isEmpty()) names.append(longest);
        }
        names.removeDuplicates();
        return names;
    }

private:
    struct Member {
        QString name;
        bool isCommon = false;
    };

    QHash<QString, Member> m_members;
    QSet<QString> m_firstWords;
};

/// Words that always have a capital, come more than once, and do something at least once.
QStringList properNamesIn(const QList<StoryShot>& shots) {
    static const QSet<QString> leadIns = setOf("the a an in at to of on into from through across toward towards over");
    static const QSet<QString> ordinary = setOf(
        "the a an he she it they we i you his her its their our my your this that these those there then now and but "
        "or "
        "so as at in on of to for from with by when while after before if no not one two three all some every each "
        "suddenly slowly finally later meanwhile outside inside behind above below far close wide medium cut pan zoom "
        "camera something someone nothing nobody everyone everything what who why how where here only still just act "
        "page scene");
    struct Tally {
        int count = 0;
        bool acts = false, isEverSmall = false;
    };
    QHash<QString, Tally> tallies;
    QStringList order;
    for (const StoryShot& shot : shots) {
        const QList<QStringView> words = wordsIn(shot.action);
        for (qsizetype at = 0; at < words.size(); ++at) {
            const QString key = words[at].toString().toCaseFolded();
            Tally& tally = tallies[key];
            tally.isEverSmall = tally.isEverSmall || !words[at][0].isUpper();
            if (tally.isEverSmall || words[at].size() < 2 || ordinary.contains(key)) continue;
            if (++tally.count == 2) order.append(words[at].toString());
            const QStringView next = words.value(at + 1);
            const bool hasVerb = next.size() > 1 && next[0].isLower() && next.data() == words[at].end() + 1;
            tally.acts = tally.acts || (hasVerb && !leadIns.contains(words.value(at - 1).toString().toLower()));
        }
    }
    order.removeIf([&](const QString& name) {
        const Tally tally = tallies.value(name.toCaseFolded());
        return tally.isEverSmall || !tally.acts;
    });
    return order;
}

bool startsWithPronoun(const QString& action) {
    static const QSet<QString> pronouns = setOf("he she they his her their");
    return pronouns.contains(wordsIn(QStringView(action).left(8)).value(0).toString().toLower());
}

}  // namespace

void findCast(QList<StoryShot>& shots, const QStringList& characters, bool guessesNames) {
    Roll roll;
    for (const QString& name : characters) roll.enrol(name, true);
    for (StoryShot& shot : shots) {
        for (SpokenLine& line : shot.dialogue) line.speaker = roll.enrol(line.speaker, false);
        for (QString& name : shot.cast) name = roll.enrol(name, false);
    }
    if (guessesNames)
        for (const QString& name : properNamesIn(shots)) roll.enrol(name, false);
    for (qsizetype index = 0; index < shots.size(); ++index) {
        StoryShot& shot = shots[index];
        // In a screenplay the planner knows which speakers are seen; in prose all are.
        if (guessesNames)
            for (const SpokenLine& line : std::as_const(shot.dialogue)) shot.cast.append(line.speaker);
        if (index > 0 && shots[index - 1].scene == shot.scene && startsWithPronoun(shot.action))
            shot.cast += shots[index - 1].cast.mid(0, mostMeant);
        shot.cast += roll.namedIn(shot.action);
        shot.cast.removeAll(QString());
        shot.cast.removeDuplicates();
    }
}

}  // namespace cw::script

namespace cw {

QString castKey(const QString& name) {
    QStringList words;
    for (const QStringView word : script::wordsIn(name)) words.append(script::folded(word));
    if (words.size() > 1 && words.first() == "the") words.removeFirst();
    return words.join(' ');
}

QStringList charactersNamedIn(const QString& text, const QStringList& characters) {
    script::Roll roll;
    for (const QString& name : characters) roll.enrol(name, true);
    return roll.namedIn(text);
}

}  // namespace cw
