#include "widgets/generate/more/more_page.h"

#include "core/formats/mesh/mesh_reader.h"
#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/lift/lift.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/more/lesson_view.h"
#include "widgets/generate/more/result_bar.h"
#include "widgets/generate/more/result_view.h"
#include "widgets/generate/more/slot_form.h"
#include "widgets/generate/steps.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QFileInfo>
#include <QPlainTextEdit>

namespace cw {
namespace {

QString aboutKind(Medium kind) {
    switch (kind) {
    case Medium::Mesh:
        return MorePage::tr("A 3D model from a picture, which the Rig workspace shows and gives a skeleton.");
    case Medium::Motion:
        return MorePage::tr("A skeleton's movement from words. It is kept as a file, and is not shown in the studio.");
    case Medium::Sound:
        return MorePage::tr("An effect, or music. It is kept as a file, and is not played in the studio.");
    case Medium::Style:
        return MorePage::tr("Weights that teach a picture model the look of your own pictures and frames.");
    default:
        return MorePage::tr("From your own prompt, with nothing added but the style bible.");
    }
}

}  // namespace

StepPage* makeMorePage(Atelier& atelier) {
    return new MorePage(atelier);
}

MorePage::MorePage(Atelier& atelier)
    : m_atelier(atelier), m_kind(new QComboBox), m_about(makeLabel({}, "muted")),
      m_promptTitle(makeLabel({}, "heading")), m_prompt(new QPlainTextEdit),
      m_followsBible(new QCheckBox(tr("Follow the style bible"))), m_bibleNote(makeLabel({}, "muted")),
      m_files(new SlotForm(atelier)), m_lesson(new LessonView(atelier)), m_view(new ResultView),
      m_results(new ResultList(atelier)), m_resultBar(new ResultBar(atelier)),
      m_order(makeAction("", {}, {}, {}, this)), m_bar(new OrderBar(atelier.outfitter, m_order)) {
    arrange(makeView(), makeSettings(), makeFoot());
    Session& session = atelier.session;
    connect(m_kind, &QComboBox::currentIndexChanged, this, &MorePage::showKind);
    connect(m_prompt, &QPlainTextEdit::textChanged, this, [this] {
        m_prompts[kind()] = m_prompt->toPlainText();
        refresh();
    });
    connect(m_followsBible, &QCheckBox::clicked, this, &MorePage::refresh);
    connect(&atelier, &Atelier::trainingWanted, this, [this] {
        chooseKind(Medium::Style);
        m_lesson->setFocus();
    });
    connect(m_resultBar, &ResultBar::rigWanted, this, &MorePage::rigWanted);
    connect(m_order, &QAction::triggered, this, &MorePage::order);
    connect(m_lift, &QAction::triggered, this, &MorePage::lift);
    connect(m_maker, &QComboBox::activated, this, [this] {
        m_wantsLift = m_maker->currentData().toBool();
        refresh();
    });
    connect(&atelier.outfitter, &Outfitter::changed, this, &MorePage::refresh);
    connect(&m_measurer, &JobRunner::finished, this, &MorePage::refresh);
    connect(m_files, &SlotForm::changed, this, &MorePage::refresh);
    connect(m_lesson, &LessonView::changed, this, &MorePage::refresh);
    connect(m_results, &QTreeWidget::currentItemChanged, this, &MorePage::showResult);
    connect(&atelier, &Atelier::pictureArrived, this, &MorePage::showResult);
    connect(&atelier, &Atelier::changed, this, [this, character = atelier.character()]() mutable {
        if (std::exchange(character, m_atelier.character()) != m_atelier.character()) m_files->forget();
        refresh();
    });
    connect(&session, &Session::projectReplaced, this, &MorePage::startAfresh);
    connect(&session, &Session::assetsChanged, this, &MorePage::refresh);
    connect(&session, &Session::thumbnailsChanged, this, &MorePage::refresh);
    connect(&session.orders(), &OrderQueue::changed, this, &MorePage::refresh);
    startAfresh();
}

QWidget* MorePage::makeView() {
    m_results->setFixedHeight(176);
    m_lower = makeFrame("bottom");
    auto* lower = new QVBoxLayout(m_lower);
    lower->setContentsMargins(12, 8, 12, 10);
    lower->setSpacing(8);
    m_problem = makeLabel({}, "caution");
    m_problem->setWordWrap(true);
    lower->addWidget(m_problem);
    lower->addWidget(m_resultBar);
    lower->addWidget(m_results);
    auto* view = new QWidget;
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_view, 1);
    column->addWidget(m_lesson, 1);
    column->addWidget(m_lower);
    view->setFocusProxy(m_kind);
    return view;
}

