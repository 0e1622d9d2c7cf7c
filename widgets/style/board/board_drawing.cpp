#include "widgets/style/board/board_drawing.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/theme.h"

#include <QObject>
#include <QtMath>

namespace cw {
namespace {

using View = BoardLook::View;

class Hanger {
public:
    Hanger(QPainter& painter, const Lens& lens, const StyleBoard& board, const BoardLook& look)
        : m_painter(painter), m_lens(lens), m_board(board), m_look(look),
          m_unit(lens.logical(painter.fontMetrics().height())) {}

    void drawRow(const Hanging::Row& row, const Exhibit* chosen) const {
        drawStage(row);
        for (const Hanging::Spot& spot : row.spots) {
            const Exhibit& exhibit = m_board.exhibits[spot.exhibit];
            if (!spot.area.intersects(m_lens.area)) continue;
            m_look.view == View::Small ? drawSmall(exhibit, spot, row) : drawFigure(exhibit, spot, row);
            drawFlag(exhibit, spot, row);
            drawCaption(exhibit, spot, row, &exhibit == chosen);
        }
        drawGroups(row);
        if (m_look.view != View::Screen) return;
        const QRect corner(row.stage.left(), row.stage.top(), row.stage.width() - m_unit / 4, m_unit);
        const QString size = QObject::tr("%1 × %2 px").arg(m_board.screen.width()).arg(m_board.screen.height());
        const int length = m_lens.logical(m_painter.fontMetrics().horizontalAdvance(size)) + m_unit / 2;
        m_painter.fillRect(row.stage.right() + 1 - length, corner.top(), length, m_unit, colours().veil);
        write(corner, size, colours().muted, Qt::AlignRight);
    }

private:
    [[nodiscard]] Lens lensAt(QPoint origin, const QRect& within, double zoom) const {
        return {zoom, origin, m_lens.area & within, m_lens.ratio};
    }

    /// The scene repeats along a line-up, and a tick stands at each edge of the game's screen.
    void drawStage(const Hanging::Row& row) const {
        m_painter.fillRect(row.stage, stageColour(m_look.view == View::Small));
        if (m_look.view == View::Small) return;
        const int screenWidth = qCeil(m_board.screen.width() * m_lens.zoom), line = m_lens.logical(1);
        for (int left = row.stage.left(); left <= row.stage.right(); left += screenWidth) {
            if (m_look.showsScene && !m_board.scene.isNull())
                drawArt(m_painter, lensAt({left, row.ground}, row.stage, m_lens.zoom), m_board.scene,
                        QTransform::fromTranslate(0, -groundIn(m_board.screen)));
            if (left > row.stage.left()) m_painter.fillRect(left, row.stage.top(), line, m_unit / 2, colours().text);
        }
        m_painter.fillRect(row.stage.left(), row.ground, row.stage.width(), line, QColor(0, 0, 0, 110));
    }

    void drawFigure(const Exhibit& exhibit, const Hanging::Spot& spot, const Hanging::Row& row) const {
        const auto marked =
            std::ranges::find_if(exhibit.remarks, [](const Remark& remark) { return !remark.pixels.isNull(); });
        Patch shown = exhibit.picture;
        if (marked != exhibit.remarks.end() && m_look.marksPixels) shown = {markedFrame(*marked), marked->frame.place};
        if (shown.picture.isNull()) return;
        drawArt(m_painter, lensAt(spot.pivot, row.stage, m_lens.zoom), shown.picture,
                QTransform::fromTranslate(shown.place.x(), shown.place.y()));
    }

    /// Enlarged, and beside that as small as it is.
    void drawSmall(const Exhibit& exhibit, const Hanging::Spot& spot, const Hanging::Row& row) const {
        const QImage small = smallViewOf(exhibit.picture.picture, m_look.smallLook);
        if (small.isNull()) return;
        const int left = -small.width() / 2;
        const QTransform standing = QTransform::fromTranslate(left, -small.height());
        const QPoint beside(qCeil(smallViewSide * (m_lens.zoom + 1) / 2) + m_unit / 2, 0);
        drawArt(m_painter, lensAt(spot.pivot, row.stage, m_lens.zoom), small, standing);
        drawArt(m_painter, lensAt(spot.pivot + beside, row.stage, 1), small, standing);
    }

