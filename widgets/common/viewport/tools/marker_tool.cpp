#include "widgets/common/viewport/tools/marker_tool.h"

#include "widgets/common/controls.h"

#include <QPainter>
#include <QWidget>

#include <algorithm>

namespace cw {
namespace {

// In logical px.
constexpr double pinRadius = 6;
constexpr double grabReach = 12;
constexpr double clickSlack = 3;  // a hand shakes this much in a click
constexpr double farNudge = 10;

void drawPin(QPainter& painter, QPointF place, const MarkerPin& pin, bool isLit, bool isChosen) {
    const QColor colour = sideColour(pin.side), shade = QColor::fromRgba(viewing::inkShade);
    const double radius = pinRadius + (isLit ? 1.5 : 0);
    const auto disc = [&](double size, const QColor& fill) {
        painter.setBrush(fill);
        painter.drawEllipse(place, size, size);
    };
    painter.setPen(Qt::NoPen);
    if (isChosen) {
        disc(radius + 5, shade);
        disc(radius + 3.5, Qt::white);
    }
    disc(radius + 1.5, shade);
    disc(radius, isLit ? colour.lighter(115) : colour);
    disc(pin.isOptional ? radius - 2 : 1.3, shade);
}

}  // namespace

QColor sideColour(MarkerPin::Side side) {
    // Blue, red and yellow, as riggers colour their controls. They differ in lightness too.
    constexpr std::array<QRgb, 3> sides{0xffd84d, 0x4db2ff, 0xff6470};
    return sides[size_t(side)];
}

MarkerTool::MarkerTool(QWidget& host) : ViewTool(host) {
    QList<QAction*> local;
    const auto offer = [&](const QByteArray& id, const QString& text, QKeySequence key, auto work) {
        local.append(keep(makeAction(QByteArray("marker." + id).constData(), text, {}, {key}, this)));
        connect(local.last(), &QAction::triggered, this, work);
    };
    const auto offerNudges = [&](const QByteArray& id, const QString& text, const QString& farText, Qt::Key key,
                                 QPointF by) {
        offer(id, text, key, [this, by] { nudge(by); });
        offer(id + "-far", farText, Qt::SHIFT | key, [this, by] { nudge(by * farNudge); });
    };
    offer("previous", tr("Previous marker"), Qt::Key_Comma, [this] { step(-1); });
    offer("next", tr("Next marker"), Qt::Key_Period, [this] { step(1); });
    offerNudges("left", tr("Nudge the marker left"), tr("Move the marker left"), Qt::Key_Left, {-1, 0});
    offerNudges("right", tr("Nudge the marker right"), tr("Move the marker right"), Qt::Key_Right, {1, 0});
    offerNudges("up", tr("Nudge the marker up"), tr("Move the marker up"), Qt::Key_Up, {0, -1});
    offerNudges("down", tr("Nudge the marker down"), tr("Move the marker down"), Qt::Key_Down, {0, 1});
    addLocalActions(host, local);
}

void MarkerTool::setPins(const QList<MarkerPin>& pins) {
    if (std::exchange(m_pins, pins) != pins) host().update();
}

void MarkerTool::setChosen(const QString& name) {
    if (std::exchange(m_chosen, name) != name) host().update();
}

void MarkerTool::choose(const QString& name) {
    if (name == m_chosen) return;
    setChosen(name);
    emit chosenChanged(QString(name));
}

const MarkerPin* MarkerTool::find(const QString& name) const {
    const auto found = std::ranges::find(m_pins, name, &MarkerPin::name);
    return found == m_pins.end() ? nullptr : &*found;
}

const MarkerPin* MarkerTool::pinAt(QPointF place) const {
    const auto gapTo = [&](const MarkerPin& pin) {
        const std::optional<QPointF> shown = vantage().placeOf(pin.place);
        return shown ? QLineF(*shown, place).length() : qInf();
    };
    double nearest = qInf();
    for (const MarkerPin& pin : m_pins) nearest = std::min(nearest, gapTo(pin));
    if (nearest > grabReach) return nullptr;
    // From the side a pair lies one on the other: the chosen one comes first, and then the one in front.
    const MarkerPin* best = nullptr;
    for (const MarkerPin& pin : m_pins) {
        if (gapTo(pin) > nearest + 1) continue;
        if (pin.name == m_chosen) return &pin;
        if (!best || vantage().depthOf(pin.place) < vantage().depthOf(best->place)) best = &pin;
    }
    return best;
}

void MarkerTool::step(int by) {
    if (m_pins.isEmpty() || m_grip) return;
    const MarkerPin* now = find(m_chosen);
    const qsizetype from = now ? now - m_pins.constData() : by > 0 ? -1 : 0;
    choose(m_pins.at((from + by + m_pins.size()) % m_pins.size()).name);
}

void MarkerTool::nudge(QPointF by) {
    const MarkerPin* pin = find(m_chosen);
    if (!pin || m_grip) return;
    const QVector3D move = vantage().right() * float(by.x()) - vantage().up() * float(by.y());
    emit nudged(chosen(), pin->place + move * vantage().pixelAt(pin->place));
}

void MarkerTool::hover(const std::optional<ViewPointer>& pointer) {
    const MarkerPin* pin = pointer ? pinAt(pointer->at) : nullptr;
    const QString name = pin ? pin->name : QString();
    if (std::exchange(m_hovered, name) != name) host().update();
}

bool MarkerTool::press(const ViewPointer& pointer) {
    const MarkerPin* pin = pointer.isSecondary ? nullptr : pinAt(pointer.at);
    if (!pin) return false;
    m_grip = {pin->name, pin->place, pointer.at};
    choose(QString(pin->name));
    return true;
}

void MarkerTool::drag(const ViewPointer& pointer) {
    if (!m_grip) return;
    const Grip grip = *m_grip;  // a slot may abandon the drag
    if (!grip.hasBegun && QLineF(grip.pressedAt, pointer.at).length() < clickSlack) return;
    m_grip->hasBegun = true;
    if (!grip.hasBegun) emit began(grip.name);
    const QVector3D place =
        grip.from + (vantage().pointAt(pointer.at, grip.from) - vantage().pointAt(grip.pressedAt, grip.from));
    if (m_grip) emit moved(grip.name, place, vantage().sightThrough(place), pointer.modifiers);
    host().update();
}

void MarkerTool::release() {
    if (const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt); grip && grip->hasBegun)
        emit ended(grip->name);
    host().update();
}

