#include "core/sprite/mend/mask_trip.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/media/mat_view.h"
#include "core/media/moving/alpha_video.h"
#include "core/media/png.h"
#include "core/sprite/mend/masked.h"
#include "core/sprite/survey.h"

#include <QPainter>

#include <opencv2/imgproc.hpp>

#include <atomic>
#include <map>
#include <set>

namespace cw {
namespace {

/// Best first.
enum class MaskForm : std::uint8_t { Alpha, Grey, OnBackdrop };

double rateOf(const Clip& clip) {
    return clip.frameCount() / toSeconds(clip.startOf(clip.frameCount()));
}

QSize withinReach(QSize size) {
    constexpr int longestSide = 2048;  // px; the most at which the models work
    return size.boundedTo(size.scaled(longestSide, longestSide, Qt::KeepAspectRatio)).expandedTo({1, 1});
}

MaskForm formOf(const Clip& answer) {
    constexpr int dark = 40, light = 215, mostTint = 24;  // levels
    constexpr double leastClear = 0.01, mostTinted = 0.002;
    // A grey figure on black is mostly mid-tones, and a mask has those only along its edge and in hair.
    constexpr double leastWhiteShare = 0.5;
    double all = 0, clear = 0, tinted = 0, shown = 0, white = 0;
    int corners = 0, whiteCorners = 0;
    for (const int number : std::set{0, answer.frameCount() / 2, answer.frameCount() - 1}) {
        const QImage picture = answer.frame(number).picture();
        for (const cv::Vec4b& pixel : matView(picture)) {
            const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
            ++all;
            clear += pixel[3] < dark;
            tinted += most - least > mostTint;
            shown += most > dark;
            white += least > light;
        }
        for (const int x : {0, picture.width() - 1})
            for (const int y : {0, picture.height() - 1}) {
                ++corners;
                whiteCorners += qGray(picture.pixel(x, y)) > light;
            }
    }
    if (clear > leastClear * all) return MaskForm::Alpha;
    if (2 * whiteCorners > corners) return MaskForm::OnBackdrop;  // a drawing on white, or a mask in negative
    return tinted <= mostTinted * all && white >= leastWhiteShare * shown ? MaskForm::Grey : MaskForm::OnBackdrop;
}

Error showsNoFigure(const QString& name) {
    return {name, QObject::tr("The model's answer does not set a character apart from its background."),
            QObject::tr("Try another model or other settings, or draw over the character with Keep.")};
}

/// The masks in a model's answer, and the frames of the clip that they belong to.
class MaskReel {
public:
    MaskReel(const Clip& clip, const QStringList& answers, const QString& name, const Job& job) {
        for (const QString& path : answers) {
            auto answer = std::make_unique<Clip>(path, cacheBytes);
            const MaskForm form = formOf(*answer);
            if (m_answer && form >= m_form) continue;
            m_answer = std::move(answer);
            m_form = form;
        }
        if (!m_answer || (m_answer->frameCount() == 1 && clip.frameCount() > 2)) throw showsNoFigure(name);
        try {
            if (m_form == MaskForm::OnBackdrop) m_survey.emplace(*m_answer, job);
        } catch (const Error&) {
            throw showsNoFigure(name);
        }
        pairWith(clip);
    }

    [[nodiscard]] int reach() const { return m_reach; }
    [[nodiscard]] int maskFor(int frame) const {
        return std::min(int(std::lround(frame * m_step)), m_answer->frameCount() - 1);
    }
    /// The frame that the mask for `frame` was made from.
    [[nodiscard]] int originFor(int frame) const {
        const bool hasOwn = m_step >= 1 && std::lround(frame * m_step) == maskFor(frame);
        return hasOwn ? frame : std::min(int(std::lround(maskFor(frame) / m_step)), m_reach - 1);
    }

    [[nodiscard]] QStringList notesFor(int frames) const {
        if (m_reach == frames && m_step >= 1) return {};
        const QString sentence =
            m_reach < frames
                ? QObject::tr("The model stopped after %1 of the %2 frames, so the rest are empty.")
                : QObject::tr("The model made masks for %1 of the %2 frames. Check the edges of those between.");
        return {sentence.arg(m_answer->frameCount()).arg(frames)};
    }

    [[nodiscard]] std::map<int, cv::Mat1b> read(const std::set<int>& numbers, const Job& job) const {
        const std::vector<int> rising(numbers.begin(), numbers.end());
        std::map<int, cv::Mat1b> masks;
        for (const int number : rising) masks[number] = cv::Mat1b();
        m_answer->forEachFrame(rising, job, [&](int place, const Frame& frame) {
            const int number = rising[place];
            const QImage picture =
                m_survey ? onCanvas(m_survey->cutOut(number, frame), {{}, frame.size()}) : frame.picture();
            cv::extractChannel(matView(picture), masks.at(number), m_form == MaskForm::Grey ? 1 : 3);
        });
        return masks;
    }

private:
    static constexpr qsizetype cacheBytes = 32 << 20;  // it is read once, in order

