#pragma once

#include "core/project/guise.h"
#include "core/sprite/direction.h"
#include "widgets/common/job_runner.h"

#include <QImage>

namespace cw {

class Session;

/// Small cut-outs of the approved stills, made on another thread.
class StillFigures : public QObject {
    Q_OBJECT
public:
    explicit StillFigures(Session& session);

    /// It never waits. Null until arrived(), and if there is no still or it cannot be cut out.
    [[nodiscard]] QImage of(const Guise& guise, Direction facing);

signals:
    void arrived();

private:
    Session& m_session;
    QMap<QString, QImage> m_figures;  // by asset
    JobRunner m_runner;
};

}  // namespace cw
