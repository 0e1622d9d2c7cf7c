#include "core/project/store.h"

#include "core/base/fence.h"
#include "core/base/safe_files.h"
#include "core/base/task.h"
#include "core/project/asset_use.h"
#include "core/project/content_id.h"
#include "core/project/edits.h"
#include "core/project/new_folder.h"
#include "core/project/project_json.h"
#include "core/project/recoverable.h"

#include <QDir>

namespace cw {
namespace {

QString assetsIn(const QString& folder) {
    return folder + "/assets";
}

QString paintIn(const QString& folder) {
    return folder + "/assets/paint";
}

/// A project from elsewhere could hold links through which a download would land outside it.
void removeLinksIn(const QString& path) {
    const QFileInfo entry(path);
    if (entry.isSymLink() || entry.isJunction()) return removeEntry(path);
    if (!entry.isDir()) return;
    for (const QString& name :
         QDir(path).entryList(QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot, QDir::NoSort))
        removeLinksIn(path + '/' + name);
}

bool isNewer(const Versions& versions) {
    try {
        return projectFromJson(readWhole(versions.savedPath(), projectFileBytes), {}).format > projectFormat;
    } catch (const Error&) {
        return false;
    }
}

Error newerFormat(const QString& folder) {
    return {QDir::toNativeSeparators(folder),
            QObject::tr("A newer Cyclewright saved this project, so it is read-only and parts may not be shown."),
            QObject::tr("Update Cyclewright to edit it.")};
}

std::optional<Error> refusalOf(const FolderLock& lock, const QString& folder) {
    if (lock.state() == FolderLock::State::Held) return {};
    if (lock.state() == FolderLock::State::Taken)
        return Error(QDir::toNativeSeparators(folder),
                     QObject::tr("It is open in another window, so it is read-only here."),
                     QObject::tr("Close it there and open it again, or use Save As to work on a copy."));
    return Error(QDir::toNativeSeparators(folder),
                 QObject::tr("The folder cannot be written to, so the project is read-only."),
                 QObject::tr("Use Save As to work on a copy."));
}

}  // namespace

Store::Store() : m_place{untitledRoot() + '/' + newId(), true}, m_versions(m_place.folder) {
    m_assets.moveTo(assetsIn(m_place.folder));
}

Store::Store(const QString& path, Opening opening) : m_place{projectFolderOf(path)}, m_versions(m_place.folder) {
    const QString& home = m_place.folder;
    requireAllWithinFence(home);
    if (!isProject(home))
        throw Error(QDir::toNativeSeparators(path), QObject::tr("There is no Cyclewright project here."),
                    QObject::tr("Choose the folder that holds project.json."));
    m_place.isUntitled = isUntitledFolder(home);
    // The lock is a write too. It is taken before the texts are read for good, lest another writer save in between.
    if (opening == Opening::ToRead) {
        m_place.whyReadOnly = Error(QDir::toNativeSeparators(home), QObject::tr("It was opened only to be read."),
                                    QObject::tr("Open it in the studio to edit it."));
    } else if (!isNewer(m_versions)) {
        waitForHolds(home);
        m_lock = std::make_unique<FolderLock>(home);
        m_place.whyReadOnly = refusalOf(*m_lock, home);
    }
    m_journal.open(home);
    m_assets.open(assetsIn(home));
    const QFileInfo given(path);
    const bool isBackup = given.isFile() && given.absoluteDir().dirName() == "backups" &&
                          QFileInfo(given.absolutePath()) != QFileInfo(home);
    const bool wantsRecovery = m_place.isUntitled || (given.isFile() && given.fileName() == "recovery.json");
    m_contents =
        readContents(m_versions, m_assets, wantsRecovery ? Opening::Recovered : opening, isBackup ? path : QString());
    if (m_contents.format > projectFormat) m_place.whyReadOnly = newerFormat(home);

    const bool isSaved = m_contents.saved == m_contents.project;
    m_contents.project = m_paint.fetched(m_contents.project, paintIn(home));
    if (m_contents.saved)
        m_contents.saved = isSaved ? m_contents.project : m_paint.fetched(*m_contents.saved, paintIn(home));
    if (m_place.whyReadOnly) {
        m_lock.reset();
        m_contents.recovery.reset();
        return;
    }
    if (m_contents.recovery) m_contents.recovery = m_paint.fetched(*m_contents.recovery, paintIn(home));
    if (m_contents.isRecovered) m_versions.adoptRecovery();
    m_assets.sweep();
    removeLinksIn(cacheFolder());
}

Store::~Store() {
    close();
    clearUp();
}

Store::Place Store::place() const {
    const std::scoped_lock lock(m_placeMutex);
    return m_place;
}

QString Store::paintFolder() const {
    return paintIn(folder());
}

void Store::prepareToWrite() {
    if (m_isClosed) throw Cancelled();
    if (const std::optional<Error> refusal = whyReadOnly()) throw Error(*refusal);
    if (m_lock) return;
    sweepUntitled();
    NewFolder made(folder());
    writeAtomically(m_versions.savedPath(), projectToJson({}, folder()));
    m_lock = made.keep();
}

QByteArray Store::textOf(const Project& project, const QString& folder) {
    Project stored = m_paint.shelved(project, paintIn(folder));
    // The export folder may have been chosen before the project had a place.
    if (ExportSettings& exporting = stored.exporting;
        exporting.relativeFolder.isEmpty() && !exporting.folder.isEmpty() && !isUntitledFolder(folder))
        exporting.relativeFolder = QDir(folder).relativeFilePath(exporting.folder);
    return projectToJson(stored, QDir::toNativeSeparators(folder));
}

void Store::writeRecovery(const Project& project) {
    const std::scoped_lock lock(m_textMutex);
    m_newest = project;
    m_isGivenUp = false;
    prepareToWrite();
    m_versions.writeRecovery(textOf(project, folder()));
}

void Store::dropRecovery() {
    const std::scoped_lock lock(m_textMutex);
    m_newest.reset();
    if (m_lock) m_versions.dropRecovery();
}

void Store::discardRecovery() {
    const std::scoped_lock lock(m_textMutex);
    m_newest.reset();
    m_isGivenUp = true;
    if (m_lock) m_versions.discardRecovery();
}

void Store::save(const Project& project) {
    const std::scoped_lock lock(m_textMutex);
    prepareToWrite();
    m_versions.save(textOf(project, folder()));
}

void Store::saveAs(const QString& folder, const Project& project, const Job& job) {
    const QString target = QDir::cleanPath(QFileInfo(folder).absoluteFilePath());
    {
        const std::scoped_lock textLock(m_textMutex);
        m_newest.reset();
    }
    requireOutside(target, this->folder());
    requireOutside(target, untitledRoot());
    NewFolder made(target);
    const std::scoped_lock assetLock(m_assetMutex);
    job.beginStage("copy", QObject::tr("Copying the assets"));
    m_assets.copyTo(assetsIn(target), job);
    job.checkpoint(1);

    const std::scoped_lock textLock(m_textMutex);
    Versions versions(target);
    versions.save(textOf(project, target));
    if (m_newest && *m_newest != project) versions.writeRecovery(textOf(*m_newest, target));
    m_journal.copyTo(target);
    std::unique_ptr<FolderLock> lock = made.keep();
    m_journal.moveTo(this->folder(), target, !whyReadOnly());
    // The edits have moved house. If the old copy cannot be removed, it is only offered once too often.
    if (m_lock) std::ignore = attempt({}, makeTask([&](const Job&) { m_versions.discardRecovery(); }, [] {}), Job());
    m_versions = versions;
    m_lock.swap(lock);
    m_assets.moveTo(assetsIn(target));
    const std::scoped_lock placeLock(m_placeMutex);
    if (m_place.isUntitled && lock) {
        m_spentLock = std::move(lock);
        m_spentFolder = m_place.folder;
    }
    m_place = {target};
}

void Store::addToJournal(const QList<QJsonObject>& events) {
    const std::scoped_lock lock(m_textMutex);
    prepareToWrite();
    m_journal.append(folder(), events);
}

AssetShelf::Addition Store::addAsset(const Asset& record, const QStringList& files, const Job& job) {
    const std::scoped_lock assetLock(m_assetMutex);
    {
        const std::scoped_lock textLock(m_textMutex);
        prepareToWrite();
    }
    return m_assets.add(record, files, job);
}

void Store::withdrawAsset(const QString& id) {
    const std::scoped_lock lock(m_assetMutex);
    m_assets.remove(id);
}

QSet<QString> Store::namedOnDisk() {
    const std::scoped_lock lock(m_textMutex);
    return m_versions.namedAssets();
}

int Store::removeUnused(const QSet<QString>& inUse) {
    const std::scoped_lock lock(m_assetMutex, m_textMutex);
    prepareToWrite();
    const QSet<QString> spared = inUse + m_versions.namedAssets() + m_journal.namedAssets();
    const QList<Asset> before = m_assets.list();
    for (const QString& id : unusedAmong(before, spared)) m_assets.remove(id);
    // Paint that only the history holds is in memory, and is written again if undo brings it back.
    for (const QFileInfo& file : QDir(paintFolder()).entryInfoList({"*.png"}, QDir::Files))
        if (isContentId(file.baseName()) && !spared.contains(file.baseName())) removeEntry(file.filePath());
    return int(before.size() - m_assets.list().size());
}

}  // namespace cw
