#pragma once

#include "core/sprite/loop_map.h"

#include <QWidget>

namespace cw {

/// How well the loop closes, as bars and a word.
class SeamMeter : public QWidget {
    Q_OBJECT
public:
    SeamMeter();

    /// With none, as for an animation that plays once, it is blank.
    void setSeam(std::optional<Seam> seam);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Seam> m_seam;
};

[[nodiscard]] QString describe(Seam::Grade grade);

}  // namespace cw
