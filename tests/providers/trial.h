#pragma once

#include "core/generate/providers/provider.h"
#include "tests/support/fakes/fake_provider.h"
#include "tests/support/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRgb>
#include <QTcpSocket>
#include <QUuid>

#include <mutex>

template <> struct Catch::StringMaker<cw::Setback::Kind> {
    static std::string convert(cw::Setback::Kind kind) {
        const QStringList names{"NotSent", "Busy",  "NoAnswer", "BadKey", "NoCredit", "BadInput",
                                "Refused", "Empty", "Gone",     "Failed", "Withdrawn"};
        return names[int(kind)].toStdString();
    }
};

#define QUEUED_PROVIDERS "fal", "replicate", "runway", "runpod", "comfyui"
#define BLOCKING_PROVIDERS "openai", "gemini", "openai-chat", "ollama", "llamacpp"

namespace cw::test {

using Kind = Setback::Kind;
using Step = FakeProvider::Step;
using Mishap = FakeProvider::Mishap;
using Phase = FakeProvider::Phase;
using Outcome = FakeProvider::Outcome;

/// A provider, its fake and an ordinary request for it.
struct Trial {
    /// `name` is a Service's id, or "openai-chat".
    explicit Trial(const QString& name);

    QString id;
    FakeProvider fake;
    std::unique_ptr<Provider> provider;
    Request request;
    QString orderId = QUuid::createUuid().toString(QUuid::WithoutBraces);
    QByteArray result;  ///< what the fake returns
    QTemporaryDir folder;
    Job job;

    Standing submit() const { return provider->submit(request, orderId, job); }
    Standing poll(const Standing& standing) const { return provider->poll(request, standing.ticket, job); }
    /// Submits, and polls once if there is a queue.
    Standing run() const;
    QByteArray download(const Output& output) const;
    QJsonValue upload(const QByteArray& bytes, const QString& name = "still.png") const;
};

/// Another host: it gives one answer to everything, and remembers what it was sent.
class Stranger {
public:
    explicit Stranger(const WireReply& reply = {200, "from elsewhere"});

    [[nodiscard]] QString address() const { return m_server.address(); }
    [[nodiscard]] QList<WireCall> calls() const;
    [[nodiscard]] bool hasSeen(const QString& text) const;

private:
    mutable std::mutex m_mutex;
    QList<WireCall> m_calls;
    LoopbackServer m_server;
};

/// A port that is ours, and refuses connections.
class ClosedPort {
public:
    ClosedPort() { REQUIRE(m_socket.bind(QHostAddress::LocalHost)); }
    [[nodiscard]] QString address() const { return "http://127.0.0.1:" + QString::number(m_socket.localPort()); }

private:
    QTcpSocket m_socket;
};

[[nodiscard]] QByteArray pngOf(QRgb colour);
[[nodiscard]] QJsonObject jsonOf(const char* text);

/// The test fails if `work` throws none.
template <class Work> Setback setbackFrom(Work work) {
    try {
        work();
    } catch (const Setback& setback) {
        UNSCOPED_INFO(setback.message().toStdString());
        return setback;
    }
    FAIL("There was no setback");
    return {{}, {}, {}};
}

}  // namespace cw::test
