#include "widgets/common/style/dresser.h"

#include "core/project/style_edits.h"
#include "widgets/common/session.h"

#include <QScopedValueRollback>

namespace cw {

Dresser::Dresser(Session& session) : m_session(session) {
    // These come before those of any view, which therefore never meets an edit that is not yet known to be pending.
    for (const auto signal : {&Session::changed, &Session::stateChanged})
        connect(&session, signal, this, &Dresser::follow);
    connect(&session.jobs(), &JobQueue::changed, this, [this] {
        const bool isImporting = m_session.isImporting();
        if (std::exchange(m_waitsForImports, isImporting) != isImporting) follow();
    });
    connect(&session, &Session::assetsChanged, this, &Dresser::retry);
    connect(&session, &Session::projectReplaced, this, [this] {
        m_runner.abandon();
        m_task.reset();
        m_wish.reset();
        m_givenUp.clear();
    });
    connect(&m_runner, &JobRunner::failed, this, [this](const Error& error) {
        const auto isLost = [this](const SheetItem& item) { return m_session.isMissing(item.entry.source); };
        // A lost file is on screen already.
        if (m_task->isRemake() || std::ranges::none_of(planFor(m_task->premises.character).items, isLost))
            m_session.report(error);
    });
    connect(&m_runner, &JobRunner::finished, this, [this] {
        if (m_task && !m_task->result && !m_runner.isBusy()) {
            if (!m_task->isRemake()) m_givenUp.insert(m_task->premises.character, m_task->premises);
            m_task->result = [](const Project& project) { return project; };
        }
        handOver();
    });
}

SetPlan Dresser::planFor(const QString& characterId) const {
    return planOf(m_session.project(), characterId, m_session.paths());
}

Dresser::Premises Dresser::premisesOf(const SetPlan& plan) {
    Premises premises{plan.character.id,
                      plan.bible.style,
                      plan.bible.options.height,
                      plan.bible.palette,
                      plan.character.livery,
                      plan.still,
                      {}};
    // A drag of these must not start the work again at every step.
    premises.options.colourLock = std::min(premises.options.colourLock, 1);
    premises.options.lineWeight = 0;
    premises.options.grain = 0;
    for (const SheetItem& item : plan.items)
        premises.animations.append({item.entry.id, item.entry.recipe.height, !item.entry.recipe.picks.isEmpty()});
    return premises;
}

bool Dresser::isAtWorkOn(const QString& characterId) const {
    return m_task && (m_task->premises.character == characterId ||
                      (!hasGivenUpOn(characterId) && needsDressing(planFor(characterId))));
}

void Dresser::awaitFrames(bool isAwaiting) {
    if (std::exchange(m_awaitsFrames, isAwaiting) != isAwaiting) emit stateChanged();
}

void Dresser::retry() {
    if (m_givenUp.isEmpty()) return;
    m_givenUp.clear();
    follow();
}

void Dresser::remakePalette(const QString& characterId, const QString& label) {
    m_wish = {premisesOf(planFor(characterId)), label};
    follow();
}

void Dresser::changeStyle(const StyleOptions& next, const QString& label, int gesture) {
    StyleBible bible = m_session.project().bible;
    const StyleOptions older = std::exchange(bible.style, next);
    m_session.apply(label, withBible(m_session.project(), bible), gesture);
    // The characters' own palettes follow by themselves.
    if (asksForOtherPalette(older, next) && !bible.palette.colours.isEmpty()) remakePalette({}, {});
}

void Dresser::follow() {
    if (m_isFollowing) return;
    const bool wasBusy = isBusy();
    if (m_task && ((m_waitsForImports && !m_task->isRemake()) ||
                   m_task->premises != premisesOf(planFor(m_task->premises.character)))) {
        m_runner.abandon();
        m_task.reset();
    }
    if (!m_task) beginNext();
    // Not from within the edit's own signal, when the history is not yet in order.
    if (m_task && m_task->result) QMetaObject::invokeMethod(this, &Dresser::handOver, Qt::QueuedConnection);
    const QScopedValueRollback following(m_isFollowing, true);
    if (wasBusy != isBusy()) emit stateChanged();
}

void Dresser::handOver() {
    // An edit of a recipe that is still being worked out would be dropped.
    if (!m_task || !m_task->result || m_session.isRecipePending()) return;
    const QScopedValueRollback following(m_isFollowing, true);
    const Chore done = *m_task;
    if (const Project next = done.result(m_session.project()); done.label.value_or(QString()).isEmpty())
        m_session.amend(next);
    else
        m_session.apply(*done.label, next);
    const SetPlan now = planFor(done.premises.character);
    // Pictures that hold nothing give no palette, however often they are asked.
    if (!done.isRemake() && needsDressing(now)) m_givenUp.insert(now.character.id, premisesOf(now));
    if (m_wish && m_wish->premises == done.premises) m_wish->premises = premisesOf(now);
    m_task.reset();
    beginNext();
    emit stateChanged();
}

void Dresser::beginNext() {
    const std::optional<Chore> wish = std::exchange(m_wish, std::nullopt);
    if (!m_session.hasProject() || m_session.isReadOnly()) return;
    if (wish && wish->premises == premisesOf(planFor(wish->premises.character))) return beginRemake(*wish);
    if (m_waitsForImports) return;

    const Project& project = m_session.project();
    QStringList order;
    if (const AnimationEntry* shown = project.animation(m_session.currentAnimation())) order.append(shown->character);
    for (const Character& character : project.characters) order.append(character.id);
    for (const QString& id : std::as_const(order)) {
        const SetPlan plan = planFor(id);
        if (hasGivenUpOn(id) && m_givenUp[id] == premisesOf(plan)) continue;
        m_givenUp.remove(id);
        if (!needsDressing(plan)) continue;
        m_task = {premisesOf(plan)};
        const auto work = [plan, renderer = m_session.renderer()](const Job& job) {
            return dressingFor(plan, *renderer, job);
        };
        return m_runner.start(plan.character.name, work, [this, id](const Dressing& dressing) {
            m_task->result = [id, dressing](const Project& now) { return withDressing(now, id, dressing); };
        });
    }
}

void Dresser::beginRemake(const Chore& wish) {
    const Project& project = m_session.project();
    const QString id = wish.premises.character;
    QList<SetPlan> plans;
    for (const Character& character : project.characters)
        if (character.id == id || !project.bible.palette.colours.isEmpty()) plans.append(planFor(character.id));
    plans.removeIf([](const SetPlan& plan) { return plan.items.isEmpty(); });
    if (plans.isEmpty()) return beginNext();
    m_task = wish;
    const auto work = [plans, older = paletteInUse(project, id), renderer = m_session.renderer()](const Job& job) {
        return paletteFor(plans, older, *renderer, job);
    };
    m_runner.start(tr("Palette"), work, [this, id](const Palette& palette) {
        m_task->result = [id, palette](const Project& now) { return withPalette(now, id, palette); };
    });
}

}  // namespace cw