void MarkerTool::abandon() {
    if (const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt); grip && grip->hasBegun)
        emit cancelled(grip->name);
    host().update();
}

void MarkerTool::paint(QPainter& painter) const {
    std::vector<std::pair<const MarkerPin*, QPointF>> shown;
    for (const MarkerPin& pin : m_pins)
        if (const std::optional<QPointF> place = vantage().placeOf(pin.place)) shown.emplace_back(&pin, *place);
    std::ranges::stable_sort(shown, {}, [this](const auto& each) {
        return each.first->name == m_chosen ? qInf() : -double(vantage().depthOf(each.first->place));
    });
    for (const auto& [pin, place] : shown)
        if (const MarkerPin* other = pin->follows.isEmpty() ? nullptr : find(pin->follows))
            if (const std::optional<QPointF> end = vantage().placeOf(other->place))
                viewing::drawInked(painter, QList{place, *end}, sideColour(pin->side));

    const QString lit = m_grip ? m_grip->name : m_hovered, named = lit.isEmpty() ? m_chosen : lit;
    for (const auto& [pin, place] : shown) drawPin(painter, place, *pin, pin->name == lit, pin->name == m_chosen);
    for (const auto& [pin, place] : shown) {
        if (pin->name != named || pin->label.isEmpty()) continue;
        const double outwards = place.x() < vantage().size.width() / 2 - 1 ? -1 : 1;  // clear of the body
        viewing::drawTag(painter, vantage().size, place, outwards * 3 * pinRadius, pin->label);
    }
}

QCursor MarkerTool::cursor() const {
    if (m_grip && m_grip->hasBegun) return Qt::CrossCursor;
    return m_hovered.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor;
}

}  // namespace cw
