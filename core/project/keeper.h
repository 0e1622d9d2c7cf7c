#pragma once

#include "core/base/job_queue.h"
#include "core/project/store.h"

#include <QTimer>

namespace cw {

/// Keeps the open project on disk without making its own thread wait. It opens, saves and closes stores on another
/// thread, in the order asked, and follows each edit with a recovery copy.
class Keeper : public QObject {
    Q_OBJECT
public:
    /// Save As runs in `jobs`, where it can be watched and cancelled.
    explicit Keeper(JobQueue& jobs);
    ~Keeper() override;

    void createUntitled();
    /// The project in hand stays until replaced(), and for good if the other cannot be opened.
    void open(const QString& path, Opening opening);
    /// Unsaved edits stay as a recovery copy.
    void close();
    /// The project is now `project`.
    void follow(const Project& project);
    void save();
    void saveAs(const QString& folder);
    /// No recovery copy is kept of the project as it stands.
    void discardUnsaved();
    /// Blocks until all that was asked for is on disk, and its signals have been emitted.
    void wait();

    /// Null if no project is open.
    [[nodiscard]] const std::shared_ptr<Store>& store() const { return m_open.store; }
    [[nodiscard]] bool isOpening() const { return m_isOpening; }
    [[nodiscard]] bool isModified() const { return m_open.isModified; }
    [[nodiscard]] bool isSaving() const;
    [[nodiscard]] QList<Error> problems() const;
    /// As Store::namedOnDisk() after the last save, with what the journal names. None until that has been found out.
    [[nodiscard]] std::optional<QSet<QString>> namedOnDisk() const;

signals:
    /// store() is another one, or none.
    void replaced();
    /// `hasMoved` after Save As.
    void saved(bool hasMoved);
    void stateChanged();
    void failed(const cw::Error& error);

private:
    using Failure = const std::optional<Error>&;

    struct Open {
        std::shared_ptr<Store> store{};
        Project project{};
        std::optional<Project> saved{};
        bool isModified = false;
        bool isRecoveryDue = false;
        bool isSaveDue = false;         // after Save As
        int saves = 0, recoveries = 0;  // under way
        int savingAs = 0;               // the job's id
        std::optional<Error> damage{}, saveFailure{}, recoveryFailure{};
        std::optional<QSet<QString>> namedOnDisk{};
    };

    void post(const QString& subject, Task task, std::function<void(Failure)> ended);
    void write(std::function<void(Store&)> work, std::function<void(Failure)> ended);
    void replace(std::shared_ptr<Store> next);
    void writeRecovery();
    void noteSaved(const Project& project, bool hasMoved);
    void findNamed();
    void clearUp();
    void followSaveAs();

    JobQueue& m_jobs;
    Open m_open;
    QList<std::shared_ptr<Store>> m_closed;  // an export may still be reading their assets
    int m_ticket = 0;                        // of the newest request for another project
    bool m_isOpening = false;
    int m_posted = 0;  // and not yet heard from
    QTimer m_recoveryTimer;
    QThreadPool m_disk;
};

}  // namespace cw
