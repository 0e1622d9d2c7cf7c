#include "widgets/generate/clips/still_preview.h"

#include "core/generate/prompts/motion.h"
#include "widgets/common/session.h"

namespace cw {

StillPreview::StillPreview(Session& session) : m_session(session) {
    connect(&m_runner, &JobRunner::failed, this, [this](const Error& error) { show({}, error); });
    connect(&session, &Session::projectReplaced, this, [this] { m_subject.reset(); });
    // A lost file may be back.
    connect(&session, &Session::assetsChanged, this, [this] {
        if (!m_problem) return;
        m_subject.reset();
        show({}, {});
    });
}

void StillPreview::follow(const ClipPlan& plan) {
    const Brief& brief = plan.design.brief;
    const Model model = plan.models.value(0);
    Subject subject{underBible(plan.design, plan.bible), model, plan.settings.value(model.ref())};
    subject.design.brief = {.action = brief.action, .facing = brief.facing, .road = brief.road};
    if (std::exchange(m_subject, subject) == subject) return;
    if (!m_session.hasProject() || stillFacing(plan.design.guise, facingOf(brief)).asset.isEmpty()) {
        m_runner.abandon();
        return show({}, {});
    }
    m_runner.start(
        tr("Still"),
        [subject, store = m_session.store()](const Job& job) {
            return clipStills(subject.design, subject.model, subject.settings, *store, job);
        },
        [this](const ClipStills& stills) { show(stills, {}); });
}

void StillPreview::show(const ClipStills& stills, const std::optional<Error>& problem) {
    m_stills = stills;
    m_problem = problem;
    emit changed();
}

}  // namespace cw
