#include "widgets/framepick/timeline/filmstrip.h"

#include "core/recipe/touch_up.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/editor.h"

#include <QMouseEvent>
#include <QPainter>

namespace cw {

Filmstrip::Filmstrip(Editor& editor) : TileStrip({46, 58}, Qt::ScrollBarAlwaysOff), m_editor(editor) {
    setAccessibleName(tr("Filmstrip"));
    connect(&editor, &Editor::changed, this, &Filmstrip::refresh);
    connect(&editor, &Editor::opened, this, [this] {
        m_judged = nullptr;
        m_pressed = -1;
        refresh();
        centreOn(m_range);
    });
    connect(&editor.reel(), &Reel::filled, viewport(), qOverload<>(&QWidget::update));
    connect(&editor.playhead(), &Playhead::moved, this, [this] {
        // Tiles must not run from under a mouse that is about to click one, nor rock to and fro with a short loop.
        const Playhead& playhead = m_editor.playhead();
        if (!playhead.isPlaying() || (playhead.pick() < 0 && hovered() < 0)) reveal(playhead.frame());
        viewport()->update();
    });
}

void Filmstrip::refresh() {
    const Recipe& recipe = m_editor.recipe();
    m_picked.clear();
    m_touched = touchedFrames(recipe);
    for (const Pick& pick : recipe.picks) m_picked.insert(pick.sourceFrame);
    if (const Footage* footage = m_editor.footage(); std::exchange(m_judged, footage) != footage || !footage)
        m_flaws = footage ? flawsOfFrames(*footage) : QList<Flaws>();
    setCount(m_editor.frameCount());
    const FrameRange older = std::exchange(m_range, recipe.action.range), shown = tilesInView();
    if (older != m_range && (m_range.end <= shown.first || shown.end <= m_range.first)) centreOn(m_range);
}

void Filmstrip::showRange(FrameRange range) {
    m_range = range;
    viewport()->update();
}

void Filmstrip::paintTile(QPainter& painter, const QRect& tile, int index) const {
    constexpr int labelHeight = 13;
    const bool isInside = m_range.contains(index) || m_range.length() == 0, isPicked = m_picked.contains(index);
    const QRect face = tile.adjusted(1, 1, -1, -1),
                label(face.left(), face.bottom() + 1 - labelHeight, face.width(), labelHeight);
    painter.setPen(Qt::NoPen);
    painter.setBrush(index == hovered()
                         ? colours().hover
                         : (isPicked ? colours().picked : (isInside ? colours().raised : colours().well)));
    painter.drawRoundedRect(face, 4, 4);
    painter.setOpacity(isInside ? 1 : 0.45);
    m_editor.reel().paintThumbnail(painter, face.adjusted(1, 2, -1, -labelHeight - 1), index);
    paintFlaws(painter, face, m_flaws.value(index));
    painter.setOpacity(1);
    if (m_touched.contains(index)) paintBadge(painter, face.topLeft() + QPoint(2, 2), "painted");
    painter.setBrush(colours().accent);
    if (isPicked) painter.drawRoundedRect(label, 4, 4);
    painter.setPen(isPicked ? colours().ink : (isInside ? colours().muted : colours().faint));
    painter.drawText(label, Qt::AlignCenter, QString::number(index));
    if (index != m_editor.playhead().frame()) return;
    painter.setPen(QPen(colours().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(face, 4, 4);
}

QString Filmstrip::tipFor(int index) const {
    const QString action =
        m_picked.contains(index) ? tr("Frame %1: click to drop it") : tr("Frame %1: click to pick it");
    QStringList lines = QStringList(action.arg(index)) + describe(m_flaws.value(index));
    if (m_touched.contains(index)) lines.append(tr("Touched up"));
    return lines.join('\n');
}

void Filmstrip::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    m_pressed = tileAt(event->position());
    if (m_pressed >= 0) m_editor.playhead().showFrame(m_pressed);
}

void Filmstrip::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton) || count() == 0 || tileNear(event->position()) == m_pressed) return;
    m_pressed = -1;
    m_editor.playhead().showFrame(tileNear(event->position()));
}

void Filmstrip::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && m_pressed >= 0) emit frameClicked(std::exchange(m_pressed, -1));
}

}  // namespace cw
