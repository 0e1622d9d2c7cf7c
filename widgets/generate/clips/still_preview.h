#pragma once

#include "core/ops/generate/clips.h"
#include "widgets/common/job_runner.h"

namespace cw {

class Session;

/// The pictures that a click would send, kept up to date on another thread.
class StillPreview : public QObject {
    Q_OBJECT
public:
    explicit StillPreview(Session& session);

    /// For the plan's first model. It starts work only if that would give something new.
    void follow(const ClipPlan& plan);

    [[nodiscard]] const ClipStills& stills() const { return m_stills; }
    [[nodiscard]] const std::optional<Error>& problem() const { return m_problem; }

signals:
    void changed();

private:
    /// All that decides the pictures.
    struct Subject {
        Design design{};
        Model model{};
        QJsonObject settings{};

        bool operator==(const Subject&) const = default;
    };

    void show(const ClipStills& stills, const std::optional<Error>& problem);

    Session& m_session;
    std::optional<Subject> m_subject;
    ClipStills m_stills;
    std::optional<Error> m_problem;
    JobRunner m_runner;
};

}  // namespace cw
