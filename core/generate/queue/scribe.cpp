#include "core/generate/queue/scribe.h"

#include "core/base/task.h"
#include "core/project/store.h"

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

void Scribe::flush() {
    const std::scoped_lock turn(m_writing);
    std::unique_lock lock(m_mutex);
    m_isFlushAsked = false;
    const QList<QJsonObject> events = m_unwritten;
    if (events.isEmpty()) return;
    lock.unlock();
    try {
        m_store->addToJournal(events);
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
