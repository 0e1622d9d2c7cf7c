#include "widgets/framepick/timeline/cell_strip.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/shrink.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/editor.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPixmapCache>
#include <QtMath>

namespace cw {
namespace {

constexpr QSize tileSize(67, 72);  // twelve, the most that are picked unasked, fit a 1366 px window

/// Pixel art has no size between 1x and a half, so tiles grow where that lets it show at 1x. Their height follows the
/// character's and not the cell's, or a stroke could move the canvas.
QSize tileFor(const Recipe& recipe, const Animation& animation, double ratio) {
    constexpr double cellInHeights = 1.2;             // with the bounce of a run
    constexpr QSize largest(136, 124), frame(7, 19);  // logical px; the latter round the picture, with its numbers
    const int cellWidth = animation.cells.isEmpty() ? 0 : animation.cells.first().picture.width();
    const QSize wanted = QSize(qCeil(cellWidth / ratio), qCeil(recipe.height * cellInHeights / ratio)) + frame;
    const bool grows = animation.isPixelArt && wanted.boundedTo(largest) == wanted;
    return grows ? wanted.expandedTo(tileSize) : tileSize;
}

QPixmap thumbnail(const QImage& picture, QSize room, double ratio) {
    const QString key = QString("cell %1 %2").arg(picture.cacheKey()).arg(ratio);
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap)) return pixmap;
    const QSize fitted = picture.size().scaled(room * ratio, Qt::KeepAspectRatio);
    const int zoom = fitted.width() / picture.width();
    pixmap = QPixmap::fromImage(zoom >= 1 ? picture.scaled(picture.size() * zoom) : shrinkForScreen(picture, fitted));
    pixmap.setDevicePixelRatio(ratio);
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

}  // namespace

CellStrip::CellStrip(Editor& editor) : TileStrip(tileSize, Qt::ScrollBarAsNeeded), m_editor(editor) {
    setAccessibleName(tr("Picked frames"));
    connect(&editor, &Editor::opened, this, [this] {
        m_press.reset();
        m_gap = -1;
    });
    connect(&editor, &Editor::changed, this, &CellStrip::refresh);
    for (const auto signal : {&Editor::animationChanged, &Editor::swapsChanged})
        connect(&editor, signal, viewport(), qOverload<>(&QWidget::update));
    connect(&editor, &Editor::animationChanged, this, [this] {
        if (m_editor.animation().cells.isEmpty()) return;  // another is on its way
        setTileSize(tileFor(m_editor.recipe(), m_editor.animation(), devicePixelRatioF()));
        setCount(count());
    });
    connect(&editor.playhead(), &Playhead::moved, this, [this] {
        const Playhead& playhead = m_editor.playhead();
        if (!playhead.isPlaying() && playhead.pick() >= 0) reveal(playhead.pick());
        viewport()->update();
    });
}

void CellStrip::refresh() {
    const Recipe& recipe = m_editor.recipe();
    const Footage* footage = m_editor.footage();
    m_flaws = footage ? flawsOfPicks(*footage, recipe.picks, recipe.action.playback != Playback::Once) : QList<Flaws>();
    setCount(int(recipe.picks.size()));
}

/// While the result lags behind an edit, any cell of the same frame will do.
QImage CellStrip::pictureOf(int index) const {
    const QList<Cell>& cells = m_editor.animation().cells;
    const int frame = m_editor.recipe().picks[index].sourceFrame;
    if (index < cells.size() && cells[index].sourceFrame == frame) return cells[index].picture;
    const auto other = std::ranges::find(cells, frame, &Cell::sourceFrame);
    return other == cells.end() ? QImage() : other->picture;
}

