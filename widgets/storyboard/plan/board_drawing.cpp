#include "core/story/edits.h"
#include "core/story/hand_edits.h"
#include "core/story/words.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/board_view.h"
#include "widgets/storyboard/plan/shot_commands.h"

#include <QCoreApplication>
#include <QPainter>
#include <QTextLayout>

namespace cw {
namespace {

constexpr int inset = 8, captionLines = 3;
constexpr double corner = 5;

QFont bold(QFont font) {
    font.setBold(true);
    return font;
}

/// As many whole lines as fit, of which the last is cut short.
void drawWrapped(QPainter& painter, const QRect& room, const QString& words, const QColor& colour) {
    constexpr int mostSeen = 600;  // characters
    const QString text = words.left(mostSeen).simplified();
    const QFontMetrics metrics = painter.fontMetrics();
    QTextLayout layout(text, painter.font());
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    painter.setPen(colour);
    layout.beginLayout();
    for (int index = 0, count = room.height() / metrics.lineSpacing(); index < count; ++index) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) break;
        line.setLineWidth(room.width());
        painter.drawText(room.left(), room.top() + index * metrics.lineSpacing() + metrics.ascent(),
                         index + 1 < count
                             ? text.mid(line.textStart(), line.textLength())
                             : metrics.elidedText(text.mid(line.textStart()), Qt::ElideRight, room.width()));
    }
    layout.endLayout();
}

/// Gives what is left of `room` beside it.
QRect drawWord(QPainter& painter, const QRect& room, const QString& text, const QColor& colour, Qt::Alignment side) {
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width());
    painter.setPen(colour);
    painter.drawText(room, int(side | Qt::AlignVCenter), shown);
    const int taken = painter.fontMetrics().horizontalAdvance(shown) + inset;
    return side == Qt::AlignLeft ? room.adjusted(taken, 0, 0, 0) : room.adjusted(0, 0, -taken, 0);
}

void drawPlate(QPainter& painter, const QRectF& place, const QBrush& fill, const QPen& edge = Qt::NoPen) {
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(place, corner, corner);
}

/// In a corner of `picture`.
void drawBadge(QPainter& painter, const QRect& picture, const QString& text, const QColor& colour, Qt::Edge edge) {
    constexpr int apart = 5;
    const QFontMetrics metrics = painter.fontMetrics();
    QRect plate(picture.topLeft() + QPoint(apart, apart),
                QSize(std::min(metrics.horizontalAdvance(text) + 2 * apart + 2, picture.width() - 2 * apart),
                      metrics.height() + 4));
    if (edge == Qt::BottomEdge) plate.moveBottom(picture.bottom() - apart);
    drawPlate(painter, plate, colours().veil);
    drawWord(painter, plate.adjusted(apart, 0, -apart, 0), text, colour, Qt::AlignLeft);
}

QString wordFor(std::span<const Choice> choices, size_t value) {
    return QCoreApplication::translate("Options", choices[value].label);
}

bool hasPicture(const StoryShot& shot) {
    return shot.isComposed || !shot.take.isEmpty() || !shot.panel.isEmpty();
}

}  // namespace

int ShotBoard::captionHeight() const {
    return captionLines * fontMetrics().lineSpacing() + 2 * inset;
}

void ShotBoard::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colours().well);
    if (m_layout.tiles.size() != m_director.board().shots.size()) return;
    const QRect seen(onBoard({}), viewport()->size());
    painter.translate(-seen.topLeft());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const TileLayout::Run& run : std::as_const(m_layout.runs))
        if (run.heading.intersects(seen)) drawHeading(painter, run);
    for (int index = m_layout.firstReaching(seen.top());
         index < m_layout.tiles.size() && m_layout.tiles[index].top() <= seen.bottom(); ++index)
        drawTile(painter, index);
    if (m_commands.add->isEnabled()) {
        drawPlate(painter, m_layout.spare.adjusted(1, 1, -1, -1), m_isOverSpare ? colours().panel : colours().well,
                  QPen(m_isOverSpare ? colours().muted : colours().line, 1.5, Qt::DashLine));
        painter.setPen(colours().muted);
        painter.drawText(m_layout.spare, Qt::AlignCenter, tr("Add a shot,\nor drop pictures"));
    }
    if (m_hand == Hand::Dragging) drawDrag(painter);
}

void ShotBoard::drawHeading(QPainter& painter, const TileLayout::Run& run) const {
    const Storyboard& board = m_director.board();
    const auto scene = std::ranges::find(board.scenes, run.scene, &StoryScene::id);
    const bool isKnown = scene != board.scenes.end();
    const int count = run.end - run.first;
    const QString length = storyLengthOf(run.frames, board.rate);
    QRect room = drawWord(painter, run.heading,
                          count == 1 ? tr("1 shot, %1").arg(length) : tr("%1 shots, %2").arg(count).arg(length),
                          colours().muted, Qt::AlignRight);
    painter.setFont(bold(font()));
    if (isKnown && !scene->number.isEmpty())
        room = drawWord(painter, room, scene->number, colours().glow, Qt::AlignLeft);
    room = drawWord(painter, room, isKnown ? sceneLabel(board, run.scene) : tr("In no scene"), colours().text,
                    Qt::AlignLeft);
    painter.setFont(font());
    if (isKnown) drawWord(painter, room, scene->synopsis.simplified(), colours().muted, Qt::AlignLeft);
    painter.fillRect(QRect(run.heading.bottomLeft(), QSize(run.heading.width(), 1)), colours().line);
}

