#include "widgets/generate/more/more_page.h"

#include "core/generate/queue/order_queue.h"
#include "core/media/clip.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/stills.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/more/lesson_view.h"
#include "widgets/generate/more/result_list.h"
#include "widgets/generate/more/slot_form.h"

#include <QCheckBox>

namespace cw {

Model MorePage::model() const {
    return m_choices[kind()]->models().value(0);
}

Wish MorePage::wishFor(const Model& model) const {
    Wish wish{.prompt = model.control(Role::Prompt) ? m_prompts.value(model.medium).trimmed() : QString(),
              .locksCamera = false};
    if (model.control(Role::Seed))
        wish.seed = seedFor(m_atelier.design().guise, "more", int(m_atelier.session.orders().orders().size()));
    wish = withSlotFiles(wish, model, m_files->filesOf(model));
    wish.clipSeconds = m_clipSeconds.value(wish.clip);
    return wish;
}

StyleBible MorePage::bible() const {
    return m_followsBible->isChecked() ? m_atelier.bible() : StyleBible();
}

Wish MorePage::wish() const {
    const Wish own = ownWish();
    return underBible(own, model(), bible(), latitudeOf(own));
}

Wish MorePage::ownWish() const {
    const Model chosen = model();
    Wish wish = wishFor(chosen);
    const QJsonObject settings = m_choices[kind()]->wishFor(chosen).settings;
    for (const QString& key : settings.keys()) wish.settings[key] = settings[key];
    return wish;
}

StyleLesson MorePage::lesson() const {
    const QString caption = m_prompts.value(Medium::Style);
    return {m_lesson->pictures(), caption.trimmed().isEmpty() ? m_atelier.bible().options.words : caption};
}

QString MorePage::obstacle() const {
    const Model chosen = model();
    if (chosen.id.isEmpty()) return tr("The catalogue has no model for this.");
    if (kind() == Medium::Style) {
        const std::optional<UsageError> fault = faultIn(lesson());
        return fault ? fault->cause + ' ' + fault->remedy : QString();
    }
    const Wish wished = wish();
    if (!wished.clip.isEmpty() && m_measurer.isBusy()) return tr("The clip is being read.");
    try {
        if (assetsIn(requestFor(chosen, wished).input).isEmpty() && wished.prompt.isEmpty())
            return chosen.control(Role::Prompt) ? tr("Say what it should make.") : tr("Choose a file for it.");
    } catch (const UsageError& error) {
        return error.cause + ' ' + error.remedy;
    }
    return {};
}

/// Some models charge by the length of the clip that they are given.
void MorePage::measure(const QString& clip) {
    if (clip.isEmpty() || m_clipSeconds.contains(clip) || m_measurer.isBusy()) return;
    m_clipSeconds[clip] = 0;
    const auto work = [path = m_atelier.session.pathOf(clip)](const Job&) {
        const Clip opened(path);
        return toSeconds(opened.startOf(opened.frameCount()));
    };
    m_measurer.start({}, work, [this, clip](double seconds) { m_clipSeconds[clip] = seconds; });
}

void MorePage::order() {
    const auto drafting = [chosen = model(), wished = wish(), taught = lesson(), character = m_atelier.character(),
                           project = m_atelier.session.project(), followed = bible()](Store& store, const Job& job) {
        if (chosen.medium == Medium::Style)
            return QList{draftStyle(store, taught, character, chosen, wished, job, project)};
        return QList{
            Draft{requestFor(chosen, withLegibleReferences(wished, followed, store, job)), {.character = character}}};
    };
    m_atelier.outfitter.order(tr("Order: %1").arg(kindName(kind())), drafting);
}

}  // namespace cw
