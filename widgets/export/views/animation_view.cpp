#include "widgets/export/views/animation_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/export/views/staging.h"

#include <QPainterPath>

namespace cw {
namespace {

QPainterPath outlineOf(const QRectF& box) {
    QPainterPath path;
    path.addRect(box);
    return path;
}

}  // namespace

AnimationView::AnimationView(Staging& staging)
    : Canvas([this](QPainter& painter, const Lens& lens) { draw(painter, lens); }), m_staging(staging),
      m_tool(staging.assembly, staging.player) {
    setAccessibleName(tr("Animation"));
    m_repaint.setSingleShot(true);
    m_repaint.setTimerType(Qt::PreciseTimer);
    const auto repaint = [this] { update(); };
    connect(&m_repaint, &QTimer::timeout, this, repaint);
    connect(&staging, &Staging::lookChanged, this, repaint);
    connect(&staging.assembly, &Assembly::changed, this, repaint);
    connect(&staging.player, &Player::cellChanged, this, repaint);
    connect(&staging.player, &Player::playingChanged, this, repaint);
    connect(&staging.player, &Player::animationChanged, this, &AnimationView::frameCell);

    QAction* escape = makeAction("export.abandon", tr("Take back the drag"), {}, {Qt::Key_Escape}, this);
    connect(escape, &QAction::triggered, this, &Canvas::abandon);
    addLocalActions(*this, {escape});
}

void AnimationView::frameCell() {
    constexpr int wantedHeight = 420, marginsInHeight = 10;  // the first in logical px
    const QRect cell = cellRectOf(m_staging.player.animation());
    const int margin = cell.height() / marginsInHeight;
    setMostFitZoom(comfortableZoom(cell.height(), wantedHeight, *this));
    setSubject(cell + QMargins(margin, margin, margin, margin));
    if (cell.isEmpty()) fit();  // another character is on its way
}

void AnimationView::setGhost(int index) {
    m_ghost = index;
    update();
}

void AnimationView::setAdjusting(bool isAdjusting) {
    setTool(isAdjusting ? &m_tool : nullptr);
}

void AnimationView::draw(QPainter& painter, const Lens& lens) {
    constexpr double ghostOpacity = 0.55;
    constexpr QRgb ghostTint = 0xb05aa0ff;
    const Player& player = m_staging.player;
    const Animation& animation = player.animation();
    m_staging.drawBehind(painter, lens, animation, player.now());
    if (animation.cells.isEmpty()) return;
    const auto aboutPivot = [](const Animation& each) {
        return QTransform::fromTranslate(-each.pivot.x(), -each.pivot.y());
    };
    const bool hasGhost = m_ghost >= 0 && m_ghost < m_staging.assembly.set().size();
    if (hasGhost) {
        const Animation& ghost = m_staging.assembly.set()[m_ghost];
        drawArt(painter, lens, ghost.cells.first().picture, aboutPivot(ghost),
                {.tint = QColor::fromRgba(ghostTint), .opacity = ghostOpacity});
    }
    m_staging.drawGuides(painter, lens);
    const Cell& cell = animation.cells[player.cell()];
    QTransform change = m_tool.pendingChange();
    // Pixel art is never stretched: it keeps its size until it has been drawn anew.
    if (animation.isPixelArt) change = QTransform::fromTranslate(std::round(change.dx()), std::round(change.dy()));
    drawArt(painter, lens, cell.picture, aboutPivot(animation) * change,
            {.opacity = hasGhost ? 0.85 : 1, .light = m_staging.look().tint, .swaps = m_staging.look().swaps});
    if (m_staging.showsGuides() || cell.overflows) drawMarks(painter, lens, cell);
    if (player.isPlaying()) m_repaint.start(m_staging.restAt(animation, player.now()));
}

void AnimationView::drawMarks(QPainter& painter, const Lens& lens, const Cell& cell) const {
    const QRect edge = cellRectOf(m_staging.player.animation());
    painter.setPen(QPen(cell.overflows ? colours().danger : colours().guide, lens.logical(1), Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(lens.toScreen().mapRect(edge).adjusted(-1, -1, 0, 0));
    if (cell.overflows) drawCaption(painter, lens, edge.topLeft(), tr("Overflows the cell"), Qt::white);
    for (const HitBox& box : cell.marks.boxes) drawOutline(painter, lens, outlineOf(box.box), colours().accent);
    for (const Attachment& attachment : cell.marks.attachments)
        drawHandle(painter, lens, attachment.point + QPointF(0.5, 0.5), colours().accent);
}

}  // namespace cw
