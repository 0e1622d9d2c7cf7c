#include "widgets/style/board/hanging.h"

#include <QSet>
#include <QtMath>

namespace cw {
namespace {

using Role = Specimen::Role;
using View = BoardLook::View;

bool isShown(const Exhibit& exhibit, const BoardLook& look) {
    if (look.filter == BoardLook::Filter::Strays) return !exhibit.remarks.isEmpty() || exhibit.problem;
    // The environment stands behind the others, and only figures belong in a scene.
    if (exhibit.role == Role::Environment) return exhibit.problem.has_value();
    return look.view == View::LineUp || (exhibit.role <= Role::Character && !exhibit.isShot());
}

QList<qsizetype> shownOf(const StyleBoard& board, const BoardLook& look) {
    QHash<QString, const Exhibit*> leads;  // a character's first animation, or else its still
    for (const Role role : {Role::Animation, Role::Still})
        for (const Exhibit& exhibit : board.exhibits)
            if (exhibit.role == role && !leads.contains(exhibit.character)) leads.insert(exhibit.character, &exhibit);
    QList<qsizetype> shown;
    for (qsizetype index = 0; index < board.exhibits.size(); ++index) {
        const Exhibit& exhibit = board.exhibits[index];
        if (isShown(exhibit, look) &&
            (look.filter != BoardLook::Filter::OneOfEach || leads.value(exhibit.character, &exhibit) == &exhibit))
            shown.append(index);
    }
    return shown;
}

/// In art px about its pivot.
QRect extentOf(const Exhibit& exhibit, const BoardLook& look) {
    constexpr QRect small(-smallViewSide / 2, -smallViewSide, smallViewSide, smallViewSide);
    if (look.view == View::Small) return small;
    // Room is kept, so that a board which is filling does not jump about.
    if (exhibit.picture.picture.isNull())
        return {-exhibit.height / 4, -exhibit.height, exhibit.height / 2, exhibit.height};
    QRect extent = exhibit.picture.box();
    for (const Remark& remark : exhibit.remarks) extent |= remark.frame.box();
    return extent;
}

}  // namespace

const Hanging::Spot* Hanging::spotOf(qsizetype exhibit) const {
    for (const Row& row : rows)
        for (const Spot& spot : row.spots)
            if (spot.exhibit == exhibit) return &spot;
    return nullptr;
}

const Hanging::Spot* Hanging::spotAt(QPoint place) const {
    for (const Row& row : rows)
        for (const Spot& spot : row.spots)
            if (spot.area.contains(place)) return &spot;
    return nullptr;
}

Hanging hangingOf(const StyleBoard& board, const BoardLook& look, const HangingRoom& room) {
    const auto onScreen = [&](int length) { return qCeil(length * room.zoom); };
    const int unit = room.unit, margin = unit, captions = 5 * unit / 2, heading = 3 * unit / 4, narrowest = 4 * unit;
    const bool isScreen = look.view == View::Screen;
    const int width = isScreen ? onScreen(board.screen.width()) : std::max(narrowest, room.width - 2 * margin);

    // First along lines, with each spot's area holding its extent up and down.
    QList<QList<Hanging::Spot>> lines;
    int x = 0;
    for (const qsizetype index : shownOf(board, look)) {
        const QRect extent = extentOf(board.exhibits[index], look);
        const int own = onScreen(extent.width()) + (look.view == View::Small ? smallViewSide + unit / 2 : 0);
        const int across = std::max(narrowest, own + unit);
        if (lines.isEmpty() || x + across > width) {
            lines.emplace_back();
            x = 0;
        }
        lines.last().append({index,
                             {x, onScreen(extent.top()), across, onScreen(extent.height())},
                             {x + (across - own) / 2 - onScreen(extent.left()), 0}});
        x += across;
    }

    // Screens stand side by side where there is room.
    const int columns =
        isScreen ? std::clamp((room.width - margin) / (width + margin), 1, std::max(1, int(lines.size()))) : 1;
    const int left = std::max(margin, (room.width - columns * (width + margin) + margin) / 2);
    Hanging hanging;
    int top = margin + heading, bottom = 0;
    for (const QList<Hanging::Spot>& line : std::as_const(lines)) {
        QRect all;
        for (const Hanging::Spot& spot : line) all |= spot.area;
        const int column = int(hanging.rows.size()) % columns;
        if (column == 0 && bottom > 0) top = bottom + margin + heading;
        const int above = isScreen ? onScreen(groundIn(board.screen)) : std::max(0, -all.top()) + unit;
        const int height = isScreen ? onScreen(board.screen.height()) : above + std::max(0, all.bottom()) + unit;
        const QRect stage(left + column * (width + margin), top, isScreen ? width : std::max(width, all.width()),
                          height);
        // A screen's figures stand in its middle, a whole number of art px from its edge.
        const int indent = isScreen ? (width - all.width()) / 2 : 0, step = std::max(1, int(room.zoom));
        Hanging::Row& row = hanging.rows.emplace_back(Hanging::Row{stage, top + above});
        for (const Hanging::Spot& spot : line)
            row.spots.append({spot.exhibit,
                              {stage.left() + indent + spot.area.left(), top, spot.area.width(), height + captions},
                              {stage.left() + (indent + spot.pivot.x()) / step * step, row.ground}});
        bottom = top + height + captions;
        hanging.size = hanging.size.expandedTo({stage.right() + 1 + margin, bottom + margin});
    }
    return hanging;
}

double fittingZoom(const StyleBoard& board, const BoardLook& look, HangingRoom room, int height) {
    constexpr int tallestInLines = 20, smallInLines = 6;  // of text; a figure that is larger shows nothing more
    constexpr int leastFraction = 16;
    if (look.view == View::Screen) {
        const double fitting = std::min(double(room.width - 2 * room.unit) / std::max(1, board.screen.width()),
                                        double(height - 6 * room.unit) / std::max(1, board.screen.height()));
        return fitting >= 1 ? std::floor(fitting) : 1 / std::ceil(1 / std::max(fitting, 1.0 / leastFraction));
    }
    int tallest = 1;
    for (const qsizetype index : shownOf(board, look))
        tallest = std::max(tallest, extentOf(board.exhibits[index], look).height());
    const int most = (look.view == View::Small ? smallInLines : tallestInLines) * room.unit / tallest;
    // Small figures are not made smaller than their captions allow anyway.
    const int least = std::clamp(3 * room.unit / tallest, 1, std::max(1, most));
    for (int zoom = most; zoom > least; --zoom) {
        room.zoom = zoom;
        if (hangingOf(board, look, room).size.height() <= height) return zoom;
    }
    return least;
}

}  // namespace cw
