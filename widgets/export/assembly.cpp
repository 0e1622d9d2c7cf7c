#include "widgets/export/assembly.h"

#include "core/ops/assemble.h"
#include "core/ops/export.h"
#include "core/ops/fitting.h"
#include "widgets/common/session.h"

#include <QFileInfo>

namespace cw {

Assembly::Assembly(Session& session) : m_session(session) {
    for (const auto signal : {&Session::changed, &Session::stateChanged})
        connect(&session, signal, this, &Assembly::follow);
    for (const auto signal : {&Session::projectReplaced, &Session::currentAnimationChanged})
        connect(&session, signal, this, &Assembly::leaveSheet);
    connect(&session, &Session::assetsChanged, this, [this] { m_problem ? retry() : follow(); });
    for (const JobRunner* runner : {&m_assembler, &m_packer, &m_checker})
        connect(runner, &JobRunner::finished, this, &Assembly::follow);
    connect(&m_assembler, &JobRunner::failed, this, [this](const Error& error) {
        show({m_asked.value_or(SetPlan())});
        m_problem = m_session.inArtistsWords(error);
    });
    connect(&m_packer, &JobRunner::failed, this, [this](const Error& error) {
        m_packed.reset();
        m_packingProblem = error;
    });
    connect(&m_checker, &JobRunner::failed, this, [this](const Error& error) {
        m_checklist.reset();
        m_checkingProblem = error;
    });
}

void Assembly::setActive(bool isActive) {
    m_isActive = isActive;
    if (isActive) return follow();
    if (m_isBehind) m_asked.reset();
    if (m_packer.isBusy()) m_packing.reset();
    if (m_checker.isBusy()) m_isCheckAsked = false;
    for (JobRunner* runner : {&m_assembler, &m_packer, &m_checker}) runner->abandon();
}

const AnimationEntry* Assembly::entry() const {
    return m_session.project().animation(m_session.currentAnimation());
}

const Character* Assembly::character() const {
    return entry() ? m_session.project().character(entry()->character) : nullptr;
}

bool Assembly::isSettled() const {
    return !m_session.isEditPending() && !m_assembler.isBusy() && !m_packer.isBusy() && !m_checker.isBusy();
}

SetPlan Assembly::planNow() const {
    return entry() ? planOf(m_session.project(), entry()->character, m_session.paths()) : SetPlan();
}

void Assembly::retry() {
    m_asked.reset();
    follow();
}

void Assembly::follow() {
    if (!m_isActive) return;
    if (m_visited.isEmpty() && !m_session.isEditPending()) {
        const SetPlan plan = planNow();
        const bool isOther = !m_asked || m_asked->character.id != plan.character.id;
        // One that is under way may finish, so that a drag shows results as it goes.
        if (isOther || (plan != m_asked && !m_assembler.isBusy())) assemble(plan);
        if (!m_isBehind && !set().isEmpty()) {
            packIfStale();
            checkIfStale();
        }
    }
    emit changed();
}

void Assembly::assemble(const SetPlan& plan) {
    m_asked = plan;
    m_problem.reset();
    const bool hasFrames =
        std::ranges::any_of(plan.items, [](const SheetItem& item) { return !item.entry.recipe.picks.isEmpty(); });
    if (!hasFrames || plan.character.id != m_made.plan.character.id) show({plan});
    if (!hasFrames) return m_assembler.abandon();
    const auto work = [plan, renderer = m_session.renderer()](const Job& job) {
        const double fittingShare = needsFitting(plan) ? 0.8 : 0;  // of the time
        const SetPlan ready = fitted(plan, *renderer, job.part(0, fittingShare));
        return Made{ready, cw::assemble(ready, *renderer, job.part(fittingShare, 1))};
    };
    m_isBehind = true;
    m_assembler.start(plan.character.name, work, [this, plan](const Made& made) {
        show(made);
        if (made.plan == plan || m_session.isReadOnly()) return;
        m_asked = made.plan;
        if (!m_session.isEditPending()) m_session.amend(withPlanChanges(m_session.project(), plan, made.plan));
    });
}

void Assembly::show(const Made& made) {
    // The sheet and the checklist stay until the new ones come, so that nothing blinks, unless they would mislead.
    if (made.set.isEmpty()) m_packed.reset();
    if (made.set.size() != set().size()) m_checklist.reset();
    m_made = made;
    m_isBehind = false;
    m_packer.abandon();
    m_checker.abandon();
    m_packing.reset();
    m_packingProblem.reset();
    m_checkingProblem.reset();
    m_isCheckAsked = m_isChecked = false;
    emit setChanged();
}

void Assembly::packIfStale() {
    const ExportOptions options = m_session.project().exporting.options;
    if (std::exchange(m_packing, options) == options) return;
    const QString name = m_made.plan.character.name;
    const auto work = [set = set(), options, name](const Job& job) {
        const Sheet sheet = packFor(set, options, name, job);
        const auto losses = engineNamed(options.engine).losses;
        return Packed{sheet, losses ? losses(sheet) : QStringList()};
    };
    m_packer.start(name, work, [this](const Packed& packed) {
        m_packed = packed;
        m_packingProblem.reset();
    });
}

void Assembly::checkIfStale() {
    if (std::exchange(m_isCheckAsked, true)) return;
    m_checker.start(
        m_made.plan.character.name, [made = m_made](const Job& job) { return checkSet(made.set, made.plan, job); },
        [this](const Checklist& checklist) {
            m_checklist = checklist;
            m_isChecked = true;
        });
}

int Assembly::selected() const {
    const auto isCurrent = [this](const Animation& animation) {
        return !m_visited.isEmpty() || animation.id == m_session.currentAnimation();
    };
    if (m_chosen < set().size() && isCurrent(set()[m_chosen])) return m_chosen;
    const auto found = std::ranges::find_if(set(), isCurrent);
    return found == set().end() ? -1 : int(found - set().begin());
}

void Assembly::select(int index) {
    m_chosen = index;
    if (m_visited.isEmpty()) m_session.setCurrentAnimation(set()[index].id);
    emit changed();
}

void Assembly::visitSheet(const QString& path) {
    const auto done = [this, path](const CheckedSet& checked) {
        m_assembler.abandon();
        m_asked.reset();
        m_problem.reset();
        m_packed.reset();
        m_visited = path;
        m_chosen = 0;
        show({{}, checked.set});
        m_checklist = checked.checklist;
        m_isChecked = true;
        emit changed();
    };
    const auto work = [path](const Job& job) {
        constexpr double checkingShare = 0.9;  // of the time
        CheckedSet checked = checkSheet(path, {}, job.part(0, checkingShare));
        settleFacings(checked.set, job.part(checkingShare, 1));
        return checked;
    };
    m_session.jobs().add(tr("Check %1").arg(QFileInfo(path).fileName()), work, done);
}

void Assembly::leaveSheet() {
    if (!std::exchange(m_visited, {}).isEmpty()) show({});
    follow();
}

}  // namespace cw
