#include "core/project/keeper.h"

#include <QDir>

namespace cw {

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

}  // namespace cw
