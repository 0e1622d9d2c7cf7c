#include "core/project/journal_file.h"

#include "core/base/json_reading.h"
#include "core/base/safe_files.h"
#include "core/project/content_id.h"

#include <QDateTime>
#include <QDir>
#include <QSysInfo>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cw {
namespace {

constexpr qint64 journalBytes = qint64(1) << 30;  // some 300,000 orders
constexpr qsizetype sumDigits = 8;
const QJsonObject damage{{"event", "damage"}}, elsewhere{{"event", "home"}};

/// What ends the line that starts with `body`.
QByteArray sealOf(const QByteArray& body) {
    return R"(,"sum":")" + contentId(body).left(sumDigits).toLatin1() + R"("})";
}

/// Empty if it is damaged.
QJsonObject eventIn(const QByteArray& line) {
    static const qsizetype sealBytes = sealOf({}).size();
    const bool isSound = line.size() > sealBytes && line.endsWith(sealOf(line.chopped(sealBytes)));
    return isSound ? QJsonDocument::fromJson(line).object() : QJsonObject();
}

/// Differs for a copy, even one that is put in the place of the original, and cannot be told from outside the machine.
QString homeOf(const QString& folder) {
    const QFileInfo place(JournalFile::pathIn(folder));
    const QDateTime born = place.birthTime();
    return contentId(QSysInfo::machineUniqueId() + (QDir::homePath() + '\n' + place.canonicalFilePath()).toUtf8() +
                     QByteArray::number(born.isValid() ? born.toMSecsSinceEpoch() : 0));
}

bool flushToDisk(QFile& file) {
#ifdef Q_OS_WIN
    return file.flush() && _commit(file.handle()) == 0;
#else
    return file.flush() && fsync(file.handle()) == 0;
#endif
}

/// In a project from elsewhere, it could lead to any of the artist's files.
void requireNoLink(const QString& path) {
    if (QFileInfo(path).isSymLink()) throw cannotWrite(path, QObject::tr("it is a link to another file"));
}

}  // namespace

void JournalFile::open(const QString& folder) {
    const QFileInfo file(pathIn(folder));
    if (!file.exists() && !file.isSymLink()) return;
    try {
        if (file.isSymLink() || !file.isFile())
            throw Error(QDir::toNativeSeparators(file.filePath()), QObject::tr("It is not an ordinary file."),
                        QObject::tr("Put the journal itself in its place, then open the project again."));
        const QByteArray stored = readWhole(file.filePath(), journalBytes);
        m_text = asUtf8(stored);
        m_isRewriteDue = m_text != stored;
    } catch (const Error& error) {
        m_fault = error;
        return;
    }
    QString home;
    for (const QByteArray& line : m_text.split('\n')) {
        if (line.trimmed().isEmpty()) continue;
        const QJsonObject event = eventIn(line.trimmed());
        if (event["n"].toInteger() != m_lastNumber + 1) m_events.append(damage);  // or lines are missing
        if (event.isEmpty()) continue;
        m_lastNumber = event["n"].toInteger();
        m_events.append(event);
        if (event["event"] == "home") home = event["home"].toString();
    }
    m_named = contentIdsIn(m_text);
    m_isAtHome = home == homeOf(folder);
    if (!m_isAtHome && !m_events.isEmpty()) m_events.append(elsewhere);
}

QList<QJsonObject> JournalFile::events() const {
    const std::scoped_lock lock(m_mutex);
    return m_events;
}

std::optional<Error> JournalFile::fault() const {
    const std::scoped_lock lock(m_mutex);
    return m_fault;
}

QSet<QString> JournalFile::namedAssets() const {
    const std::scoped_lock lock(m_mutex);
    return m_named;
}

QByteArray JournalFile::linesOf(const QList<QJsonObject>& events) const {
    QByteArray lines = m_text.isEmpty() || m_text.endsWith('\n') ? "" : "\n";
    qint64 number = m_lastNumber;
    for (QJsonObject event : events) {
        event["n"] = ++number;
        const QByteArray body = QJsonDocument(event).toJson(QJsonDocument::Compact).chopped(1);
        lines += body + sealOf(body) + '\n';
    }
    return lines;
}

void JournalFile::mend(const QString& path) {
    const QFileInfo file(path);
    if (!m_isRewriteDue && file.isFile() && file.size() >= m_text.size()) return;
    requireNoLink(path);
    writeAtomically(path, m_text);
    m_isRewriteDue = false;
    m_isCarried |= std::exchange(m_isAtHome, false);  // it is a new file
}

void JournalFile::write(const QString& path, const QByteArray& lines) {
    requireNoLink(path);
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered)) throw cannotWrite(path, file.errorString());
    const qint64 before = file.size();
    if (file.write(lines) == lines.size() && flushToDisk(file)) return;
    m_isRewriteDue = !file.resize(before);
    throw cannotWrite(path, QObject::tr("the disk did not take all of it"));
}

void JournalFile::append(const QString& folder, const QList<QJsonObject>& events) {
    if (m_fault) throw Error(*m_fault);
    mend(pathIn(folder));
    QList<QJsonObject> all = events;
    if (!m_isAtHome) all.prepend({{"event", "home"}, {"home", homeOf(folder)}, {"carried", m_isCarried}});
    const QByteArray lines = linesOf(all);
    write(pathIn(folder), lines);
    m_lastNumber += all.size();
    m_isAtHome = true;
    const std::scoped_lock lock(m_mutex);
    m_text += lines;
    m_events += events;
    m_named += contentIdsIn(lines);
}

void JournalFile::copyTo(const QString& folder) const {
    std::unique_lock lock(m_mutex);
    const QByteArray text = m_text;
    lock.unlock();
    if (!text.isEmpty()) writeAtomically(pathIn(folder), text);
}

void JournalFile::moveTo(const QString& from, const QString& to, bool isOurs) {
    // The old journal is closed first, so that no crash leaves two folders that would both send an order.
    if (isOurs && !m_text.isEmpty()) {
        try {
            mend(pathIn(from));
            write(pathIn(from), linesOf({{{"event", "left"}, {"for", QDir(to).dirName()}}}));
        } catch (const Error&) {
            QFile::rename(pathIn(from), pathIn(from) + ".left");  // which a full disk still allows
        }
    }
    m_isCarried = isOurs && (m_isAtHome || m_isCarried);
    m_isAtHome = m_isRewriteDue = false;
    {
        const std::scoped_lock lock(m_mutex);
        m_fault.reset();
        if (m_text.isEmpty()) return;
        if (!m_isCarried) m_events.append(elsewhere);
    }
    try {
        append(to, {});
    } catch (const Error&) {
        return;  // the next event says it too
    }
}

}  // namespace cw
