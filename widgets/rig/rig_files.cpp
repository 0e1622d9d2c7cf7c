#include "widgets/rig/rig_files.h"

#include "core/base/names.h"
#include "core/ops/animate/animator.h"
#include "core/ops/lift/lift_asset.h"
#include "core/ops/rig/import_mesh.h"
#include "core/ops/rig/rig_output.h"
#include "core/project/asset_use.h"
#include "core/project/rig_edits.h"
#include "widgets/common/controls.h"

#include <QFileDialog>

namespace cw {

RigFiles::RigFiles(RigEditor& editor, QWidget& workspace)
    : QObject(&workspace), save(makeAction("", tr("Save rigged &GLB…"), {}, {}, this)),
      reload(makeAction("rig.reload", tr("&Reload the file"), {}, {}, this)), m_editor(editor), m_workspace(workspace) {
    for (QAction* action : {save, reload}) action->setEnabled(false);
    reload->setToolTip(tr("Read it again, with any textures that now lie beside it. Markers and paint stay"));
    connect(reload, &QAction::triggered, this, &RigFiles::readAgain);
    connect(save, &QAction::triggered, this, &RigFiles::askForName);
    connect(&editor, &RigEditor::changed, this, [this] {
        save->setEnabled(m_editor.rigger() != nullptr);
        save->setText(m_editor.entry().clips.isEmpty() ? tr("Save rigged &GLB…") : tr("Save &GLB or FBX with clips…"));
        reload->setEnabled(m_editor.isEditable() && asset().origin == Asset::Origin::Imported);
        if (m_waitingWrite && !m_editor.isDeriving()) std::exchange(m_waitingWrite, {})();
    });
    connect(&editor.session, &Session::projectReplaced, this, [this] {
        m_notes.clear();
        m_savedPaths.clear();
    });
}

Asset RigFiles::asset() const {
    const QList<Asset> assets = m_editor.session.assets();
    const auto found = std::ranges::find(assets, m_editor.entry().source, &Asset::id);
    return found == assets.end() ? Asset() : *found;
}

void RigFiles::importFiles(const QStringList& paths, Asset::Origin origin) {
    Session& session = m_editor.session;
    if (session.isOpening()) session.waitForWrites();  // the files are meant for the project that is on its way
    if (!session.hasProject()) session.createUntitled();
    for (const QString& path : paths) {
        const auto work = [path, origin](Store& store, const Project& project, const Job& job) {
            return importMesh(store, project, path, origin, job);
        };
        addImport(tr("Rig %1").arg(QFileInfo(path).fileName()), work, std::bind_front(&RigFiles::take, this));
    }
}

void RigFiles::rigAsset(const QString& assetId) {
    const Session& session = m_editor.session;
    for (const RigEntry& entry : session.project().rigs)
        if (entry.source == assetId) return m_editor.setCurrent(entry.id);
    const auto work = [assetId](Store& store, const Project&, const Job& job) {
        return importMeshAgain(store.assets(), assetId, job);
    };
    addImport(tr("Rig %1").arg(session.store()->assets().find(assetId).value_or(Asset()).name), work,
              std::bind_front(&RigFiles::take, this));
}

void RigFiles::readAgain() {
    const RigEntry entry = m_editor.entry();
    const auto work = [entry, rigger = m_editor.rigger()](Store& store, const Project& project, const Job& job) {
        return reloadMesh(store, project, entry, boundsOf(rigger->file().content.mesh.positions), job);
    };
    addImport(tr("Reload %1").arg(asset().name), work,
              [this, entry](const ImportedMesh& imported) { takeAgain(imported, entry); });
}

void RigFiles::addImport(const QString& title, const Import& work,
                         const std::function<void(const ImportedMesh&)>& then) {
    Session& session = m_editor.session;
    if (!session.hasProject()) return;
    if (const std::optional<Error> refusal = session.store()->whyReadOnly()) return session.report(*refusal);
    const auto plan = [this, &session, work, then] {
        return makeTask([work, store = session.store(),
                         project = session.project()](const Job& job) { return work(*store, project, job); },
                        [this, then](const ImportedMesh& imported) {
                            m_notes[imported.asset.id] = imported.notes;
                            m_editor.session.refreshAssets();
                            then(imported);
                        });
    };
    m_imports.append(session.jobs().addPlanned(title, plan, AtExit::Cancel));
}

bool RigFiles::isImporting() const {
    return std::ranges::any_of(m_editor.session.jobs().entries(), [this](const JobQueue::Entry& entry) {
        return !entry.hasEnded() && m_imports.contains(entry.id);
    });
}

void RigFiles::take(const ImportedMesh& imported) {
    Session& session = m_editor.session;
    if (!imported.entry) return session.tell(tr("%1 is back in the project").arg(imported.asset.name));
    m_editor.offer(imported.asset.id, imported.rigger);
    session.apply(tr("Rig %1").arg(imported.entry->name), withRig(session.project(), *imported.entry));
    m_editor.setCurrent(imported.entry->id);
    emit arrived();
}

void RigFiles::takeAgain(const ImportedMesh& imported, const RigEntry& was) {
    Session& session = m_editor.session;
    if (imported.asset.id == was.source) return session.tell(tr("%1 has not changed").arg(imported.asset.name));
    Project next = withRigSource(session.project(), was.id, imported.asset.id);
    // A recipe that still holds keeps the edits that were made meanwhile.
    if (imported.entry->recipe != was.recipe) next = withRigRecipe(next, was.id, imported.entry->recipe);
    m_editor.offer(imported.asset.id, imported.rigger);
    session.apply(tr("Reload %1").arg(was.name), next);
}

QStringList RigFiles::notes() const {
    if (!m_editor.rigger()) return {};
    return liftNotesOf(asset()) + m_notes.value(m_editor.entry().source, m_editor.rigger()->file().notes);
}

QString RigFiles::suggestedPath() const {
    if (m_savedPaths.contains(m_editor.current())) return m_savedPaths[m_editor.current()];
    const Session& session = m_editor.session;
    const QString beside = QFileInfo(asset().from).path();
    const QString folder =
        asset().origin == Asset::Origin::Imported && QDir::isAbsolutePath(beside) && QFileInfo(beside).isDir() ? beside
        : session.isUntitled() ? QDir::homePath()
                               : QFileInfo(session.folder()).path();
    return QDir(folder).filePath(asFileName(m_editor.entry().name) + "-rigged.glb");
}

void RigFiles::askForName() {
    finishTyping(*m_workspace.window());
    const QFileInfo suggested(suggestedPath());
    auto* dialog = new QFileDialog(m_workspace.window(), save->iconText().remove(u'…'), suggested.path());
    const QStringList suffixes = writtenMeshSuffixes();
    QStringList filters;
    for (const QString& suffix : suffixes) filters.append(tr("%1 file (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->selectNameFilter(filters.value(suffixes.indexOf(suggested.suffix().toLower())));
    dialog->setDefaultSuffix(suggested.suffix());
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [=](const QString& filter) { dialog->setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    dialog->selectFile(suggested.fileName());
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, id = m_editor.current()](const QString& path) { write(id, path); });
    dialog->open();
}

void RigFiles::write(const QString& id, const QString& path) {
    if (m_editor.isDeriving()) {
        m_waitingWrite = [this, id, path] { write(id, path); };  // the file must hold the edit that was just made
        return;
    }
    Session& session = m_editor.session;
    const RigEntry* entry = session.project().rig(id);
    if (!entry) return;
    QStringList sources;
    for (const QString& asset : assetsNamedBy({{.rigs = {*entry}}}))
        sources << session.pathOf(asset) << session.store()->assets().find(asset).value_or(Asset()).from;
    const auto work = [entry = *entry, path, sources, store = session.store(),
                       inHand = id == m_editor.current() ? m_editor.animator() : nullptr](const Job& job) {
        requireMeshDestination(path, sources);
        const auto animator =
            inHand ? inHand
                   : std::make_shared<const Animator>(openRigger(store->assets(), entry.source, job.part(0, 0.2)));
        const AnimatedRig animated = animator->evaluate(entry, store->assets(), job.part(0.2, 0.5));
        writeMeshFile(animated.content, path, job.part(0.5, 1));
        return animated.leftOut;
    };
    const QFileInfo file(path);
    const auto done = [this, id, file](const QList<Error>& leftOut) {
        m_savedPaths[id] = file.filePath();
        m_editor.session.tell(tr("Wrote %1").arg(file.fileName()), file.path());
        if (leftOut.isEmpty()) return;
        QStringList names;
        for (const Error& error : leftOut) names.append(error.subject);
        m_editor.session.report(
            {tr("%1 lacks %2").arg(file.fileName(), names.join(", ")), leftOut.first().cause, leftOut.first().remedy});
    };
    session.jobs().add(tr("Save %1").arg(file.fileName()), work, done, AtExit::Finish);
}

}  // namespace cw
