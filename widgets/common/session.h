#pragma once

#include "core/project/keeper.h"
#include "core/project/recoverable.h"
#include "core/project/thumbnails.h"
#include "widgets/common/document.h"
#include "widgets/common/job_runner.h"

namespace cw {

class Accounts;
class Dresser;
class OrderQueue;
class Renderer;
class Studies;
struct ProjectPaths;
struct Imported;
struct ImportTarget;
struct Casting;

/// The open project as all of the window sees it: its value, history, assets and jobs. It keeps the recovery copy, and
/// shows no dialog or widget. Failures arrive through reported().
class Session : public QObject {
    Q_OBJECT
public:
    using Opening = cw::Opening;

    /// With no project yet.
    Session();
    ~Session() override;

    /// It lives under QStandardPaths::AppLocalDataLocation until it is saved.
    void createUntitled();
    /// Takes a folder, its project.json or one of its backups. It returns at once; projectReplaced() or reported()
    /// follows, and until then the project in hand stays.
    void open(const QString& path, Opening opening = Opening::Saved);
    /// Not for an untitled or read-only project. saved() or reported() follows, as it does saveAs().
    void save();
    /// `folder` is new or empty. It is a job, which the artist may cancel: then isSaving() just turns false.
    void saveAs(const QString& folder);
    /// Unsaved edits stay as a recovery copy.
    void close();
    /// The artist said "Don't save"; close() follows.
    void discardUnsaved();
    /// Blocks until opening, saving and the recovery copy are done and heard from: before quitting, and in tests.
    void waitForWrites();

    /// Copies the files in and adds an animation for each, cut automatically, as jobs; then makes it current. Starts an
    /// untitled project if there is none. Several numbered pictures are one animation; a ragged sheet is sliced; a
    /// busy scene gets a recipe with no picks. A file that the project has lost is put back, and adds nothing.
    void importFiles(const QStringList& paths, Asset::Origin origin = Asset::Origin::Imported);
    void importPicture(const QImage& picture);
    /// One of these is waiting or running.
    [[nodiscard]] bool isImporting() const;
    /// Cuts an asset of the project again.
    void addAnimationFrom(const QString& assetId);
    /// The same, into a given place in a move set. `then` gets the new animation's id.
    void addAnimationFrom(const QString& assetId, const Casting& casting,
                          const std::function<void(const QString&)>& then);
    /// The ids of those that neither the project, its history, its recovery copy nor a backup names.
    [[nodiscard]] QStringList unusedAssets() const;
    /// As a job.
    void removeUnusedAssets();

    [[nodiscard]] bool hasProject() const;
    [[nodiscard]] bool isOpening() const;
    [[nodiscard]] bool isUntitled() const;
    /// An untitled project that has orders always is.
    [[nodiscard]] bool isModified() const;
    [[nodiscard]] bool isReadOnly() const;
    [[nodiscard]] bool isSaving() const;
    /// The opened project has a newer recovery copy that was not taken.
    [[nodiscard]] bool hasRecovery() const;
    /// As one undoable edit.
    void takeRecovery();
    [[nodiscard]] QString name() const;
    [[nodiscard]] QString folder() const;
    /// They stay on screen while true: a failed save or recovery write, why it is read-only, missing or damaged files.
    [[nodiscard]] QList<Error> standingProblems() const;
    /// The last of those: the missing or damaged files.
    [[nodiscard]] const QList<Error>& lostFiles() const { return m_assetProblems; }

    [[nodiscard]] const Project& project() const { return m_document.value(); }
    /// Does nothing if the project is read-only, or there is none.
    void apply(const QString& label, Project next, int gesture = -1);
    /// See Document::amend().
    void amend(Project next);
    /// An edit that the artist has made is still being worked out, so saving and closing should wait for it.
    [[nodiscard]] bool isEditPending() const;
    /// Of a recipe. The dresser speaks for its own work.
    void setEditPending(bool isPending);
    [[nodiscard]] bool isRecipePending() const { return m_isEditPending; }
    [[nodiscard]] Dresser& dresser() const { return *m_dresser; }
    [[nodiscard]] int newGesture() { return m_document.newGesture(); }
    [[nodiscard]] QUndoStack& history() { return m_document.history(); }
    /// An id that the project has, or empty. It follows deletes, and undo and redo to the animation that they changed.
    [[nodiscard]] QString currentAnimation() const { return m_current; }
    void setCurrentAnimation(const QString& id);

    [[nodiscard]] QList<Asset> assets() const { return m_assets; }
    /// Or damaged.
    [[nodiscard]] bool isMissing(const QString& assetId) const;
    /// What Clip opens.
    [[nodiscard]] QString pathOf(const QString& assetId) const;
    /// At most 96 px. It never waits, and is null until thumbnailsChanged().
    [[nodiscard]] QImage thumbnail(const QString& animationOrAssetId);
    void setThumbnail(const QString& animationId, const QImage& cell);
    [[nodiscard]] JobQueue& jobs() { return m_jobs; }
    [[nodiscard]] Accounts& accounts() const;
    /// Always those of the open project. Their results are among assets() by the time that they have ended.
    [[nodiscard]] OrderQueue& orders() const;
    /// Null if there is no project. A job that adds an asset through it calls refreshAssets() when it is done.
    [[nodiscard]] const std::shared_ptr<Store>& store() const { return m_keeper.store(); }
    void refreshAssets();
    [[nodiscard]] std::shared_ptr<Studies> studies() const { return m_studies; }
    [[nodiscard]] std::shared_ptr<Renderer> renderer() const { return m_renderer; }
    /// For planOf(), on this thread.
    [[nodiscard]] ProjectPaths paths() const;

    /// With an asset's own name in place of that of the project's copy, which is a hash.
    [[nodiscard]] Error inArtistsWords(const Error& error) const;
    void report(const Error& error);
    /// Good news.
    void tell(const QString& headline, const QString& folder = {});

signals:
    /// Opened, created or closed. All the signals of change follow it.
    void projectReplaced();
    /// project() is new.
    void changed();
    void currentAnimationChanged();
    /// Also when pathOf() changes, and when a lost asset is back.
    void assetsChanged();
    void thumbnailsChanged();
    /// The name, whether it is modified or saving, its problems...
    void stateChanged();
    void saved();
    /// Failed jobs too.
    void reported(const cw::Error& error);
    void told(const QString& headline, const QString& folder);

private:
    [[nodiscard]] bool isEditable() const { return hasProject() && !isReadOnly(); }
    void followOrders();
    void attachOrders();
    void takeStore();
    void followEdit();
    void refreshAssetProblems();
    void addImport(const QString& title, std::function<Imported(const ImportTarget&, const Job&)> work);
    void queueImport(const QString& title, std::function<Task()> plan);
    void takeImport(const Imported& imported);

    Document<Project> m_document;
    Project m_before;  // the project as followEdit() last saw it
    bool m_isApplying = false, m_isEditPending = false;
    QString m_current;
    std::optional<Project> m_recovery;
    QList<Asset> m_assets;
    QList<Error> m_assetProblems;
    std::shared_ptr<Studies> m_studies;
    std::shared_ptr<Renderer> m_renderer;
    JobQueue m_jobs;
    QList<int> m_imports;  // the ids of their jobs
    Keeper m_keeper;
    Thumbnails m_thumbnails;
    JobRunner m_checker;
    std::unique_ptr<Accounts> m_accounts;
    std::unique_ptr<OrderQueue> m_orders;
    bool m_hasNewResults = false, m_hadOrders = false;
    std::unique_ptr<Dresser> m_dresser;
};

}  // namespace cw
