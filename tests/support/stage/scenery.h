#pragma once

#include "tests/support/stage/truth.h"

#include <QImage>

#include <vector>

namespace cw::test {

/// All of a frame that is not the figure.
class Scenery {
public:
    explicit Scenery(Shot shot);

    /// Backdrop, shadow and specks, as Format_RGB32.
    [[nodiscard]] QImage behind(int frame, const Truth& truth) const;

    /// Grain, bars and corner mark.
    void addInFront(QImage& picture, int frame) const;

private:
    void addGrain(QImage& picture, int frame) const;

    Shot m_shot;
    QImage m_backdrop;
    std::vector<short> m_grain;  ///< levels; each row of each frame reads its own stretch
};

}  // namespace cw::test
