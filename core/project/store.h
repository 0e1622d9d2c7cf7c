#pragma once

#include "core/project/folder_lock.h"
#include "core/project/journal_file.h"
#include "core/project/opening.h"
#include "core/project/paint_shelf.h"

namespace cw {

/// A project's folder, open. Any thread may call it. The const members never wait for the disk; the others do, and
/// throw Error.
class Store {
public:
    /// Puts close() off for as long as it lasts, so that the answer to a submit can still be written.
    class Hold {
    public:
        explicit Hold(std::shared_ptr<Store> store);
        ~Hold();
        Q_DISABLE_COPY_MOVE(Hold)

    private:
        std::shared_ptr<Store> m_store;
    };

    /// An untitled project. Nothing is on disk until something is written.
    Store();
    /// `path` is as for isProject(). A project that may not be written opens read-only.
    Store(const QString& path, Opening opening);
    ~Store();
    Q_DISABLE_COPY_MOVE(Store)

    /// As they were on opening.
    [[nodiscard]] const Contents& contents() const { return m_contents; }
    [[nodiscard]] QString folder() const { return place().folder; }
    [[nodiscard]] bool isUntitled() const { return place().isUntitled; }
    [[nodiscard]] std::optional<Error> whyReadOnly() const { return place().whyReadOnly; }
    [[nodiscard]] const AssetShelf& assets() const { return m_assets; }
    [[nodiscard]] const JournalFile& journal() const { return m_journal; }
    /// In the journal, or on their way there.
    [[nodiscard]] bool hasOrders() const;
    [[nodiscard]] QString paintFolder() const;
    [[nodiscard]] QString cacheFolder() const { return folder() + "/cache"; }

    void writeRecovery(const Project& project);
    /// There are no unsaved edits.
    void dropRecovery();
    /// The unsaved edits are not wanted; of an untitled project, nothing is.
    void discardRecovery();
    void save(const Project& project);
    /// Copies the assets and the journal to a new or empty folder, saves there and goes on there. A failure leaves
    /// nothing behind. Paths in the old folder stay good until clearUp().
    void saveAs(const QString& folder, const Project& project, const Job& job);
    /// Lets go of the folder. Paths stay good until clearUp().
    void close();
    /// After close(): removes an untitled folder that holds no work, or has been saved elsewhere.
    void clearUp();

    /// Returns once they are on the disk.
    void addToJournal(const QList<QJsonObject>& events);

    AssetShelf::Addition addAsset(const Asset& record, const QStringList& files, const Job& job);
    /// Takes back an asset that nothing has come to name.
    void withdrawAsset(const QString& id);
    /// The assets that project.json, the recovery copy or a backup names.
    [[nodiscard]] QSet<QString> namedOnDisk();
    /// Removes every asset and painted picture but those that are `inUse`, or named on disk or in the journal.
    /// Returns the assets' count.
    int removeUnused(const QSet<QString>& inUse);

private:
    struct Place {
        QString folder;
        bool isUntitled = false;
        std::optional<Error> whyReadOnly{};
    };

    [[nodiscard]] Place place() const;
    static void waitForHolds(const QString& folder);
    void letGo();
    void prepareToWrite();
    QByteArray textOf(const Project& project, const QString& folder);

    Contents m_contents;
    mutable std::mutex m_placeMutex;
    Place m_place;

    int m_holds = 0;
    std::optional<QString> m_lingersAs;  // its folder, from close() until the last hold goes

    std::mutex m_assetMutex;  // held through a whole copy, so it is apart from the next, and is taken before it
    AssetShelf m_assets;

    std::mutex m_textMutex;  // guards all that follows
    Versions m_versions;
    PaintShelf m_paint;
    JournalFile m_journal;
    std::unique_ptr<FolderLock> m_lock, m_spentLock;
    QString m_spentFolder;            // untitled, and of no more use
    std::optional<Project> m_newest;  // the recovery copy that was written during saveAs()
    bool m_isClosed = false, m_isGivenUp = false;
};

}  // namespace cw
