#include "core/project/asset_shelf.h"

#include "core/base/parallel.h"
#include "core/base/safe_files.h"
#include "core/media/picture_source.h"
#include "core/project/asset_record.h"
#include "core/project/content_id.h"

#include <QDir>
#include <QTemporaryDir>

namespace cw {
namespace {

constexpr auto incoming = ".incoming-";

QString recordPath(const QString& folder, const QString& id) {
    return folder + '/' + id + ".json";
}

/// Files are known by content, so the ending is only for people, and is left off if it is odd.
QString endingOf(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return isPlainId(suffix) && suffix != "json" ? '.' + suffix : QString();
}

/// False for what stands in for a record that is lost.
bool isKnown(const Asset& record) {
    return record.frameCount > 0 || record.added.isValid();
}

QStringList filesOf(const QString& path) {
    return QFileInfo(path).isDir() ? picturesIn(path) : QStringList{path};
}

bool holds(const QString& path, const QString& id, const Job& job) {
    try {
        return contentIdOfFiles(filesOf(path), job) == id;
    } catch (const Error&) {
        return false;
    }
}

/// One file becomes `to`, and several the numbered frames in a folder of that name.
void copyFiles(const QStringList& files, const QString& to, const Job& job) {
    if (files.size() == 1) return copyAtomically(files.first(), to, job);
    makeFolder(to);
    parallelFor(int(files.size()), job, [&](int index) {
        copyAtomically(files[index], to + QString("/%1").arg(index, 5, 10, QChar('0')) + endingOf(files[index]),
                       job.part(0, 0));
    });
}

}  // namespace

void AssetShelf::open(const QString& folder) {
    constexpr qint64 recordBytes = 1 << 20;
    QMap<QString, Item> items;
    for (const QString& name : QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        const QString id = name.section('.', 0, 0);
        if (!isContentId(id) || name.count('.') > 1) continue;
        Item& item = items[id];
        if (!name.endsWith(".json")) {
            item.entry = name;
        } else {
            try {
                item.record = assetFromJson(readWhole(recordPath(folder, id), recordBytes), name);
            } catch (const Error&) {
                item.record = {};  // its content is still of use
            }
        }
        item.record.id = id;
        if (item.record.name.isEmpty()) item.record.name = id;
    }
    const std::scoped_lock lock(m_mutex);
    m_folder = folder;
    m_items = items;
}

void AssetShelf::sweep() {
    const QDir folder(snapshot().first);
    for (const QString& name : folder.entryList({incoming + QString('*')}, QDir::Dirs | QDir::Hidden))
        removeEntry(folder.filePath(name));
}

std::pair<QString, QMap<QString, AssetShelf::Item>> AssetShelf::snapshot() const {
    const std::scoped_lock lock(m_mutex);
    return {m_folder, m_items};
}

QList<Asset> AssetShelf::list() const {
    QList<Asset> assets;
    const auto items = snapshot().second;
    for (const Item& item : items) assets.append(item.record);
    std::sort(assets.begin(), assets.end(),
              [](auto& left, auto& right) { return std::tie(left.added, left.id) < std::tie(right.added, right.id); });
    return assets;
}

std::optional<Asset> AssetShelf::find(const QString& id) const {
    const auto items = snapshot().second;
    return items.contains(id) ? std::optional(items[id].record) : std::nullopt;
}

QString AssetShelf::pathOf(const QString& id) const {
    const auto [folder, items] = snapshot();
    const QString entry = items.value(id).entry;
    return isPlainId(id) ? folder + '/' + (entry.isEmpty() ? id : entry) : QString();
}

AssetShelf::Health AssetShelf::health(const QString& id) const {
    const Item item = snapshot().second.value(id);
    return item.entry.isEmpty() ? Health::Missing : item.isDamaged ? Health::Damaged : Health::Sound;
}

void AssetShelf::check(const Job& job) const {
    const auto [folder, items] = snapshot();
    for (const Item& item : items) {
        if (item.entry.isEmpty() || holds(folder + '/' + item.entry, item.record.id, job.part(0, 0))) continue;
        const std::scoped_lock lock(m_mutex);
        if (const auto now = m_items.find(item.record.id); now != m_items.end() && now->serial == item.serial)
            now->isDamaged = true;
    }
}

AssetShelf::Addition AssetShelf::add(Asset record, const QStringList& files, const Job& job) {
    const auto [folder, items] = snapshot();
    makeFolder(folder);
    const QTemporaryDir staging(folder + '/' + incoming + "XXXXXX");
    if (!staging.isValid()) throw cannotWrite(folder, staging.errorString());
    // The id is that of the copy, since the original may change at any time.
    constexpr double copyShare = 0.7;  // of the time
    const QString copy = staging.filePath("content");
    copyFiles(files, copy, job.part(0, copyShare));
    const QString id = contentIdOfFiles(filesOf(copy), job.part(copyShare, 1));

    Item item = items.value(id);
    const bool isIntact = !item.entry.isEmpty() && holds(folder + '/' + item.entry, id, job.part(1, 1));
    const Change change = isIntact ? Change::None : items.contains(id) ? Change::Healed : Change::Added;
    if (!isIntact) {
        if (item.entry.isEmpty()) item.entry = id + (files.size() == 1 ? endingOf(files.first()) : QString());
        removeEntry(folder + '/' + item.entry);
        if (!QDir().rename(copy, folder + '/' + item.entry))
            throw cannotWrite(folder + '/' + item.entry, QObject::tr("what has this name cannot be replaced"));
    }
    if (!isKnown(item.record) || !QFileInfo::exists(recordPath(folder, id))) {
        record.id = id;
        record.added = QDateTime::currentDateTimeUtc();
        item.record = record;
        try {
            writeAtomically(recordPath(folder, id), assetToJson(record));
        } catch (const Error&) {
            if (change == Change::Added) removeEntry(folder + '/' + item.entry);
            throw;
        }
    }
    const std::scoped_lock lock(m_mutex);
    m_items[id] = {item.record, item.entry, false, item.serial + 1};
    return {item.record, change};
}

void AssetShelf::remove(const QString& id) {
    const auto [folder, items] = snapshot();
    if (!items.contains(id)) return;
    removeEntry(pathOf(id));
    if (QFileInfo::exists(pathOf(id))) return;  // another program holds it, so it stays listed
    removeEntry(recordPath(folder, id));
    const std::scoped_lock lock(m_mutex);
    m_items.remove(id);
}

void AssetShelf::copyTo(const QString& folder, const Job& job) const {
    const auto [from, items] = snapshot();
    makeFolder(folder);
    double done = 0;
    for (const Item& item : items) {
        const Job share = job.part(done / double(items.size()), (done + 1) / double(items.size()));
        ++done;
        if (isKnown(item.record)) writeAtomically(recordPath(folder, item.record.id), assetToJson(item.record));
        // What is lost already must not stand in the way of saving the rest.
        const QFileInfo content(from + '/' + item.entry);
        if (item.entry.isEmpty() || !content.isReadable() || (content.isDir() && QDir(content.filePath()).isEmpty()))
            continue;
        copyFiles(filesOf(content.filePath()), folder + '/' + item.entry, share);
    }
}

void AssetShelf::moveTo(const QString& folder) {
    QMap<QString, Item> items = snapshot().second;
    for (Item& item : items)
        if (!QFileInfo::exists(folder + '/' + item.entry)) item.entry.clear();
    const std::scoped_lock lock(m_mutex);
    m_folder = folder;
    m_items = items;
}

}  // namespace cw
