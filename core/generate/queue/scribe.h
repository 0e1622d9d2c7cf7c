#pragma once

#include "core/base/error.h"

#include <QJsonObject>

#include <memory>
#include <mutex>
#include <optional>

namespace cw {

class Store;

/// Puts the events of all threads in one order, in which both the disk and the book get them.
class Scribe {
public:
    explicit Scribe(std::shared_ptr<Store> store) : m_store(std::move(store)) {}

    [[nodiscard]] const std::shared_ptr<Store>& store() const { return m_store; }

    /// Never waits.
    void note(const QJsonObject& event);
    /// False if a flush has been asked for already, and has not begun.
    [[nodiscard]] bool askForFlush();
    /// Returns once all that was noted is on the disk. Throws Error, and keeps it for the next try.
    void flush();
    /// The same, but a failure is only remembered.
    void tryToFlush();
    /// Sets room aside on the disk, which is given up when an event finds none. Throws Error.
    void reserveRoom();
    /// Of the last flush.
    [[nodiscard]] std::optional<Error> failure() const;
    /// What was noted since the last call.
    [[nodiscard]] QList<QJsonObject> takeNews();

private:
    void write(const QList<QJsonObject>& events);
    [[nodiscard]] QString reservePath() const;
    std::shared_ptr<Store> m_store;
    std::mutex m_writing;
    mutable std::mutex m_mutex;  // guards all that follows
    QList<QJsonObject> m_unwritten, m_news;
    std::optional<Error> m_failure;
    bool m_isFlushAsked = false;
};

}  // namespace cw
