#include "widgets/framepick/easel/outside_editor.h"

#include "core/project/edits.h"
#include "core/recipe/touch_up.h"
#include "widgets/common/session.h"
#include "widgets/framepick/editor.h"

#include <QDesktopServices>
#include <QDir>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>

namespace cw {
namespace {

constexpr auto programKey = "outsideEditor";
constexpr int quietTime = 150;  // ms without a write, after which a save is probably whole
constexpr int patience = 4000;  // ms, after which one that still cannot be read never will be

}  // namespace

OutsideEditor::OutsideEditor(Editor& editor) : m_editor(editor) {
    for (const auto& [timer, delay] : {std::pair(&m_quiet, quietTime), std::pair(&m_patience, patience)}) {
        timer->setSingleShot(true);
        timer->setInterval(delay);
        connect(timer, &QTimer::timeout, this, &OutsideEditor::look);
    }
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &OutsideEditor::noteChange);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &OutsideEditor::noteChange);
    for (const JobRunner* runner : {&m_sender, &m_reader})
        connect(runner, &JobRunner::failed, &editor.session(), &Session::report);
    connect(&editor.session(), &Session::projectReplaced, this, [this] {
        m_sender.abandon();
        m_reader.abandon();
        m_trips.clear();
        if (const QStringList paths = m_watcher.files() + m_watcher.directories(); !paths.isEmpty())
            m_watcher.removePaths(paths);
    });
}

QString OutsideEditor::program() {
    return QSettings().value(programKey).toString();
}

void OutsideEditor::setProgram(const QString& path) {
    QSettings().setValue(programKey, path);
}

void OutsideEditor::send(Layer::Space space, int frame) {
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/frames";
    const auto work = [=, cutouts = m_editor.cutouts(), entry = m_editor.entry()](const Job& job) {
        return sendFrame(*cutouts, entry.recipe, space, frame, folder, entry.name + ' ' + QString::number(frame), job);
    };
    m_sender.start(folder, work, [this, folder, id = m_editor.entry().id](const SentFrame& sent) {
        m_trips.append({id, sent, {}});
        m_watcher.addPaths({folder, sent.path});
        launch(sent.path);
    });
}

void OutsideEditor::launch(const QString& path) {
    const QString chosen = program(), native = QDir::toNativeSeparators(path);
    if (chosen.isEmpty() ? QDesktopServices::openUrl(QUrl::fromLocalFile(path))
                         : QProcess::startDetached(chosen, {native}))
        return m_editor.session().tell(tr("Each save of %1 comes back here").arg(QFileInfo(path).fileName()),
                                       QFileInfo(path).path());
    m_editor.session().report(
        Error(native,
              chosen.isEmpty() ? tr("No program could open it.")
                               : tr("%1 could not be started.").arg(QDir::toNativeSeparators(chosen)),
              tr("Choose an outside editor in the Tools menu, or open the file yourself: its saves still come back.")));
}

void OutsideEditor::noteChange() {
    m_quiet.start();
    m_patience.start();
}

void OutsideEditor::look() {
    if (m_reader.isBusy()) return m_quiet.start();
    // A save by renaming leaves the watch on the file that was replaced.
    for (const Trip& trip : std::as_const(m_trips)) {
        m_watcher.removePath(trip.frame.path);
        if (QFile::exists(trip.frame.path)) m_watcher.addPath(trip.frame.path);
    }
    const auto work = [trips = m_trips, isLastTry = !m_patience.isActive()](const Job&) {
        QList<Finding> findings;
        for (const Trip& trip : trips) {
            Finding& finding = findings.emplace_back();
            try {
                finding.saved = readSaved(trip.frame);
            } catch (const Error& error) {
                finding.error = error;
            }
            if (finding.saved && *finding.saved != trip.frame.lastSaved)
                finding.changes = savedChanges(trip.frame, *finding.saved);
            if (!finding.saved && !finding.error && isLastTry && QFile::exists(trip.frame.path))
                finding.error = Error(QDir::toNativeSeparators(trip.frame.path),
                                      tr("It cannot be read as a PNG picture."), tr("Save it as a PNG again."));
        }
        return findings;
    };
    m_reader.start({}, work, [this](const QList<Finding>& findings) {
        for (qsizetype index = 0; index < findings.size(); ++index) take(m_trips[index], findings[index]);
    });
}

void OutsideEditor::take(Trip& trip, const Finding& finding) {
    Session& session = m_editor.session();
    if (finding.error && std::exchange(trip.lastComplaint, finding.error->cause) != finding.error->cause)
        session.report(*finding.error);
    if (!finding.saved) return;
    trip.lastComplaint.clear();
    trip.frame.lastSaved = *finding.saved;
    if (finding.changes.picture.isNull()) return;
    const AnimationEntry* entry = session.project().animation(trip.animation);
    if (!entry)
        return session.report(Error(QDir::toNativeSeparators(trip.frame.path), tr("Its animation has been deleted."),
                                    tr("Undo that, then change the picture and save it again.")));
    const QString label = tr("Edit frame %1 outside").arg(finding.changes.frame);
    const Recipe next = withLayer(entry->recipe, finding.changes);
    if (trip.animation == m_editor.entry().id)
        m_editor.edit(label, next);
    else
        session.apply(label, withRecipe(session.project(), trip.animation, next));
}

}  // namespace cw
