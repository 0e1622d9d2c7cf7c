#include "widgets/storyboard/scene/key_lanes.h"

#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"

#include <QMouseEvent>
#include <QPainter>

namespace cw::staging {
namespace {

constexpr int laneHeight = 24, keyRadius = 5;  // px
constexpr int gutter = 8;                      // px, as the ruler above has

}  // namespace

KeyLanes::KeyLanes(Stagehand& hand) : m_hand(hand) {
    setAccessibleName(Stagehand::tr("Layers and keys"));
    setFocusPolicy(Qt::ClickFocus);
    connect(&hand, &Stagehand::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&hand, &Stagehand::changed, this, [this] {
        setMinimumHeight(int(m_hand.lanes().size()) * laneHeight);
        update();
    });
}

int KeyLanes::frameCount() const {
    if (m_drag) return m_drag->frameCount;  // or the scale would change under the hand
    int count = m_hand.shown().end;
    for (const QString& id : m_hand.lanes()) count = std::max(count, findKeys(m_hand.scene(), id)->last().frame + 1);
    return count;
}

double KeyLanes::xOf(double frame) const {
    return nameWidth + gutter + frame * (width() - nameWidth - 2 * gutter) / frameCount();
}

int KeyLanes::frameAt(double x) const {
    return std::clamp(int((x - xOf(0)) / (xOf(1) - xOf(0))), 0, frameCount() - 1);
}

QPoint KeyLanes::placeOf(const QString& id, int frame) const {
    return {qRound(xOf(frame + 0.5)), int(m_hand.lanes().indexOf(id)) * laneHeight + laneHeight / 2};
}

void KeyLanes::paintLane(QPainter& painter, const QString& id) const {
    const SceneLayer* layer = findLayer(m_hand.scene(), id);
    const QList<SceneKey>& keys = *findKeys(m_hand.scene(), id);
    const bool isChosen = id == m_hand.chosen();
    const int middle = placeOf(id, 0).y();
    const QRect lane(0, middle - laneHeight / 2, width(), laneHeight);
    if (isChosen) painter.fillRect(lane, colours().picked);
    constexpr std::array icons{"scenery", "viewport-grid", "sprite"};
    themeIcon(layer ? icons.at(size_t(layer->kind)) : "camera").paint(&painter, gutter, middle - 8, 16, 16);
    const QRect words(gutter + 22, lane.y(), nameWidth - gutter - 22, laneHeight);
    painter.setPen(keyAt(keys, m_hand.frame()).isShown ? colours().text : colours().faint);
    painter.drawText(
        words, Qt::AlignVCenter,
        fontMetrics().elidedText(layer ? layer->name : Stagehand::tr("Camera"), Qt::ElideRight, words.width()));

    const Project& project = m_hand.director.session.project();
    for (qsizetype index = 0; index < keys.size(); ++index) {
        const SceneKey& key = keys[index];
        const bool isLast = index + 1 == keys.size(), moves = !isLast && keys[index + 1].place != key.place;
        const double from = xOf(key.frame + 0.5), to = isLast ? xOf(frameCount()) : xOf(keys[index + 1].frame + 0.5);
        if (!key.isShown) continue;
        painter.setPen(QPen(moves ? colours().guide : colours().line, moves ? 3 : 1));
        painter.drawLine(QPointF(from, middle + 0.5), QPointF(to, middle + 0.5));
        const AnimationEntry* played = project.animation(key.animation);
        const QRectF tag(from + 2 * keyRadius, middle - 8,
                         played ? fontMetrics().horizontalAdvance(played->name) + 8 : 0, 16);
        if (!played || (index > 0 && keys[index - 1].animation == key.animation) || tag.right() > to - keyRadius)
            continue;
        painter.fillRect(tag, isChosen ? colours().picked : colours().well);
        painter.setPen(colours().muted);
        painter.drawText(tag, Qt::AlignCenter, played->name);
    }
    for (const SceneKey& key : keys) {
        const QPointF at(xOf(key.frame + 0.5), middle + 0.5), across(keyRadius, 0), down(0, keyRadius);
        const QColor colour = isChosen && key.frame == m_hand.frame() ? colours().accent : colours().muted;
        painter.setPen(colour);
        painter.setBrush(key.isShown ? colour : colours().well);
        painter.drawPolygon(QPolygonF({at - across, at - down, at + across, at + down}));
    }
}

void KeyLanes::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const FrameRange shown = m_hand.shown();
    painter.fillRect(rect(), colours().panel);
    painter.fillRect(QRectF(QPointF(xOf(shown.first), 0), QPointF(xOf(shown.end), height())), colours().well);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QString& id : m_hand.lanes()) paintLane(painter, id);
    painter.fillRect(QRectF(std::floor(xOf(m_hand.frame() + 0.5)), 0, 1, height()), colours().accent);
}

void KeyLanes::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const double x = event->position().x();
    const qsizetype row = qsizetype(event->position().y()) / laneHeight;
    if (row < m_hand.lanes().size()) m_hand.choose(m_hand.lanes().at(row));
    Drag drag{x < nameWidth ? Drag::Kind::Layer : Drag::Kind::Playhead, m_hand.scene(), frameAt(x), frameCount(),
              m_hand.director.session.newGesture()};
    const auto distanceOf = [&](const SceneKey& key) { return std::abs(xOf(key.frame + 0.5) - x); };
    if (const SceneKey key = std::ranges::min(m_hand.keys(), {}, distanceOf);
        x >= nameWidth && row < m_hand.lanes().size() && distanceOf(key) <= keyRadius + 2) {
        drag.kind = Drag::Kind::Key;
        drag.frame = key.frame;
    }
    m_drag = drag;
    if (drag.kind != Drag::Kind::Layer) m_hand.setFrame(drag.frame);
}

void KeyLanes::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) return;
    if (m_drag->kind == Drag::Kind::Layer) {
        const int index = int(m_drag->before.layers.size()) - int(event->position().y()) / laneHeight;
        m_hand.apply(Stagehand::tr("Reorder layers"), withLayerMoved(m_drag->before, m_hand.chosen(), index),
                     m_drag->gesture);
        return;
    }
    const int frame = frameAt(event->position().x());
    if (m_drag->kind == Drag::Kind::Key)
        m_hand.apply(Stagehand::tr("Move a key"),
                     withSceneKeyMoved(m_drag->before, m_hand.chosen(), m_drag->frame, frame), m_drag->gesture);
    m_hand.setFrame(frame);
}

void KeyLanes::mouseReleaseEvent(QMouseEvent*) {
    m_drag.reset();
    emit m_hand.changed();  // the scale may now follow the keys
}

}  // namespace cw::staging
