#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/style.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/character/gallery.h"
#include "widgets/generate/character/gallery_tiles.h"
#include "widgets/generate/character/guise_form.h"
#include "widgets/generate/steps.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDropEvent>
#include <QWindow>

namespace cw {
namespace {

class CharacterPage : public StepPage {
    Q_DECLARE_TR_FUNCTIONS(CharacterPage)
public:
    explicit CharacterPage(Atelier& atelier);

    bool takeFiles(const QStringList& paths) override;

protected:
    void showEvent(QShowEvent*) override;
    void hideEvent(QHideEvent*) override { qApp->removeEventFilter(this); }
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] Guise guise() const { return m_atelier.design().guise; }
    [[nodiscard]] Wish wishOf(const Model& model, PictureSlot slot) const {
        return pictureWish({.guise = guise(), .model = model, .bible = m_atelier.bible()}, slot, m_keyName);
    }
    [[nodiscard]] QList<Direction> missing() const {
        return missingViews(guise(), m_atelier.session.orders().orders());
    }
    [[nodiscard]] int& count() { return m_gallery->slot() ? m_viewCount : m_pictureCount; }
    [[nodiscard]] PicturePlan plan();
    [[nodiscard]] QWidget* makeSettings();
    void follow();
    void showOffer();
    [[nodiscard]] QString noteOnWeights(const PicturePlan& plan) const;
    void findKeyName(const PicturePlan& plan);
    void order();

    Atelier& m_atelier;
    Gallery* m_gallery;
    GuiseForm* m_form;
    Form* m_amounts;
    ModelChoice *m_pictureModel, *m_viewModel;
    QComboBox* m_scope = new QComboBox;
    QLabel *m_prompt = makeLabel({}, "muted"), *m_styleNote = makeLabel({}, "caution"), *m_bibleNote = makeLabel({});
    QAction* m_order = makeAction("", {}, {}, {}, this);
    OrderBar* m_bar;
    int m_pictureCount = usualPictureCount, m_viewCount = 1;
    QString m_keyName, m_keySource;     // the backdrop that views are asked for, and the picture that decided it
    std::optional<QPoint> m_dropPlace;  // on the screen
    JobRunner m_keyFinder;
};

CharacterPage::CharacterPage(Atelier& atelier)
    : m_atelier(atelier), m_gallery(new Gallery(atelier)), m_form(new GuiseForm(atelier)),
      m_amounts(new Form([] { return -1; })),
      m_pictureModel(new ModelChoice(
          atelier.outfitter,
          {guiseKind, [this](const Model& model) { return suitsGuise(model, guise(), m_atelier.bible()); },
           [this](const Model& model) { return wishOf(model, {}); }})),
      m_viewModel(new ModelChoice(
          atelier.outfitter,
          {viewKind, [this](const Model& model) { return suitsViews(model, guise(), m_atelier.bible()); },
           [this](const Model& model) { return wishOf(model, m_gallery->slot().value_or(Direction::South)); }})),
      m_bar(new OrderBar(atelier.outfitter, m_order)) {
    setAccessibleName(tr("Character step"));
    arrange(m_gallery, makeSettings(), m_bar);
    connect(&atelier, &Atelier::changed, this, &CharacterPage::follow);
    connect(&atelier.session, &Session::assetsChanged, this, &CharacterPage::follow);
    connect(&atelier.session.orders(), &OrderQueue::changed, this, &CharacterPage::follow);
    for (const ModelChoice* choice : {m_pictureModel, m_viewModel})
        connect(choice, &ModelChoice::changed, this, &CharacterPage::showOffer);
    connect(m_gallery, &Gallery::slotChanged, this, &CharacterPage::showOffer);
    connect(m_gallery, &Gallery::descriptionWanted, m_form, qOverload<>(&QWidget::setFocus));
    connect(m_scope, &QComboBox::activated, this, &CharacterPage::showOffer);
    connect(m_order, &QAction::triggered, this, &CharacterPage::order);
}

QWidget* CharacterPage::makeSettings() {
    m_scope->setAccessibleName(tr("Views to make"));
    m_scope->setFocusPolicy(Qt::TabFocus);
    m_scope->addItems({tr("All views that are missing"), tr("This view only")});
    guardWheel(*m_scope);
    m_amounts->addRow({}, m_scope);
    m_amounts->addNumber(
        {"count", "", QT_TRANSLATE_NOOP("Options", "Candidates to choose from, for the main picture or for each view"),
         1, mostPictureCount, QT_TRANSLATE_NOOP("Options", "How many")},
        {}, [this] { return count(); },
        [this](const QVariant& value, int) {
            count() = value.toInt();
            showOffer();
        });
    m_amounts->addRow({}, m_styleNote);
    m_amounts->addRow({}, m_bibleNote);
    m_amounts->addHeading(tr("Final prompt"));
    m_amounts->addRow({}, m_prompt);
    m_prompt->setAccessibleName(tr("Final prompt"));
    m_prompt->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_prompt->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    for (QLabel* label : {m_prompt, m_styleNote, m_bibleNote}) label->setWordWrap(true);

    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    for (QWidget* part :
         QList<QWidget*>{m_form, makeLabel(tr("Model"), "heading"), m_pictureModel, m_viewModel, m_amounts})
        column->addWidget(part);
    return settings;
}

void CharacterPage::showEvent(QShowEvent*) {
    // The window takes every drop, and hands on only its files.
    qApp->installEventFilter(this);
    follow();
}

bool CharacterPage::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Drop && watched == window()->windowHandle())
        m_dropPlace = window()->mapToGlobal(static_cast<QDropEvent*>(event)->position().toPoint());
    return false;
}

