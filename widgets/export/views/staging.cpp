#include "widgets/export/views/staging.h"

#include "widgets/common/theme.h"

#include <QPainter>
#include <QWidget>

namespace cw {

Staging::Staging(Assembly& shown) : assembly(shown) {
    connect(&assembly, &Assembly::setChanged, this, [this] {
        m_played = assembly.selected();
        const int cell = player.cell();
        player.setAnimation(assembly.set().value(m_played));
        if (!player.isPlaying() && cell < player.animation().cells.size()) player.showCell(cell);
    });
    connect(&assembly, &Assembly::changed, this, &Staging::followSelection);
}

void Staging::followSelection() {
    if (std::exchange(m_played, assembly.selected()) != m_played) player.setAnimation(assembly.set().value(m_played));
}

void Staging::setLook(const Look& look) {
    m_look = look;
    emit lookChanged();
}

void Staging::setShowsGuides(bool shows) {
    m_showsGuides = shows;
    emit lookChanged();
}

void Staging::drawBehind(QPainter& painter, const Lens& lens, const Animation& animation, Time elapsed) const {
    const QPointF step = stepOf(animation.facing.value_or(Direction::East));
    const double speed = m_look.hasGround ? std::abs(animation.strideSpeed.value_or(0)) : 0;
    const QPointF covered = step / std::hypot(step.x(), step.y()) * speed * toSeconds(elapsed);
    Lens moved = lens;
    moved.origin -= ((animation.isPixelArt ? covered.toPoint() : covered) * lens.zoom).toPoint();
    drawBackdrop(painter, moved, m_look, step.y() == 0 ? GroundSeen::FromTheSide : GroundSeen::FromAbove);
}

void Staging::drawGuides(QPainter& painter, const Lens& lens) const {
    if (!m_showsGuides) return;
    const int weight = lens.logical(1), reach = lens.logical(5);
    painter.fillRect(lens.area.left(), lens.origin.y(), lens.area.width(), weight, colours().guide);
    painter.fillRect(lens.origin.x(), lens.origin.y() - reach, weight, 2 * reach + weight, colours().accent);
    painter.fillRect(lens.origin.x() - reach, lens.origin.y(), 2 * reach + weight, weight, colours().accent);
}

std::chrono::milliseconds Staging::restAt(const Animation& animation, Time elapsed) const {
    constexpr std::chrono::milliseconds screenFrame(16);
    if (m_look.hasGround && animation.strideSpeed) return screenFrame;
    return std::max(screenFrame, std::chrono::ceil<std::chrono::milliseconds>(positionAt(animation, elapsed).left));
}

QRect cellRectOf(const Animation& animation) {
    return animation.cells.isEmpty() ? QRect() : QRect(-animation.pivot, animation.cells.first().picture.size());
}

int comfortableZoom(int artHeight, int wantedHeight, const QWidget& view) {
    return std::max(1, int(wantedHeight * view.devicePixelRatioF()) / std::max(1, artHeight));
}

}  // namespace cw