    void drawFlag(const Exhibit& exhibit, const Hanging::Spot& spot, const Hanging::Row& row) const {
        if (exhibit.remarks.isEmpty() && !exhibit.problem) return;
        const QRect bar(spot.area.left() + m_unit / 8, row.stage.bottom() + 1, spot.area.width() - m_unit / 4,
                        m_lens.logical(3));
        const QColor colour = exhibit.problem ? colours().danger : colours().caution;
        m_painter.fillRect(bar, colour);
        m_painter.fillRect(bar.adjusted(0, 0, 0, 2 * m_unit + m_unit / 6),
                           QColor(colour.red(), colour.green(), colour.blue(), 40));
    }

    void write(const QRect& area, const QString& text, const QColor& colour,
               Qt::Alignment side = Qt::AlignHCenter) const {
        const QRectF logical({}, QSizeF(area.size()) / m_lens.ratio);
        m_painter.save();
        m_painter.translate(area.topLeft());
        m_painter.scale(m_lens.ratio, m_lens.ratio);
        m_painter.setPen(colour);
        m_painter.drawText(logical, int(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                           m_painter.fontMetrics().elidedText(text, Qt::ElideMiddle, int(logical.width())));
        m_painter.restore();
    }

    void drawCaption(const Exhibit& exhibit, const Hanging::Spot& spot, const Hanging::Row& row, bool isChosen) const {
        const QRect line(spot.area.left() + m_unit / 8, row.stage.bottom() + m_unit / 3, spot.area.width() - m_unit / 4,
                         m_unit);
        write(line, exhibit.name, isChosen ? colours().glow : colours().text);
        write(line.translated(0, m_unit), aspectsOf(exhibit), exhibit.problem ? colours().danger : colours().caution);
        if (!isChosen) return;
        m_painter.setPen(QPen(colours().accent, m_lens.logical(2), Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        m_painter.drawRect(QRect(spot.area.topLeft(), QPoint(spot.area.right(), line.bottom() + m_unit)));
    }

    /// Each character's name stands over its part of the row.
    void drawGroups(const Hanging::Row& row) const {
        const auto exhibitOf = [&](const Hanging::Spot& spot) -> const Exhibit& {
            return m_board.exhibits[spot.exhibit];
        };
        for (auto first = row.spots.begin(); first != row.spots.end();) {
            const auto end = std::find_if(first, row.spots.end(), [&](const Hanging::Spot& spot) {
                return exhibitOf(spot).character != exhibitOf(*first).character;
            });
            const QRect span(first->area.left(), row.stage.top() - m_unit * 5 / 4,
                             (end - 1)->area.right() - first->area.left(), m_unit);
            m_painter.fillRect(span.left(), span.top(), m_lens.logical(1), m_unit * 5 / 4, colours().faint);
            write(span.adjusted(m_unit / 4, 0, 0, 0), exhibitOf(*first).group, colours().muted, Qt::AlignLeft);
            first = end;
        }
    }

    QPainter& m_painter;
    const Lens& m_lens;
    const StyleBoard& m_board;
    const BoardLook& m_look;
    int m_unit;  // a line of text, in screen px
};

}  // namespace

void drawBoard(QPainter& painter, const Lens& lens, const StyleBoard& board, const Hanging& hanging,
               const BoardLook& look, const Exhibit* chosen) {
    const Hanger hanger(painter, lens, board, look);
    const int captions = lens.logical(3 * painter.fontMetrics().height());
    for (const Hanging::Row& row : hanging.rows)
        if (row.stage.adjusted(0, -captions, 0, captions).intersects(lens.area)) hanger.drawRow(row, chosen);
}

QImage markedFrame(const Remark& remark) {
    constexpr QRgb mark = 0xffff2bd6;
    constexpr int darkest = 70;  // level: the rest turns to pale greys, so that the mark shows on any art
    QImage marked = remark.frame.picture;
    if (remark.pixels.isNull()) return marked;
    for (int y = 0; y < marked.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(marked.scanLine(y));
        const uchar* strays = remark.pixels.constScanLine(y);
        for (int x = 0; x < marked.width(); ++x) {
            const int grey = darkest + qGray(row[x]) * (255 - darkest) / 255;
            row[x] = strays[x] ? mark : qRgba(grey, grey, grey, qAlpha(row[x]));
        }
    }
    return marked;
}

QColor stageColour(bool isSmall) {
    if (isSmall) return 0xcfd2d8;
    return currentTheme() == Theme::Dark ? QColor(0x70737a) : QColor(0xb4b7bd);
}

QString aspectsOf(const Exhibit& exhibit) {
    if (exhibit.problem) return QObject::tr("Unreadable");
    QStringList words;
    for (const Remark& remark : exhibit.remarks) words.append(labelOf(remark.aspect));
    words.removeDuplicates();
    return words.join(", ");
}

}  // namespace cw
