#include "widgets/generate/more/more_page.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "core/media/clip.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/stills.h"
#include "widgets/common/lift_job.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/more/lesson_view.h"
#include "widgets/generate/more/result_list.h"
#include "widgets/generate/more/result_view.h"
#include "widgets/generate/more/slot_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>

namespace cw {

bool MorePage::isLifting() const {
    if (kind() != Medium::Mesh) return false;
    const Session& session = m_atelier.session;
    const auto isMeshOrder = [](const Order& order) { return order.request.medium == Medium::Mesh; };
    return m_wantsLift.value_or(!session.accounts().isReady(m_choices[kind()]->models().value(0).provider) &&
                                std::ranges::none_of(session.orders().orders(), isMeshOrder));
}

Model MorePage::model() const {
    return isLifting() ? liftAsModel() : m_choices[kind()]->models().value(0);
}

void MorePage::showLift() {
    const QString picture = wish().image;
    m_lower->hide();
    m_lift->setEnabled(!picture.isEmpty());
    if (picture.isEmpty())
        m_view->present({}, tr("Drop a picture to lift"), tr("One figure, best in a T-pose, or a turnaround sheet."));
    else
        m_view->present(m_atelier.picture(picture),
                        m_atelier.session.store()->assets().find(picture).value_or(Asset()).name, {});
}

void MorePage::lift() {
    Session& session = m_atelier.session;
    const SlotFiles files = m_files->filesOf(model());
    const QList<FileSlot> places = fileSlotsOf(model());
    const QString front = files.value(places.first().key), back = files.value(places.last().key);
    const QString name = session.store()->assets().find(front).value_or(Asset()).name;
    const LiftOptions options{back.isEmpty() ? QString() : session.pathOf(back), m_liftView->currentData().toString()};
    startLift(session, {QFileInfo(name).completeBaseName(), session.pathOf(front), {}, options},
              [this](const QString& asset) { emit rigWanted(asset); });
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
