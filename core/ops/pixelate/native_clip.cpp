#include "core/ops/pixelate/native_clip.h"

#include "core/base/error.h"
#include "core/ops/pixelate/cell_key.h"
#include "core/pixel/clip/cell_means.h"
#include "core/pixel/clip/digest.h"
#include "core/pixel/clip/holding.h"
#include "core/pixel/reduce.h"
#include "core/sprite/survey.h"

#include <numeric>
#include <utility>

namespace cw {
namespace {

constexpr qint64 keptBytes = 64 << 20;  // 18 s at 256 x 144

qint64 framesIn(qint64 bytes, QSize size) {
    return bytes / qint64(sizeof(QRgb)) / size.width() / size.height();
}

/// Short runs that are spread over `frames`, and have about `most` frames in all.
QList<FrameRange> runsIn(FrameRange frames, int most) {
    constexpr int mostRuns = 24, longestRun = 4;  // a run is long enough to tell its noise
    const int length = std::min(longestRun, frames.length()), count = std::clamp(most / length, 1, mostRuns);
    QList<FrameRange> runs;
    for (int run = 0; run < count; ++run) {
        const int first = frames.first + (2 * run + 1) * (frames.length() - length) / (2 * count);
        runs.append({first, first + length});
    }
    return runs;
}

}  // namespace

NativeClip::NativeClip(const Clip& clip, PixelLayout layout, BackdropCut cut, const Job& job)
    : m_clip(clip), m_layout(std::move(layout)), m_cut(std::move(cut)) {
    job.beginStage("sample", QObject::tr("Taking the pixels"));
    if (clip.frameCount() == 1) {
        const ShotGrid& shot = m_layout.shots.first();
        QImage picture = wholeOf(0, clip.frame(0));
        if (shot.followsCells && shot.grid.isCrisp)
            picture = keyed(sampleCells(picture, shot.grid));
        else if (shot.followsCells)
            picture = keyed(withNoiseMerged(sampleCells(picture, shot.grid)));
        else if (m_layout.size != picture.size())
            picture = reduced(picture, picture.rect(), m_layout.size);
        m_kept = m_digests = {picture};
        return;
    }
    const double count = clip.frameCount();
    for (const ShotGrid& shot : std::as_const(m_layout.shots))
        study(shot, job.part(shot.frames.first / count, shot.frames.end / count));
}

QImage NativeClip::wholeOf(int number, const Frame& frame) const {
    if (m_cut.survey) return onCanvas(m_cut.survey->cutOut(number, frame), QRect(QPoint(), frame.size()));
    return m_layout.shotAt(number).followsCells ? frame.picture() : keyed(frame.picture());
}

QImage NativeClip::keyed(const QImage& native) const {
    if (m_cut.holes.isEmpty()) return native;
    if (const std::optional<QImage> cleared = withoutBackdrop(native, m_cut.holes)) return *cleared;
    throw Error(m_clip.path(), QObject::tr("It has no plain backdrop to cut out."),
                QObject::tr("Keep the backdrop, or use art on one plain colour."));
}

NativeFrame NativeClip::nativeOf(const QImage& whole, const ShotGrid& shot) const {
    const QImage means = cellMeans(whole, shot.grid);
    if (!shot.followsCells && m_layout.size != whole.size())
        return {means,
                [whole, size = m_layout.size](const QRect& part) { return reduced(whole, whole.rect(), size, part); },
                true};
    const QImage picture = shot.followsCells ? sampleCells(whole, shot.grid) : whole;
    return {means, [picture](const QRect& part) { return picture.copy(part); }};
}

/// `frames` lie in one shot.
void NativeClip::hold(FrameRange frames, const Job& job, const Taker& take) const {
    constexpr qint64 waitingBytes = 96 << 20, mostWaiting = 36;  // source frames, a third of which are looked ahead to
    const int waiting = int(std::clamp<qint64>(framesIn(waitingBytes, m_clip.size()), 3, mostWaiting));
    const int lookahead = waiting / 3, batch = waiting - lookahead;
    const ShotGrid& shot = m_layout.shotAt(frames.first);
    const auto jobAt = [&](int first, int end) {
        return job.part(double(first - frames.first) / frames.length(), double(end - frames.first) / frames.length());
    };
    PixelHold held(m_layout.size, lookahead);
    QList<QImage> recent;  // means, in which to measure the noise
    int owed = frames.first;
    for (int first = frames.first; first < frames.end; first += batch) {
        const int end = std::min(first + batch, frames.end);
        std::vector<int> numbers(end - first);
        std::iota(numbers.begin(), numbers.end(), first);
        std::vector<NativeFrame> natives(numbers.size());
        m_clip.forEachFrame(numbers, jobAt(first, end), [&](int place, const Frame& frame) {
            natives[place] = nativeOf(wholeOf(numbers[place], frame), shot);
        });
        for (const NativeFrame& native : natives) recent.append(native.means);
        recent = recent.last(std::min<qsizetype>(recent.size(), waiting));
        const ClipNoise noise = noiseOf(recent, shot.grid.pitch.height(),
                                        m_layout.outcome == PixelLayout::Outcome::Native || shot.grid.isCrisp);
        QList<QImage> ready;
        for (NativeFrame& native : natives) ready += held.push(std::move(native), noise, jobAt(end, end));
        if (end == frames.end) ready += held.finish(jobAt(end, end));
        if (!ready.isEmpty()) take(std::exchange(owed, owed + int(ready.size())), ready);
    }
}

/// Digests are of held frames: a palette made from noisy ones would spend colours on the noise of flat areas.
void NativeClip::study(const ShotGrid& shot, const Job& job) {
    constexpr qint64 digestPixels = 1 << 17, leastDigestPixels = 1 << 12;  // of all shots, and of one
    const auto shareOf = [&](qint64 whole) { return whole * shot.frames.length() / m_clip.frameCount(); };
    const qint64 room = framesIn(keptBytes, m_layout.size);
    const bool keepsAll = m_clip.frameCount() <= room;
    const QList<FrameRange> runs = keepsAll ? QList{shot.frames} : runsIn(shot.frames, int(shareOf(room)));
    FrameDigest digest(m_layout.size, int(runs.size()) * runs.first().length(),
                       std::max(shareOf(digestPixels), leastDigestPixels));
    const auto count = double(runs.size());
    for (qsizetype run = 0; run < runs.size(); ++run)
        hold(runs[run], job.part(double(run) / count, double(run + 1) / count),
             [&](int, const QList<QImage>& pictures) {
                 for (const QImage& picture : pictures) digest.add(picture);
                 if (keepsAll) m_kept += pictures;
             });
    m_digests.append(digest.picture());
}

void NativeClip::stream(FrameRange frames, const Job& job, const Taker& take) const {
    constexpr int batch = 64;  // frames between reports of progress
    const auto doneAt = [&](int number) { return double(number - frames.first) / frames.length(); };
    for (const ShotGrid& shot : m_layout.shots) {
        const FrameRange shared{std::max(frames.first, shot.frames.first), std::min(frames.end, shot.frames.end)};
        if (shared.length() <= 0) continue;
        if (m_kept.isEmpty()) {
            hold(shared, job.part(doneAt(shared.first), doneAt(shared.end)), take);
            continue;
        }
        for (int first = shared.first; first < shared.end; first += batch) {
            job.checkpoint(doneAt(first));
            take(first, m_kept.mid(first, std::min(batch, shared.end - first)));
        }
    }
}

}  // namespace cw
