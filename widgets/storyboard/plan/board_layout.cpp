#include "widgets/storyboard/plan/board_layout.h"

namespace cw {
namespace {

constexpr int margin = 18, spacing = 14, headingHeight = 30;

}  // namespace

TileLayout::TileLayout(const Storyboard& board, int width, int tileWidth, int captionHeight) {
    constexpr double flattest = 0.3, tallest = 1.8;  // of a picture; a film beyond them is shown between bars
    const int room = std::max(1, width - 2 * margin), columns = std::max(1, (room + spacing) / (tileWidth + spacing));
    const int across = std::max(1, (room + spacing) / columns - spacing);
    const double shape = double(board.nativeSize.height()) / std::max(1, board.nativeSize.width());
    picture = {across, qRound(across * std::clamp(shape, flattest, tallest))};
    const QSize tile = picture + QSize(0, captionHeight);
    const auto cell = [&](int top, int place) {
        return QRect({margin + place % columns * (across + spacing), top + place / columns * (tile.height() + spacing)},
                     tile);
    };

    int top = margin / 2;
    for (int index = 0; index < board.shots.size(); ++index) {
        const StoryShot& shot = board.shots[index];
        if (runs.isEmpty() || runs.last().scene != shot.scene) {
            if (!tiles.isEmpty()) top = tiles.last().bottom() + spacing;
            const QRect heading(margin, top, room, board.scenes.isEmpty() ? 0 : headingHeight);
            runs.append({shot.scene, index, index, 0, heading});
            top += heading.height() + margin / 2;
        }
        Run& run = runs.last();
        tiles.append(cell(top, run.end++ - run.first));
        run.frames += shot.frames;
    }
    const QRect next = cell(top, runs.isEmpty() ? 0 : runs.last().end - runs.last().first);
    spare = {next.topLeft(), picture};
    height = next.bottom() + margin;
}

int TileLayout::firstReaching(int y) const {
    return int(std::ranges::lower_bound(tiles, y, {}, &QRect::bottom) - tiles.begin());
}

int TileLayout::tileAt(QPoint place) const {
    if (tiles.isEmpty()) return -1;
    const int index = tileNear(place);
    return tiles[index].contains(place) ? index : -1;
}

int TileLayout::tileNear(QPoint place) const {
    const int last = int(tiles.size()) - 1;
    int index = firstReaching(std::min(place.y(), tiles.last().bottom()));
    while (index < last && tiles[index + 1].top() == tiles[index].top() &&
           tiles[index + 1].left() - spacing / 2 <= place.x())
        ++index;
    return index;
}

int TileLayout::tileBeyond(int index, bool isBelow) const {
    const QRect& from = tiles[index];
    const int other = isBelow ? firstReaching(from.bottom() + 1) : firstReaching(from.top()) - 1;
    return other < 0 || other >= tiles.size() ? index : tileNear({from.center().x(), tiles[other].top()});
}

TileLayout::Gap TileLayout::gapNear(QPoint place) const {
    constexpr int markWidth = 4;
    const int index = tileNear(place);
    const QRect& tile = tiles[index];
    const bool isAfter = place.x() > tile.center().x() || place.y() > tiles.last().bottom();
    const int x = isAfter ? tile.right() + 1 + spacing / 2 : tile.left() - spacing / 2;
    return {index + (isAfter ? 1 : 0), std::ranges::upper_bound(runs, index, {}, &Run::end)->scene,
            QRect(x - markWidth / 2, tile.top(), markWidth, tile.height())};
}

}  // namespace cw
