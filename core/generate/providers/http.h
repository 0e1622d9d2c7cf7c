#pragma once

#include "core/base/job.h"

#include <QJsonObject>
#include <QMap>
#include <QUrl>

#include <chrono>
#include <cstdint>

namespace cw {

using HttpHeaders = QMap<QByteArray, QByteArray>;

struct HttpCall {
    QByteArray method = "GET";
    QUrl url{};
    HttpHeaders headers{};
    QByteArray body{};
    std::chrono::milliseconds patience = std::chrono::minutes(1);  ///< with no byte moving either way
    qint64 mostBytes = qint64(256) << 20;                          ///< several 8K pictures in base64
    /// Takes the body of a 2xx piece by piece, so that it is never held whole.
    std::function<void(const QByteArray&)> take{};
};

[[nodiscard]] HttpCall postOf(const QUrl& url, const QJsonObject& body);

struct HttpAnswer {
    enum class Fate : std::uint8_t {
        Whole,
        Unsent,  ///< for certain, the server has none of the body
        Lost,    ///< dropped, timed out or cut off
        TooLarge,
    };

    Fate fate = Fate::Whole;
    int status = 0;         ///< 0 if none came
    HttpHeaders headers{};  ///< names in lower case
    QByteArray body{};
    QString trouble{};  ///< why it is not whole

    [[nodiscard]] bool isSuccess() const { return status / 100 == 2; }
    /// Empty if the body is no JSON object.
    [[nodiscard]] QJsonObject json() const;
};

/// An http or https address with a host. Nothing else is ever fetched.
[[nodiscard]] bool isWebUrl(const QUrl& url);

/// Blocks, on any thread. A body is sent at most once, and no redirect is followed. Throws only Cancelled and what
/// `call.take` throws.
[[nodiscard]] HttpAnswer sendOnce(const HttpCall& call, const Job& job);

}  // namespace cw