void CellStrip::paintTile(QPainter& painter, const QRect& tile, int index) const {
    const Pick& pick = m_editor.recipe().picks[index];
    const Playhead& playhead = m_editor.playhead();
    const bool isSelected = !playhead.isPlaying() && playhead.selection().contains(index);
    const QRect face = tile.adjusted(1, 1, -2, -1), inner = face.adjusted(4, 2, -4, -2);
    painter.setPen(index == playhead.pick() ? colours().accent : Qt::transparent);
    painter.setBrush(isSelected ? colours().picked : (index == hovered() ? colours().hover : colours().raised));
    painter.drawRoundedRect(QRectF(face).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);

    const QRect room = inner.adjusted(-2, 0, 2, -painter.fontMetrics().height());
    if (const QImage picture = pictureOf(index); m_editor.animation().isPixelArt) {
        drawWhole(painter, room, picture, {.swaps = m_editor.swaps()});
    } else if (!picture.isNull()) {
        const QPixmap pixmap = thumbnail(picture, room.size(), devicePixelRatioF());
        const QSize spare = room.size() - pixmap.deviceIndependentSize().toSize();
        painter.drawPixmap(room.topLeft() + QPoint(spare.width() / 2, spare.height() / 2), pixmap);
    }
    paintFlaws(painter, face, m_flaws.value(index));
    QPoint corner = face.topLeft() + QPoint(2, 2);
    if (!pick.marks.events.isEmpty())
        paintBadge(painter, std::exchange(corner, corner + QPoint(0, badgeSide + 1)), "event");
    if (!pick.marks.boxes.isEmpty() || !pick.marks.attachments.isEmpty()) paintBadge(painter, corner, "marked");

    const QString source = QString::number(pick.sourceFrame);
    const qint64 milliseconds = qRound64(1000 * toSeconds(m_editor.recipe().played(pick.duration)));
    QString hold = tr("%1 ms").arg(milliseconds);
    if (painter.fontMetrics().horizontalAdvance(source + ' ' + hold) > inner.width()) hold.setNum(milliseconds);
    painter.setPen(colours().text);
    painter.drawText(inner, Qt::AlignLeft | Qt::AlignBottom, source);
    painter.setPen(colours().muted);
    painter.drawText(inner, Qt::AlignRight | Qt::AlignBottom, hold);
}

QString CellStrip::tipFor(int index) const {
    const Pick& pick = m_editor.recipe().picks[index];
    QStringList lines = QStringList(tr("Frame %1: drag to move it, with Ctrl to copy it").arg(pick.sourceFrame)) +
                        describe(m_flaws.value(index));
    if (!pick.marks.events.isEmpty()) lines.append(tr("Events: %1").arg(pick.marks.events.join(", ")));
    return lines.join('\n');
}

void CellStrip::paintEvent(QPaintEvent* event) {
    TileStrip::paintEvent(event);
    if (m_gap >= 0)
        QPainter(viewport())
            .fillRect(std::max(0, tileRect(m_gap).left() - 2), 0, 3, tileRect(0).height(), colours().text);
}

void CellStrip::mousePressEvent(QMouseEvent* event) {
    Playhead& playhead = m_editor.playhead();
    const int index = tileAt(event->position()), from = playhead.pick();
    if (index < 0) return;
    const PickRange selected = playhead.selection();
    if (event->modifiers().testFlag(Qt::ShiftModifier) && from >= 0)
        return playhead.select({std::min(from, index), std::max(from, index) + 1}, from);
    playhead.select(selected.contains(index) ? selected : PickRange(), index);
    if (event->button() == Qt::LeftButton) m_press = event->position();
}

void CellStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!m_press || count() == 0 || !m_editor.isEditable()) return;
    if (m_gap < 0 && (event->position() - *m_press).manhattanLength() < QApplication::startDragDistance()) return;
    const int near = tileNear(event->position());
    m_gap = near + (event->position().x() > tileRect(near).center().x() ? 1 : 0);
    reveal(near);
    viewport()->update();
}

void CellStrip::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !std::exchange(m_press, std::nullopt)) return;
    if (m_gap >= 0)
        drop(std::exchange(m_gap, -1), event->modifiers().testFlag(Qt::ControlModifier));
    else
        m_editor.playhead().showPick(m_editor.playhead().pick());
    viewport()->update();
}

void CellStrip::drop(int before, bool copies) {
    const PickRange picks = m_editor.playhead().selection();
    if (picks.length() == 0) return;
    if (!copies && before >= picks.first && before <= picks.end) return;
    if (copies)
        m_editor.edit(tr("Copy frames"), withPicksCopied(m_editor.recipe(), picks, before));
    else
        m_editor.edit(tr("Move frames"), withPicksMoved(m_editor.recipe(), picks, before));
    const int first = !copies && before > picks.first ? before - picks.length() : before;
    m_editor.playhead().select({first, first + picks.length()}, first);
}

void CellStrip::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && tileAt(event->position()) >= 0) emit doubleClicked();
}

}  // namespace cw
