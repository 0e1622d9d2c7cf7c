#include "widgets/framepick/editor.h"

#include "core/project/edits.h"
#include "core/recipe/propose.h"
#include "core/recipe/studies.h"
#include "core/recipe/study.h"
#include "widgets/common/let_go.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"

#include <QScopedValueRollback>

namespace cw {

bool areSameButForStyle(Recipe one, const Recipe& other) {
    one.style = other.style;
    return one == other;
}

Editor::Editor(Session& session) : m_session(session) {
    for (const auto signal :
         {&Session::projectReplaced, &Session::changed, &Session::currentAnimationChanged, &Session::assetsChanged})
        connect(&session, signal, this, &Editor::follow);
    for (const JobRunner* runner : {&m_reader, &m_deriver, &m_drawer}) {
        connect(runner, &JobRunner::failed, this, [this](const Error& error) {
            if (!m_session.isMissing(m_entry.source)) m_session.report(error);  // that is on screen already
        });
        connect(runner, &JobRunner::finished, this, &Editor::carryOn);
    }
    connect(&m_reader, &JobRunner::finished, this, &Editor::changed);
    connect(&session, &Session::projectReplaced, this, &Editor::dropPendingEdits);
    connect(&session.dresser(), &Dresser::stateChanged, this, &Editor::carryOn);
    follow();
}

int Editor::frameCount() const {
    return m_clip ? m_clip->frameCount() : 0;
}

QSize Editor::frameSize() const {
    return m_clip ? m_clip->size() : QSize(0, 0);
}

const Footage* Editor::footage() const {
    const bool fits =
        !recipe().picks.isEmpty() && std::max(recipe().action.range.end, recipe().basis.range.end) <= frameCount();
    return m_cutouts && fits ? &m_cutouts->study().footage : nullptr;
}

bool Editor::isEditable() const {
    return m_clip && !m_session.isReadOnly();
}

bool Editor::isSettled() const {
    return !m_reader.isBusy() && !m_deriver.isBusy() && !m_drawer.isBusy() && !m_session.dresser().isBusy();
}

void Editor::showSwaps(const QMap<QRgb, QRgb>& swaps) {
    m_swaps = swaps;
    emit swapsChanged();
}

int Editor::newGesture() {
    return m_session.newGesture();
}

void Editor::edit(const QString& label, const Recipe& next, int gesture) {
    store(m_entry.id, label, next, gesture);
}

void Editor::store(const QString& animation, const QString& label, const Recipe& next, int gesture) {
    const QScopedValueRollback editing(m_isEditing, true);
    const Project project = withRecipe(m_session.project(), animation, next);
    if (label.isEmpty())
        m_session.amend(project);
    else
        m_session.apply(label, project, gesture);
}

void Editor::editProject(const QString& label, const Project& next, int gesture) {
    const QScopedValueRollback editing(m_isEditing, true);
    m_session.apply(label, next, gesture);
}

void Editor::editMatte(const QString& label, const Matte& next, int gesture) {
    if (isOpen()) m_session.apply(label, withMatte(m_session.project(), m_entry.source, next), gesture);
}

void Editor::derive(const QString& label, Derivation work, int gesture) {
    if (!isEditable() || recipe().picks.isEmpty()) return;
    if (gesture >= 0 && !m_pending.empty() && m_pending.back().gesture == gesture) m_pending.pop_back();
    m_pending.push_back({label, std::move(work), gesture, m_entry.id, footage() ? m_cutouts : nullptr});
    carryOn();
}

void Editor::dropPendingEdits() {
    m_pending.clear();
    m_deriver.abandon();
}

void Editor::follow() {
    const AnimationEntry* found = m_session.project().animation(m_session.currentAnimation());
    const AnimationEntry entry = found ? *found : AnimationEntry();
    const Matte matte = m_session.project().mattes.value(entry.source);
    const QString path = found ? m_session.pathOf(entry.source) : QString();
    if (entry == m_entry && matte == m_matte && path == m_path) return;
    const AnimationEntry older = std::exchange(m_entry, entry);
    const bool isOther = entry.id != older.id, hasOtherMatte = std::exchange(m_matte, matte) != matte;
    // After an undo, an edit that was still being worked out would come as a surprise, and end the redo.
    if (!isOther && !m_isEditing && !areSameButForStyle(entry.recipe, older.recipe)) dropPendingEdits();
    if (isOther) {
        m_drawer.abandon();
        m_evaluatedCutouts.reset();
        m_animation = {};
        m_proposed = {};
    }
    if (entry.source != older.source) {
        letGo(std::exchange(m_clip, nullptr));
        m_needsStrokes = false;
        m_proposed = {};
        m_playhead.setClip(0, {});
        useCutouts(nullptr);
    }
    if (isOther || entry.recipe != older.recipe) m_playhead.setRecipe(entry.recipe);
    if (std::exchange(m_path, path) != path || entry.source != older.source)
        read();
    else if (hasOtherMatte)
        useMatte();
    else if (isOther && m_cutouts && !m_reader.isBusy())
        proposeIfUnedited();
    if (isOther) {
        emit animationChanged();
        emit opened();
    }
    emit changed();
    carryOn();
}

void Editor::useMatte() {
    if (const std::shared_ptr<const Cutouts> next =
            m_cutouts && !m_reader.isBusy() ? m_cutouts->withMatte(m_matte) : nullptr)
        useCutouts(next);
    else
        read();
}

void Editor::readAgain() {
    read();
    emit changed();
}

void Editor::read() {
    if (!isOpen()) return m_reader.abandon();
    const auto work = [studies = m_session.studies(), path = m_path](const Job&) { return studies->clip(path); };
    m_reader.start(m_entry.name, work, [this](const std::shared_ptr<const Clip>& clip) {
        const bool isFirst = !m_clip;
        letGo(std::exchange(m_clip, clip));
        study();
        if (!isFirst) return;
        m_playhead.setClip(clip->frameCount(), clip->startOf(clip->frameCount()));
        useCutouts(nullptr);
        emit opened();
    });
}

void Editor::study() {
    const auto work = [studies = m_session.studies(), path = m_path, matte = m_matte](const Job& job) {
        try {
            return studies->cutouts(path, matte, job);
        } catch (const BusyScene&) {
            return std::shared_ptr<const Cutouts>();
        }
    };
    m_reader.start(m_entry.name, work, [this](const std::shared_ptr<const Cutouts>& cutouts) {
        m_needsStrokes = !cutouts;
        useCutouts(cutouts);
        if (cutouts) proposeIfUnedited();
        if (cutouts || m_animation.cells.isEmpty()) return;
        m_drawer.abandon();
        m_animation = {};
        emit animationChanged();
    });
}

void Editor::useCutouts(std::shared_ptr<const Cutouts> cutouts) {
    letGo(std::exchange(m_cutouts, std::move(cutouts)));
    m_reel.show(m_clip, m_cutouts, recipe().action.range.first);
}

void Editor::proposeIfUnedited() {
    if (!isEditable() || (!recipe().picks.isEmpty() && !areSameButForStyle(recipe(), m_proposed))) return;
    const auto propose = [](const Cutouts& cutouts, const Recipe& older, const Job& job) {
        return proposeRecipe(cutouts, cutouts.study().candidates.actions.first(), {}, older.height, job);
    };
    m_pending.push_front({{}, propose, -1, m_entry.id, nullptr});
}

void Editor::deriveNext() {
    while (!m_pending.empty() && !m_deriver.isBusy()) {
        const PendingEdit next = m_pending.front();
        const bool isCurrent = next.animation == m_entry.id, isProposal = next.label.isEmpty();
        if (isCurrent && m_reader.isBusy()) return;
        m_pending.pop_front();
        const AnimationEntry* entry = m_session.project().animation(next.animation);
        const auto cutouts = isCurrent && (footage() || isProposal) ? m_cutouts : next.cutouts;
        if (!entry || !cutouts ||
            (isProposal && !entry->recipe.picks.isEmpty() && !areSameButForStyle(entry->recipe, m_proposed)))
            continue;
        const Recipe given = entry->recipe;
        const auto work = [derivation = next.work, cutouts, given](const Job& job) {
            return derivation(*cutouts, given, job);
        };
        m_deriver.start(entry->name, work, [this, next, given, isProposal](const Recipe& result) {
            const AnimationEntry* now = m_session.project().animation(next.animation);
            if (!now || now->recipe != given) return m_pending.push_front(next);
            if (isProposal) m_proposed = result;
            store(next.animation, next.label, result, next.gesture);
        });
    }
}

void Editor::evaluateIfStale() {
    if (!m_cutouts || recipe().picks.isEmpty()) return;
    const bool hasOtherCutouts = m_evaluatedCutouts.lock() != m_cutouts;
    if (!hasOtherCutouts && recipe() == m_evaluatedRecipe) return;
    if (!m_animation.cells.isEmpty() && m_session.dresser().isAtWorkOn(m_entry.character)) return;
    // One that is under way may finish, so that a drag shows results as it goes, unless it has much to do in vain.
    if (m_drawer.isBusy() && !hasOtherCutouts && recipe().height == m_evaluatedRecipe.height) return;
    m_evaluatedCutouts = m_cutouts;
    m_evaluatedRecipe = recipe();
    const auto work = [evaluator = m_evaluator, cutouts = m_cutouts, given = recipe()](const Job& job) {
        return evaluator->evaluate(cutouts, given, job);
    };
    m_drawer.start(m_entry.name, work, [this](const Animation& animation) {
        m_animation = animation;
        m_session.setThumbnail(m_entry.id, animation.cells.first().picture);
        emit animationChanged();
    });
}

void Editor::carryOn() {
    deriveNext();
    evaluateIfStale();
    m_session.setEditPending(isDeriving());
    if (isSettled()) emit settled();
}

}  // namespace cw
