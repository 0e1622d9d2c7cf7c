#include "core/ops/delivery.h"

#include "core/base/output_batch.h"
#include "core/ops/ledger.h"
#include "core/project/content_id.h"

#include <QDir>
#include <QLockFile>

#include <map>

namespace cw {
namespace {

/// One delivery, from comparing to writing.
class Courier {
public:
    Courier(const QString& folder, const Consent& consent)
        : m_folder(folder), m_consent(consent), m_before(Ledger::of(folder)), m_after(m_before) {}

    void consider(const OutputFile& file, const Consignment& parcel) {
        if (!isFirstWithName(file)) return;
        const Ledger::Entry entry = m_before.files.value(file.name);
        const QString found = hashOnDisk(m_folder.filePath(file.name)), &written = entry.hash;
        const bool wasOurs = !written.isEmpty() && entry.owner == parcel.owner;
        m_result.files.append(file.name);
        if (found.isNull() && !m_consent.keepsLedger) return m_toWrite.append(file);  // no one needs its hash
        const QString wanted = hashOfContent(file.bytes);
        m_after.files[file.name] = {wanted, parcel.label, parcel.owner};
        if (found == wanted) return;
        const bool isOurs = wasOurs && found == written;
        if (found.isNull() || isOurs || m_consent.isForAll || m_consent.names.contains(file.name))
            m_toWrite.append(file);
        else if (wanted == written)
            m_result.kept.append(file.name);
        else
            m_result.clashes.append({file.name, wasOurs});
    }

    Delivered finish(const QList<Consignment>& parcels, const Job& job) {
        if (!m_result.clashes.isEmpty()) return m_result;
        const QStringList stale = m_consent.keepsLedger ? dropStale(parcels) : QStringList();
        if (m_toWrite.isEmpty() && m_after == m_before) return m_result;
        OutputBatch batch(m_folder.path());
        for (const OutputFile& file : std::as_const(m_toWrite)) {
            batch.add(file.name, file.bytes);
            m_result.written.append(file.name);
        }
        if (m_consent.keepsLedger) batch.add(Ledger::fileName, m_after.text());
        for (const QString& name : stale) batch.remove(name);
        job.checkpoint(1);
        batch.commit();
        m_result.removed = stale;
        return m_result;
    }

private:
    /// Two sheets may share a file, such as a player, but not just its name.
    bool isFirstWithName(const OutputFile& file) {
        const auto [earlier, isFirst] = m_wanted.try_emplace(file.name.toCaseFolded(), file.bytes);
        if (isFirst || hashOfContent(earlier->second) == hashOfContent(file.bytes)) return isFirst;
        throw Error(QDir::toNativeSeparators(m_folder.filePath(file.name)),
                    QObject::tr("Two files of the export would have this name."),
                    QObject::tr("Rename one of the characters or animations."));
    }

    /// Takes off the ledger what the parcels no longer hold, and returns those files that are still as written.
    QStringList dropStale(const QList<Consignment>& parcels) {
        QStringList stale;
        for (auto file = m_before.files.begin(); file != m_before.files.end(); ++file) {
            const auto heldIt = [&](const Consignment& each) {
                return each.label == file->parcel && each.owner == file->owner;
            };
            if (std::ranges::none_of(parcels, heldIt) || m_wanted.contains(file.key().toCaseFolded())) continue;
            m_after.files.remove(file.key());
            if (const QString found = hashOnDisk(m_folder.filePath(file.key()));
                !found.isEmpty() && found == file->hash)
                stale.append(file.key());
        }
        return stale;
    }

    const QDir m_folder;
    const Consent& m_consent;
    const Ledger m_before;
    Ledger m_after;
    std::map<QString, QByteArray> m_wanted;  // by name without letter case
    QList<OutputFile> m_toWrite;
    Delivered m_result;
};

}  // namespace

Delivered deliver(const QList<Consignment>& parcels, const QString& folder, const Consent& consent, const Job& job) {
    // Two deliveries to one folder at once, as a build script may start, would each lose the other's record.
    constexpr int patience = 50;  // ms between looks at a cancel
    QLockFile turn(QDir::temp().filePath("cyclewright-" + contentId(QDir(folder).absolutePath().toUtf8()) + ".lock"));
    while (consent.keepsLedger && !turn.tryLock(patience) && turn.error() == QLockFile::LockFailedError)
        job.checkpoint(0);

    Courier courier(folder, consent);
    for (const Consignment& parcel : parcels)
        for (const OutputFile& file : parcel.files) {
            job.checkpoint(0);
            courier.consider(file, parcel);
        }
    return courier.finish(parcels, job);
}

Error refusalFor(const QList<Clash>& clashes, const QString& folder) {
    const Clash& first = clashes.first();
    QString cause =
        first.wasOurs ? QObject::tr("It has been changed since it was exported, so nothing was written.")
                      : QObject::tr("It is not as this export left it, or never came from it, so nothing was written.");
    if (clashes.size() > 1) cause += ' ' + QObject::tr("Other files in the way: %1.").arg(clashes.size() - 1);
    return {QDir::toNativeSeparators(QDir(folder).filePath(first.name)), cause,
            QObject::tr("Move it away, choose another folder, or give --overwrite.")};
}

}  // namespace cw
