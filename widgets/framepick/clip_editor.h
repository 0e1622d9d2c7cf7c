#pragma once

#include "core/ops/spritify.h"
#include "widgets/common/document.h"
#include "widgets/common/job_runner.h"

namespace cw {

/// What the artist has chosen for the open clip.
struct Choices {
    QString loop = SpritifyOptions().loop;
    int height = SpritifyOptions().height;
    int frames = SpritifyOptions().frames;  ///< 0 leaves the count to the analysis

    bool operator==(const Choices&) const = default;
};

/// The open clip, the choices made for it, and their cut. Choices change at once and the cut follows from a job. If
/// that fails or is cancelled, the last good cut stays and the choices return to match it.
class ClipEditor : public QObject {
    Q_OBJECT
public:
    ClipEditor();

    /// Supersedes any running job. The height carries over to the new clip; the history does not.
    void open(const QString& path);
    /// See Document::apply(). Does nothing unless isEditable().
    void choose(const QString& label, const Choices& next, int gesture);
    [[nodiscard]] int newGesture() { return m_document.newGesture(); }

    [[nodiscard]] bool hasClip() const { return m_study != nullptr; }
    /// False while there is no clip, or another is on its way.
    [[nodiscard]] bool isEditable() const { return hasClip() && !m_opening; }
    [[nodiscard]] const Choices& choices() const { return m_document.value(); }
    [[nodiscard]] const Cut& cut() const { return m_cut; }
    /// Gives the cut of the present choices, even if cut() still lags behind them. It may run later, on any thread.
    [[nodiscard]] std::function<Cut(const Job&)> snapshot() const;

    [[nodiscard]] QUndoStack& history() { return m_document.history(); }
    [[nodiscard]] JobRunner& runner() { return m_runner; }

signals:
    void opened();
    void cutChanged();
    /// Any of choices(), cut() and isEditable() may be new.
    void changed();

private:
    void recut();
    void settle();

    Document<Choices> m_document;
    std::shared_ptr<const Study> m_study;
    Cut m_cut;
    Choices m_cutChoices;  // those that m_cut was made with
    bool m_opening = false;
    int m_lastGesture = 0;
    JobRunner m_runner;
};

}  // namespace cw
