#include "core/project/store.h"

#include "core/base/safe_files.h"

#include <QDir>

#include <condition_variable>

namespace cw {
namespace {

std::mutex lingeringMutex;
std::condition_variable lingeringChanged;

/// The folders of this program that have been closed, but are held.
QStringList& lingering() {
    static QStringList folders;
    return folders;
}

}  // namespace

void Store::waitForHolds(const QString& folder) {
    const QString place = QFileInfo(folder).canonicalFilePath();
    std::unique_lock lock(lingeringMutex);
    constexpr std::chrono::seconds longestWait(10);  // other projects' saves wait meanwhile
    if (!lingeringChanged.wait_for(lock, longestWait, [&] { return !lingering().contains(place); }))
        throw Error(QDir::toNativeSeparators(folder), QObject::tr("It is still waiting for the answer to an order."),
                    QObject::tr("Open it again in a minute or two. Nothing is lost."));
}

Store::Hold::Hold(std::shared_ptr<Store> store) : m_store(std::move(store)) {
    const std::scoped_lock lock(lingeringMutex);
    ++m_store->m_holds;
}

Store::Hold::~Hold() {
    std::unique_lock lock(lingeringMutex);
    if (--m_store->m_holds > 0 || !m_store->m_lingersAs) return;
    const QString place = *std::exchange(m_store->m_lingersAs, std::nullopt);
    lock.unlock();
    m_store->letGo();
    lock.lock();
    lingering().removeOne(place);
    lingeringChanged.notify_all();
}

void Store::close() {
    const QString place = QFileInfo(folder()).canonicalFilePath();
    std::unique_lock lock(lingeringMutex);
    if (m_holds == 0) {
        lock.unlock();
        letGo();
    } else if (!m_lingersAs) {
        m_lingersAs = place;
        lingering().append(place);
    }
}

void Store::letGo() {
    const std::scoped_lock lock(m_assetMutex, m_textMutex);
    m_isClosed = true;
    if (m_lock && isUntitled() && !QFileInfo::exists(m_versions.recoveryPath()) &&
        (m_isGivenUp || !QFileInfo::exists(JournalFile::pathIn(folder())))) {
        m_spentLock = std::move(m_lock);
        m_spentFolder = folder();
    }
    m_lock.reset();
}

void Store::clearUp() {
    const std::scoped_lock lock(m_textMutex);
    if (std::exchange(m_spentLock, {})) removeEntry(m_spentFolder);
}

bool Store::hasOrders() const {
    const std::scoped_lock lock(lingeringMutex);
    return m_holds > 0 || !m_journal.events().isEmpty();
}

}  // namespace cw
