#include "widgets/generate/moves/still_figures.h"

#include "core/generate/prompts/actions.h"
#include "core/ops/generate/appraisal.h"
#include "core/ops/generate/stills.h"
#include "widgets/common/session.h"

#include <QTransform>

namespace cw {

StillFigures::StillFigures(Session& session) : m_session(session) {
    connect(&m_runner, &JobRunner::finished, this, &StillFigures::arrived, Qt::QueuedConnection);
    connect(&session, &Session::projectReplaced, this, [this] { m_figures.clear(); });
}

QImage StillFigures::of(const Guise& guise, Direction facing) {
    const ViewStill view = stillFacing(guise, facing);
    if (!view.asset.isEmpty() && !m_figures.contains(view.asset) && !m_runner.isBusy()) {
        m_figures.insert(view.asset, {});
        const bool isEffect = moverOf(guise.options.framing) == Mover::Effect;
        m_runner.start(
            {},
            [path = m_session.pathOf(view.asset), isEffect](const Job& job) {
                const StillFigure figure = figureAt(path, isEffect, job);
                return figure.cutout.scaledToHeight(previewHeight, figure.isPixelArt ? Qt::FastTransformation
                                                                                     : Qt::SmoothTransformation);
            },
            [this, asset = view.asset](const QImage& figure) { m_figures.insert(asset, figure); });
    }
    return m_figures.value(view.asset).transformed(QTransform::fromScale(view.isMirrored ? -1 : 1, 1));
}

}  // namespace cw