void ShotBoard::drawTile(QPainter& painter, int index) {
    constexpr double liftedOpacity = 0.35;
    const Storyboard& board = m_director.board();
    const StoryShot& shot = board.shots[index];
    const QRect tile = m_layout.tiles[index], picture(tile.topLeft(), m_layout.picture);
    const bool isSelected = m_selected.contains(shot.id), isCurrent = shot.id == m_director.current();
    painter.setOpacity(isSelected && m_hand == Hand::Dragging ? liftedOpacity : 1);
    drawPlate(painter, QRectF(tile).adjusted(-2, -2, 2, 2), isSelected ? colours().picked : colours().panel,
              isSelected ? QPen(colours().accent, isCurrent ? 2 : 1) : QPen(Qt::NoPen));
    drawPicture(painter, shot, picture);
    if (shot.isComposed || !shot.take.isEmpty())
        drawBadge(painter, picture, shot.isComposed ? tr("Pixel scene") : tr("Take"), colours().text, Qt::TopEdge);
    if (const QString state = stateOf(shot); !state.isEmpty())
        drawBadge(painter, picture, state,
                  m_orders.contains(shot.id) && !m_orders[shot.id].second ? colours().glow : colours().caution,
                  Qt::BottomEdge);

    const int line = fontMetrics().lineSpacing();
    QRect room(tile.left() + inset, picture.bottom() + inset - 1, tile.width() - 2 * inset, line);
    const QRect words(room.bottomLeft() + QPoint(0, 3), QSize(room.width(), (captionLines - 1) * line));
    painter.setFont(bold(font()));
    room = drawWord(painter, room, QString::number(index + 1), isSelected ? colours().glow : colours().text,
                    Qt::AlignLeft);
    painter.setFont(font());
    room = drawWord(painter, room, storyLengthOf(shot.frames, board.rate), colours().muted, Qt::AlignRight);
    QString camera = wordFor(framingChoices(), size_t(shot.framing));
    if (shot.cameraMove != StoryShot::CameraMove::Still)
        camera += ", " + wordFor(cameraMoveChoices(), size_t(shot.cameraMove)).toLower();
    drawWord(painter, room, camera, colours().muted, Qt::AlignLeft);

    // A shot with no picture has its action in that place.
    const QString action = hasPicture(shot) ? shot.action : QString(), dialogue = typedDialogue(shot.dialogue);
    const bool hasBoth = !action.isEmpty() && !dialogue.isEmpty();
    drawWrapped(painter, words.adjusted(0, 0, 0, hasBoth ? -line : 0), action, colours().text);
    QFont spoken = font();
    spoken.setItalic(true);
    painter.setFont(spoken);
    drawWrapped(painter, words.adjusted(0, hasBoth ? line : 0, 0, 0), dialogue, colours().muted);
    painter.setFont(font());
    painter.setOpacity(1);
}

void ShotBoard::drawPicture(QPainter& painter, const StoryShot& shot, const QRect& place) {
    painter.fillRect(place, colours().raised);
    if (!hasPicture(shot)) {
        const QString words = shot.action.isEmpty() ? shot.title : shot.action;
        const QString advice = shot.dialogue.isEmpty() ? tr("Write what happens, or double-click to sketch it.")
                                                       : tr("Double-click to sketch who speaks.");
        drawWrapped(painter, place.adjusted(inset, inset, -inset, -inset), words.isEmpty() ? advice : words,
                    words.isEmpty() ? colours().muted : colours().text);
        return;
    }
    const QImage picture = m_pictures.pictureOf(shot, place.size() * devicePixelRatio());
    if (picture.isNull()) return;
    QRect fitted({}, picture.size().scaled(place.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(place.center());
    painter.drawImage(fitted, picture);
}

void ShotBoard::drawDrag(QPainter& painter) {
    constexpr double ghostOpacity = 0.9;
    const QPoint pointer = onBoard(m_pointer);
    drawPlate(painter, m_layout.gapNear(pointer).mark, colours().accent);
    // The same picture as its tile's, at half the size.
    painter.save();
    painter.translate(pointer + QPoint(inset, inset) * 2);
    painter.scale(0.5, 0.5);
    painter.setOpacity(ghostOpacity);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    drawPicture(painter, *m_director.currentShot(), QRect({}, m_layout.picture));
    drawPlate(painter, QRect({}, m_layout.picture), Qt::NoBrush, QPen(colours().accent, 3));
    painter.restore();
    if (m_selected.size() > 1)
        drawBadge(painter, QRect(pointer + QPoint(inset, inset) * 2, m_layout.picture / 2),
                  tr("%1 shots").arg(m_selected.size()), colours().glow, Qt::BottomEdge);
}

}  // namespace cw
