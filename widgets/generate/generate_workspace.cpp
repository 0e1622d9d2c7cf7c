#include "widgets/generate/generate_workspace.h"

#include "core/base/safe_files.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/generate/queue/order_queue.h"
#include "core/media/png.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/add_model_dialog.h"
#include "widgets/generate/choices_page.h"
#include "widgets/generate/more/more_page.h"
#include "widgets/generate/puppet/puppet_editor.h"
#include "widgets/generate/puppet/puppet_follower.h"
#include "widgets/generate/puppet/puppet_intake.h"
#include "widgets/generate/puppet/puppet_page.h"
#include "widgets/generate/puppet/puppet_parts.h"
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
    : m_atelier(outfitter), m_follower(std::make_unique<PuppetFollower>(m_atelier.session)),
      m_puppets(std::make_unique<PuppetEditor>(m_atelier, *m_follower)),
      m_intake(std::make_unique<PuppetIntake>(m_atelier, *m_follower)),
      m_wordsmith(makePuppetWordsmith(*m_puppets, m_puppets.get())), m_steps(new QActionGroup(this)),
      m_explain(makeAction("generate.choices", tr("&Ways to get clips"), {}, {}, this)) {
    m_steps->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    addStep("generate.step.character", tr("&Character"), Qt::Key_F5);
    addStep("generate.step.still", tr("&Still"), Qt::Key_F6);
    addStep("generate.step.clips", tr("Cli&ps"), Qt::Key_F7);
    addStep("generate.step.moves", tr("&Move set"), Qt::Key_F8);
    addStep("generate.step.more", tr("M&ore"), Qt::Key_F9);
    addStep("generate.step.queue", tr("&Queue"), Qt::Key_F12);
    addStep("generate.step.puppet", tr("P&uppet"), Qt::Key_F4);

    connect(m_explain, &QAction::triggered, this, [this] {
        m_isExplaining = true;
        showPage();
    });
    connect(&m_atelier, &Atelier::stepWanted, this, &GenerateWorkspace::chooseStep);
    connect(&m_atelier.session.accounts(), &Accounts::changed, this, &GenerateWorkspace::showPage);
    connect(&m_atelier, &Atelier::puppetWanted, this, &GenerateWorkspace::playAsPuppet);
    connect(&m_atelier.session, &Session::projectReplaced, this, [this] {
        const Project& project = m_atelier.session.project();
        if (!project.puppets->entries.isEmpty() && project.generating.designs.isEmpty())
            m_step = Step::Puppet;
        else if (m_step == Step::Puppet)
            m_step = Step::Picture;
        showPage();
    });
}

GenerateWorkspace::~GenerateWorkspace() {
    // The pages hold references to the atelier, which would otherwise go first.
    m_atelier.blockSignals(true);
    m_puppets->blockSignals(true);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void GenerateWorkspace::addStep(const char* id, const QString& text, Qt::Key key) {
    const auto step = Step(m_steps->actions().size());
    QAction* action = m_steps->addAction(makeAction(id, text, {}, {key}, this));
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, step] { chooseStep(step); });
}

QList<QAction*> GenerateWorkspace::stepsAsShown() const {
    QList<QAction*> steps = m_steps->actions();
    steps.move(int(Step::Puppet), 0);  // it needs none of the others
    return steps;
}

void GenerateWorkspace::playAsPuppet(const QString& action) {
    const std::optional<PuppetMove> move = builtInMove(action);
    const PuppetEntry entry = m_puppets->entry();
    const QString picture = m_atelier.design().guise.picture;
    chooseStep(Step::Puppet);
    if (entry.id.isEmpty() && !picture.isEmpty())
        m_intake->takeAsset(picture, m_atelier.character(), move ? QStringList{action} : QStringList());
    if (entry.id.isEmpty() || !move) return;
    const auto found =
        std::ranges::find(entry.clips, move->name, [](const PuppetClip& clip) { return clip.move.name; });
    found == entry.clips.end() ? m_puppets->add(entry.id, {newPuppetClip(*move)}) : m_puppets->setClip(found->id);
}

void GenerateWorkspace::chooseStep(Step step) {
    m_step = step;
    m_hasChosen |= step != Step::Puppet;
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
    const bool hasBegun = m_step == Step::Puppet || !session.project().generating.designs.isEmpty() ||
                          !session.orders().orders().isEmpty();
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
        column->addWidget(new StepBar(m_atelier, stepsAsShown()));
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
    if (m_step == Step::Puppet) {
        auto* puppet = new PuppetPage(*m_puppets, *m_intake, *m_wordsmith);
        connect(puppet, &PuppetPage::exportWanted, this, &GenerateWorkspace::exportWanted);
        return m_pages[m_step] = puppet;
    }
    StepPage* made = makers.at(size_t(m_step))(m_atelier);
    if (const auto* more = qobject_cast<MorePage*>(made))
        connect(more, &MorePage::rigWanted, this, &GenerateWorkspace::rigWanted);
    return m_pages[m_step] = made;
}

QWidget* GenerateWorkspace::choices() {
    if (m_choices) return m_choices;
    m_choices = new ChoicesPage;
    connect(m_choices, &ChoicesPage::puppetChosen, this, [this] { chooseStep(Step::Puppet); });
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
    if (showsPuppet()) return page()->takeFiles(paths);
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
    if (showsPuppet()) {
        m_intake->takePicture(picture, true);
        return true;
    }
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
    return {stepsAsShown() + QList<QAction*>{nullptr, m_explain}, {}};
}

void GenerateWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("hasChosen", m_hasChosen);
}

void GenerateWorkspace::restoreLayout(const QSettings& settings) {
    m_hasChosen = settings.value("hasChosen").toBool();
}

}  // namespace cw