QWidget* MorePage::makeSettings() {
    m_kind->setAccessibleName(tr("Kind"));
    guardWheel(*m_kind);
    m_about->setWordWrap(true);
    m_bibleNote->setWordWrap(true);
    m_bibleNote->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_followsBible->setChecked(true);
    m_prompt->setAccessibleName(tr("Prompt"));
    m_prompt->setTabChangesFocus(true);
    m_prompt->setAcceptDrops(false);
    m_prompt->setFixedHeight(84);
    m_maker = new QComboBox;
    m_maker->setAccessibleName(tr("Made by"));
    m_maker->addItem(tr("An image-to-3D model"), false);
    m_maker->addItem(tr("Lift: free, on this computer"), true);
    guardWheel(*m_maker);
    m_liftView = new QComboBox;
    m_liftView->setAccessibleName(tr("Drawn"));
    for (const Field<LiftOptions>& field : LiftOptions::fields())
        for (const Choice& choice : field.info.choices)
            m_liftView->addItem(QCoreApplication::translate("Options", choice.label), QString(choice.word));
    guardWheel(*m_liftView);
    m_liftSettings = new QWidget;
    auto* liftRow = new QHBoxLayout(m_liftSettings);
    liftRow->setContentsMargins({});
    liftRow->addWidget(makeLabel(tr("Drawn")));
    liftRow->addWidget(m_liftView, 1);
    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{makeLabel(tr("Kind"), "heading"), m_kind, m_about,
                                                         makeLabel(tr("Model"), "heading"), m_maker})
        column->addWidget(part);
    for (const Medium medium :
         {Medium::Mesh, Medium::Motion, Medium::Sound, Medium::Image, Medium::Video, Medium::Style}) {
        m_kind->addItem(kindName(medium), int(medium));
        m_choices[medium] =
            new ModelChoice(m_atelier.outfitter,
                            {"more-" + wordOf(medium), [medium](const Model& each) { return each.medium == medium; },
                             [this](const Model& each) { return wishFor(each); }});
        connect(m_choices[medium], &ModelChoice::changed, this, &MorePage::refresh);
        column->addWidget(m_choices[medium]);
    }
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_promptTitle, m_prompt, m_followsBible, m_bibleNote, m_files, m_liftSettings})
        column->addWidget(part);
    column->addStretch(1);
    return settings;
}

QWidget* MorePage::makeFoot() {
    m_lift = makeAction("", tr("Lift and rig"), {}, {}, this);
    QLabel* caveat = makeLabel(liftCaveat(), "muted");
    caveat->setWordWrap(true);
    QPushButton* button = makeButton(m_lift, "primary");
    button->setMinimumHeight(36);
    m_liftBar = makeFrame("bottom");
    auto* bar = new QVBoxLayout(m_liftBar);
    bar->setContentsMargins(12, 8, 12, 10);
    bar->addWidget(caveat);
    bar->addWidget(button);
    auto* foot = new QWidget;
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins({});
    column->addWidget(m_bar);
    column->addWidget(m_liftBar);
    return foot;
}

void MorePage::showEvent(QShowEvent*) {
    refresh();
}

void MorePage::chooseKind(Medium kind) {
    m_kind->setCurrentIndex(m_kind->findData(int(kind)));
}

Medium MorePage::kind() const {
    return Medium(m_kind->currentData().toInt());
}

/// The last style that was trained is there to be trained again.
void MorePage::startAfresh() {
    StyleLesson last;
    for (const Order& each : m_atelier.session.orders().orders())
        if (each.purpose.kind == styleKind) last = lessonOf(each);
    m_prompts = {{Medium::Style, last.caption}};
    m_lesson->setPictures(last.pictures);
    m_files->forget();
    showKind();
}

