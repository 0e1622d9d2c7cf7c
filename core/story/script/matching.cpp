#include "core/story/script/planner.h"

#include <QHash>

namespace cw::script {
namespace {

constexpr double leastLikeness = 0.5;  // share of their letter triples that two wordings of one passage have in common
constexpr double leastLikenessInPlace = 0.3;  // the same, where it stands between the same neighbours
constexpr int reach = 24;                     // unmatched shots each way that a changed one is compared with
constexpr int longestRewrite = 3;             // shots in a row that may be worded wholly anew and still be themselves
constexpr qsizetype longestCompared = 400;    // characters

using Triples = std::vector<quint64>;

/// Sorted. Unlike words, they outlast a typing error and serve every language.
Triples triplesOf(const StoryShot& shot) {
    QString text = shot.action + shot.title;
    for (const SpokenLine& line : shot.dialogue) text += ' ' + line.words;
    text = ' ' + text.left(longestCompared).toCaseFolded() + ' ';
    Triples triples;
    for (qsizetype at = 2; at < text.size(); ++at)
        triples.push_back(quint64(text[at - 2].unicode()) << 32 | quint64(text[at - 1].unicode()) << 16 |
                          text[at].unicode());
    std::ranges::sort(triples);
    return triples;
}

double likenessOf(const Triples& one, const Triples& other) {
    size_t shared = 0;
    for (auto left = one.begin(), right = other.begin(); left != one.end() && right != other.end();) {
        const quint64 first = *left, second = *right;
        shared += first == second;
        left += first <= second;
        right += second <= first;
    }
    return 2.0 * double(shared) / double(std::max<size_t>(1, one.size() + other.size()));
}

class Matcher {
public:
    Matcher(const ScriptReading& before, const ScriptReading& after)
        : m_before(before), m_after(after), m_became(before.shots.size(), -1), m_was(after.shots.size(), -1) {
        for (const StoryShot& shot : before.shots) m_old.append(passageOf(shot.origin));
        for (const StoryShot& shot : after.shots) m_new.append(passageOf(shot.origin));
    }

    QList<int> match() {
        pairSameWords(false, true);
        pairSameWords(true, true);
        spread();
        pairSameWords(true, false);
        pairSameWords(false, false);
        pairAlike();
        pairRewritten();
        return m_became;
    }

private:
    void pair(int old, int fresh) {
        m_became[old] = fresh;
        m_was[fresh] = old;
    }

    [[nodiscard]] bool areFree(int old, int fresh) const {
        return m_became.value(old, 0) < 0 && m_was.value(fresh, 0) < 0;
    }

    static QString headingOf(const ScriptReading& reading, int shot) {
        const QString& scene = reading.shots[shot].scene;
        return scene.isEmpty() ? QString() : reading.scenes[scene.toInt()].heading.left(longestCompared);
    }

    /// In their order, or with `ifOnly` where there is no other to choose from.
    void pairSameWords(bool inSameScene, bool ifOnly) {
        QHash<QString, std::pair<QList<int>, QList<int>>> places;
        for (int old = 0; old < m_old.size(); ++old)
            if (m_became[old] < 0)
                places[inSameScene ? m_old[old] + headingOf(m_before, old) : m_old[old]].first << old;
        for (int fresh = 0; fresh < m_new.size(); ++fresh)
            if (m_was[fresh] < 0)
                places[inSameScene ? m_new[fresh] + headingOf(m_after, fresh) : m_new[fresh]].second << fresh;
        for (const auto& [olds, news] : std::as_const(places))
            for (qsizetype index = 0; index < std::min(olds.size(), news.size()); ++index)
                if (!ifOnly || olds.size() + news.size() == 2) pair(olds[index], news[index]);
    }

    /// A line that comes many times, such as "No.", goes with its neighbours.
    void spread() {
        const auto extend = [this](int old, int fresh) {
            if (fresh >= 0 && areFree(old, fresh) && m_old[old] == m_new[fresh]) pair(old, fresh);
        };
        const int last = int(m_old.size()) - 1;
        for (int old = 0; old <= last; ++old)
            if (old == 0 || m_became[old - 1] >= 0) extend(old, old == 0 ? 0 : m_became[old - 1] + 1);
        for (int old = last; old >= 0; --old)
            if (old == last || m_became[old + 1] >= 0)
                extend(old, (old == last ? int(m_new.size()) : m_became[old + 1]) - 1);
    }

    /// The likest first.
    void pairAlike() {
        QList<int> free, anchors;  // the second has, for each of the first, the last matched shot before it
        for (int fresh = 0, anchor = -1; fresh < m_new.size(); ++fresh) {
            if (m_was[fresh] >= 0) {
                anchor = fresh;
                continue;
            }
            free.append(fresh);
            anchors.append(anchor);
        }
        if (free.isEmpty() || !m_became.contains(-1)) return;
        std::vector<Triples> triples;
        for (const int fresh : std::as_const(free)) triples.push_back(triplesOf(m_after.shots[fresh]));
        std::vector<std::tuple<double, int, int, int>> pairs;  // unlikeness, distance, old, new
        for (int old = 0, anchor = -1, expected = 0; old < m_old.size(); ++old, ++expected) {
            if (m_became[old] >= 0) {
                anchor = expected = m_became[old];
                continue;
            }
            const Triples own = triplesOf(m_before.shots[old]);
            const qsizetype middle = std::ranges::lower_bound(free, expected) - free.begin();
            for (qsizetype at = std::max<qsizetype>(0, middle - reach); at < std::min(free.size(), middle + reach);
                 ++at) {
                const double likeness = likenessOf(own, triples[size_t(at)]);
                const double least = anchors[at] == anchor && anchor >= 0 ? leastLikenessInPlace : leastLikeness;
                if (likeness >= least)
                    pairs.emplace_back(least - likeness, std::abs(free[at] - expected), old, free[at]);
            }
        }
        std::ranges::sort(pairs);
        for (const auto& [unlikeness, distance, old, fresh] : pairs)
            if (areFree(old, fresh)) pair(old, fresh);
    }

    /// As many new shots as old ones, between the same neighbours and in the same scene.
    void pairRewritten() {
        const int count = int(m_old.size());
        for (int first = 0, end = 0; first < count; first = end + 1) {
            for (end = first; end < count && m_became[end] < 0;) ++end;
            const int length = end - first, start = first == 0 ? 0 : m_became[first - 1] + 1;
            const int stop = end == count ? int(m_new.size()) : m_became[end];
            const bool isAnotherScript = length == count && headingOf(m_before, 0).isEmpty();
            if (length > longestRewrite || stop - start != length || isAnotherScript) continue;
            for (int step = 0; step < length; ++step) {
                const int old = first + step, fresh = start + step;
                const StoryShot &one = m_before.shots[old], &other = m_after.shots[fresh];
                // A scene that has only its heading is renamed with it.
                const bool isSameScene = headingOf(m_before, old) == headingOf(m_after, fresh) ||
                                         (length < count && one.scene == other.scene);
                if (areFree(old, fresh) && isSameScene && one.dialogue.isEmpty() == other.dialogue.isEmpty())
                    pair(old, fresh);
            }
        }
    }

    const ScriptReading &m_before, &m_after;
    QStringList m_old, m_new;
    QList<int> m_became, m_was;
};

}  // namespace

QList<int> matchShots(const ScriptReading& before, const ScriptReading& after) {
    return Matcher(before, after).match();
}

}  // namespace cw::script
