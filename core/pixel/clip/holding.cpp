#include "core/pixel/clip/holding.h"

#include "core/base/parallel.h"

#include <array>
#include <utility>

namespace cw {
namespace {

constexpr int channels = 4;

enum Sign : uchar {
    Moved = 1,    ///< by more than noise
    Drifted = 2,  ///< it has been off to one side for some frames
    Stirred = 4,  ///< by enough to see, if the neighbours say that it is no noise
    Wanted = 8,   ///< to be drawn anew
};

int channelOf(QRgb colour, int channel) {
    return int(colour >> 8 * channel & 0xff);
}

/// Updates a row's drift, and gives for each channel the levels by which it lies off now, and has lately.
void track(const uchar* __restrict now, const uchar* __restrict held, std::int16_t* __restrict drift,
           uchar* __restrict off, uchar* __restrict lately, int count) {
    constexpr int unit = 16;   // of drift, to a level
    constexpr int frames = 4;  // over which noise cancels out, and a fade or a slow move does not
    for (int at = 0; at < count; ++at) {
        const auto step = std::int16_t(now[at] - held[at]);
        drift[at] = std::int16_t(drift[at] + std::int16_t(step * unit - drift[at]) / frames);
        off[at] = uchar(std::abs(step));
        lately[at] = uchar(std::min(255, std::abs(drift[at]) * 2 / unit));  // it counts double, having less noise
    }
}

uchar mostOf(const uchar* levels) {
    return std::max(std::max(levels[0], levels[1]), std::max(levels[2], levels[3]));
}

/// Rectangles that cover the wanted pixels and little else, and are small enough to share among threads.
QList<QRect> partsWanted(const std::vector<uchar>& signs, QSize size) {
    constexpr int band = 64, widest = 128, widestGap = 12;  // px
    QList<QRect> parts;
    for (int top = 0; top < size.height(); top += band) {
        std::vector<QRect> columns(size.width());
        for (int y = top; y < std::min(top + band, size.height()); ++y)
            for (int x = 0; x < size.width(); ++x) {
                if (!(signs[size_t(y) * size.width() + x] & Wanted)) continue;
                if (columns[x].isNull()) columns[x] = {x, y, 1, 1};
                columns[x].setBottom(y);
            }
        const qsizetype first = parts.size();
        for (const QRect& column : columns) {
            if (column.isNull()) continue;
            if (parts.size() > first && column.left() - parts.last().right() <= widestGap &&
                parts.last().width() < widest)
                parts.last() |= column;
            else
                parts.append(column);
        }
    }
    return parts;
}

}  // namespace

PixelHold::PixelHold(QSize size, int lookahead)
    : m_size(size), m_lookahead(lookahead), m_means(size_t(size.width()) * size.height()), m_colours(m_means.size()),
      m_leeway(m_means.size()), m_drift(m_means.size() * channels), m_memories(m_means.size()),
      m_signs(m_means.size()) {}

QList<QImage> PixelHold::push(NativeFrame frame, const ClipNoise& noise, const Job& job) {
    const auto* means = reinterpret_cast<const QRgb*>(frame.means.constBits());
    std::vector leeway = leewayOf(frame.means, noise);
    m_waiting.push_back({std::move(frame), means, std::move(leeway), int(noise.flat)});
    if (m_waiting.size() <= m_lookahead) return {};
    return {next(job)};
}

QList<QImage> PixelHold::finish(const Job& job) {
    QList<QImage> rest;
    while (!m_waiting.empty()) rest.append(next(job));
    return rest;
}

void PixelHold::compare() {
    const Waiting& now = m_waiting.front();
    const int width = m_size.width(), flat = now.flatLeeway;
    std::vector<uchar> offs(size_t(width) * channels), drifts(offs.size());
    for (size_t first = 0; first < m_means.size(); first += width) {
        track(reinterpret_cast<const uchar*>(now.means + first), reinterpret_cast<const uchar*>(&m_means[first]),
              &m_drift[first * channels], offs.data(), drifts.data(), width * channels);
        const uchar *present = &now.leeway[first], *past = &m_leeway[first], *off = offs.data(), *drift = drifts.data();
        uchar* __restrict signs = &m_signs[first];
        for (int x = 0; x < width; ++x) {
            // An edge that has since come or gone is less reason to hold on.
            const uchar least = std::min(present[x], past[x]), usual = uchar((present[x] + past[x] + 1) / 2);
            const uchar apart = mostOf(off + x * channels);
            signs[x] = uchar((apart > usual ? Moved : 0) | (mostOf(drift + x * channels) > least ? Drifted : 0) |
                             (apart > flat / 2 ? Stirred : 0));
        }
    }
}

bool PixelHold::isAmidMotion(int x, int y) const {
    constexpr int leastMoved = 3;  // as many of the neighbours as one straight edge moves
    int moved = 0;
    for (int row = std::max(y - 1, 0); row < std::min(y + 2, m_size.height()); ++row)
        for (int column = std::max(x - 1, 0); column < std::min(x + 2, m_size.width()); ++column)
            moved += m_signs[size_t(row) * m_size.width() + column] & Moved;
    return moved >= leastMoved;
}

/// Of the frames from now on that differ only by noise.
QRgb PixelHold::lastingMean(size_t at) const {
    const Waiting& now = m_waiting.front();
    std::array<int, channels> sum{};
    int count = 0;
    QRgb mean = now.means[at];
    for (const Waiting& each : m_waiting) {
        if (levelsApart(each.means[at], mean) > std::min(each.leeway[at], now.leeway[at])) break;
        const int share = 0x10000 / ++count;
        QRgb wider = 0;
        for (int channel = 0; channel < channels; ++channel) {
            sum[channel] += channelOf(each.means[at], channel);
            wider |= QRgb((sum[channel] * share + 0x8000) >> 16) << 8 * channel;
        }
        if (levelsApart(wider, now.means[at]) > now.leeway[at]) break;
        mean = wider;
    }
    return mean;
}

/// A drawn colour follows its cell's mean, which takes its noise off and carries it through a fade.
void PixelHold::show(size_t at) {
    const Drawn& drawn = m_memories[at].drawn;
    const QRgb mean = m_means[at];
    const auto level = [&](int (*of)(QRgb)) {
        return std::clamp(of(drawn.colour) + of(mean) - of(drawn.mean), 0, 255);
    };
    const bool isSolid = qAlpha(drawn.colour & drawn.mean & mean) == 255;
    m_colours[at] = isSolid ? qRgb(level(qRed), level(qGreen), level(qBlue)) : drawn.colour;
}

bool PixelHold::renew(size_t at) {
    constexpr int leastSettledAge = 3;  // frames
    Memory& memory = m_memories[at];
    const QRgb before = std::exchange(m_means[at], lastingMean(at));
    const int leeway = m_leeway[at] = m_waiting.front().leeway[at];
    const bool wasSettled = std::exchange(memory.age, 0) >= leastSettledAge;
    std::fill_n(&m_drift[at * channels], channels, 0);
    if (!m_hasBegun || leeway == 0) return true;

    const Drawn drawnBefore = memory.drawn;
    const int change = levelsApart(m_means[at], before);
    // What was only covered comes back as it was, so that nothing leaves a trail.
    const bool isBack = change > leeway && 2 * levelsApart(m_means[at], memory.formerMean) <= leeway;
    if (isBack) {
        m_means[at] = memory.formerMean;
        memory.drawn = memory.formerDrawn;
    }
    if (wasSettled) {
        memory.formerMean = before;
        memory.formerDrawn = drawnBefore;
    }
    show(at);
    const int strayed = levelsApart(m_means[at], memory.drawn.mean);
    return strayed > 2 * leeway || qAlpha(m_means[at] & memory.drawn.mean) < 255;
}

bool PixelHold::isFlat(int x, int y) const {
    constexpr int faintestLine = 6;  // levels
    const QRgb* means = m_waiting.front().means;
    const auto meanAt = [&](int column, int row) {
        return means[size_t(std::clamp(row, 0, m_size.height() - 1)) * m_size.width() +
                     std::clamp(column, 0, m_size.width() - 1)];
    };
    const QRgb own = meanAt(x, y);
    return (qAlpha(own) == 255 || own == 0) &&
           std::ranges::all_of(std::array{meanAt(x - 1, y), meanAt(x + 1, y), meanAt(x, y - 1), meanAt(x, y + 1)},
                               [&](QRgb beside) { return levelsApart(own, beside) <= faintestLine; });
}

void PixelHold::redraw(const Job& job) {
    const Waiting& now = m_waiting.front();
    const QList<QRect> parts = partsWanted(m_signs, m_size);
    parallelFor(int(parts.size()), job, [&](int place) {
        const QRect& part = parts[place];
        const QImage picture = now.frame.draw(part);
        for (int y = 0; y < part.height(); ++y) {
            const auto* colours = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
            size_t at = size_t(part.top() + y) * m_size.width() + part.left();
            for (int x = 0; x < part.width(); ++x, ++at) {
                if (!(m_signs[at] & Wanted)) continue;
                m_memories[at].drawn = {colours[x], now.means[at]};
                show(at);
            }
        }
    });
}

QImage PixelHold::next(const Job& job) {
    compare();
    size_t at = 0;
    for (int y = 0; y < m_size.height(); ++y)
        for (int x = 0; x < m_size.width(); ++x, ++at) {
            m_memories[at].age = uchar(std::min(m_memories[at].age + 1, 255));
            const uchar sign = m_signs[at];
            // A thin strand is solid in a cell that it barely covers, so its going is no more than noise to the mean.
            const bool hasGone = m_waiting.front().means[at] == 0 && qAlpha(m_colours[at]) > 127;
            const bool isDue =
                !m_hasBegun || hasGone || sign & (Moved | Drifted) || (sign & Stirred && isAmidMotion(x, y));
            if (!isDue || !renew(at)) continue;
            if (m_waiting.front().frame.hasFlatMeans && isFlat(x, y)) {
                m_memories[at].drawn = {m_waiting.front().means[at], m_waiting.front().means[at]};
                show(at);
            } else {
                m_signs[at] |= Wanted;
            }
        }
    redraw(job);
    m_hasBegun = true;
    m_waiting.pop_front();
    QImage picture(m_size, QImage::Format_ARGB32);
    std::ranges::copy(m_colours, reinterpret_cast<QRgb*>(picture.bits()));
    return picture;
}

}  // namespace cw
