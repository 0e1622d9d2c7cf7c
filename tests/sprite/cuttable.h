#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/study.h"
#include "tests/support/filmed.h"

namespace cw::test {

/// A shot, filmed and studied, to be cut out with any matte.
class Cuttable {
public:
    explicit Cuttable(const Shot& shot) : m_filmed(shot), m_study(freshStudy()) {}

    [[nodiscard]] std::shared_ptr<const Study> freshStudy() const {
        return std::make_shared<const Study>(std::make_shared<const Clip>(m_filmed.path), Matte(), Job());
    }
    [[nodiscard]] const std::shared_ptr<const Study>& study() const { return m_study; }
    [[nodiscard]] const Stage& stage() const { return m_filmed.stage; }
    [[nodiscard]] int frameCount() const { return stage().shot().frameCount; }

    /// The whole frame.
    [[nodiscard]] QImage cutOut(int frame, const Matte& matte = {}) const {
        return onCanvas(Cutouts(m_study, matte).at(frame, Job()), QRect(QPoint(), stage().shot().size));
    }
    /// The source point for one given in character heights from the ground between the feet.
    [[nodiscard]] QPointF placeOf(int frame, QPointF onFigure) const {
        const Truth truth = stage().truth(frame);
        return truth.ground + onFigure * truth.height;
    }
    [[nodiscard]] int alphaAt(int frame, QPointF onFigure, const Matte& matte = {}) const {
        return qAlpha(cutOut(frame, matte).pixel(placeOf(frame, onFigure).toPoint()));
    }

private:
    Filmed m_filmed;
    std::shared_ptr<const Study> m_study;
};

}  // namespace cw::test
