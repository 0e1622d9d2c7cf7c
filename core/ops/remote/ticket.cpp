#include "core/ops/remote/ticket.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cw::ops {
namespace {

const QStringList stateWords{"queued", "running", "done", "failed", "cancelled"};

}  // namespace

Ticket::Ticket(QString id, QString tool)
    : m_id(std::move(id)), m_tool(std::move(tool)), m_job([this](double fraction, const QString& label) {
          const std::scoped_lock lock(m_mutex);
          m_standing.progress = fraction;
          m_standing.stage = label;
      }) {}

Ticket::Ticket(const QJsonObject& json) : Ticket(json["id"].toString(), json["tool"].toString()) {
    m_messages = json["messages"].toVariant().toStringList();
    end(json["state"] == stateWords[int(State::Done)] ? State::Done : State::Failed, json);
}

Ticket::Standing Ticket::standing() const {
    const std::scoped_lock lock(m_mutex);
    return m_standing;
}

Ticket::Standing Ticket::wait(std::chrono::milliseconds patience) const {
    std::unique_lock lock(m_mutex);
    m_ended.wait_for(lock, patience, [this] { return m_standing.hasEnded(); });
    return m_standing;
}

QJsonObject Ticket::jsonOf(const Standing& standing, QJsonObject outcome) const {
    outcome["id"] = m_id;
    outcome["tool"] = m_tool;
    outcome["state"] = stateWords[int(standing.state)];
    outcome["progress"] = standing.state == State::Done ? 1 : qRound(standing.progress * 1000) / 1000.0;
    outcome["stage"] = standing.hasEnded() ? QString() : standing.stage;
    outcome["messages"] = QJsonArray::fromStringList(m_messages);
    if (!outcome.contains("assets")) outcome["assets"] = QJsonArray();
    return outcome;
}

QJsonObject Ticket::json() const {
    const std::scoped_lock lock(m_mutex);
    return jsonOf(m_standing,
                  m_outcome.isEmpty() ? QJsonObject() : QJsonDocument::fromJson(qUncompress(m_outcome)).object());
}

QJsonObject Ticket::jsonAtEnd(State state, const QJsonObject& outcome) const {
    const std::scoped_lock lock(m_mutex);
    return jsonOf({state, m_standing.progress}, outcome);
}

void Ticket::cancel() {
    m_job.cancel();
    const std::scoped_lock lock(m_mutex);
    m_isCancelAsked = true;
    if (m_standing.state != State::Queued) return;
    m_standing.state = State::Cancelled;
    m_ended.notify_all();
}

bool Ticket::begin() {
    const std::scoped_lock lock(m_mutex);
    if (m_standing.hasEnded()) return false;
    m_standing.state = State::Running;
    return true;
}

void Ticket::tell(const QString& sentence) {
    const std::scoped_lock lock(m_mutex);
    m_messages.append(sentence);
}

bool Ticket::isCancelAsked() const {
    const std::scoped_lock lock(m_mutex);
    return m_isCancelAsked;
}

void Ticket::end(State state, const QJsonObject& outcome) {
    const std::scoped_lock lock(m_mutex);
    m_outcome = qCompress(QJsonDocument(outcome).toJson(QJsonDocument::Compact), 1);
    m_outcome.squeeze();
    m_standing.state = state;
    m_ended.notify_all();
}

}  // namespace cw::ops
