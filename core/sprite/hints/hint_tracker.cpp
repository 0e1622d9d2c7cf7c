#include "core/sprite/hints/hint_tracker.h"

#include "core/sprite/hints/follow.h"
#include "core/sprite/hints/route.h"
#include "core/sprite/memo.h"
#include "core/sprite/survey.h"

#include <QDataStream>

namespace cw {
namespace {

QByteArray keyOf(const Hint& hint) {
    QByteArray key;
    QDataStream stream(&key, QDataStream::WriteOnly);
    stream << int(hint.kind) << hint.frame << hint.points << hint.radius;
    return key;
}

}  // namespace

struct HintTracker::State {
    static constexpr qsizetype mostHints = 512, mostRoutes = 64, traceBytes = 96 << 20;

    const Clip& clip;
    const Survey& survey;
    Memo<QByteArray, std::vector<HintTarget>> targets{mostHints};
    Memo<QByteArray, Follower> followers{mostHints};
    Memo<int, std::vector<int>> routes{mostRoutes};
    /// Where a target was last seen on the way to a frame, which may be in that frame.
    Memo<std::pair<QByteArray, int>, HintTrace> traces{traceBytes};

    [[nodiscard]] SurveyedFrame seen(int number) const {
        return {number, clip.frame(number), survey.scene(number), survey.silhouette(number),
                survey.poses()[number].centre};
    }

    [[nodiscard]] std::vector<SurveyedFrame> witnessesOf(const HintTarget& target, int start) const {
        std::vector<SurveyedFrame> witnesses;
        if (target.likeness.colours.empty()) return witnesses;  // only the body can wall in the backdrop's colour
        for (const int lag : {-47, -29, -11, 7, 19, 41}) {      // frames; no cycle divides many of these
            const int number = std::clamp(start + lag, 0, clip.frameCount() - 1);
            const bool isNew = number != start && (witnesses.empty() || witnesses.back().number != number);
            if (isNew && survey.scene(number).hasFigure()) witnesses.push_back(seen(number));
        }
        return witnesses;
    }

    SharedTrace lastSeen(const QByteArray& key, const HintTarget& target, int start, int number, const Job& job) {
        if (SharedTrace known = traces.find({key, number})) return known;
        const auto follower =
            followers.get(key, [&] { return Follower(target, seen(start), witnessesOf(target, start)); });
        const auto keep = [&](int frame, const SharedTrace& trace) {
            traces.add({key, frame}, trace, trace->frame == frame ? trace->bytes() : qsizetype(sizeof(HintTrace)));
            return trace;
        };
        if (const SharedTrace still = follower->inPlace(seen(number))) return keep(number, still);

        // Like poses say nothing of what lies apart from the body.
        const auto route =
            target.isOnBody ? routes.get(start, [&] { return routesFrom(start, survey.poses(), job); }) : nullptr;
        const auto before = [&](int frame) { return route ? (*route)[frame] : frame + (frame < start ? 1 : -1); };
        std::vector<int> way;
        SharedTrace last;
        for (int frame = number; !last;) {
            way.push_back(frame);
            frame = before(frame);
            last = frame == start ? follower->origin() : traces.find({key, frame});
        }
        for (auto frame = way.rbegin(); frame != way.rend(); ++frame) {
            SharedTrace found;
            if (survey.scene(*frame).hasFigure()) {
                const SurveyedFrame here = seen(*frame);
                if (*frame != number) found = follower->inPlace(here);
                if (!found) found = follower->follow(*last, last->frame == before(*frame), here);
            }
            last = keep(*frame, found ? found : last);
            job.checkpoint(double(frame - way.rbegin() + 1) / double(way.size()));
        }
        return last;
    }
};

HintTracker::HintTracker(const Clip& clip, const Survey& survey) : m_state(new State{clip, survey}) {}

HintTracker::~HintTracker() = default;

std::vector<Ruling> HintTracker::rulingsAt(int number, const QList<Hint>& hints, const Job& job) const {
    std::vector<Ruling> rulings;
    const Survey& survey = m_state->survey;
    if (survey.isTraced() || !survey.scene(number).hasFigure()) return rulings;
    for (qsizetype place = 0; place < hints.size(); ++place) {
        const Hint& hint = hints[place];
        if (hint.frame < 0 || hint.frame >= m_state->clip.frameCount()) continue;
        const Job share = job.part(double(place) / double(hints.size()), double(place + 1) / double(hints.size()));
        share.checkpoint(0);
        const QByteArray key = keyOf(hint);
        const auto targets = m_state->targets.get(key, [&] { return targetsOf(hint, m_state->seen(hint.frame)); });
        for (size_t index = 0; index < targets->size(); ++index) {
            const HintTarget& target = (*targets)[index];
            if (number == hint.frame) {
                rulings.push_back(target.ruling);
                continue;
            }
            const SharedTrace trace = m_state->lastSeen(key + char(index), target, hint.frame, number, share);
            if (trace->frame == number) rulings.push_back({target.ruling.kind, trace->region});
        }
    }
    return rulings;
}

}  // namespace cw
