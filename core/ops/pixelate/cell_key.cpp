#include "core/ops/pixelate/cell_key.h"

#include "core/media/mat_view.h"
#include "core/pixel/clip/noise.h"
#include "core/sprite/matte/backdrop.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace cw {
namespace {

constexpr std::array sides{QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)};

struct Key {
    Backdrop field;
    int tolerance = 0;  // levels
};

QList<QPoint> borderOf(const QImage& picture) {
    QList<QPoint> border;
    for (int y = 0; y < picture.height(); ++y) {
        const int step = y == 0 || y == picture.height() - 1 ? 1 : std::max(1, picture.width() - 1);
        for (int x = 0; x < picture.width(); x += step) border.append({x, y});
    }
    return border;
}

/// One colour where most of the border has it, since a figure of about that colour would bend a fitted field.
std::optional<Key> keyOf(const QImage& native) {
    constexpr int flatTolerance = 5, fieldTolerance = 10;  // levels
    constexpr double leastFlatRim = 0.75, leastPlainRim = 0.5;
    QList<QRgb> rim;
    for (const QPoint at : borderOf(native)) rim.append(native.pixel(at));
    std::ranges::nth_element(rim, rim.begin() + rim.size() / 2, {}, [](QRgb colour) { return qGray(colour); });
    const QRgb usual = rim[rim.size() / 2];
    const auto flat = std::ranges::count_if(rim, [&](QRgb each) { return levelsApart(each, usual) <= flatTolerance; });
    if (double(flat) >= leastFlatRim * double(rim.size())) {
        const Ycc colour = Ycc::fromBgr({uchar(qBlue(usual)), uchar(qGreen(usual)), uchar(qRed(usual)), 255});
        return Key{{toCv(native.rect()), {colour}}, flatTolerance};
    }
    const Backdrop field = fitBackdrop(matView(native), toCv(native.rect()));
    return field.plainShare >= leastPlainRim ? std::optional(Key{field, fieldTolerance}) : std::nullopt;
}

class CellKey {
public:
    CellKey(const QImage& native, const Key& key)
        : m_native(native), m_backdrop(key.field), m_tolerance(key.tolerance),
          m_isSeen(size_t(native.width()) * native.height()) {}

    QImage cleared(const QString& holes) {
        QList<QPoint> border = borderOf(m_native);
        border.removeIf([&](QPoint at) { return !isBackdrop(at); });
        const Area outside = grownFrom(border);
        QImage result = m_native.copy();
        const auto clear = [&](const Area& area) {
            for (const QPoint at : area.pixels) {
                result.setPixel(at, 0);
                for (const QPoint side : sides)
                    if (m_native.valid(at + side) && isSpill(at + side)) result.setPixel(at + side, 0);
            }
        };
        clear(outside);
        if (holes == "none") return result;
        const qsizetype figure = qsizetype(m_isSeen.size()) - outside.pixels.size();
        const QList<QRgb> rim = commonAmong(outside.shore);
        forEachPixel([&](QPoint at) {
            if (m_isSeen[placeOf(at)] || !isBackdrop(at)) return;
            const Area area = grownFrom({at});
            if (holes == "all" || isHole(area, rim, figure) || touchesAtCorner(area, result)) clear(area);
        });
        return result;
    }

private:
    struct Area {
        QList<QPoint> pixels;
        QList<QRgb> shore;  // beside it, once for each side that they share
    };

    template <class Work> void forEachPixel(Work work) const {
        for (int y = 0; y < m_native.height(); ++y)
            for (int x = 0; x < m_native.width(); ++x) work(QPoint(x, y));
    }
    [[nodiscard]] size_t placeOf(QPoint at) const { return size_t(at.y()) * m_native.width() + at.x(); }

    [[nodiscard]] int levelsOff(QPoint at) const {
        const cv::Vec4b field = m_backdrop.at({float(at.x()) + 0.5F, float(at.y()) + 0.5F}).bgra(1);
        return levelsApart(m_native.pixel(at), qRgb(field[2], field[1], field[0]));
    }
    [[nodiscard]] bool isBackdrop(QPoint at) const { return levelsOff(at) <= m_tolerance; }

