#pragma once

#include "core/ops/board.h"
#include "widgets/common/job_runner.h"

namespace cw {

class Session;

/// Keeps the open project's board up to date while it is in view, and holds the choice of an exhibit.
class Curator : public QObject {
    Q_OBJECT
public:
    explicit Curator(Session& session);

    void setActive(bool isActive);

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] const StyleBoard& board() const { return m_board; }
    /// The board is that of the project as it now is.
    [[nodiscard]] bool isSettled() const { return !m_runner.isBusy() && m_board.waiting == 0; }

    /// Null only if the board is empty.
    [[nodiscard]] const Exhibit* chosen() const { return m_board.exhibit(m_chosen); }
    void choose(const QString& key);
    /// The next that strays after the chosen one, or before it if `step` is -1, round the board.
    void chooseStray(int step);

    /// As one undoable edit.
    void fix(const Exhibit& exhibit, const Fix& fix);

signals:
    void boardChanged();
    void choiceChanged();
    /// isSettled() may be another.
    void stateChanged();

private:
    void follow();
    void start();
    void take(const StyleBoard& board);

    Session& m_session;
    std::shared_ptr<BoardMaker> m_maker = std::make_shared<BoardMaker>();
    std::optional<BoardPlan> m_asked;
    StyleBoard m_board;
    QString m_chosen;
    bool m_isActive = false, m_retries = false;
    bool m_hasChosen = false;  // the artist has, so the choice no longer goes to the first stray
    JobRunner m_runner;
};

}  // namespace cw
