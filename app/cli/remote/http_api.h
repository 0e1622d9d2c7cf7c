#pragma once

#include "app/http/listener.h"
#include "core/ops/remote/counter.h"

namespace cw::cli {

/// The routes of /api/v1, and who may call them.
class HttpApi {
public:
    static constexpr auto root = "/api/v1/";
    static constexpr qint64 mostJsonBytes = 1 << 20;
    static constexpr qint64 mostUploadBytes = qint64(2) << 30;
    static constexpr int longestWait = 600;  ///< s

    HttpApi(ops::Counter& counter, int port, const QByteArray& token);

    [[nodiscard]] QString address() const;
    /// On any thread.
    [[nodiscard]] http::Reply answer(const http::Call& call) const;
    [[nodiscard]] static http::Reply explanationOf(int status);

private:
    [[nodiscard]] std::optional<http::Reply> refusalOf(const http::Call& call) const;
    [[nodiscard]] http::Reply routed(const http::Call& call) const;
    [[nodiscard]] http::Reply start(const QString& tool, const http::Call& call) const;
    [[nodiscard]] http::Reply jobReply(int status, const ops::Ticket& ticket, std::chrono::milliseconds patience) const;
    [[nodiscard]] QJsonObject addressed(QJsonObject asset) const;
    [[nodiscard]] QString fileIn(const QString& path) const;
    [[nodiscard]] http::Reply upload(const QString& path, const http::Call& call) const;

    ops::Counter& m_counter;
    int m_port;
    QByteArray m_tokenHash;
};

}  // namespace cw::cli
