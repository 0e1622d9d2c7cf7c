#include "widgets/common/time_ruler.h"

#include "widgets/common/theme.h"

#include <QLocale>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace cw {
namespace {

constexpr int rulerHeight = 28, windowBarHeight = 3;
constexpr int handleWidth = 8;  // px; also the margin, since handles stand outside the range
constexpr int handleSlack = 3;  // px by which a press may miss one

}  // namespace

TimeRuler::TimeRuler() {
    setFixedHeight(rulerHeight);
    setMouseTracking(true);
}

void TimeRuler::letGo() {
    m_grip = Grip::None;
}

void TimeRuler::setFrameCount(int count) {
    m_count = count;
    update();
}

void TimeRuler::setPlayhead(int frame) {
    m_playhead = frame;
    update();
}

void TimeRuler::setRange(FrameRange range) {
    if (m_grip == Grip::None || m_grip == Grip::Playhead) m_range = range;
    update();
}

void TimeRuler::setMarks(const QList<int>& frames) {
    m_marks = frames;
    update();
}

void TimeRuler::setWindow(FrameRange frames) {
    m_window = frames;
    update();
}

double TimeRuler::xOf(double frame) const {
    return handleWidth + frame * (width() - 2 * handleWidth) / std::max(1, m_count);
}

double TimeRuler::frameAt(double x) const {
    return (x - handleWidth) * m_count / std::max(1, width() - 2 * handleWidth);
}

TimeRuler::Grip TimeRuler::gripAt(const QMouseEvent& event) const {
    const double pastIn = event.position().x() - xOf(m_range.first), pastOut = event.position().x() - xOf(m_range.end);
    if (m_range.length() == 0) return Grip::Playhead;
    if (pastIn >= -handleWidth - handleSlack && pastIn <= 0) return Grip::In;
    if (pastOut >= 0 && pastOut <= handleWidth + handleSlack) return Grip::Out;
    return event.modifiers().testFlag(Qt::ShiftModifier) && pastIn > 0 && pastOut < 0 ? Grip::Range : Grip::Playhead;
}

void TimeRuler::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || m_count == 0) return;
    m_grip = gripAt(*event);
    m_gripOffset = frameAt(event->position().x()) - (m_grip == Grip::Out ? m_range.end : m_range.first);
    mouseMoveEvent(event);
}

void TimeRuler::mouseMoveEvent(QMouseEvent* event) {
    if (m_grip == Grip::None) return setCursor(gripAt(*event) == Grip::Playhead ? Qt::ArrowCursor : Qt::SizeHorCursor);
    const double under = frameAt(event->position().x());
    if (m_grip == Grip::Playhead) return emit scrubbed(std::clamp(int(std::floor(under)), 0, m_count - 1));
    const int edge = qRound(under - m_gripOffset), length = m_range.length();
    if (m_grip == Grip::In) m_range.first = std::clamp(edge, 0, m_range.end - 1);
    if (m_grip == Grip::Out) m_range.end = std::max(std::min(edge, m_count), m_range.first + 1);
    if (m_grip == Grip::Range) {
        m_range.first = std::max(0, std::min(edge, m_count - length));
        m_range.end = m_range.first + length;
    }
    update();
    emit rangeDragged(m_range, m_grip == Grip::Out ? m_range.end - 1 : m_range.first);
}

void TimeRuler::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const Grip grip = std::exchange(m_grip, Grip::None);
    if (grip != Grip::None && grip != Grip::Playhead) emit rangeDropped(m_range);
}

void TimeRuler::paintScale(QPainter& painter) const {
    constexpr int leastLabelGap = 56, leastTickGap = 5;  // px
    const double pitch = xOf(1) - xOf(0);
    int every = 1;  // 1, 2, 5, 10...
    for (int step = 0; every * pitch < leastLabelGap; ++step) every = step % 3 == 1 ? every * 5 / 2 : every * 2;
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(colours().muted);
    const int bottom = rulerHeight - windowBarHeight - 1;
    for (int frame = 0; frame < m_count; frame += pitch >= leastTickGap ? 1 : every) {
        const bool isLabelled = frame % every == 0;
        const int x = qRound(xOf(frame));
        painter.fillRect(QRect(QPoint(x, isLabelled ? 3 : bottom - 4), QPoint(x, bottom - 1)), colours().line);
        if (isLabelled && x + leastLabelGap / 2 < width()) painter.drawText(x + 4, 12, locale().toString(frame));
    }
}

void TimeRuler::paintRange(QPainter& painter) const {
    constexpr double height = rulerHeight - windowBarHeight - 1;
    for (const double x : {xOf(m_range.first) - handleWidth, xOf(m_range.end)}) {
        painter.setBrush(isEnabled() ? colours().accent : colours().faint);
        painter.drawRoundedRect(QRectF(x, 0, handleWidth, height), 2.5, 2.5);
        painter.setBrush(colours().ink);
        painter.drawRoundedRect(QRectF(x + handleWidth / 2.0 - 0.75, height / 2 - 5, 1.5, 10), 0.75, 0.75);
    }
}

void TimeRuler::paintEvent(QPaintEvent*) {
    constexpr double height = rulerHeight - windowBarHeight - 1;
    QPainter painter(this);
    const auto band = [&](FrameRange frames, double top, double tall) {
        return QRectF(xOf(frames.first), top, xOf(frames.end) - xOf(frames.first), tall);
    };
    painter.fillRect(QRectF(xOf(0), 0, width() - 2 * handleWidth, height), colours().well);
    if (m_count == 0) return;
    painter.fillRect(band(m_range, 0, height), colours().picked);
    paintScale(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().faint);
    if (m_window.length() < m_count) painter.drawRoundedRect(band(m_window, height + 1, windowBarHeight), 1.5, 1.5);
    painter.setBrush(colours().accent);
    for (const int frame : m_marks) painter.drawEllipse(QPointF(xOf(frame + 0.5), height - 5), 2.2, 2.2);
    if (m_range.length() > 0) paintRange(painter);
    const double x = xOf(m_playhead + 0.5);
    painter.setBrush(colours().text);
    painter.drawRect(QRectF(x - 0.75, 0, 1.5, height));
    painter.drawPolygon(QPolygonF({{x - 5, 0}, {x + 5, 0}, {x, 7}}));
}

}  // namespace cw
