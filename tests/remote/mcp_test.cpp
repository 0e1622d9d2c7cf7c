#include "tests/remote/served.h"

#include <QRegularExpression>

using namespace cw::test;

namespace {

QJsonObject modern(QJsonObject params = {}, const QString& version = "2026-07-28") {
    QJsonObject meta = params.value("_meta").toObject();
    meta["io.modelcontextprotocol/protocolVersion"] = version;
    meta["io.modelcontextprotocol/clientCapabilities"] = QJsonObject();
    params["_meta"] = meta;
    return params;
}

QImage pictureIn(const QJsonValue& result) {
    for (const QJsonValue part : result["content"].toArray())
        if (part["type"] == "image")
            return QImage::fromData(QByteArray::fromBase64(part["data"].toString().toLatin1()), "png");
    return {};
}

/// The share of it that is not its ground.
double figureIn(const QImage& picture) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) count += picture.pixel(x, y) != picture.pixel(0, 0);
    return count / std::max(1.0, double(picture.width() * picture.height()));
}

}  // namespace

TEST_CASE("An agent of either era turns a clip into a sheet, hears of the progress and sees the result") {
    const bool isModern = GENERATE(false, true);
    const auto spoken = [&](const QJsonObject& params) { return isModern ? modern(params) : params; };
    const Premises at;
    Agent agent(at.home);
    if (isModern) {
        const QJsonValue about = agent.ask("server/discover", modern()).value("result");
        CHECK(about["supportedVersions"].toArray().contains("2026-07-28"));
        CHECK(about["capabilities"]["tools"].isObject());
        CHECK(about["ttlMs"].isDouble());
    } else {
        CHECK(agent.ask("initialize", {{"protocolVersion", "2025-06-18"}}).value("result")["protocolVersion"] ==
              "2025-06-18");
        agent.send("notifications/initialized", {});
        CHECK(agent.ask("ping").value("result") == QJsonObject());
    }
    const QJsonValue list = agent.ask("tools/list", spoken({})).value("result");
    CHECK(list["tools"][0]["name"] == "spritify");
    CHECK(list["cacheScope"].isString() == isModern);

    const QJsonObject arguments{{"input", QJsonArray{"walk.mp4"}}, {"out", "art"}};
    const QJsonObject call{
        {"name", "spritify"}, {"arguments", arguments}, {"_meta", QJsonObject{{"progressToken", 0}}}};
    const QJsonValue result = agent.ask("tools/call", spoken(call)).value("result");
    CHECK(result["isError"] == false);
    CHECK((result["resultType"] == "complete") == isModern);
    CHECK(result["content"][0]["text"].toString().contains("walk.png"));
    CHECK(result["structuredContent"]["assets"].toArray().size() == 2);
    CHECK(figureIn(pictureIn(result)) > 0.2);
    REQUIRE(!agent.notices.isEmpty());
    double last = -1;
    for (const QJsonObject& notice : agent.notices) {
        CHECK(notice["progressToken"] == 0);
        CHECK(notice["progress"].toDouble() > std::exchange(last, notice["progress"].toDouble()));
    }
}

