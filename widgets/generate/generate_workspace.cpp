#include "widgets/generate/generate_workspace.h"

#include "core/base/safe_files.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/generate/queue/order_queue.h"
#include "core/media/png.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/add_model_dialog.h"
#include "widgets/generate/choices_page.h"
#include "widgets/generate/more/more_page.h"
#include "widgets/generate/step_bar.h"
#include "widgets/generate/steps.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QSettings>
#include <QStackedWidget>
#include <QTemporaryDir>

namespace cw {

using Step = Atelier::Step;

GenerateWorkspace::GenerateWorkspace(Outfitter& outfitter)
    : m_atelier(outfitter), m_steps(new QActionGroup(this)),
      m_explain(makeAction("generate.choices", tr("&Ways to get clips"), {}, {}, this)) {
    m_steps->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    addStep("generate.step.character", tr("&Character"), Qt::Key_F5);
    addStep("generate.step.still", tr("&Still"), Qt::Key_F6);
    addStep("generate.step.clips", tr("Cli&ps"), Qt::Key_F7);
    addStep("generate.step.moves", tr("&Move set"), Qt::Key_F8);
    addStep("generate.step.more", tr("M&ore"), Qt::Key_F9);
    addStep("generate.step.queue", tr("&Queue"), Qt::Key_F12);

    connect(m_explain, &QAction::triggered, this, [this] {
        m_isExplaining = true;
        showPage();
    });
    connect(&m_atelier, &Atelier::stepWanted, this, &GenerateWorkspace::chooseStep);
    connect(&m_atelier.session.accounts(), &Accounts::changed, this, &GenerateWorkspace::showPage);
    connect(&m_atelier.session, &Session::projectReplaced, this, &GenerateWorkspace::showPage);
}

GenerateWorkspace::~GenerateWorkspace() {
    // The pages hold references to the atelier, which would otherwise go first.
    m_atelier.blockSignals(true);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void GenerateWorkspace::addStep(const char* id, const QString& text, Qt::Key key) {
    const auto step = Step(m_steps->actions().size());
    QAction* action = m_steps->addAction(makeAction(id, text, {}, {key}, this));
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, step] { chooseStep(step); });
}

void GenerateWorkspace::chooseStep(Step step) {
    m_step = step;
    m_hasChosen = true;
    m_isExplaining = false;
    showPage();
}

void GenerateWorkspace::showTraining() {
    chooseStep(Step::More);
    emit m_atelier.trainingWanted();
}

void GenerateWorkspace::showMeshes() {
    chooseStep(Step::More);
    static_cast<MorePage*>(page())->chooseKind(Medium::Mesh);
}

void GenerateWorkspace::showEvent(QShowEvent*) {
    m_atelier.session.accounts().load();
    showPage();
}

bool GenerateWorkspace::needsExplaining() const {
    const Session& session = m_atelier.session;
    const bool hasBegun = !session.project().generating.designs.isEmpty() || !session.orders().orders().isEmpty();
    return m_isExplaining ||
           !(m_hasChosen || hasBegun || session.accounts().isAnyReady() || session.accounts().isLoading());
}

void GenerateWorkspace::showPage() {
    if (!isVisible()) return;
    if (!m_stack) {
        m_stack = new QStackedWidget;
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(new StepBar(m_atelier, m_steps->actions()));
        column->addWidget(m_stack, 1);
    }
    const bool explains = needsExplaining();
    m_steps->actions().at(int(m_step))->setChecked(true);
    if (explains) m_steps->checkedAction()->setChecked(false);
    QWidget* shown = explains ? choices() : page();
    if (shown == m_stack->currentWidget()) return;
    if (m_stack->indexOf(shown) < 0) m_stack->addWidget(shown);
    m_stack->setCurrentWidget(shown);
    setFocusProxy(shown);
    setFocus();
}

StepPage* GenerateWorkspace::page() {
    constexpr std::array makers{makeCharacterPage, makeStillPage, makeClipsPage,
                                makeMovesPage,     makeMorePage,  makeQueuePage};
    if (m_pages.contains(m_step)) return m_pages[m_step];
    StepPage* made = makers.at(size_t(m_step))(m_atelier);
    if (const auto* more = qobject_cast<MorePage*>(made))
        connect(more, &MorePage::rigWanted, this, &GenerateWorkspace::rigWanted);
    return m_pages[m_step] = made;
}

QWidget* GenerateWorkspace::choices() {
    if (m_choices) return m_choices;
    m_choices = new ChoicesPage;
    connect(m_choices, &ChoicesPage::ownFilesChosen, this, [this] { chooseStep(Step::Picture); });
    connect(m_choices, &ChoicesPage::keyChosen, &m_atelier.outfitter, &Outfitter::accountsWanted);
    connect(m_choices, &ChoicesPage::ownServerChosen, this, [this] {
        askToAddModel(
            m_atelier.outfitter, *this, Medium::Video, [this](const Model&) { chooseStep(Step::Picture); }, "comfyui");
    });
    return m_choices;
}

bool GenerateWorkspace::takeFiles(const QStringList& paths) {
    if (!isVisible()) return false;
    // A mesh is for the Rig workspace, unless the model in view takes one.
    if (std::ranges::any_of(paths, isMeshPath))
        return qobject_cast<MorePage*>(m_stack->currentWidget()) && page()->takeFiles(paths);
    if (m_stack->currentWidget() == m_choices) chooseStep(m_step);
    if (page()->takeFiles(paths)) return true;
    // A clip is for the wall, whichever step it is dropped on.
    if (m_step == Step::Clips) return false;
    const Step before = m_step;
    chooseStep(Step::Clips);
    if (page()->takeFiles(paths)) return true;
    chooseStep(before);
    return false;
}

bool GenerateWorkspace::takePicture(const QImage& picture) {
    if (!isVisible()) return false;
    m_pasted.append(std::make_shared<QTemporaryDir>());
    const auto write = [picture, folder = m_pasted.last()](const Job&) {
        if (!folder->isValid()) throw cannotWrite(QDir::tempPath(), folder->errorString());
        const QString path = folder->filePath("pasted.png");
        writeAtomically(path, encodePng(picture.convertToFormat(QImage::Format_ARGB32), PngEffort::Fast));
        return path;
    };
    m_atelier.session.jobs().add(tr("Paste a picture"), write, [this](const QString& path) {
        chooseStep(Step::Picture);
        page()->takeFiles({path});
    });
    return true;
}

Workspace::Menus GenerateWorkspace::menus() const {
    return {m_steps->actions() + QList<QAction*>{nullptr, m_explain}, {}};
}

void GenerateWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("hasChosen", m_hasChosen);
}

void GenerateWorkspace::restoreLayout(const QSettings& settings) {
    m_hasChosen = settings.value("hasChosen").toBool();
}

}  // namespace cw
