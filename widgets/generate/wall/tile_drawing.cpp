#include "widgets/generate/wall/tile_drawing.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/shrink.h"
#include "widgets/common/theme.h"

#include <QPainterPath>
#include <QTextLayout>

namespace cw {
namespace {

constexpr int gap = 4, padding = 8, corner = 6, barHeight = 3;  // logical px
constexpr int adviceLines = 3;

QFont smallOf(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.85);
    return font;
}

QFont boldOf(QFont font) {
    font.setBold(true);
    return font;
}

QColor colourOfMark(int mark) {
    if (mark >= Score::goodMark) return colours().good;
    return mark >= Score::passMark ? colours().caution : colours().danger;
}

/// Writes at most `most` lines from the top of `room`, the last cut short if need be, and takes them off it.
void write(QPainter& painter, QRect& room, const QString& text, const QColor& colour, int most = 1,
           Qt::Alignment side = Qt::AlignLeft) {
    const QFontMetrics metrics = painter.fontMetrics();
    QTextLayout layout(text.simplified(), painter.font());
    painter.setPen(colour);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && most-- > 0; line = layout.createLine()) {
        line.setLineWidth(room.width());
        const QString words = layout.text().mid(line.textStart(), most == 0 ? -1 : line.textLength()).trimmed();
        painter.drawText(room, int(side | Qt::AlignTop), metrics.elidedText(words, Qt::ElideRight, room.width()));
        room.setTop(room.top() + metrics.height());
    }
    layout.endLayout();
}

void drawBadge(QPainter& painter, const QRect& picture, Qt::Alignment place, const QString& text,
               const QColor& colour) {
    const QRect room = picture.adjusted(gap, gap, -gap, -gap);
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width() - padding - gap);
    const QRect plate = painter.boundingRect(room.adjusted(6, 1, -6, -1), int(place), shown).adjusted(-6, -1, 6, 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().veil);
    painter.drawRoundedRect(plate, gap, gap);
    painter.setPen(colour);
    painter.drawText(plate, Qt::AlignCenter, shown);
}

void drawPreview(QPainter& painter, const QRect& area, const Appraisal& appraisal, const TileLook& look) {
    const double ratio = painter.device()->devicePixelRatioF();
    const QRect onScreen(area.topLeft() * ratio, area.size() * ratio);
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    useScreenPixels(painter);
    QImage picture = appraisal.preview.cells.at(look.cell).picture;
    const QSizeF room = QSizeF(onScreen.size()) - QSizeF(gap, gap) * ratio;
    const QSize largest = picture.size().expandedTo(look.room);
    const double fit = std::min(room.width() / largest.width(), room.height() / largest.height());
    const double wanted = !look.gameHeight       ? std::max(1.0, std::floor(fit))
                          : *look.gameHeight > 0 ? double(*look.gameHeight) / appraisal.height
                                                 : 1;
    double zoom = std::min(fit, wanted);
    if (zoom != std::floor(zoom)) picture = shrinkForScreen(picture, picture.size() * std::exchange(zoom, 1));
    const QPoint origin = onScreen.center() - QPoint(picture.width(), picture.height()) * zoom / 2;
    const Lens lens{zoom, origin, onScreen, ratio};
    painter.setBrushOrigin(onScreen.topLeft());
    look.underlay.paint(painter, lens, QTransform::fromTranslate(picture.width() / 2.0, picture.height() / 2.0));
    drawArt(painter, lens, picture, {});
    painter.restore();
}

void drawWaiting(QPainter& painter, const QRect& area, const WallTile& tile) {
    constexpr int side = 32;  // logical px
    painter.fillRect(area, colours().panel);
    const bool isBad = tile.problem() && !tile.isOnItsWay();
    const bool isUnknown = tile.entrant.order.state == Order::State::Unknown;
    const QRect emblem(area.center() - QPoint(side / 2, side), QSize(side, side));
    themeIcon(isUnknown        ? "guessed"
              : isBad          ? "error"
              : tile.hasClip() ? "view-cutout"
                               : "jobs")
        .paint(&painter, emblem);
    QRect room = area.adjusted(padding, area.height() / 2 + padding, -padding, 0);
    write(painter, room, tile.state(), isBad ? colours().text : colours().muted, 2, Qt::AlignHCenter);
}

