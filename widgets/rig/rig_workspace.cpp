#include "widgets/rig/rig_workspace.h"

#include "core/ops/animate/import_motion.h"
#include "core/render/rasteriser.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/rig/animate/clip_commands.h"
#include "widgets/rig/animate/clip_parts.h"
#include "widgets/rig/bake/bake_editor.h"
#include "widgets/rig/rig_bench.h"
#include "widgets/rig/rig_commands.h"
#include "widgets/rig/rig_files.h"
#include "widgets/rig/view/rig_view.h"

#include <QBoxLayout>
#include <QHideEvent>
#include <QMenu>
#include <QSettings>
#include <QStackedLayout>

namespace cw {
namespace {

enum Page : quint8 { Empty, Bench };

QWidget* makeEmptyPage(const QList<QAction*>& ways) {
    QFrame* page = makeFrame("well");
    page->setFocusPolicy(Qt::ClickFocus);
    QFrame* target = makeInvitation(RigWorkspace::tr("Drop a 3D character here"),
                                    RigWorkspace::tr("A GLB, glTF, FBX, OBJ, DAE, PLY or STL file, "
                                                     "or a picture to blow up like a soft toy.\n"
                                                     "It gets a skeleton and weights at once, on this computer."),
                                    ways, "drop-mesh");
    target->setFixedSize(720, 330);
    (new QVBoxLayout(page))->addWidget(target, 0, Qt::AlignCenter);
    return page;
}

}  // namespace

RigWorkspace::RigWorkspace(Session& session, const QList<QAction*>& waysToBegin)
    : m_editor(session), m_waysToBegin(waysToBegin), m_commands(new RigCommands(m_editor, m_kit, *this)),
      m_files(new RigFiles(m_editor, *this)), m_view(new RigView(m_editor, m_kit, this)),
      m_clips(std::make_unique<ClipEditor>(m_editor)), m_clipCommands(new ClipCommands(*m_clips, *this)),
      m_bakes(std::make_unique<BakeEditor>(m_editor)) {
    playClipsIn(m_view->viewport(), *m_clips, m_kit);
    connect(m_clipCommands, &ClipCommands::meshGiven, this,
            [this](const QString& path) { importFiles({path}, Asset::Origin::Imported); });
    connect(&m_editor, &RigEditor::currentChanged, this, &RigWorkspace::showPage);
    connect(&session.jobs(), &JobQueue::changed, this, &RigWorkspace::showPage);
    connect(m_files, &RigFiles::arrived, this, [this] { m_kit.set(&RigChoices::step, RigStep::Skeleton); });
    connect(&m_kit, &RigKit::changed, this, [this] { m_editor.setBrushWanted(m_kit->step == RigStep::Weights); });
    // Once a chain is chosen, Delete must mean it, and not the character that was last clicked in the library.
    connect(&m_kit, &RigKit::changed, this, [this, chain = -1]() mutable {
        if (std::exchange(chain, m_kit->chain) != m_kit->chain && chain >= 0 && !isAncestorOf(window()->focusWidget()))
            setFocus();
    });
    connect(&m_editor, &RigEditor::resultChanged, this, &RigWorkspace::drawThumbnail);
    connect(&session, &Session::projectReplaced, this, [this] {
        m_drawer.abandon();
        m_drawnTurns.clear();
    });
    m_view->hide();
}

RigWorkspace::~RigWorkspace() {
    // The parts hold references to the members, which would otherwise go first.
    m_editor.blockSignals(true);
    m_kit.blockSignals(true);
    m_clips->blockSignals(true);
    m_bakes->blockSignals(true);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QAction* RigWorkspace::saveAction() const {
    return m_files->save;
}

void RigWorkspace::importFiles(const QStringList& paths, Asset::Origin origin) {
    m_files->importFiles(paths, origin);
    showPage();
    emit wanted();
}

void RigWorkspace::rigAsset(const QString& assetId) {
    m_files->rigAsset(assetId);
    showPage();
    emit wanted();
}

void RigWorkspace::addMotion(const QString& assetId) {
    emit wanted();
    m_kit.set(&RigChoices::step, RigStep::Animate);
    m_clipCommands->addAsset(assetId);
}

bool RigWorkspace::takeMotions(const QStringList& paths) {
    // The other kinds are taken for meshes anywhere but in the Animate step.
    const auto isMotion = [this](const QString& path) {
        return mayHoldMotion(path) && (m_clips->isActive() || !isMeshPath(path));
    };
    if (!std::ranges::all_of(paths, isMotion)) return false;
    if (m_editor.current().isEmpty()) {
        m_editor.session.report({paths.first(), tr("It is a motion, and there is no 3D character to play it."),
                                 tr("Drop a mesh first, and then the motion.")});
        return true;
    }
    m_kit.set(&RigChoices::step, RigStep::Animate);
    m_clipCommands->importFiles(paths, true);
    emit wanted();
    return true;
}

void RigWorkspace::showEvent(QShowEvent*) {
    if (!m_pages) {
        m_pages = new QStackedLayout(this);
        m_pages->addWidget(makeEmptyPage(m_waysToBegin));
        m_pages->addWidget(
            new RigBench({m_editor, m_kit, *m_commands, *m_files, *m_view, *m_clips, *m_clipCommands, *m_bakes},
                         m_view->viewport()));
    }
    m_editor.setActive(true);
    showPage();
}

void RigWorkspace::hideEvent(QHideEvent* event) {
    // Work goes on while the window is minimised.
    if (!event->spontaneous()) m_editor.setActive(false);
}

void RigWorkspace::showPage() {
    if (!m_pages) return;
    QWidget* page = m_pages->widget(m_editor.current().isEmpty() && !m_files->isImporting() ? Empty : Bench);
    if (page == focusProxy()) return;
    m_pages->setCurrentWidget(page);
    setFocusProxy(page);
    if (isVisible()) setFocus();
}

void RigWorkspace::drawThumbnail() {
    const SolvedRig* result = m_editor.result();
    if (!result) return;
    const QString source = m_editor.entry().source;
    const QQuaternion turn = result->recipe.upright.turn;
    if (m_drawnTurns.contains(source) && m_drawnTurns[source] == turn) return;
    const auto work = [mesh = result->content.mesh](const Job& job) {
        constexpr ViewAngle threeQuarters{30, 10};
        return pictureOfMesh(mesh, threeQuarters, {Thumbnails::side, Thumbnails::side}, job);
    };
    m_drawer.start(m_editor.entry().name, work, [this, source, turn](const QImage& picture) {
        m_drawnTurns[source] = turn;
        m_editor.session.setThumbnail(source, picture);
    });
}

Workspace::Menus RigWorkspace::menus() const {
    return {m_commands->steps + QList<QAction*>{nullptr, m_view->menu()->menuAction()},
            {{tr("&Rig"),
              m_commands->menu() + QList<QAction*>{nullptr, m_clipCommands->menuAction(), nullptr, m_files->reload}}}};
}

void RigWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("size", m_kit->size);
    settings.setValue("strength", m_kit->strength);
    m_view->saveLayout(settings);
}

void RigWorkspace::restoreLayout(const QSettings& settings) {
    const RigChoices usual;
    m_kit.set(&RigChoices::size, std::clamp(settings.value("size", usual.size).toFloat(), 1.F, RigChoices::mostSize));
    m_kit.set(&RigChoices::strength, std::clamp(settings.value("strength", usual.strength).toInt(), 1, 100));
    m_view->restoreLayout(settings);
}

}  // namespace cw