TEST_CASE("Frames, pictures, checks, stories and models each come with a picture") {
    const Premises at;
    REQUIRE(QFile::copy(CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox.ply", at.path("fox.ply")));
    writeBytes(at.path("tale.fountain"), "EXT. WOOD - DAY\n\nA fox walks.\n\nFOX\nHello.\n");
    Agent agent(at.home);
    for (const auto& [tool, arguments] : std::vector<std::pair<QString, QJsonObject>>{
             {"matte", {{"input", "walk.mp4"}, {"every", 12}}},
             {"pixelate", {{"input", "dot.png"}, {"out", "small.png"}}},
             {"puppet", {{"input", "dot.png"}, {"motion", QJsonArray{"bob", "hop"}}}},
             {"story", {{"input", "tale.fountain"}, {"project", "tale"}}},
             {"film", {{"input", "tale"}, {"out", "tale.pdf"}}},
             {"film", {{"input", "tale"}, {"out", "tale.mp4"}, {"size", "320x180"}}},
             {"lift", {{"input", "dot.png"}, {"out", "dot.glb"}}},
             {"rig", {{"input", "fox.ply"}, {"out", "fox.glb"}}},
             {"animate", {{"input", "fox.glb"}, {"motion", QJsonArray{"walk", "run"}}, {"out", "moves.fbx"}}},
             {"bake",
              {{"input", "moves.fbx"}, {"out", "art"}, {"directions", 1}, {"frames", 16}, {"normal-map", true}}},
             {"check", {{"input", "art/moves.json"}}}}) {
        const QJsonObject result = agent.call(tool, arguments);
        CAPTURE(tool, result["content"][0]["text"].toString());
        CHECK(result["structuredContent"]["error"].isUndefined());
        CHECK(figureIn(pictureIn(result)) > 0.01);
        CHECK(pictureIn(result).height() > 160);
    }
}

TEST_CASE("A sheet's picture is the same whatever is written beside it") {
    const Premises at;
    Agent agent(at.home);
    const QImage alone = pictureIn(agent.call("puppet", {{"input", "dot.png"}, {"motion", "hop"}}));
    REQUIRE(!alone.isNull());
    for (const auto& [key, value] : {std::pair("engine", "frames"), {"scales", "both"}})
        CHECK((pictureIn(agent.call("puppet", {{"input", "dot.png"}, {"motion", "hop"}, {key, value}})) == alone));
}

TEST_CASE("A wrong message gets its error, and the next is served") {
    const Premises at;
    Agent agent(at.home);
    for (const auto& [line, code] : std::vector<std::pair<QByteArray, int>>{
             {"{\"jsonrpc\": ", -32700},
             {"[]", -32600},
             {R"({"jsonrpc": "2.0", "id": 4})", -32600},
             {QByteArray(3 << 20, 'x'), -32600},
             {R"({"jsonrpc": "2.0", "id": "a", "method": "resources/list"})"
              "\r",
              -32601},
             {R"({"jsonrpc": "2.0", "id": 0, "method": "tools/call", "params": {"name": "paint"}})", -32602}}) {
        agent.say(line);
        const QJsonObject answer = agent.answer();
        CHECK(answer["error"]["code"] == code);
        CHECK(!answer["id"].isNull());
    }
    const QJsonObject versionAlone{{"io.modelcontextprotocol/protocolVersion", "2026-07-28"}};
    CHECK(agent.ask("tools/list", {{"_meta", versionAlone}}).value("error")["code"] == -32602);
    const QJsonValue refusal = agent.ask("tools/list", modern({}, "2099-01-01")).value("error");
    CHECK(refusal["code"] == -32022);
    CHECK(refusal["data"]["requested"] == "2099-01-01");
    CHECK(agent.ask("initialize", {{"protocolVersion", "1999"}}).value("result")["protocolVersion"] == "2025-11-25");
    for (const auto& [arguments, words] :
         std::vector<std::pair<QJsonObject, QString>>{{{{"input", at.outside + "/secret.png"}}, "outside"},
                                                      {{{"input", "dot.png"}, {"colour", 3}}, "no such option"},
                                                      {{{"input", "none.png"}}, "none.png"}}) {
        const QJsonObject result = agent.call("matte", arguments);
        CHECK(result["isError"] == true);
        CHECK(result["content"][0]["text"].toString().contains(words));
    }
    const QJsonObject unpaid = agent.call("generate_image", {});
    CHECK(unpaid["content"][0]["text"].toString().contains("--budget"));
}

TEST_CASE("A cancelled call is never answered, and the server ends with its input") {
    const Premises at;
    Agent agent(at.home);
    agent.say(
        R"({"jsonrpc": "2.0", "id": 0, "method": "tools/call", "params": {"name": "matte", "arguments": {"input": "walk.mp4", "out": "cut"}}})"
        "\n"
        R"({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 0}})");
    agent.send("ping", {}, "0");
    CHECK(agent.answer().value("id") == "0");
    agent.process.closeWriteChannel();
    REQUIRE(agent.process.waitForFinished(60'000));
    CHECK(agent.process.exitCode() == 0);
    CHECK(agent.process.readAll().isEmpty());
    CHECK(!QFileInfo::exists(at.path("cut")));
}

#ifdef Q_OS_UNIX
TEST_CASE("A client that goes away leaves no half-written output") {
    const Premises at;
    writeBytes(at.path("call"),
               R"({"jsonrpc": "2.0", "id": 0, "method": "tools/call", "params": {"name": "matte", )"
               R"("arguments": {"input": "walk.mp4", "out": "cut", "every": 50}, "_meta": {"progressToken": 1}}})");
    REQUIRE(QProcess::execute("sh", {"-c", R"("$0" mcp "$1" < "$1/call" | true)", CYCLEWRIGHT_PROGRAM, at.home}) == 0);
    CHECK(entriesOf(at.path("cut")) == QStringList{"0000.png", "0050.png"});
}

TEST_CASE("The manual's commands lead from a clip to the same game by all three roads") {
    const Premises at;
    const QString page = bytesOf(CYCLEWRIGHT_SOURCE_DIR "/docs/automation.md");
    QString script = "trap 'kill $server 2>/dev/null || true' EXIT\n";
    for (const auto& block :
         QRegularExpression("```sh\n(.*?)```", QRegularExpression::DotMatchesEverythingOption).globalMatch(page))
        script += block.captured(1);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QFileInfo(CYCLEWRIGHT_PROGRAM).path() + ':' + environment.value("PATH"));
    environment.insert("no_proxy", "127.0.0.1");
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(at.home);
    shell.start("sh", {"-ec", script});
    REQUIRE(shell.waitForFinished(240'000));
    INFO(shell.readAllStandardError().toStdString());
    REQUIRE(shell.exitCode() == 0);
    for (const QString name : {"fox.png", "fox.json", "fox.phaser.js"})
        for (const char* road : {"by-curl/", "by-mcp/"})
            CHECK((bytesOf(at.path(road + name)) == bytesOf(at.path("game/art/" + name))));
    CHECK((bytesOf(at.path("fox.png")) == bytesOf(at.path("game/art/fox.png"))));
    CHECK(bytesOf(at.path("game/index.html")).contains("./art/fox.phaser.js"));
}
#endif
