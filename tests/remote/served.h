#pragma once

#include "tests/support/files.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace cw::test {

inline const QString sampleClip = CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4";

inline QJsonObject parsed(const QByteArray& text) {
    return QJsonDocument::fromJson(text).object();
}

/// A folder `home` with dot.png and walk.mp4, beside a folder `outside` with secret.png.
struct Premises {
    Premises() {
        QImage dot(48, 48, QImage::Format_ARGB32);
        dot.fill(Qt::green);
        for (int index = 0; index < 400; ++index) dot.setPixel(14 + index % 20, 14 + index / 20, qRgb(200, 30, 30));
        REQUIRE((QDir().mkpath(home) && QDir().mkpath(outside)));
        REQUIRE((dot.save(path("dot.png")) && dot.save(outside + "/secret.png")));
        REQUIRE(QFile::copy(sampleClip, path("walk.mp4")));
    }
    [[nodiscard]] QString path(const QString& name) const { return home + '/' + name; }

    QTemporaryDir folder;
    QString home = folder.filePath("my gâme"), outside = folder.filePath("my gâme-2");
};

/// The real program, as a server. It is stopped as a user would, and must then end well.
class Served {
public:
    Served(const QStringList& arguments, const QByteArray& token = "open-sesame") {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("LC_ALL", "C.UTF-8");
        environment.insert("CYCLEWRIGHT_TOKEN", token);
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        process.start(CYCLEWRIGHT_PROGRAM, arguments);
        REQUIRE(process.waitForStarted());
    }
    ~Served() {
        if (process.state() == QProcess::NotRunning) return;
        process.terminate();
        CHECK(process.waitForFinished(60'000));
        CHECK(process.exitStatus() == QProcess::NormalExit);
        CHECK(process.exitCode() == 0);
    }
    Q_DISABLE_COPY_MOVE(Served)

    QByteArray line() {
        while (!process.canReadLine()) REQUIRE(process.waitForReadyRead(120'000));
        return process.readLine().trimmed();
    }

    QProcess process;
};

/// `cyclewright mcp`, spoken to a line at a time.
class Agent : public Served {
public:
    explicit Agent(const QString& folder, const QStringList& flags = {}) : Served(QStringList{"mcp", folder} + flags) {}

    void say(const QByteArray& text) {
        process.write(text + '\n');
        while (process.bytesToWrite() > 0) REQUIRE(process.waitForBytesWritten());
    }
    void send(const QString& method, const QJsonObject& params, const QJsonValue& id = QJsonValue::Undefined) {
        QJsonObject message{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
        message.insert("id", id);
        say(QJsonDocument(message).toJson(QJsonDocument::Compact));
    }
    /// The next answer. The notifications before it go to `notices`.
    QJsonObject answer() {
        for (;;) {
            const QJsonObject message = parsed(line());
            REQUIRE(message["jsonrpc"] == "2.0");
            if (!message.contains("method")) return message;
            notices.append(message["params"].toObject());
        }
    }
    QJsonObject ask(const QString& method, const QJsonObject& params = {}) {
        const int id = m_asked++;
        send(method, params, id);
        const QJsonObject message = answer();
        REQUIRE(message["id"] == id);
        return message;
    }
    QJsonObject call(const QString& tool, const QJsonObject& arguments) {
        return ask("tools/call", {{"name", tool}, {"arguments", arguments}}).value("result").toObject();
    }

    QList<QJsonObject> notices;

private:
    int m_asked = 0;
};

}  // namespace cw::test
