#pragma once

#include "core/ops/remote/counter.h"

#include <istream>

namespace cw::cli {

/// The Model Context Protocol, one JSON-RPC message to a line: revision 2026-07-28, and those with `initialize`.
class McpServer {
public:
    /// `write` gets each line without its end, from one thread at a time.
    McpServer(ops::Counter& counter, std::function<void(const QByteArray&)> write);

    /// Until the input ends, and the calls that have come by then have been answered.
    void serve(std::istream& input);

private:
    struct Asking {
        QJsonValue id;
        QJsonObject params;
        bool isModern = false;  ///< of an era without `initialize`
    };

    void take(const QByteArray& line);
    void dispatch(const QString& method, const Asking& asking);
    void call(const Asking& asking);
    void follow(const Asking& asking, const ops::Ticket& ticket, bool mayOutlast);
    void cancel(const QJsonValue& id);
    void reply(const Asking& asking, QJsonObject result);
    void refuse(const QJsonValue& id, int code, const QString& message, const QJsonValue& data = QJsonValue::Undefined);
    void send(QJsonObject message);

    ops::Counter& m_counter;
    std::function<void(const QByteArray&)> m_write;
    std::recursive_mutex m_mutex;  // over the output and m_calls, so that nothing follows a cancel
    QList<std::pair<QJsonValue, std::shared_ptr<ops::Ticket>>> m_calls;  // that are not answered yet, by id
    QThreadPool m_followers;
};

}  // namespace cw::cli
