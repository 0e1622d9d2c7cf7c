#include "widgets/framepick/mending/frame_comparison.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/underlay.h"
#include "widgets/common/theme.h"

#include <QPaintEvent>

namespace cw {
namespace {

constexpr int gap = 10, captionHeight = 22;

/// The `index`th of `count` tiles across `row`.
QRect tileOf(const QRect& row, int index, int count) {
    const int width = (row.width() - (count - 1) * gap) / count;
    return {row.x() + index * (width + gap), row.y(), width, row.height()};
}

}  // namespace

FrameComparison::FrameComparison() {
    constexpr int beatTime = 220;  // ms; slow enough to see what jumps
    setAccessibleName(tr("Before and after"));
    setMinimumSize(420, 340);
    connect(&m_clock, &QTimer::timeout, this, [this] {
        ++m_beat;
        update(m_moving);
    });
    m_clock.start(beatTime);
}

void FrameComparison::setCompany(const FrameInCompany& company, bool isMirrored) {
    m_company = company;
    m_isMirrored = isMirrored;
    update();
}

void FrameComparison::setAfter(const Patch& after, const QString& remark) {
    m_after = after;
    m_remark = remark;
    setAccessibleDescription(remark);
    update();
}

void FrameComparison::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    const int split = height() * 2 / 3;
    const QRect large(0, 0, width(), split - gap), small(0, split, width(), height() - split);
    const Patch& middle = m_after.picture.isNull() ? m_company.picture : m_after;
    const auto paint = [&](const QRect& tile, const QString& caption, const Patch& patch) {
        if (event->rect().intersects(tile)) paintTile(painter, tile, caption, patch);
    };
    paint(tileOf(large, 0, 2), tr("Before"), m_company.picture);
    paint(tileOf(large, 1, 2), tr("After"), m_after);
    if (m_after.picture.isNull()) {
        painter.setPen(colours().text);
        painter.drawText(tileOf(large, 1, 2).adjusted(16, captionHeight, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_remark);
    }
    const auto named = [](std::optional<int> frame) { return frame ? tr("Frame %1").arg(*frame) : tr("No frame"); };
    paint(tileOf(small, 0, 4), named(m_company.neighbours.before), m_company.before);
    paint(tileOf(small, 1, 4), named(m_company.frame), middle);
    paint(tileOf(small, 2, 4), named(m_company.neighbours.after), m_company.after);
    const Patch& turn = m_beat % 2 == 1 ? middle : m_beat % 4 == 0 ? m_company.before : m_company.after;
    m_moving = tileOf(small, 3, 4);
    paint(m_moving, tr("In motion"), turn.picture.isNull() ? middle : turn);
}

void FrameComparison::paintTile(QPainter& painter, const QRect& tile, const QString& caption,
                                const Patch& patch) const {
    constexpr double filledShare = 0.94;
    painter.setPen(colours().muted);
    painter.drawText(QRect(tile.topLeft(), QSize(tile.width(), captionHeight)), Qt::AlignVCenter, caption);
    const QRect place = tile.adjusted(0, captionHeight, 0, 0);
    if (patch.picture.isNull()) return painter.fillRect(place, colours().well);
    const double ratio = devicePixelRatioF();
    const Lens lens{.area = {place.topLeft() * ratio, place.size() * ratio}, .ratio = ratio};
    const QRectF shown = m_company.box() | m_after.box();
    const double scale = filledShare * std::min(lens.area.width() / shown.width(), lens.area.height() / shown.height());
    const Patch sized = resampled(patch, shown.center(), scale), faced = m_isMirrored ? mirrored(sized) : sized;
    painter.save();
    painter.setClipRect(place);
    useScreenPixels(painter);
    Underlay().paint(painter, lens);
    painter.drawImage(lens.area.center() + faced.place, faced.picture);
    painter.restore();
}

}  // namespace cw
