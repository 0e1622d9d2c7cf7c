#include "core/sprite/hints/busy.h"

#include "core/sprite/hints/grab.h"
#include "core/sprite/hints/hint_path.h"

namespace cw {
namespace {

/// As small as still shows a thin limb.
int factorFor(QSize size) {
    constexpr int leastShortSide = 170;  // px
    int factor = 1;
    while (std::min(size.width(), size.height()) / (2 * factor) >= leastShortSide) factor *= 2;
    return factor;
}

std::map<int, Seeds> seedsByFrame(const Clip& clip, const QList<Hint>& hints, int factor) {
    const cv::Size small(clip.size().width() / factor, clip.size().height() / factor);
    const cv::Rect picture({}, small * factor);
    std::map<int, Seeds> seeds;
    for (const Hint& hint : hints) {
        const HintPath path(hint, picture);
        if (hint.frame < 0 || hint.frame >= clip.frameCount() || path.pixels().empty()) continue;
        Seeds& own = seeds.try_emplace(hint.frame, Seeds{cv::Mat1b(small, 0), cv::Mat1b(small, 0)}).first->second;
        const cv::Mat1b cover = path.cover(picture, factor);
        own.kept.setTo(hint.kind == Hint::Kind::Keep ? 255 : 0, cover);
        own.removed.setTo(hint.kind == Hint::Kind::Keep ? 0 : 255, cover);
    }
    return seeds;
}

/// px; of the keep strokes together.
int lengthOf(const Seeds& seeds) {
    const cv::Rect strokes = regionOf(seeds.kept).box;
    return std::max(strokes.width, strokes.height);
}

class Tracer {
public:
    Tracer(const Clip& clip, std::map<int, Seeds> seeds, int factor, const Job& job)
        : m_small(clip, factor, job.part(0, 0)), m_seeds(std::move(seeds)), m_figures(clip.frameCount()), m_job(job) {
        constexpr float keptWeight = 0.5F, removedWeight = 0.3F;  // against the whole figure, and the scenery near it
        const float each = 1 / float(m_seeds.size());
        for (const auto& [number, own] : m_seeds) {
            m_known.figure.add(m_small.picture(number), own.kept, each * keptWeight);
            m_known.backdrop.add(m_small.picture(number), own.removed, each * removedWeight);
        }
        m_noSeeds.kept = m_noSeeds.removed = cv::Mat1b(m_seeds.begin()->second.kept.size(), 0);
    }

    /// `start` has the longest keep stroke.
    std::vector<Region> run(int start) {
        const int last = int(m_figures.size()) - 1;
        Grab first = grabAt(start);
        learn(first);
        for (const int end : {last, 0}) sweep(first, end);
        if (last == 0) return m_figures;

        // Now that the figure is roughly known, so is the scenery behind it, and a second pass does better.
        m_small.setFigures(m_figures);
        for (const int number : {start < last ? start + 1 : start - 1, start}) step(first, number);
        learn(first);
        for (const int end : {last, 0}) sweep(first, end);
        return m_figures;
    }

private:
    Grab grabAt(int number) {
        const Seeds& seeds = m_seeds.at(number);
        const cv::Mat1b figure = grabFigure(m_small, number, seeds, m_known);
        m_figures[number] = regionOf(figure);
        return {number, figure, seeds};
    }

    void learn(const Grab& grab) { m_known.figure.add(m_small.picture(grab.frame), grab.figure, 1); }

    /// Where the figure is lost, it is sought in the same place in the next frame.
    void step(Grab& grab, int number) {
        constexpr int leastArea = 24;  // px
        const auto hinted = m_seeds.find(number);
        const Grab found =
            followFigure(m_small, grab, number, hinted == m_seeds.end() ? m_noSeeds : hinted->second, m_known);
        const bool isLost = cv::countNonZero(found.figure) < leastArea;
        m_figures[number] = isLost ? Region() : regionOf(found.figure);
        grab = {number, isLost ? grab.figure : found.figure, found.carried};
    }

    void sweep(Grab grab, int end) {
        constexpr int passes = 2;
        const int direction = end > grab.frame ? 1 : -1;
        bool isPastCut = false;  // and no keep stroke has shown the figure since
        for (int lastHinted = grab.frame; grab.frame != end;) {
            m_job.checkpoint(double(++m_done) / double(passes * m_figures.size()));
            const int number = grab.frame + direction;
            const auto hinted = m_seeds.find(number);
            isPastCut |= m_small.cutsAfter(std::min(number, grab.frame));
            if (hinted != m_seeds.end() && isPastCut && lengthOf(hinted->second) > 0)
                grab = grabAt(number);
            else
                step(grab, number);
            if (hinted == m_seeds.end()) continue;
            isPastCut &= lengthOf(hinted->second) == 0;
            learn(grab);
            correctBack(grab, lastHinted);
            lastHinted = number;
        }
    }

    /// A correction holds for the frames back to the hints before it, or to a cut on the way.
    void correctBack(Grab grab, int lastHinted) {
        const int direction = lastHinted > grab.frame ? 1 : -1;
        while (grab.frame != lastHinted) {
            m_job.checkpoint(0);
            const int number = grab.frame + direction;
            if (m_small.cutsAfter(std::min(number, grab.frame))) return;
            step(grab, number);
        }
    }

    SmallClip m_small;
    std::map<int, Seeds> m_seeds;
    Seeds m_noSeeds;
    std::vector<Region> m_figures;
    const Job& m_job;
    KnownColours m_known;
    int m_done = 0;
};

}  // namespace

std::vector<Tracing> traceFigure(const Clip& clip, const QList<Hint>& hints, const Job& job) {
    const int factor = factorFor(clip.size());
    const std::map<int, Seeds> seeds = seedsByFrame(clip, hints, factor);
    const auto start = std::ranges::max_element(seeds, {}, [](const auto& entry) { return lengthOf(entry.second); });
    if (start == seeds.end() || lengthOf(start->second) == 0) return {};
    std::vector<Tracing> tracings;
    for (Region& figure : Tracer(clip, seeds, factor, job).run(start->first))
        tracings.push_back({std::move(figure), factor});
    return tracings;
}

}  // namespace cw
