#pragma once

#include <QList>
#include <QString>

#include <functional>
#include <memory>

namespace cw {

struct StageTime {
    QString key;
    double seconds = 0;
};

/// What long work is handed: it reports progress through it and learns of a cancel. Copies share one state, and
/// every member may be called from any thread.
class Job {
public:
    /// Called from working threads, one call at a time, with a fraction that never falls and the stage's label.
    using Listener = std::function<void(double fraction, const QString& label)>;

    explicit Job(Listener listener = {});

    void cancel() const;
    /// Reports that `fraction` (0 to 1) of this job is done. Throws Cancelled after cancel().
    void checkpoint(double fraction) const;
    /// A job whose 0 to 1 is this one's `from` to `to`.
    [[nodiscard]] Job part(double from, double to) const;
    /// Starts a stage, which lasts until the next one. Stages with the same `key` add up in stageTimes().
    void beginStage(const QString& key, const QString& label) const;
    [[nodiscard]] QList<StageTime> stageTimes() const;

private:
    struct State;
    std::shared_ptr<State> m_state;
    double m_from = 0;
    double m_to = 1;
};

}  // namespace cw
