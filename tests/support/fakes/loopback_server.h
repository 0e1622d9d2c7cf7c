#pragma once

#include <QJsonObject>
#include <QMap>

#include <functional>
#include <memory>

namespace cw::test {

/// A part of a multipart form.
struct WirePart {
    QString name{}, fileName{}, type{};
    QByteArray bytes{};
};

struct WireCall {
    QString method{}, path{};
    QString target{};  ///< the path and query, as they were sent
    QMap<QString, QString> query{};
    QMap<QString, QString> headers{};  ///< names in lower case
    QByteArray body{};
    QList<WirePart> parts{};  ///< in place of a body

    [[nodiscard]] QJsonObject json() const;
    /// Whether `text` is anywhere in it.
    [[nodiscard]] bool holds(const QString& text) const;
};

struct WireReply {
    int status = 200;
    QByteArray body{};
    QMap<QString, QString> headers{};
    bool isDropped = false;  ///< the connection is closed with no answer
    bool isChunked = false;
    /// Called when half of the body has been sent. If it says false, the rest never is.
    std::function<bool()> halfWay{};
};

[[nodiscard]] WireReply jsonReply(const QJsonObject& body, int status = 200);

/// An HTTP server on 127.0.0.1, at a port that the system picks.
class LoopbackServer {
public:
    /// `handle` is called on many threads at once.
    explicit LoopbackServer(std::function<WireReply(const WireCall&)> handle);
    ~LoopbackServer();
    Q_DISABLE_COPY_MOVE(LoopbackServer)

    /// As "http://127.0.0.1:40123".
    [[nodiscard]] QString address() const;

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

}  // namespace cw::test