void MorePage::showKind() {
    const bool isStyle = kind() == Medium::Style;
    for (auto choice = m_choices.cbegin(); choice != m_choices.cend(); ++choice)
        choice.value()->setVisible(choice.key() == kind());
    m_about->setText(aboutKind(kind()));
    m_promptTitle->setText(isStyle ? tr("Caption for all") : tr("Prompt"));
    m_order->setText(isStyle ? tr("Train") : tr("Generate"));
    m_lesson->setVisible(isStyle);
    m_view->setVisible(!isStyle);
    m_prompt->setPlainText(m_prompts.value(kind()));
    refresh();
}

void MorePage::refresh() {
    if (!isVisible() || !m_atelier.session.hasProject()) return;
    const Model chosen = model();
    const bool lifts = isLifting();
    m_maker->setVisible(kind() == Medium::Mesh);
    m_maker->setCurrentIndex(m_maker->findData(lifts));
    m_choices[kind()]->setVisible(!lifts);
    m_bar->setVisible(!lifts);
    for (QWidget* part : {m_liftSettings, m_liftBar}) part->setVisible(lifts);
    const bool takesWords = kind() == Medium::Style || chosen.control(Role::Prompt);
    m_promptTitle->setVisible(takesWords);
    m_prompt->setVisible(takesWords);
    m_prompt->setPlaceholderText(kind() == Medium::Style ? m_atelier.bible().options.words : QString());
    m_files->setAdapter(bible().adapter);
    m_files->present(chosen);
    showBible();
    if (kind() == Medium::Style) m_lesson->refresh();
    m_choices[kind()]->refresh();
    measure(wish().clip);
    m_bar->showOffer(chosen.id.isEmpty() ? QList<Cost>() : QList{costOf(chosen, wish())}, obstacle());
    m_results->refresh();
    showResult();
}

void MorePage::showBible() {
    const bool applies = (kind() == Medium::Image || kind() == Medium::Video) && m_atelier.bible() != StyleBible();
    m_followsBible->setVisible(applies && !m_prompt->isHidden());
    const Wish own = ownWish();
    const BibleShare share = bibleShareOf(own, model(), bible(), latitudeOf(own));
    QStringList notes{noteOn(share)};
    if (!share.sentences.isEmpty()) notes.prepend(tr("It adds: %1").arg(share.sentences.join(' ')));
    m_bibleNote->setText(notes.join(' ').trimmed());
    m_bibleNote->setVisible(!m_bibleNote->text().isEmpty());
}

void MorePage::showResult() {
    if (!isVisible() || !m_atelier.session.hasProject()) return;
    if (isLifting()) return showLift();
    const SundryResult result = m_results->current();
    const Order& shown = result.order;
    m_lower->setVisible(!shown.id.isEmpty());
    m_resultBar->present(result);
    const QString problem = shown.problem ? shown.problem->cause + ' ' + shown.problem->remedy : QString();
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty() && (m_view->isHidden() || !result.asset.isEmpty()));
    const Asset asset = m_atelier.session.store()->assets().find(result.asset).value_or(Asset());
    const QFileInfo file(m_atelier.session.pathOf(result.asset));
    if (shown.id.isEmpty())
        m_view->present({}, tr("Meshes, motions, sounds and more"),
                        tr("Run any model of the catalogue. What comes back is listed here, and kept in the project."));
    else if (result.asset.isEmpty())
        m_view->present({}, labelOf(shown.state), problem);
    else if (m_atelier.session.isMissing(result.asset))
        m_view->present({}, asset.name, tr("The project's copy is missing or damaged."));
    else if (asset.frameCount > 0)
        m_view->present(m_atelier.picture(asset.id), asset.name, {});
    else
        m_view->present({}, tr("%1 file, %2").arg(file.suffix().toUpper(), locale().formattedDataSize(file.size(), 1)),
                        shown.request.medium == Medium::Mesh && isMeshPath(file.filePath())
                            ? tr("Press Rig to see it, and to give it a skeleton and weights.")
                            : tr("It is kept in the project as a file. The studio does not show or play it: save a "
                                 "copy, or open it in another program."));
}

bool MorePage::takeFiles(const QStringList& paths) {
    if (kind() != Medium::Style) return paths.size() == 1 && m_files->takeFile(paths.first());
    if (std::ranges::any_of(paths, isMeshPath)) return false;
    m_lesson->takeFiles(paths);
    return true;
}

}  // namespace cw
