#pragma once

#include "core/sprite/resample.h"
#include "tests/support/stage/shot.h"

#include <QPainter>

namespace cw::test {

enum class Lines { None, Grid, Dashes, Boxes, Cells, GroundLine };
enum class Label { None, Below, Number };

struct Board {
    double square = 16;  ///< px
    int light = 255, dark = 204;
    double unevenness = 0;  ///< share by which a row or column may be wider or narrower
};

/// How a model might lay poses out.
struct Plan {
    int columns = 4;
    QColor paper{250, 4, 246};
    std::optional<Board> board{};
    Lines lines = Lines::None;
    Label label = Label::None;
    bool hasTitle = false;
    bool hasShadows = false;
    int stray = 5;             ///< px by which a pose may miss its place, up or down; twice that sideways
    std::optional<int> gap{};  ///< px between the nearest pixels of neighbours, in place of cells
    int jpegQuality = 0;       ///< 0 for none
    unsigned seed = 1;
};

constexpr int poseHeight = 120;  // px

/// `count` poses of one move, each about the ground between its feet.
[[nodiscard]] QList<Patch> foxPoses(Move move, int count);

/// Whatever `paint` draws about the origin, added to `pose`.
[[nodiscard]] Patch painted(const std::function<void(QPainter&)>& paint, const Patch& pose = {});

[[nodiscard]] QImage raggedSheet(const QList<Patch>& poses, const Plan& plan);

}  // namespace cw::test
