#include "tests/slice/ragged_sheet.h"

#include "tests/support/stage/fox.h"

#include <QBuffer>

#include <random>

namespace cw::test {
namespace {

constexpr int titleHeight = 50, margin = 14;  // px

void paintBoard(QPainter& painter, QSize size, const Board& board, std::mt19937& random) {
    const auto edgesUpTo = [&](int length) {
        QList<double> edges{0};
        while (edges.last() < length)
            edges.append(edges.last() + board.square * (1 + board.unevenness * (int(random() % 201) - 100) / 100));
        return edges;
    };
    const QList<double> xs = edgesUpTo(size.width()), ys = edgesUpTo(size.height());
    painter.fillRect(QRect({}, size), QColor(board.light, board.light, board.light));
    for (int row = 0; row + 1 < ys.size(); ++row)
        for (int column = row % 2; column + 1 < xs.size(); column += 2)
            painter.fillRect(QRectF(QPointF(xs[column], ys[row]), QPointF(xs[column + 1], ys[row + 1])),
                             QColor(board.dark, board.dark, board.dark));
}

/// How far right of `before` the origin of `next` must be for the two just to meet.
int meetingStep(const Patch& before, const Patch& next) {
    const auto edge = [](const Patch& pose, int y, int from, int step) -> std::optional<int> {
        for (int x = from; pose.box().contains(x, y); x += step)
            if (qAlpha(pose.picture.pixel(QPoint(x, y) - pose.place)) > 127) return x;
        return {};
    };
    int step = 0;
    for (int y = before.box().top(); y <= before.box().bottom(); ++y)
        if (const auto right = edge(before, y, before.box().right(), -1), left = edge(next, y, next.box().left(), 1);
            right && left)
            step = std::max(step, *right + 1 - *left);
    return step;
}

void rule(QPainter& painter, Lines lines, const QRect& cell, int ground) {
    if (lines == Lines::Grid || lines == Lines::Dashes) {
        painter.drawLine(cell.topRight(), cell.bottomRight());
        painter.drawLine(cell.bottomLeft(), cell.bottomRight());
    }
    if (lines == Lines::Boxes) painter.drawRoundedRect(cell.adjusted(4, 4, -4, -4), 8, 8);
    if (lines == Lines::GroundLine) painter.drawLine(cell.left(), ground + 1, cell.right() + 1, ground + 1);
    if (lines == Lines::Cells) {
        painter.setPen(QPen(QColor(40, 30, 70), 2 * margin, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(cell);
    }
}

}  // namespace

Patch painted(const std::function<void(QPainter&)>& paint, const Patch& pose) {
    const QRect canvas(-2 * poseHeight, -2 * poseHeight, 4 * poseHeight, 3 * poseHeight);
    QImage picture(canvas.size(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(0);
    QPainter painter(&picture);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(-canvas.topLeft());
    painter.drawImage(pose.place, pose.picture);
    painter.setPen(Qt::NoPen);
    paint(painter);
    painter.end();
    return trimmed({picture.convertToFormat(QImage::Format_ARGB32), canvas.topLeft()});
}

QList<Patch> foxPoses(Move move, int count) {
    static const Figure fox = foxFigure({.height = poseHeight});
    QList<Patch> poses;
    for (int pose = 0; pose < count; ++pose)
        poses.append(painted([&](QPainter& painter) {
            painter.scale(poseHeight, poseHeight);
            fox.paint(painter, move, double(pose) / count);
        }));
    return poses;
}

QImage raggedSheet(const QList<Patch>& poses, const Plan& plan) {
    std::mt19937 random(plan.seed);
    const auto strayBy = [&](int most) { return int(random() % unsigned(2 * most + 1)) - most; };
    QRect room;
    for (const Patch& pose : poses) room |= pose.box();
    room.adjust(-32, -40, 32, 46);
    const int rows = int(poses.size() + plan.columns - 1) / plan.columns, top = plan.hasTitle ? titleHeight : 0;
    QImage sheet(room.width() * plan.columns, top + room.height() * rows, QImage::Format_ARGB32);
    sheet.fill(plan.paper);
    QPainter painter(&sheet);
    painter.setRenderHint(QPainter::Antialiasing);
    if (plan.board) paintBoard(painter, sheet.size(), *plan.board, random);
    const QColor ink = plan.paper.alpha() > 0 && plan.paper.value() < 100 ? Qt::white : Qt::black;
    const auto write = [&](const QRect& area, int flags, const QString& text, int size) {
        QFont font;
        font.setPixelSize(size);
        font.setBold(true);
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(area, flags, text);
    };
    if (plan.hasTitle) write({0, 0, sheet.width(), top - margin}, Qt::AlignCenter, "FOX SHEET", 30);

    QPoint origin;
    for (int index = 0; index < rows * plan.columns; ++index) {
        const QRect cell({index % plan.columns * room.width(), top + index / plan.columns * room.height()},
                         room.size());
        const QPoint place = cell.topLeft() - room.topLeft();
        painter.setPen(QPen(ink, 2, plan.lines == Lines::Dashes ? Qt::DashLine : Qt::SolidLine));
        rule(painter, plan.lines, cell, place.y());
        if (index >= poses.size()) continue;
        if (plan.gap && index % plan.columns > 0) {
            origin.rx() += meetingStep(poses[index - 1], poses[index]) + *plan.gap;
        } else {
            origin = place + QPoint(strayBy(2 * plan.stray), 0);
            origin.ry() += plan.lines == Lines::GroundLine ? 0 : strayBy(plan.stray);
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, plan.hasShadows ? 60 : 0));
        painter.drawEllipse(origin, poseHeight * 2 / 5, poseHeight / 22);
        painter.setBrush(Qt::NoBrush);
        painter.drawImage(origin + poses[index].place, poses[index].picture);
        if (plan.label == Label::Below)
            write({origin.x() - 60, place.y() + 14, 120, 18}, Qt::AlignCenter, QString("Frame %1").arg(index + 1), 14);
        if (plan.label == Label::Number) write(cell.adjusted(18, 16, 0, 0), 0, QString::number(index + 1), 16);
    }
    painter.end();
    if (plan.jpegQuality == 0) return sheet;
    QBuffer file;
    sheet.save(&file, "jpeg", plan.jpegQuality);
    return QImage::fromData(file.data());
}

}  // namespace cw::test
