#pragma once

#include "core/ops/bible/example.h"
#include "widgets/common/job_runner.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace cw {

class Session;

/// The game's screen at its native resolution, with the project's characters playing before the environment reference.
class ExampleView : public QWidget {
    Q_OBJECT
public:
    explicit ExampleView(Session& session);

    /// It starts work only if that would give something new.
    void follow();
    [[nodiscard]] bool isBusy() const;
    [[nodiscard]] const QList<Animation>& figures() const { return m_figures; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void forget();
    void tick();
    [[nodiscard]] QString caption(double zoom) const;

    Session& m_session;
    std::optional<QList<ExampleSubject>> m_subjects;
    std::optional<ExampleScenery> m_scenery;
    QList<Animation> m_figures;
    QList<int> m_cells;  // that each figure shows
    QImage m_backdrop;
    QElapsedTimer m_clock;
    QTimer m_timer;
    JobRunner m_figureDrawer, m_sceneryDrawer;
};

}  // namespace cw
