#include "widgets/export/playtest/play_stage.h"

#include "widgets/common/canvas/drawing.h"

namespace cw {
namespace {

// These lie on the art and not on the window, so they are the same in every theme.
constexpr QRgb plate = 0xc017181c, words = 0xe4e6eb, firm = 0x7fd49a, fault = 0xffb06b, ghostTint = 0x905aa0ff;

void drawShowing(QPainter& painter, const Lens& lens, const play::Showing& showing, const ArtLook& look) {
    const Animation& animation = showing.act->animation;
    QTransform toArt = QTransform::fromTranslate(showing.place().x(), showing.place().y());
    toArt.scale(showing.isFlipped ? -1 : 1, 1).translate(-animation.pivot.x(), -animation.pivot.y());
    drawArt(painter, lens, animation.cells[showing.cell].picture, toArt, look);
}

}  // namespace

PlayStage::PlayStage(const play::Simulation& simulation) : m_simulation(simulation) {
    setAccessibleName(tr("Play-test"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(120);
}

void PlayStage::setLook(const Look& look) {
    m_look = look;
    update();
}

void PlayStage::setShowsGhosts(bool shows) {
    m_showsGhosts = shows;
    update();
}

void PlayStage::centre() {
    m_camera = m_simulation.showing().ground.toPoint();
    update();
}

void PlayStage::follow() {
    m_camera = camera();
    const QList<ReadoutLine> lines = readoutOf(m_simulation);
    if (m_shown == m_simulation.showing() && m_shownGhost == ghostOpacity() && m_lines == lines) return;
    m_shown = m_simulation.showing();
    m_shownGhost = ghostOpacity();
    m_lines = lines;
    update();
}

QPoint PlayStage::camera() const {
    const QSizeF half = QSizeF(size()) * devicePixelRatioF() / (2 * m_look.zoom);
    const double body = m_simulation.repertoire().height();
    const int across = std::max(0, int(half.width() * 0.8 - body)), along = std::max(0, int(half.height() - body));
    const QPoint ground = m_simulation.showing().ground.toPoint();
    return {std::clamp(m_camera.x(), ground.x() - across, ground.x() + across),
            std::clamp(m_camera.y(), ground.y() - along, ground.y() + along)};
}

Lens PlayStage::lens() const {
    constexpr double lowestGround = 0.88;  // of the view; the feet stay in sight at any zoom
    const QSize view = size() * devicePixelRatioF();
    const play::Rules& rules = m_simulation.rules();
    const double tall = m_simulation.repertoire().height() * m_look.zoom * (rules.isTopDown ? 1 : 1 + rules.jumpHeight);
    const QPoint middle(view.width() / 2, int(std::min((view.height() + tall) / 2, lowestGround * view.height())));
    return m_look.lensFor(*this, middle - camera() * m_look.zoom);
}

double PlayStage::ghostOpacity() const {
    constexpr double fading = 0.8, strongest = 0.7;  // the first in seconds
    const std::optional<play::Pop>& pop = m_simulation.trail().lastPop();
    if (!m_showsGhosts || !pop) return 0;
    return strongest * std::max(0.0, 1 - toSeconds(m_simulation.now() - pop->when) / fading);
}

void PlayStage::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.save();
    useScreenPixels(painter);
    const Lens view = lens();
    drawGround(painter, view);
    drawFootprints(painter, view);
    painter.restore();
    drawWords(painter);
    useScreenPixels(painter);
    if (const std::optional<play::Pop>& pop = m_simulation.trail().lastPop(); pop && ghostOpacity() > 0)
        drawShowing(painter, view, pop->before, {.tint = QColor::fromRgba(ghostTint), .opacity = ghostOpacity()});
    if (m_simulation.showing().act)
        drawShowing(painter, view, m_simulation.showing(), {.light = m_look.tint, .swaps = m_look.swaps});
}

void PlayStage::drawGround(QPainter& painter, const Lens& lens) const {
    constexpr int pitch = 16;  // art px
    const bool isTopDown = m_simulation.rules().isTopDown;
    drawBackdrop(painter, lens, m_look, isTopDown ? GroundSeen::FromAbove : GroundSeen::FromTheSide);
    QColor ink = m_look.contrast();
    ink.setAlpha(110);
    if (!m_look.hasGround) {
        // Plain colour would show no movement at all.
        const int step = pitch * m_look.zoom * (isTopDown ? 2 : 1), weight = lens.logical(isTopDown ? 2 : 1);
        for (int x = lens.origin.x() % step; x < lens.area.width(); x += step) {
            if (!isTopDown) painter.fillRect(x, lens.origin.y() + weight, weight, lens.logical(6), ink);
            for (int y = lens.origin.y() % step; isTopDown && y < lens.area.height(); y += step)
                painter.fillRect(x, y, weight, weight, ink);
        }
        if (!isTopDown) painter.fillRect(0, lens.origin.y(), lens.area.width(), weight, ink);
    }
    if (const play::Showing& showing = m_simulation.showing(); isTopDown && showing.height > 0) {
        const double radius = m_simulation.repertoire().height() * lens.zoom / 6;
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 70));
        painter.drawEllipse(lens.toScreen().map(showing.ground), radius, radius / 3);
    }
}

void PlayStage::drawFootprints(QPainter& painter, const Lens& lens) const {
    const int weight = lens.logical(1), below = lens.logical(10);
    for (const play::Footprint& print : m_simulation.trail().footprints()) {
        const QPoint start = lens.toScreen().map(print.place).toPoint();
        const int slide = qRound(print.slide * lens.zoom);
        const QRect bar(start.x() + std::min(0, slide) - weight, start.y() + below, std::abs(slide) + 2 * weight,
                        5 * weight);
        painter.fillRect(bar + QMargins(weight, weight, weight, weight), QColor::fromRgba(plate));
        painter.fillRect(bar, QColor(print.slips ? fault : firm));
    }
}

void PlayStage::drawWords(QPainter& painter) const {
    constexpr int margin = 10, padding = 6;  // logical px
    QList<ReadoutLine> lines = m_lines;
    if (!m_simulation.showing().act)
        lines = {{tr("There is no animation to play yet")}};
    else if (!hasFocus())
        lines = {{tr("Click here to take the controls")}};
    QRect row(margin, margin, 0, fontMetrics().height() + padding);
    for (const ReadoutLine& line : std::as_const(lines)) {
        const QString text =
            fontMetrics().elidedText(line.text.simplified(), Qt::ElideMiddle, width() - 2 * (margin + padding));
        row.setWidth(fontMetrics().horizontalAdvance(text) + 2 * padding);
        painter.fillRect(row, QColor::fromRgba(plate));
        painter.setPen(QColor(line.isFault ? fault : words));
        painter.drawText(row, Qt::AlignCenter, text);
        row.translate(0, row.height());
    }
}

}  // namespace cw
