#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/campaign_moves.h"
#include "core/ops/generate/clips_remedy.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/clips/brief_form.h"
#include "widgets/generate/clips/prompt_box.h"
#include "widgets/generate/clips/still_preview.h"
#include "widgets/generate/steps.h"
#include "widgets/generate/wall/wall.h"
#include "widgets/generate/wall/wall_view.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QImageReader>
#include <QShowEvent>

namespace cw {
namespace {

bool isStillPicture(const QString& path) {
    const QImageReader reader(path);
    return reader.canRead() && reader.imageCount() <= 1;
}

/// The motion brief, beside the wall of its candidates.
class ClipsPage : public StepPage {
    Q_DECLARE_TR_FUNCTIONS(ClipsPage)
public:
    explicit ClipsPage(Atelier& atelier);

    bool takeFiles(const QStringList& paths) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] ModelChoice::Task task() const;
    [[nodiscard]] ClipPlan plan() const;
    void refresh();
    void order();
    void apply(Remedy remedy);

    Atelier& m_atelier;
    StillPreview m_preview;
    QAction* m_order;
    Wall* m_wall;
    BriefForm* m_form;
    ModelChoice* m_models;
    PromptBox* m_prompt;
    OrderBar* m_bar;
};

ClipsPage::ClipsPage(Atelier& atelier)
    : m_atelier(atelier), m_preview(atelier.session),
      m_order(makeAction("generate.clips.order", tr("Make clips"), {}, {Qt::CTRL | Qt::Key_Return}, this)),
      m_wall(new Wall(atelier)), m_form(new BriefForm(atelier)), m_models(new ModelChoice(atelier.outfitter, task())),
      m_prompt(new PromptBox(atelier)), m_bar(new OrderBar(atelier.outfitter, m_order)) {
    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(m_form);
    column->addWidget(m_models);
    QAction* puppet = makeAction("", tr("Or as a puppet: free, and at once"), {}, {}, this);
    puppet->setToolTip(tr("Move the character's picture by its joints, on this computer, with no model"));
    connect(puppet, &QAction::triggered, this,
            [this] { emit m_atelier.puppetWanted(m_atelier.design().brief.action); });
    column->addWidget(makeButton(puppet, "small"));
    column->addWidget(m_prompt);
    arrange(m_wall, settings, m_bar);
    addAction(m_order);

    connect(&atelier, &Atelier::changed, this, &ClipsPage::refresh);
    connect(&atelier, &Atelier::pictureArrived, this, &ClipsPage::refresh);
    connect(&m_preview, &StillPreview::changed, this, &ClipsPage::refresh);
    connect(m_models, &ModelChoice::changed, this, &ClipsPage::refresh);
    connect(m_order, &QAction::triggered, this, &ClipsPage::order);
    connect(m_wall, &Wall::remedyWanted, this, &ClipsPage::apply);
}

ModelChoice::Task ClipsPage::task() const {
    return {.key = clipKind,
            .suits = [this](const Model& model) { return suitsRoad(model, m_atelier.design().brief.road); },
            .wish =
                [this](const Model& model) {
                    return clipWish({.design = m_atelier.design(), .bible = m_atelier.bible()}, model,
                                    m_preview.stills().facts);
                },
            .allowsSeveral = true};
}

ClipPlan ClipsPage::plan() const {
    return clipPlanOf(m_atelier.session.project(), m_atelier.character(), m_models->models());
}

void ClipsPage::showEvent(QShowEvent* event) {
    if (!event->spontaneous() && m_atelier.ordersOf(clipKind).isEmpty())
        m_atelier.edit(tr("Choose the first action"), [](Design& design) { design.brief = openingBrief(design); });
    refresh();
}

void ClipsPage::refresh() {
    if (!isVisible()) return;
    const ClipPlan now = plan();
    const Brief& brief = now.design.brief;
    m_preview.follow(now);
    m_wall->showOnly(presetFor(brief.action).word, brief.facing);
    m_form->setEnabled(!m_atelier.session.isReadOnly());
    m_form->refresh(m_preview.stills());
    m_models->refresh();
    m_prompt->refresh(now, m_preview.stills());

    const std::optional<Error> obstacle = obstacleTo(now), problem = m_preview.problem();
    m_order->setText(brief.count == 1 ? tr("Make 1 clip") : tr("Make %1 clips").arg(brief.count));
    m_bar->showOffer(costsOf(now, m_preview.stills().facts), obstacle  ? obstacle->cause + ' ' + obstacle->remedy
                                                             : problem ? problem->message()
                                                                       : QString());
}

void ClipsPage::order() {
    finishTyping(*window());
    if (!m_order->isEnabled()) return;
    const ClipPlan now = plan();
    const Brief& brief = now.design.brief;
    m_atelier.outfitter.order(tr("Prepare %1").arg(labelOf(SetMove{brief.action, facingOf(brief)})),
                              [now, earlier = m_atelier.ordersOf(clipKind)](Store& store, const Job& job) {
                                  return clipDrafts(now, earlier, store, job);
                              });
}

void ClipsPage::apply(Remedy remedy) {
    ClipPlan faulty = plan();
    // The wall may be showing all actions, and the remedy is for that of the clip in hand.
    if (const WallTile* tile = m_wall->findChild<WallView*>()->current();
        tile && !tile->entrant.casting().action.isEmpty()) {
        const Casting casting = tile->entrant.casting();
        Brief& brief = faulty.design.brief;
        brief = briefFor(brief, casting.action, casting.facing.value_or(facingOf(brief)));
    }
    const Remedied remedied = withRemedy(faulty, remedy);
    const QString character = m_atelier.needCharacter();
    Project next = m_atelier.session.project();
    next.generating.designs[character] = remedied.design;
    next.generating.settings = remedied.settings;
    m_atelier.session.apply(labelOf(remedy), next);
    if (remedied.needsStill) return emit m_atelier.stepWanted(Atelier::Step::Still);
    m_atelier.session.tell(remedied.news);
}

bool ClipsPage::takeFiles(const QStringList& paths) {
    const Design design = m_atelier.design();
    const bool isGuide = paths.size() == 1 &&
                         (isStillPicture(paths.first()) ? design.brief.road == "end"
                                                        : design.brief.road == "drive" && design.drivingClip.isEmpty());
    if (!isGuide) return m_wall->takeFiles(paths);
    m_form->takeGuide(paths.first());
    return true;
}

}  // namespace

StepPage* makeClipsPage(Atelier& atelier) {
    return new ClipsPage(atelier);
}

}  // namespace cw