bool CharacterPage::takeFiles(const QStringList& paths) {
    const std::optional<QPoint> place = std::exchange(m_dropPlace, {});
    if (!areStillPictures(paths)) return false;
    if (place) m_gallery->chooseSlotAt(*place);
    if (place && m_form->rect().contains(m_form->mapFromGlobal(*place)))
        addReferenceFiles(m_atelier, paths);
    else
        approveFiles(m_atelier, m_gallery->slot(), paths);
    return true;
}

PicturePlan CharacterPage::plan() {
    const PictureSlot slot = m_gallery->slot();
    const ModelChoice& choice = slot ? *m_viewModel : *m_pictureModel;
    const Model model = choice.models().value(0);
    PicturePlan plan{m_atelier.character(), guise(), model, choice.wishFor(model).settings, {}, count(),
                     m_atelier.bible()};
    if (slot && m_scope->currentIndex() == 0) plan.views = missing();
    if (slot && plan.views.isEmpty()) plan.views = {*slot};
    return plan;
}

void CharacterPage::follow() {
    if (!isVisible()) return;
    m_form->follow();
    m_gallery->refresh();
    showOffer();
}

void CharacterPage::showOffer() {
    if (!isVisible()) return;
    const PictureSlot slot = m_gallery->slot();
    const PicturePlan offer = plan();
    if (slot) findKeyName(offer);
    m_pictureModel->setVisible(!slot);
    m_viewModel->setVisible(slot.has_value());
    m_scope->setVisible(slot && !missing().isEmpty());
    m_amounts->refresh();
    m_prompt->setText(pictureWish(offer, slot, m_keyName).prompt);
    m_styleNote->setText(slot ? QString() : noteOnWeights(offer));
    m_bibleNote->setText(noteOn(bibleShareOf(offer, slot)));
    for (QLabel* note : {m_styleNote, m_bibleNote}) note->setVisible(!note->text().isEmpty());
    m_order->setText(!slot ? offer.count == 1 ? tr("Make a picture") : tr("Make %1 pictures").arg(offer.count)
                     : offer.views.size() > 1 ? tr("Make %1 views").arg(offer.views.size())
                                              : tr("Make the %1 view").arg(slotLabel(offer.views.first()).toLower()));
    const std::optional<Error> obstacle = obstacleTo(offer);
    m_bar->showOffer(costsOf(offer), obstacle ? obstacle->cause + ' ' + obstacle->remedy : QString());
}

QString CharacterPage::noteOnWeights(const PicturePlan& plan) const {
    const QString weights = underBible(plan.guise, plan.bible).style;
    if (weights.isEmpty()) return {};
    if (!plan.model.control(Role::Style)) return tr("This model does not take your trained style.");
    const Order* training = trainingOf(weights, m_atelier.session.orders().orders());
    const Model* drawer = training ? m_atelier.outfitter.catalogue().find(drawerOf(*training)) : nullptr;
    return drawer && drawer->ref() != plan.model.ref() ? tr("Your style was trained for %1.").arg(drawer->label)
                                                       : QString();
}

void CharacterPage::findKeyName(const PicturePlan& plan) {
    const QString source = sourceOfViews(plan.guise, plan.model) + plan.guise.options.framing;
    if (std::exchange(m_keySource, source) == source) return;
    m_keyName = "colour";
    m_keyFinder.start(
        {},
        [plan, store = m_atelier.session.store()](const Job& job) {
            return keyNameOfViews(plan.guise, plan.model, *store, job);
        },
        [this](const QString& name) {
            m_keyName = name;
            showOffer();
        });
}

void CharacterPage::order() {
    finishTyping(*window());
    const auto draft = [plan = plan(), earlier = m_atelier.session.orders().orders()](Store& store, const Job& job) {
        return pictureDrafts(plan, earlier, store, job);
    };
    m_atelier.outfitter.order(m_order->text(), draft, [this](const QStringList& ids) { m_gallery->showOrders(ids); });
}

}  // namespace

StepPage* makeCharacterPage(Atelier& atelier) {
    return new CharacterPage(atelier);
}

}  // namespace cw
