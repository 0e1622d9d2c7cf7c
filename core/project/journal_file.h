#pragma once

#include "core/base/error.h"

#include <QJsonObject>
#include <QSet>

#include <mutex>
#include <optional>

namespace cw {

/// A project's journal.jsonl: numbered lines with checksums, which are only ever added to. Three kinds of event are its
/// own: "damage" stands for what cannot be read, "home" for a change of folder, and "left" for Save As.
/// The const members may be called from any thread at any time; the others by one thread at a time.
class JournalFile {
public:
    [[nodiscard]] static QString pathIn(const QString& folder) { return folder + "/journal.jsonl"; }

    void open(const QString& folder);

    [[nodiscard]] QList<QJsonObject> events() const;
    /// Why it could not be read. Nothing is added to such a journal.
    [[nodiscard]] std::optional<Error> fault() const;
    [[nodiscard]] QSet<QString> namedAssets() const;

    /// Returns once they are on the disk. Throws Error, and then none of them counts.
    void append(const QString& folder, const QList<QJsonObject>& events);
    /// Throws Error.
    void copyTo(const QString& folder) const;
    /// Goes on in the copy. If `isOurs`, open orders go on there alone; otherwise they are their owner's to send.
    void moveTo(const QString& from, const QString& to, bool isOurs);

private:
    [[nodiscard]] QByteArray linesOf(const QList<QJsonObject>& events) const;
    /// Makes the file hold all that it has held, and nothing of a write that failed.
    void mend(const QString& path);
    void write(const QString& path, const QByteArray& lines);

    mutable std::mutex m_mutex;  // never held while a file is read or written
    QList<QJsonObject> m_events;
    QSet<QString> m_named;
    std::optional<Error> m_fault;
    QByteArray m_text;

    qint64 m_lastNumber = 0;
    bool m_isAtHome = false;      // its last "home" is the folder in hand
    bool m_isCarried = false;     // this program put it here, so its next "home" pauses nothing
    bool m_isRewriteDue = false;  // the file is not m_text
};

}  // namespace cw
