#include "widgets/rig/rig_editor.h"

#include "core/ops/animate/animator.h"
#include "core/ops/rig/import_mesh.h"
#include "core/project/rig_edits.h"
#include "widgets/common/let_go.h"

#include <QScopedValueRollback>

namespace cw {

RigEditor::RigEditor(Session& owner) : session(owner) {
    connect(&session, &Session::projectReplaced, this, [this] {
        m_before = session.project();
        m_pending.clear();
        stop(m_work);
        m_source.clear();
        m_entry = {};
        take(m_before.rigs.value(0).id);
    });
    connect(&session, &Session::changed, this, &RigEditor::followProject);
    connect(&session, &Session::assetsChanged, this, [this] {
        if (m_trouble && !m_rigger) tryAgain();  // a lost mesh may be back
    });
    connect(&session, &Session::stateChanged, this, [this, wasReadOnly = false]() mutable {
        if (std::exchange(wasReadOnly, session.isReadOnly()) != session.isReadOnly()) emit changed();
    });
    connect(&m_worker, &JobRunner::failed, this, [this](const Error& error) { m_failure = error; });
    connect(&m_worker, &JobRunner::finished, this, &RigEditor::finish);
}

RigEditor::~RigEditor() = default;

void RigEditor::setCurrent(const QString& id) {
    if (id != current() && session.project().rig(id)) take(id);
}

void RigEditor::offer(const QString& source, std::shared_ptr<const Rigger> rigger) {
    letGo(std::exchange(m_offered, {source, std::move(rigger)}).second);
}

void RigEditor::setActive(bool isActive) {
    m_isActive = isActive;
    carryOn();
}

void RigEditor::setBrushWanted(bool isWanted) {
    if (std::exchange(m_wantsBrush, isWanted) != isWanted) carryOn();
}

std::shared_ptr<const Animator> RigEditor::animator() {
    if (std::exchange(m_animator.first, m_rigger.get()) != m_rigger.get())
        letGo(std::exchange(m_animator.second, m_rigger ? std::make_shared<const Animator>(m_rigger) : nullptr));
    return m_animator.second;
}

bool RigEditor::isInStep() const {
    return m_result && haveSameShape(m_result->recipe, recipe());
}

bool RigEditor::isEditable() const {
    return m_rigger && !session.isReadOnly();
}

bool RigEditor::isAnatomyEditable() const {
    return isEditable() && isInStep() && m_result->solid;
}

void RigEditor::tryAgain() {
    m_trouble.reset();
    carryOn();
}

void RigEditor::edit(const QString& label, const RigRecipe& next, int gesture) {
    const QScopedValueRollback dragging(m_isDragged, gesture >= 0);
    store(current(), label, next, gesture);
}

void RigEditor::editAnatomy(const QString& label, const Anatomy& next, int gesture) {
    RigRecipe edited = recipe();
    edited.anatomy = next;
    edit(label, edited, gesture);
}

void RigEditor::derive(const QString& label, const Derivation& work, int gesture) {
    if (!isEditable()) return;
    // Of the values that one field passes through, only the last matters.
    if (gesture >= 0 && m_pending.size() > 1 && m_pending.last().gesture == gesture) m_pending.removeLast();
    m_pending.append({current(), label, m_rigger, work, gesture});
    stop(Work::Solving);
    carryOn();
}

void RigEditor::addStroke(const QString& label, const WeightStroke& stroke, const Skin& skin) {
    if (!isEditable() || !m_result) return;
    RigRecipe next = recipe();
    next.strokes.append(stroke);
    if (m_result->recipe == recipe()) {
        auto painted = std::make_shared<SolvedRig>(*m_result);
        painted->recipe = next;
        painted->content.skin = skin;
        m_result = painted;
    }
    edit(label, next);
}

void RigEditor::store(const QString& id, const QString& label, const RigRecipe& recipe, int gesture) {
    const QScopedValueRollback storing(m_isStoring, true);
    session.apply(label, withRigRecipe(session.project(), id, recipe), gesture);
}

void RigEditor::followProject() {
    const Project before = std::exchange(m_before, session.project());
    if (before.rigs == m_before.rigs) return;
    if (!m_isStoring) {
        const auto isOvertaken = [&](const PendingEdit& each) {
            const RigEntry *was = before.rig(each.id), *now = m_before.rig(each.id);
            return !was || !now || was->recipe != now->recipe || was->source != now->source;
        };
        if (isDeriving() && isOvertaken(m_pending.first())) stop(Work::Deriving);
        m_pending.removeIf(isOvertaken);
        if (const QString id = rigToShow(before, m_before, current()); id != current()) return take(id);
    }
    const RigEntry* now = m_before.rig(current());
    if (!now) return carryOn();
    if (now->source != m_source) return take(now->id);
    if (std::exchange(m_entry, *now).recipe != now->recipe) {
        m_trouble.reset();
        // A solve that is under way may finish, so that a drag shows results as it goes.
        if (!m_isDragged) stop(Work::Solving);
        if (!m_isStoring) emit overtaken();
    }
    carryOn();
}

void RigEditor::take(const QString& id) {
    stop(Work::Reading);
    stop(Work::Solving);
    const RigEntry* entry = session.project().rig(id);
    m_entry = entry ? *entry : RigEntry();
    m_trouble.reset();
    auto [source, rigger] = std::exchange(m_offered, {});
    if (std::exchange(m_source, m_entry.source) != m_entry.source || !entry) letGo(std::exchange(m_rigger, {}));
    if (entry && source == entry->source) std::swap(m_rigger, rigger);
    letGo(std::move(rigger));
    std::ignore = animator();  // the last one holds on to its mesh
    emit overtaken();
    emit currentChanged();
    setResult({});
    carryOn();
}

void RigEditor::setResult(std::shared_ptr<const SolvedRig> result) {
    letGo(std::exchange(m_result, std::move(result)));
    emit resultChanged();
}

void RigEditor::stop(Work work) {
    if (m_work != work) return;
    m_work = Work::None;
    m_worker.abandon();
}

void RigEditor::carryOn() {
    if (m_work == Work::None && isDeriving()) {
        deriveNext();
    } else if (m_work == Work::None && m_isActive && !m_trouble && !current().isEmpty()) {
        if (!m_rigger)
            read();
        else if (!m_result || m_result->recipe != recipe() || (m_wantsBrush && !m_result->brush))
            solve();
    }
    // Frame-pick has the same flag, so it is lowered only if it was raised here.
    if (std::exchange(m_holdsSession, isDeriving()) || isDeriving()) session.setEditPending(isDeriving());
    emit changed();
}

void RigEditor::read() {
    m_work = Work::Reading;
    const auto work = [store = session.store(), source = m_source](const Job& job) {
        return openRigger(store->assets(), source, job);
    };
    m_worker.start(m_entry.name, work, [this](const std::shared_ptr<const Rigger>& rigger) {
        m_work = Work::None;
        m_rigger = rigger;
    });
}

void RigEditor::deriveNext() {
    const PendingEdit next = m_pending.first();
    const RigEntry given = *session.project().rig(next.id);
    m_work = Work::Deriving;
    const auto work = [next, given, needsBrush = m_wantsBrush](const Job& job) {
        const RigRecipe derived = next.work(*next.rigger, given.recipe, job.part(0, 0.4));
        return std::make_shared<const SolvedRig>(solveRig(*next.rigger, derived, needsBrush, job.part(0.4, 1)));
    };
    m_worker.start(given.name, work, [this, next, given](const std::shared_ptr<const SolvedRig>& result) {
        // If a marker has moved meanwhile, the edit stays first and is worked out again.
        if (session.project().rig(next.id)->recipe == given.recipe) {
            store(next.id, next.label, result->recipe, next.gesture);
            m_pending.removeFirst();
            if (next.id == current() && result->recipe == recipe()) setResult(result);
        }
        m_work = Work::None;
    });
}

void RigEditor::solve() {
    m_work = Work::Solving;
    const auto work = [rigger = m_rigger, given = recipe(), needsBrush = m_wantsBrush](const Job& job) {
        return std::make_shared<const SolvedRig>(solveRig(*rigger, given, needsBrush, job));
    };
    m_worker.start(m_entry.name, work, [this](const std::shared_ptr<const SolvedRig>& result) {
        setResult(result);
        m_work = Work::None;
    });
}

void RigEditor::finish() {
    if (m_worker.isBusy()) return;
    const std::optional<Error> failure = std::exchange(m_failure, std::nullopt);
    const Work fruitless = std::exchange(m_work, Work::None);
    if (fruitless == Work::Deriving) {
        m_pending.clear();
        if (failure) session.report(*failure);
    } else if (fruitless != Work::None) {
        m_trouble = session.inArtistsWords(failure.value_or(
            Error(m_entry.name, tr("You stopped the work on it."), tr("Try again, or undo the last edit."))));
        setResult({});
    }
    carryOn();
}

}  // namespace cw
