#include "core/project/keeper.h"

#include "core/project/recoverable.h"

#include <QCoreApplication>
#include <QDir>

namespace cw {
namespace {

using Failure = const std::optional<Error>&;

// Counted from the first edit that is not yet kept, so that steady editing cannot put the copy off.
constexpr std::chrono::milliseconds recoveryDelay(750);

}  // namespace

Keeper::Keeper(JobQueue& jobs) : m_jobs(jobs) {
    m_disk.setMaxThreadCount(1);
    m_recoveryTimer.setSingleShot(true);
    m_recoveryTimer.setInterval(recoveryDelay);
    connect(&m_recoveryTimer, &QTimer::timeout, this, [this] {
        if (m_open.recoveries > 0)
            m_recoveryTimer.start();  // a slow disk gets the newest state next, not a queue of old ones
        else
            writeRecovery();
    });
    connect(&m_jobs, &JobQueue::changed, this, &Keeper::followSaveAs);
    connect(&m_jobs, &JobQueue::changed, this, &Keeper::clearUp);
}

Keeper::~Keeper() {
    blockSignals(true);
    close();
    m_jobs.finish();
    clearUp();
    m_disk.waitForDone();
}

void Keeper::post(const QString& subject, Task task, std::function<void(Failure)> ended) {
    ++m_posted;
    m_disk.start([this, subject, task = std::move(task), ended = std::move(ended)] {
        const auto deliver = [this, ended, ending = attempt(subject, task, Job())] {
            --m_posted;
            if (ending.delivery) ending.delivery();
            ended(ending.error);
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
}

void Keeper::write(std::function<void(Store&)> work, std::function<void(Failure)> ended) {
    post(QDir::toNativeSeparators(store()->folder()), makeTask([to = store(), work](const Job&) { work(*to); }, [] {}),
         [this, to = store(), ended](Failure failure) {
             if (to == store())
                 ended(failure);
             else if (failure)
                 emit failed(*failure);  // the project has been closed, so there is nowhere for it to stand
         });
}

void Keeper::replace(std::shared_ptr<Store> next) {
    m_jobs.waitFor(m_open.savingAs);
    if (store()) {
        if (store()->isUntitled() && m_open.project.animations.isEmpty()) discardUnsaved();
        writeRecovery();
        write([](Store& left) { left.close(); }, [](Failure) {});
        m_closed.append(store());
    }
    m_open = {std::move(next)};
    if (store()) {
        const Contents& contents = store()->contents();
        m_open.project = contents.project;
        m_open.saved = contents.saved;
        m_open.isModified = contents.saved != contents.project && !store()->whyReadOnly();
        m_open.damage = contents.damage;
        findNamed();
    }
    m_jobs.abandon();
    emit replaced();
}

void Keeper::clearUp() {
    if (m_jobs.isBusy()) return;
    for (const std::shared_ptr<Store>& closed : std::exchange(m_closed, {}))
        post({}, makeTask([closed](const Job&) { closed->clearUp(); }, [] {}),
             [this](Failure) { emit stateChanged(); });  // it may now be found among those to recover
}

void Keeper::createUntitled() {
    ++m_ticket;
    m_isOpening = false;
    replace(std::make_shared<Store>());
}

void Keeper::close() {
    ++m_ticket;
    m_isOpening = false;
    if (store()) replace(nullptr);
}

void Keeper::open(const QString& path, Opening opening) {
    // A second store would find the folder locked by the first.
    if (m_isOpening) wait();
    if (store() && QFileInfo(store()->folder()) == QFileInfo(projectFolderOf(path))) close();
    const int ticket = ++m_ticket;
    m_isOpening = true;
    const auto take = [this, ticket](const std::shared_ptr<Store>& opened) {
        if (ticket != m_ticket) return opened->close();
        m_isOpening = false;
        replace(opened);
    };
    post(path, makeTask([path, opening](const Job&) { return std::make_shared<Store>(path, opening); }, take),
         [this, ticket](Failure failure) {
             if (!failure || ticket != m_ticket) return;
             m_isOpening = false;
             if (m_open.isModified) follow(m_open.project);  // its edits may have been discarded to make way
             emit failed(*failure);
             emit stateChanged();
         });
    emit stateChanged();
}

void Keeper::follow(const Project& project) {
    m_open.project = project;
    m_open.isRecoveryDue = true;
    if (!m_recoveryTimer.isActive()) m_recoveryTimer.start();
    const bool isModified = m_open.saved != project;
    if (std::exchange(m_open.isModified, isModified) != isModified) emit stateChanged();
}

void Keeper::writeRecovery() {
    m_recoveryTimer.stop();
    if (!std::exchange(m_open.isRecoveryDue, false)) return;
    ++m_open.recoveries;
    // While a save is under way, what is on disk is not known.
    const bool isNeeded = m_open.isModified || isSaving();
    write([isNeeded, project = m_open.project](Store& to) { isNeeded ? to.writeRecovery(project) : to.dropRecovery(); },
          [this](Failure failure) {
              --m_open.recoveries;
              if (!failure && !m_open.recoveryFailure) return;
              m_open.recoveryFailure.reset();
              if (failure) {
                  m_open.recoveryFailure =
                      Error(failure->subject, tr("Your latest edits have no recovery copy. %1").arg(failure->cause),
                            failure->remedy);
                  follow(m_open.project);  // to try again
              }
              emit stateChanged();
          });
}

void Keeper::discardUnsaved() {
    if (!store() || store()->whyReadOnly()) return;
    m_open.isRecoveryDue = false;
    write([](Store& to) { to.discardRecovery(); },
          [this](Failure failure) {
              if (failure) emit failed(*failure);
          });
}

void Keeper::save() {
    if (!store()) return;
    if (store()->isUntitled() && m_open.savingAs == 0)
        return emit failed({tr("Untitled"), tr("The project has no folder yet."), tr("Use Save As.")});
    if (const std::optional<Error> refusal = store()->whyReadOnly()) return emit failed(*refusal);
    if (m_open.savingAs != 0) {
        m_open.isSaveDue = true;
        return;
    }
    ++m_open.saves;
    write([project = m_open.project](Store& to) { to.save(project); },
          [this, project = m_open.project](Failure failure) {
              --m_open.saves;
              if (!failure) return noteSaved(project, false);
              m_open.saveFailure =
                  Error(failure->subject, tr("The project was not saved. %1").arg(failure->cause), failure->remedy);
              emit failed(*m_open.saveFailure);
              emit stateChanged();
          });
    emit stateChanged();
}

void Keeper::saveAs(const QString& folder) {
    if (isSaving()) wait();  // the earlier save is meant for the folder in hand
    if (!store()) return;
    if (QFileInfo::exists(folder) && QFileInfo(folder) == QFileInfo(store()->folder())) return save();
    const auto id = std::make_shared<int>(0);
    const auto plan = [this, folder, id] {
        m_open.savingAs = *id;  // when it is tried again
        return makeTask(
            [to = store(), folder, project = m_open.project](const Job& job) { to->saveAs(folder, project, job); },
            [this, project = m_open.project] {
                m_open.savingAs = 0;
                noteSaved(project, true);
            });
    };
    m_open.savingAs = *id =
        m_jobs.addPlanned(tr("Save as %1").arg(QDir(folder).dirName()), plan, AtExit::Finish, JobQueue::Turn::AtOnce);
    emit stateChanged();
}

void Keeper::followSaveAs() {
    for (const JobQueue::Entry& entry : m_jobs.entries()) {
        if (entry.id != m_open.savingAs || !entry.hasEnded()) continue;
        m_open.savingAs = 0;
        m_open.isSaveDue = false;
        if (entry.error) m_open.saveFailure = entry.error;
        emit stateChanged();
    }
}

void Keeper::noteSaved(const Project& project, bool hasMoved) {
    m_open.saved = project;
    m_open.damage = m_open.saveFailure = m_open.recoveryFailure = std::nullopt;
    // Edits made meanwhile get their recovery copy, and one that was written meanwhile and is not needed goes.
    follow(m_open.project);
    if (std::exchange(m_open.isSaveDue, false)) save();
    findNamed();
    emit stateChanged();
    emit saved(hasMoved);
}

void Keeper::findNamed() {
    const auto named = std::make_shared<QSet<QString>>();
    write([named](Store& from) { *named = from.namedOnDisk(); },
          [this, named](Failure failure) {
              if (!failure) m_open.namedOnDisk = *named;
              emit stateChanged();
          });
}

void Keeper::wait() {
    m_jobs.waitFor(m_open.savingAs);
    writeRecovery();
    while (m_posted > 0) {
        m_disk.waitForDone();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
        if (!m_open.recoveryFailure) writeRecovery();
    }
}

bool Keeper::isSaving() const {
    return m_open.saves > 0 || m_open.savingAs != 0;
}

QList<Error> Keeper::problems() const {
    QList<Error> problems;
    if (!store()) return problems;
    for (Failure problem : {m_open.saveFailure, m_open.recoveryFailure, store()->whyReadOnly(), m_open.damage})
        if (problem) problems.append(*problem);
    return problems;
}

}  // namespace cw
