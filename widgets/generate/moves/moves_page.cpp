#include "core/generate/choosing.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/moves/move_grid.h"
#include "widgets/generate/moves/moves_form.h"
#include "widgets/generate/moves/set_bar.h"
#include "widgets/generate/moves/still_figures.h"
#include "widgets/generate/steps.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace cw {
namespace {

/// A whole move set in one go. Its campaigner goes on ordering while the page is hidden.
class MovesPage : public StepPage {
    Q_DECLARE_TR_FUNCTIONS(MovesPage)
public:
    explicit MovesPage(Atelier& atelier);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    [[nodiscard]] ModelChoice::Task task() const;
    [[nodiscard]] ClipPlan plan() const;
    [[nodiscard]] QList<Keeping> keepings(const SetStanding& set) const;
    [[nodiscard]] bool isUnderWay(int id) const;
    void layOut();
    void refresh();
    void showOffer(bool isRunning);
    void start();
    void resume();
    void keepBest();
    void open(const MoveCard& card);
    void announceEnd(const QString& character);

    Atelier& m_atelier;
    Session& m_session;
    Campaigner m_campaigner;
    StillFigures m_figures;
    QAction* m_start;
    SetBar* m_bar;
    MoveGrid* m_grid;
    MovesForm* m_form;
    ModelChoice* m_models;
    OrderBar* m_orderBar;
    QLabel* m_most;
    int m_preparing = -1;  // the job
};

MovesPage::MovesPage(Atelier& atelier)
    : m_atelier(atelier), m_session(atelier.session),
      m_campaigner(
          m_session.orders(), atelier.appraiser, [this]() -> const Project& { return m_session.project(); },
          [this] { return m_session.store(); }),
      m_figures(m_session),
      m_start(makeAction("generate.moves.start", tr("Make the move set"), {}, {Qt::CTRL | Qt::Key_Return}, this)),
      m_bar(new SetBar), m_grid(new MoveGrid), m_form(new MovesForm(atelier)),
      m_models(new ModelChoice(atelier.outfitter, task())), m_orderBar(new OrderBar(atelier.outfitter, m_start)),
      m_most(makeLabel({}, "muted")) {
    layOut();
    addAction(m_start);
    connect(&atelier, &Atelier::changed, &m_campaigner, &Campaigner::reconsider);
    // Save As empties the appraiser, which must then be asked again.
    connect(&m_session, &Session::saved, &m_campaigner, &Campaigner::reconsider);
    connect(&atelier, &Atelier::changed, this, &MovesPage::refresh);
    connect(&m_campaigner, &Campaigner::changed, this, &MovesPage::refresh);
    connect(&m_campaigner, &Campaigner::finished, this, &MovesPage::announceEnd);
    connect(&m_figures, &StillFigures::arrived, this, &MovesPage::refresh);
    connect(&m_session.jobs(), &JobQueue::changed, this, [this] {
        if (m_preparing < 0 || isUnderWay(m_preparing)) return;
        m_preparing = -1;
        refresh();
    });
    connect(m_models, &ModelChoice::changed, this, &MovesPage::refresh);
    connect(m_grid, &MoveGrid::chosen, this, &MovesPage::open);
    connect(m_start, &QAction::triggered, this, &MovesPage::start);
    connect(m_bar->resume, &QAction::triggered, this, &MovesPage::resume);
    connect(m_bar->keep, &QAction::triggered, this, &MovesPage::keepBest);
    connect(m_bar->stop, &QAction::triggered, this, [this] { m_campaigner.stop(m_atelier.character()); });
}

void MovesPage::layOut() {
    QFrame* well = makeFrame("well");
    auto* inWell = new QVBoxLayout(well);
    inWell->setContentsMargins(8, 8, 0, 0);
    inWell->addWidget(m_grid);
    auto* view = new QWidget;
    auto* stack = new QVBoxLayout(view);
    stack->setContentsMargins({});
    stack->setSpacing(0);
    stack->addWidget(m_bar);
    stack->addWidget(well, 1);
    view->setFocusProxy(m_grid);

    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(12);
    column->addWidget(m_form);
    column->addWidget(m_models);
    m_most->setWordWrap(true);
    m_most->setAccessibleName(tr("The most that it may cost"));
    auto* foot = static_cast<QBoxLayout*>(m_orderBar->layout());
    foot->insertWidget(foot->count() - 1, m_most);
    arrange(view, settings, m_orderBar);
}

ModelChoice::Task MovesPage::task() const {
    const auto wish = [this](const Model& model) {
        const Design design = m_atelier.design();
        return clipWish(
            {.design = designFor(design, setMovesOf(design).value(0, {"walk"})), .bible = m_atelier.bible()}, model);
    };
    return {clipKind, [](const Model& model) { return suitsRoad(model, "still"); }, wish, true};
}

ClipPlan MovesPage::plan() const {
    return clipPlanOf(m_session.project(), m_atelier.character(), m_models->models());
}

QList<Keeping> MovesPage::keepings(const SetStanding& set) const {
    if (m_session.isReadOnly()) return {};
    return bestOfEach(set.moves, m_session.project(), m_atelier.character());
}

bool MovesPage::isUnderWay(int id) const {
    return std::ranges::any_of(m_session.jobs().entries(),
                               [&](const JobQueue::Entry& job) { return job.id == id && !job.hasEnded(); });
}

void MovesPage::refresh() {
    if (!isVisible()) return;
    const QString character = m_atelier.character();
    const SetStanding set = m_campaigner.standing(character);
    const Guise guise = m_atelier.design().guise;
    QList<MoveCard> cards;
    for (const MoveStanding& move : set.moves) {
        cards.append(cardOf(move, set, shippedFor(m_session.project(), character, move.move)));
        cards.last().still = m_figures.of(guise, move.move.facing);
    }
    m_grid->setCards(cards);
    m_bar->present(set, keepings(set).size());
    m_form->refresh();
    m_models->refresh();
    const bool isOpen = !set.isRunning && m_preparing < 0 && !m_session.isReadOnly();
    for (QWidget* choices : QList<QWidget*>{m_form, m_models}) choices->setEnabled(isOpen);
    if (m_session.isReadOnly()) m_bar->resume->setEnabled(false);
    showOffer(set.isRunning);
}

void MovesPage::showOffer(bool isRunning) {
    m_most->hide();
    m_start->setText(isRunning          ? tr("Making the move set…")
                     : m_preparing >= 0 ? tr("Preparing the stills…")
                                        : tr("Make the move set"));
    if (isRunning || m_preparing >= 0) return m_orderBar->showOffer({});
    const ClipPlan now = plan();
    if (const std::optional<Error> obstacle = obstacleToSet(now))
        return m_orderBar->showOffer({}, obstacle->cause + ' ' + obstacle->remedy);
    const SetForecast forecast = m_campaigner.forecast(now);
    if (forecast.least.isEmpty()) {
        m_most->setText(tr("Each has enough acceptable clips, or has them on the way."));
        m_most->show();
        return m_orderBar->showOffer({});
    }
    const Cost most = totalOf(forecast.most);
    m_most->setText(most.dollars > forecast.allowance
                        ? tr("That is if every clip is acceptable. It stops at $%1, which all share.")
                              .arg(forecast.allowance, 0, 'f', 2)
                        : tr("That is if every clip is acceptable. At most %1 runs: %2.")
                              .arg(forecast.most.size())
                              .arg(labelOf(most)));
    const bool isAffordable = std::ranges::min(forecast.least, {}, &Cost::dollars).dollars <= forecast.allowance;
    m_most->setVisible(isAffordable);
    m_orderBar->showOffer(forecast.least,
                          isAffordable ? QString() : tr("Not one clip fits the budget or the limit. Raise it."));
}

void MovesPage::start() {
    finishTyping(*window());
    if (!m_start->isEnabled()) return;
    const auto begin = [this](const Campaign& campaign) {
        m_session.refreshAssets();
        m_atelier.outfitter.clear(campaign.providers(), true, [this, campaign] {
            try {
                m_campaigner.start(campaign);
            } catch (const Error& error) {
                m_session.report(error);
            }
        });
    };
    const auto task = [this, begin, set = plan()] {
        return makeTask([set, store = m_session.store()](const Job& job) { return prepareCampaign(set, *store, job); },
                        begin);
    };
    m_preparing = m_session.jobs().addPlanned(tr("Prepare the move set"), task, AtExit::Cancel, JobQueue::Turn::AtOnce);
    refresh();
}

void MovesPage::resume() {
    const QString character = m_atelier.character();
    m_atelier.outfitter.clear(m_campaigner.campaignOf(character).providers(), true,
                              [this, character] { m_campaigner.resume(character); });
}

void MovesPage::keepBest() {
    const QString character = m_atelier.character();
    const QList<Keeping> best = keepings(m_campaigner.standing(character));
    m_session.apply(tr("Keep the best of each"), withKept(m_session.project(), character, best));
    for (const Keeping& keeping : best) m_session.addAnimationFrom(keeping.asset, keeping.casting, {});
}

void MovesPage::open(const MoveCard& card) {
    m_atelier.edit(tr("Choose %1").arg(card.title),
                   [&](Design& design) { design.brief = briefFor(design.brief, card.move.action, card.move.facing); });
    emit m_atelier.stepWanted(card.hasStill ? Atelier::Step::Clips : Atelier::Step::Picture);
}

void MovesPage::announceEnd(const QString& character) {
    const Character* owner = m_session.project().character(character);
    if (!owner || (isVisible() && character == m_atelier.character())) return;
    const SetStanding set = m_campaigner.standing(character);
    if (set.problem) return m_session.report(*set.problem);
    m_session.tell(tr("The move set of %1 has ended. See it in Generate.").arg(owner->name));
}

}  // namespace

StepPage* makeMovesPage(Atelier& atelier) {
    return new MovesPage(atelier);
}

}  // namespace cw
