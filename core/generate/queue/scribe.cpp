#include "core/generate/queue/scribe.h"

#include "core/base/safe_files.h"
#include "core/base/task.h"
#include "core/project/store.h"

#include <QFile>

namespace cw {

void Scribe::note(const QJsonObject& event) {
    const std::scoped_lock lock(m_mutex);
    m_unwritten.append(event);
    m_news.append(event);
}

bool Scribe::askForFlush() {
    const std::scoped_lock lock(m_mutex);
    return !std::exchange(m_isFlushAsked, true);
}

QString Scribe::reservePath() const {
    return m_store->cacheFolder() + "/reserve";
}

void Scribe::reserveRoom() {
    constexpr qsizetype reserveBytes = 256 << 10;  // the answers to a few hundred submits
    const std::scoped_lock turn(m_writing);
    if (QFile::exists(reservePath())) return;
    makeFolder(m_store->cacheFolder());
    writeAtomically(reservePath(), QByteArray(reserveBytes, ' '));
}

void Scribe::write(const QList<QJsonObject>& events) {
    try {
        m_store->addToJournal(events);
    } catch (const Error&) {
        if (!QFile::remove(reservePath())) throw;
        m_store->addToJournal(events);
    }
}

void Scribe::flush() {
    const std::scoped_lock turn(m_writing);
    std::unique_lock lock(m_mutex);
    m_isFlushAsked = false;
    const QList<QJsonObject> events = m_unwritten;
    if (events.isEmpty()) return;
    lock.unlock();
    try {
        write(events);
    } catch (const Error& error) {
        lock.lock();
        m_failure =
            Error(error.subject, QObject::tr("Nothing is sent without a record. %1").arg(error.cause), error.remedy);
        throw Error(*m_failure);
    }
    lock.lock();
    m_unwritten.remove(0, events.size());
    m_failure.reset();
}

void Scribe::tryToFlush() {
    std::ignore = attempt({}, makeTask([this](const Job&) { flush(); }, [] {}), Job());
}

std::optional<Error> Scribe::failure() const {
    const std::scoped_lock lock(m_mutex);
    return m_failure;
}

QList<QJsonObject> Scribe::takeNews() {
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_news, {});
}

}  // namespace cw