    /// A shaded backdrop leaves the field by small steps, while a figure begins with an edge.
    [[nodiscard]] bool continues(QPoint from, QPoint to) const {
        constexpr int smallStep = 6, mostShade = 48;  // levels
        const int off = levelsOff(to);
        return off <= m_tolerance ||
               (off <= mostShade && levelsApart(m_native.pixel(from), m_native.pixel(to)) <= smallStep);
    }

    /// Beside an edge, a strong key colour comes out lighter or darker, in its own hue.
    [[nodiscard]] bool isSpill(QPoint at) const {
        constexpr float leastKeyChroma = 50, leastShare = 0.35F, mostOffHue = 0.2F;  // levels, and shares
        const Ycc key = m_backdrop.middle().chroma(), own = Ycc::fromBgr(matView(m_native)(at.y(), at.x())).chroma();
        const float along = own.dot(key.unit());
        return key.length() >= leastKeyChroma && along >= leastShare * key.length() &&
               own.offLine(key.unit()) <= mostOffHue * along;
    }

    Area grownFrom(const QList<QPoint>& seeds) {
        Area area{seeds, {}};
        for (const QPoint at : seeds) m_isSeen[placeOf(at)] = true;
        for (qsizetype next = 0; next < area.pixels.size(); ++next)
            for (const QPoint side : sides) {
                const QPoint from = area.pixels[next], to = from + side;
                if (!m_native.valid(to) || m_isSeen[placeOf(to)]) continue;
                if (continues(from, to)) {
                    m_isSeen[placeOf(to)] = true;
                    area.pixels.append(to);
                } else {
                    area.shore.append(m_native.pixel(to));
                }
            }
        return area;
    }

    /// A small gap that the outline has pinched off.
    static bool touchesAtCorner(const Area& area, const QImage& cleared) {
        constexpr int largestNook = 4;  // px
        const auto isClear = [&](QPoint at) { return cleared.valid(at) && cleared.pixel(at) == 0; };
        return area.pixels.size() <= largestNook && std::ranges::any_of(area.pixels, [&](QPoint at) {
                   return std::ranges::any_of(
                       sides, [&](QPoint side) { return isClear(at + side + QPoint(-side.y(), side.x())); });
               });
    }

    static bool isAmong(QRgb colour, const QList<QRgb>& colours) {
        constexpr int sameInk = 24;  // levels
        return std::ranges::any_of(colours, [&](QRgb each) { return levelsApart(colour, each) <= sameInk; });
    }

    /// Evenly spaced ones, which stand for all.
    static QList<QRgb> commonAmong(const QList<QRgb>& colours) {
        constexpr qsizetype most = 64;
        QList<QRgb> some;
        for (qsizetype at = 0; at < colours.size(); at += colours.size() / most + 1) some.append(colours[at]);
        return some;
    }

    /// Figures have white and black of their own. A gap is lined all round as the outside is, and is neither a glint
    /// nor a large part of the figure.
    [[nodiscard]] bool isHole(const Area& area, const QList<QRgb>& rim, qsizetype figure) const {
        constexpr double leastLined = 0.9, mostOfFigure = 0.15;
        constexpr int largestGlint = 2;  // px
        if (m_backdrop.kind() != BackdropKind::White && m_backdrop.kind() != BackdropKind::Black) return true;
        const auto lined = std::ranges::count_if(area.shore, [&](QRgb colour) { return isAmong(colour, rim); });
        return m_backdrop.kind() == BackdropKind::White && area.pixels.size() > largestGlint &&
               double(area.pixels.size()) <= mostOfFigure * double(figure) &&
               double(lined) >= leastLined * double(area.shore.size());
    }

    const QImage& m_native;
    Backdrop m_backdrop;
    int m_tolerance;
    std::vector<std::uint8_t> m_isSeen;
};

}  // namespace

std::optional<QImage> withoutBackdrop(const QImage& native, const QString& holes) {
    const std::array corners{native.rect().topLeft(), native.rect().topRight(), native.rect().bottomLeft(),
                             native.rect().bottomRight()};
    if (std::ranges::any_of(corners, [&](QPoint corner) { return qAlpha(native.pixel(corner)) == 0; })) return native;
    const std::optional<Key> key = keyOf(native);
    return key ? std::optional(CellKey(native, *key).cleared(holes)) : std::nullopt;
}

}  // namespace cw
