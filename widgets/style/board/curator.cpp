#include "widgets/style/board/curator.h"

#include "widgets/common/session.h"

namespace cw {

Curator::Curator(Session& session) : m_session(session) {
    for (const auto signal : {&Session::changed, &Session::stateChanged})
        connect(&session, signal, this, &Curator::follow);
    connect(&session, &Session::assetsChanged, this, [this] {
        m_retries = true;
        if (std::ranges::any_of(m_board.exhibits, [](const Exhibit& each) { return each.problem.has_value(); }))
            m_asked.reset();
        follow();
    });
    connect(&session, &Session::projectReplaced, this, [this] {
        m_runner.abandon();
        m_maker = std::make_shared<BoardMaker>();
        m_asked.reset();
        m_hasChosen = false;
        take({});
    });
    connect(&session, &Session::currentAnimationChanged, this, [this] {
        if (m_isActive) choose(m_session.currentAnimation());
    });
    connect(&m_runner, &JobRunner::failed, &session, &Session::report);
    connect(&m_runner, &JobRunner::finished, this, &Curator::stateChanged);
}

void Curator::setActive(bool isActive) {
    m_isActive = isActive;
    if (isActive) return follow();
    if (m_runner.isBusy()) m_asked.reset();
    m_runner.abandon();
}

void Curator::follow() {
    if (!m_isActive || m_session.isEditPending()) return;
    const BoardPlan plan = m_session.hasProject() ? boardPlanOf(m_session.project(), m_session.paths()) : BoardPlan();
    if (std::exchange(m_asked, plan) != plan) start();
}

void Curator::start() {
    constexpr std::chrono::milliseconds patience(250);  // between pictures of a board that is filling
    const auto work = [maker = m_maker, plan = m_asked.value_or(BoardPlan()), renderer = m_session.renderer(),
                       retries = std::exchange(m_retries, false), patience](const Job& job) {
        if (retries) maker->forgetProblems();
        return maker->make(plan, *renderer, job, patience);
    };
    m_runner.start(tr("Board"), work, [this](const StyleBoard& board) {
        if (board.waiting > 0) start();
        take(board);
    });
    emit stateChanged();
}

void Curator::take(const StyleBoard& board) {
    m_board = board;
    const QList<Exhibit>& exhibits = m_board.exhibits;
    if (!chosen() || !m_hasChosen) {
        const auto stray = std::ranges::find_if(exhibits, [](const Exhibit& each) { return !each.remarks.isEmpty(); });
        if (stray != exhibits.end())
            m_chosen = stray->key;
        else if (!chosen())
            m_chosen =
                m_board.exhibit(m_session.currentAnimation()) ? m_session.currentAnimation() : exhibits.value(0).key;
    }
    emit boardChanged();
    emit choiceChanged();
}

void Curator::choose(const QString& key) {
    if (!m_board.exhibit(key)) return;
    m_hasChosen = true;
    if (std::exchange(m_chosen, key) != key) emit choiceChanged();
}

void Curator::chooseStray(int step) {
    const qsizetype count = m_board.exhibits.size(), from = chosen() ? chosen() - m_board.exhibits.constData() : 0;
    for (qsizetype steps = 1; steps <= count; ++steps)
        if (const Exhibit& next = m_board.exhibits.at((from + step * steps + count) % count); !next.remarks.isEmpty())
            return choose(next.key);
}

void Curator::fix(const Exhibit& exhibit, const Fix& fix) {
    if (!isSettled()) return;
    m_hasChosen = true;
    const QString label = fix.label();
    const auto work = [board = m_board, exhibit, fix, renderer = m_session.renderer()](const Job& job) {
        return boardFix(board, exhibit, fix, *renderer, job);
    };
    m_session.jobs().add(label, work, [session = &m_session, label](const std::pair<SetPlan, SetPlan>& plans) {
        const Project next = withPlanChanges(session->project(), plans.first, plans.second);
        if (next != session->project()) return session->apply(label, next);
        session->tell(tr("%1 was not done, since the animation has changed meanwhile.").arg(label));
    });
}

}  // namespace cw
