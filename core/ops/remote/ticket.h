#pragma once

#include "core/base/job.h"

#include <QJsonObject>

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace cw::ops {

/// One call's job, as its caller follows it. Any thread may call it.
class Ticket {
public:
    enum class State : quint8 { Queued, Running, Done, Failed, Cancelled };
    struct Standing {
        State state = State::Queued;
        double progress = 0;  ///< 0 to 1
        QString stage{};

        [[nodiscard]] bool hasEnded() const { return state > State::Running; }
    };

    Ticket(QString id, QString tool);
    /// One that has ended, from its json().
    explicit Ticket(const QJsonObject& json);

    [[nodiscard]] const QString& id() const { return m_id; }
    [[nodiscard]] Standing standing() const;
    /// As standing(), once it has ended or `patience` is up.
    Standing wait(std::chrono::milliseconds patience) const;
    /// Its id, tool, state, progress, stage and messages, and once it has ended, what end() was given.
    [[nodiscard]] QJsonObject json() const;
    /// One that waits ends at once, and one that runs at its next checkpoint.
    void cancel();

    // For the thread that does the work.
    /// False if it has been cancelled meanwhile.
    [[nodiscard]] bool begin();
    [[nodiscard]] const Job& job() const { return m_job; }
    void tell(const QString& sentence);
    [[nodiscard]] bool isCancelAsked() const;
    /// What json() would give after end().
    [[nodiscard]] QJsonObject jsonAtEnd(State state, const QJsonObject& outcome) const;
    void end(State state, const QJsonObject& outcome);

private:
    [[nodiscard]] QJsonObject jsonOf(const Standing& standing, QJsonObject outcome) const;

    QString m_id, m_tool;
    Job m_job;
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_ended;
    Standing m_standing;
    bool m_isCancelAsked = false;
    QStringList m_messages;
    QByteArray m_outcome;  // compressed, since thousands are kept
};

}  // namespace cw::ops