    /// An answer at the rate that was sent has lost or gained frames at its end. One at another rate has done so
    /// evenly.
    void pairWith(const Clip& clip) {
        constexpr double sameRate = 0.02;
        constexpr int spareFrames = 2;  // that encoders drop at the end, and that the last mask can stand in for
        const int frames = clip.frameCount(), masks = m_answer->frameCount();
        const double byRate = rateOf(*m_answer) / tripRate(clip);
        const bool lastsAsLong = std::abs(masks - frames * byRate) <= spareFrames * std::max(1.0, byRate);
        if (masks == frames || std::abs(byRate - 1) < sameRate)
            m_step = 1;
        else
            m_step = lastsAsLong ? byRate : double(masks) / frames;
        m_reach = m_step == 1 && masks + spareFrames < frames ? masks : frames;
    }

    std::unique_ptr<Clip> m_answer;
    MaskForm m_form = MaskForm::OnBackdrop;
    std::optional<Survey> m_survey;
    double m_step = 1;  // masks to a frame
    int m_reach = 0;
};

}  // namespace

double tripRate(const Clip& clip) {
    constexpr double slowest = 8, fastest = 60;  // what a service can be expected to keep
    return std::clamp(std::round(rateOf(clip)), slowest, fastest);
}

QSize tripSize(const Clip& clip) {
    const QSize size = withinReach(clip.size());
    return {size.width() + size.width() % 2, size.height() + size.height() % 2};
}

QImage tripPicture(const Frame& frame) {
    QImage flat(frame.size(), QImage::Format_ARGB32);
    flat.fill(Qt::gray);
    QPainter(&flat).drawImage(0, 0, frame.picture());
    return flat.scaled(withinReach(flat.size()), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_ARGB32);
}

QByteArray tripVideo(const Clip& clip, const QString& name, const Job& job) {
    const auto picture = [&](int number) {
        const QImage sent = tripPicture(clip.frame(number));
        // Stretched and not padded, so that a mask of any size fits the whole frame.
        QImage even(tripSize(clip), QImage::Format_ARGB32);
        cv::Mat4b pixels = matView(even);
        cv::resize(matView(sent), pixels, pixels.size(), 0, 0, cv::INTER_CUBIC);
        return even;
    };
    return encodeVideo(clip.frameCount(), picture, tripRate(clip), h264Video, name, job);
}

QStringList cutByAnswer(const Clip& clip, const QStringList& answers, const QString& name, const Job& job,
                        const std::function<void(const QByteArray&)>& take) {
    constexpr int batch = 12;  // frames in memory at a time
    const Job quiet = job.part(0, 0);
    const MaskReel reel(clip, answers, name, quiet);
    std::atomic<bool> showsFigure = false;
    for (int first = 0; first < reel.reach(); first += batch) {
        job.checkpoint(double(first) / reel.reach());
        const int count = std::min(batch, reel.reach() - first);
        std::set<int> maskNumbers;
        std::map<int, QImage> pictures;
        for (int frame = first; frame < first + count; ++frame) {
            maskNumbers.insert(reel.maskFor(frame));
            pictures[frame] = pictures[reel.originFor(frame)] = QImage();
        }
        std::vector<int> numbers;
        for (const auto& each : pictures) numbers.push_back(each.first);
        clip.forEachFrame(numbers, quiet,
                          [&](int place, const Frame& frame) { pictures.at(numbers[place]) = frame.picture(); });
        const std::map<int, cv::Mat1b> masks = reel.read(maskNumbers, quiet);
        std::vector<QByteArray> files(count);
        parallelFor(count, quiet, [&](int index) {
            const int frame = first + index, origin = reel.originFor(frame);
            const QImage& picture = pictures.at(frame);
            const cv::Mat1b& mask = masks.at(reel.maskFor(frame));
            const Patch cut =
                cutByMask(picture, origin == frame ? mask : carriedMask(mask, pictures.at(origin), picture));
            const bool isWhole = cut.box() == picture.rect() && cv::countNonZero(mask < 128) == 0;
            if (!cut.picture.isNull() && !isWhole) showsFigure = true;
            files[index] = encodePng(cut.picture, cut.place, clip.size(), PngEffort::Fast);
        });
        for (const QByteArray& file : files) take(file);
    }
    if (!showsFigure) throw showsNoFigure(name);
    for (int frame = reel.reach(); frame < clip.frameCount(); ++frame)
        take(encodePng({}, {}, clip.size(), PngEffort::Fast));
    return reel.notesFor(clip.frameCount());
}

}  // namespace cw