void drawMarks(QPainter& painter, QRect& room, const WallTile& tile, const QFont& font) {
    const QFont small = smallOf(font);
    const auto marks = tile.marks();
    const int pitch = (room.width() + gap) / int(marks.size());
    QRect column = room;
    int left = room.left();
    for (const auto& [name, mark] : marks) {
        column = QRect(std::exchange(left, left + pitch), room.top(), pitch, room.height());
        painter.setFont(small);
        write(painter, column, name, colours().muted);
        painter.setFont(boldOf(small));
        const int top = column.top(), number = painter.fontMetrics().horizontalAdvance("100") + 1;
        write(painter, column, mark ? QString::number(*mark) : QObject::tr("once"),
              mark ? colourOfMark(*mark) : colours().muted);
        if (!mark) continue;
        const QRect bar(column.left() + number, (top + column.top() - barHeight) / 2, pitch - padding - number,
                        barHeight);
        painter.fillRect(bar, colours().hover);
        painter.fillRect(bar.adjusted(0, 0, -bar.width() * (100 - *mark) / 100, 0), colourOfMark(*mark));
    }
    room.setTop(column.top() + gap);
}

void drawCaption(QPainter& painter, QRect room, const WallTile& tile, const QFont& font) {
    painter.setFont(smallOf(font));
    const QString price = tile.price();
    QRect beside = room.adjusted(0, QFontMetrics(font).ascent() - painter.fontMetrics().ascent(), 0, 0);
    QRect title = room.adjusted(0, 0, price.isEmpty() ? 0 : -painter.fontMetrics().horizontalAdvance(price) - gap, 0);
    write(painter, beside, price, colours().muted, 1, Qt::AlignRight);
    painter.setFont(font);
    write(painter, title, tile.title, colours().text);
    room.setTop(title.top() + 2);
    if (tile.isScored()) drawMarks(painter, room, tile, font);

    painter.setFont(smallOf(font));
    if (const std::optional<Error> problem = tile.problem()) {
        write(painter, room, problem->cause, colours().text, adviceLines);
        write(painter, room, problem->remedy, colours().muted, room.height() / painter.fontMetrics().height());
    } else if (const Score::Reason* reason = tile.reason()) {
        write(painter, room, reason->text, colours().muted, adviceLines - 1);
        write(painter, room, labelOf(reason->remedy), colours().glow);
    } else if (tile.isScored()) {
        write(painter, room, QObject::tr("No fault was found."), colours().muted);
    }
}

QRect cardIn(const QRect& area) {
    return area.adjusted(gap, gap, -gap, -gap);
}

}  // namespace

int captionHeight(const QFont& font) {
    return QFontMetrics(font).height() + (2 + adviceLines) * QFontMetrics(smallOf(font)).height() + 2 * padding + 2;
}

QRect pictureArea(const QRect& area, const QFont& font) {
    return cardIn(area).adjusted(0, 0, 0, -captionHeight(font));
}

void drawTile(QPainter& painter, const QRect& area, const WallTile& tile, const TileLook& look) {
    const QFont font = painter.font();
    const QRect card = cardIn(area), picture = pictureArea(area, font);
    painter.save();
    painter.fillRect(card, look.isSelected ? colours().picked : colours().raised);
    if (tile.isScored())
        drawPreview(painter, picture, *tile.appraisal, look);
    else
        drawWaiting(painter, picture, tile);
    drawCaption(painter, QRect(picture.bottomLeft(), card.bottomRight()).adjusted(padding, gap + 2, -padding, 0), tile,
                font);

    painter.setRenderHint(QPainter::Antialiasing);
    if (tile.verdict == false) painter.fillRect(picture, QColor(0, 0, 0, 110));
    painter.setFont(boldOf(font));
    if (tile.isScored()) {
        const Score& score = tile.appraisal->score;
        drawBadge(painter, picture, Qt::AlignLeft | Qt::AlignTop, QString::number(score.overall),
                  score.isAcceptable ? colourOfMark(score.overall) : colours().danger);
    }
    painter.setFont(smallOf(font));
    if (tile.isScored() && (tile.verdict || tile.isShipped))
        drawBadge(painter, picture, Qt::AlignRight | Qt::AlignTop, tile.state(),
                  tile.verdict == false ? colours().danger : colours().good);
    if (look.showsPlace && !tile.place().isEmpty())
        drawBadge(painter, picture, Qt::AlignLeft | Qt::AlignBottom, tile.place(), colours().text);

    // The well's colour over the corners rounds them.
    QPainterPath outside;
    outside.addRect(area);
    outside.addRoundedRect(card, corner, corner);
    painter.fillPath(outside, colours().well);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(
        QPen(look.isSelected || look.isFocused ? colours().accent : colours().faint, look.isFocused ? 2 : 1));
    if (look.isSelected || look.isFocused || look.isHovered)
        painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);
    painter.restore();
}

}  // namespace cw
