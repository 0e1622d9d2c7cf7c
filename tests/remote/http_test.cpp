#include "tests/remote/served.h"
#include "tests/support/fakes/fake_provider.h"
#include "tests/support/program.h"

#include <QSet>
#include <httplib.h>

#include <thread>

using namespace cw;
using namespace cw::test;

namespace {

struct Heard {
    int status = 0;
    QByteArray body{};

    Heard(const httplib::Result& result) {
        if (result) *this = {result->status, QByteArray::fromStdString(result->body)};
    }
    Heard(int code, QByteArray bytes) : status(code), body(std::move(bytes)) {}
    QJsonValue operator[](const char* key) const { return parsed(body).value(key); }
    [[nodiscard]] QString complaint() const { return (*this)["error"]["message"].toString(); }
};

/// Later versions of cpp-httplib have another name for it.
void sendPathsAsGiven(auto& client) {
    if constexpr (requires { client.set_path_encode(false); })
        client.set_path_encode(false);
    else
        client.set_url_encode(false);
}

struct Api : Served {
    explicit Api(const QString& folder, const QStringList& flags = {})
        : Served(QStringList{"serve", folder, "--port", "0"} + flags), address(line()), client(connected()) {}

    [[nodiscard]] httplib::Client connected() const {
        httplib::Client made(address.toStdString());
        made.set_bearer_token_auth("open-sesame");
        made.set_keep_alive(true);
        made.set_tcp_nodelay(true);
        sendPathsAsGiven(made);
        made.set_read_timeout(200);
        return made;
    }
    Heard get(const QString& path) { return client.Get(routeTo(path).c_str()); }
    Heard post(const QString& path, const QByteArray& body) {
        return client.Post(routeTo(path).c_str(), body.toStdString(), "application/json");
    }
    Heard put(const QString& path, const QByteArray& body) {
        return client.Put(routeTo(path).c_str(), body.toStdString(), "application/octet-stream");
    }
    Heard start(const QString& tool, const QJsonObject& arguments) {
        return post("tools/" + tool, QJsonDocument(arguments).toJson());
    }
    Heard finish(const QString& tool, const QJsonObject& arguments) { return start(tool + "?wait=120", arguments); }
    Heard ended(const Heard& job) { return get("jobs/" + job["id"].toString() + "?wait=120"); }

    static std::string routeTo(const QString& path) { return "/api/v1/" + path.toStdString(); }

    QByteArray address;
    httplib::Client client;
};

QJsonObject order(const QString& key, const QString& project = "p.cyclewright", int count = 1) {
    return {
        {"project", project}, {"model", "fal-ai/z-image/turbo"}, {"prompt", "a fox"}, {"count", count}, {"key", key}};
}

QStringList namesIn(const QJsonValue& tools) {
    QStringList names;
    for (const QJsonValue tool : tools.toArray()) names.append(tool["name"].toString());
    return names;
}

}  // namespace

TEST_CASE("An uploaded clip becomes a sheet that can be downloaded, with the command line's bytes") {
    const Premises at;
    Api api(at.home);
    CHECK(api.put("files/cl%C3%AFps/a%20walk.mp4", bytesOf(sampleClip)).status == 201);
    const Heard started = api.start("spritify", {{"input", QJsonArray{"clïps/a walk.mp4"}}, {"frames", 6}});
    REQUIRE(started.status == 202);
    const Heard job = api.ended(started);
    REQUIRE(job["state"] == "done");
    CHECK(job["progress"] == 1);
    CHECK(job["result"]["animations"][0]["frames"] == 6);

    REQUIRE(run({"spritify", at.path("clïps/a walk.mp4"), "--frames", "6", "--out", at.outside}).status == 0);
    REQUIRE(job["assets"].toArray().size() == 2);
    for (const QJsonValue asset : job["assets"].toArray()) {
        const QByteArray expected = bytesOf(at.outside + '/' + QFileInfo(asset["path"].toString()).fileName());
        CHECK((Heard(api.client.Get(asset["url"].toString().mid(api.address.size()).toUtf8().constData())).body ==
               expected));
        CHECK(asset["bytes"] == expected.size());
    }
    CHECK(QImage::fromData(api.get("jobs/" + job["id"].toString() + "/preview").body).width() > 200);
}

TEST_CASE("The tools and the OpenAPI description have every free command, with the flags' names and ranges") {
    const Premises at;
    Api api(at.home);
    const QJsonValue tools = api.get("tools")["tools"], paths = api.get("openapi.json")["paths"];
    const QStringList names = namesIn(tools);
    for (const QString& line : run({"--help"}).out.split('\n'))
        if (const QString name = line.section(' ', 2, 2);
            line.startsWith("  ") && !QStringList{"generate", "serve", "mcp"}.contains(name))
            CHECK(!names.filter(name).isEmpty());
    for (const QJsonValue tool : tools.toArray()) {
        const QString name = tool["name"].toString(), help = run(name.split('_') << "--help").out;
        CAPTURE(name);
        for (const QString& key : tool["inputSchema"]["properties"].toObject().keys())
            CHECK((key == "input" || help.contains("--" + key)));
        CHECK(paths["/api/v1/tools/" + name]["post"]["requestBody"]["content"]["application/json"]["schema"] ==
              tool["inputSchema"]);
    }
    const QJsonValue options = api.get("tools/spritify")["inputSchema"]["properties"];
    CHECK(options["frames"]["type"] == "integer");
    CHECK(options["fps"]["type"] == "number");
    CHECK(options["padding"]["description"].toString().endsWith("In px"));
    CHECK(options["pixel"]["type"] == "boolean");
    CHECK(options["engine"]["enum"].toArray().contains("godot"));
}

TEST_CASE("Each wrong request gets its status and a clear message, and the server carries on") {
    const Premises at;
    Api api(at.home);
    const auto expect = [&](const Heard& heard, int status, const QString& words) {
        CAPTURE(words, heard.complaint());
        CHECK(heard.status == status);
        CHECK(heard.complaint().contains(words));
        CHECK(!heard["error"]["remedy"].toString().isEmpty());
        CHECK(api.get("tools").status == 200);
    };
    httplib::Client stranger(api.address.toStdString());
    expect(stranger.Get("/api/v1/tools"), 401, "no token");
    expect(stranger.Post("/api/v1/tools/matte", {{"Authorization", "Bearer open-sesam"}}, "{}", "text/plain"), 401,
           "wrong");
    expect(api.client.Get("/api/v1/tools", {{"Host", "game.example"}}), 403, "Host");
    for (const char* origin : {"https://game.example", "null", "http://localhost:1"})
        expect(api.client.Get("/api/v1/tools", {{"Origin", origin}}), 403, "Origin");
    expect(api.post("tools/matte", "{\"input\": ["), 400, "not JSON");
    expect(api.post("tools/matte", "[]"), 400, "list");
    expect(api.post("tools/matte", QByteArray(8 << 20, ' ')), 413, "1 MiB");
    expect(api.start("matte", {{"input", "dot.png"}, {"colour", 1}}), 400, "no such option");
    expect(api.start("matte", {{"input", "dot.png"}, {"every", 0.5}}), 400, "whole number");
    expect(api.start("matte", {{"input", QJsonArray{"dot.png", "dot.png"}}}), 400, "one value");
    expect(api.start("matte", {{"input", QJsonObject()}}), 400, "type");
    expect(api.start("spritify", {{"input", "dot.png"}, {"pixel", "no"}}), 400, "true or false");
    expect(api.start("matte", {}), 400, "input");
    expect(api.start("paint", {}), 404, "no such tool");
    expect(api.get("jobs/123"), 404, "no such job");
    expect(api.get("jobs/123?wait=soon"), 400, "wait");
    expect(api.get("files/none.png"), 404, "no such file");
    expect(api.get("nothing"), 404, "no such address");
    expect(api.post("jobs", "{}"), 405, "GET");
    expect(api.get("files/" + QString(3000, 'a')), 414, "too long");
    const std::string form = "--x\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\nbytes\r\n--x--\r\n";
    expect(api.client.Put("/api/v1/files/form.png", form, "multipart/form-data; boundary=x"), 400, "form");
    expect(api.start("matte?out=cut", {{"input", "dot.png"}}), 400, "in the body");
    expect(api.put("files/dot.png", "other"), 409, "overwrite");
    CHECK(entriesOf(at.home) == QStringList{"dot.png", "walk.mp4"});
    CHECK(api.put("files/dot.png", bytesOf(at.path("dot.png"))).status == 200);
    CHECK(api.put("files/dot.png?overwrite=true", "other").status == 200);

    const Heard failed = api.finish("matte", {{"input", "dot.png"}});
    CHECK(failed["state"] == "failed");
    CHECK(failed["error"]["subject"] == "dot.png");
    CHECK(
        run({"serve", at.home, "--port", api.address.mid(api.address.lastIndexOf(':') + 1)}).errors.contains("taken"));
}

TEST_CASE("A range is cut to the file, and leaves other answers whole") {
    const Premises at;
    writeBytes(at.path("digits"), "0123456789");
    Api api(at.home);
    const auto get = [&](const QString& path, const std::string& range) -> Heard {
        return api.client.Get(Api::routeTo(path).c_str(), {{"Range", "bytes=" + range}});
    };
    for (const auto& [range, bytes] :
         {std::pair("2-4", "234"), {"7-", "789"}, {"-2", "89"}, {"8-999", "89"}, {"-99", "0123456789"}}) {
        const Heard heard = get("files/digits", range);
        CHECK(heard.status == 206);
        CHECK(heard.body == bytes);
    }
    CHECK(get("files/digits", "10-").status == 416);
    CHECK(get("files/digits", "10-").complaint().contains("past the file's end"));
    CHECK(get("files/none", "500-900").status == 404);
    CHECK(get("tools", "0-9")["tools"].isArray());
}

TEST_CASE("A job's assets are all that it has written, and nothing that was there") {
    const Premises at;
    Api api(at.home);
    const auto made = [&](const QString& tool, const QJsonObject& arguments) {
        QStringList paths;
        for (const QJsonValue asset : api.finish(tool, arguments)["assets"].toArray())
            paths.append(asset["path"].toString());
        return paths;
    };
    CHECK(made("matte", {{"input", "walk.mp4"}, {"every", 50}, {"out", "."}}) == QStringList{"0000.png", "0050.png"});
    CHECK(made("pixelate", {{"input", "dot.png"}, {"out", "art/a.png"}, {"save-palette", "a.gpl"}}) ==
          QStringList{"art/a.png", "a.gpl"});
    CHECK(made("pixelate", {{"input", "dot.png"}, {"out", "art"}}) == QStringList{"art/dot.png"});
    REQUIRE(made("matte", {{"input", "dot.png"}, {"out", "run"}}) == QStringList{"run/0000.png"});
    CHECK(made("pixelate", {{"input", "run"}, {"out", "art"}}) == QStringList{"art/0000.png"});
    CHECK(made("puppet", {{"input", "dot.png"}, {"motion", "bob"}, {"write-markers", "joints.json"}})
              .contains("joints.json"));
}

TEST_CASE("Without a token of the user's, a new one is printed and needed") {
    const Premises at;
    QSet<QByteArray> tokens;
    for (int start = 0; start < 2; ++start) {
        Served server({"serve", at.home, "--port", "0"}, "");
        httplib::Client client(server.line().toStdString());
        const QByteArray token = server.line().split('=').last();
        tokens.insert(token);
        CHECK(Heard(client.Get("/api/v1/tools", {{"Authorization", "Bearer "}})).status == 401);
        CHECK(Heard(client.Get("/api/v1/tools", {{"Authorization", "Bearer " + token.toStdString()}})).status == 200);
    }
    CHECK(tokens.size() == 2);
}

#ifdef Q_OS_UNIX
TEST_CASE("No path, link or name within a file leads out of the folder") {
    const Premises at;
    const QString secret = at.outside + "/secret.png";
    REQUIRE((QDir(at.home).mkdir("run") && QDir(at.home).mkdir("art")));
    REQUIRE((QFile::link(at.outside, at.path("door")) && QFile::link(secret, at.path("run/0001.png"))));
    REQUIRE(
        (QFile::link(at.outside + "/new.png", at.path("loose.png")) && QFile::link("dot.png", at.path("near.png"))));
    Api api(at.home);
    for (const QString& way : QStringList{secret, "../my gâme-2/secret.png", "door/secret.png", "run/0001.png",
                                          "loose.png", "door/../my gâme-2/secret.png", "none/../door/secret.png"}) {
        CAPTURE(way);
        const QString address = "files/" + QUrl::toPercentEncoding(way);
        CHECK(api.start("matte", {{"input", way}}).status == 403);
        CHECK(api.start("pixelate", {{"input", "dot.png"}, {"out", way}}).status == 403);
        CHECK(api.start("pixelate", {{"input", "dot.png"}, {"out", "a.png"}, {"palette", way}}).status == 403);
        CHECK(api.start("style", {{"input", "p"}, {"reference", "lighting=" + way}}).status == 403);
        CHECK(api.get(address).status == 403);
        CHECK(api.put(address + "?overwrite=true", "x").status == 403);
    }
    CHECK(api.start("check", {{"input", "dot.png"}, {"bible", at.outside}}).status == 403);
    CHECK(api.finish("generate_models", {{"input", "/turbo"}})["state"] == "done");
    CHECK(api.finish("matte", {{"input", "near.png"}})["state"] == "done");
    CHECK(api.finish("matte", {{"input", "run"}}).complaint().contains("outside"));

    writeBytes(at.path("box.mtl"), "newmtl skin\nmap_Kd ../" + QDir(at.outside).dirName().toUtf8() + "/secret.png\n");
    writeBytes(at.path("box.obj"), "mtllib box.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    CHECK(api.finish("bake", {{"input", "box.obj"}, {"directions", 1}})["text"].toString().contains(
        "secret.png is missing"));

    REQUIRE(api.finish("spritify", {{"input", "dot.png"}, {"out", "art"}})["state"] == "done");
    writeBytes(at.path("art/dot.json"),
               bytesOf(at.path("art/dot.json")).replace("dot.png", "../../my gâme-2/secret.png"));
    REQUIRE(QFile::remove(at.path("art/dot.png")));
    CHECK(api.finish("check", {{"input", "art/dot.json"}})["result"].isUndefined());

    REQUIRE(api.finish("style", {{"input", "p.cyclewright"}, {"pixel", true}})["state"] == "done");
    REQUIRE((QDir(at.path("p.cyclewright/assets")).removeRecursively() &&
             QFile::link(at.outside, at.path("p.cyclewright/assets"))));
    CHECK(api.finish("style", {{"input", "p.cyclewright"}, {"reference", "lighting=dot.png"}})
              .complaint()
              .contains("outside"));
    CHECK(entriesOf(at.outside) == QStringList{"secret.png"});
    CHECK(bytesOf(secret) == bytesOf(at.path("dot.png")));
}
#endif

TEST_CASE("A job that is cancelled, waiting or running, writes nothing") {
    const Premises at;
    Api api(at.home);
    QList<Heard> jobs;
    for (int index = 0; index < 6; ++index)
        jobs.append(api.start("matte", {{"input", "walk.mp4"}, {"out", QString("cut%1").arg(index)}}));
    int cancelled = 0;
    for (int index = 5; index >= 0; --index)
        CHECK(api.post("jobs/" + jobs[index]["id"].toString() + "/cancel", "").status == 200);
    for (int index = 0; index < 6; ++index) {
        const bool isCancelled = api.ended(jobs[index])["state"] == "cancelled";
        CHECK(QFileInfo::exists(at.path(QString("cut%1").arg(index))) != isCancelled);
        cancelled += isCancelled;
    }
    CHECK(cancelled >= 4);
}

TEST_CASE("Fifty callers at once lose none of five hundred jobs") {
    const Premises at;
    Api api(at.home);
    std::atomic<int> done = 0;
    std::vector<std::thread> callers;
    for (int caller = 0; caller < 50; ++caller)
        callers.emplace_back([&, caller] {
            httplib::Client client = api.connected();
            QStringList ids;
            for (int index = 0; index < 10; ++index) {
                const QString body =
                    QString(R"({"input": "dot.png", "out": "small/%1-%2.png"})").arg(caller).arg(index);
                ids.append(Heard(client.Post("/api/v1/tools/pixelate", body.toStdString(), "application/json"))["id"]
                               .toString());
            }
            for (const QString& id : ids)
                done += Heard(client.Get(Api::routeTo("jobs/" + id + "?wait=120").c_str()))["state"] == "done";
        });
    for (std::thread& caller : callers) caller.join();
    CHECK(done == 500);
    CHECK(entriesOf(at.path("small")).size() == 500);
}

TEST_CASE("Money is spent only within the server's budget, and a repeated key never pays twice") {
    const Premises at;
    FakeProvider fal;
    fal.enterEnvironment();
    {
        Api api(at.home);
        CHECK(!namesIn(api.get("tools")["tools"]).contains("generate_image"));
        CHECK(api.start("generate_image", order("a")).status == 403);
    }
    double price = 0;
    {
        Api api(at.home, {"--budget", "1"});
        CHECK(api.start("generate_image", order("")).status == 400);
        CHECK(api.start("generate_image", {{"project", "p"}, {"key", "a"}}).complaint().contains("\"model\""));
        QJsonObject trial = order("a");
        trial["dry-run"] = true;
        CHECK(api.finish("generate_image", trial)["state"] == "done");
        fal.keepJobs(FakeProvider::Phase::Running);
        const Heard first = api.start("generate_image", order("a"));
        CHECK(api.start("generate_image", order("a"))["id"] == first["id"]);
        CHECK(api.start("generate_image", order("a", "q.cyclewright")).status == 409);
        fal.keepJobs(FakeProvider::Phase::Done);
        const Heard done = api.ended(first);
        REQUIRE(done["state"] == "done");
        CHECK(done["assets"].toArray().size() == 1);
        CHECK(api.finish("generate_image", order("a"))["id"] == first["id"]);
        CHECK(fal.submitCount() == 1);
        price = done["result"]["cost"].toDouble();
        CHECK(std::abs(done["budgetLeft"].toDouble() + price - 1) < 1e-6);
        for (const char* tool : {"generate_jobs", "generate_cancel"})
            CHECK(api.finish(tool, {{"project", "p.cyclewright"}})["result"]["budget"].toDouble() > 1);

        fal.keepJobs(FakeProvider::Phase::Running);
        CHECK(api.start("generate_image", order("b")).status == 202);
        REQUIRE(fal.waitFor(FakeProvider::Step::Poll, fal.count(FakeProvider::Step::Poll) + 1));
        api.process.kill();
        api.process.waitForFinished();
        fal.keepJobs(FakeProvider::Phase::Done);
    }
    Api api(at.home, {"--budget", QString::number(2.5 * price)});
    for (const char* key : {"a", "b"}) CHECK(api.finish("generate_image", order(key))["state"] == "done");
    CHECK(fal.submitCount() == 2);
    CHECK(api.finish("generate_image", order("c", "q.cyclewright", 2))["state"] == "done");
    QJsonObject greedy = order("d", "r.cyclewright");
    greedy["budget"] = 100;
    CHECK(api.finish("generate_image", greedy).complaint().contains("server's budget"));
    CHECK(fal.submitCount() == 4);
}

TEST_CASE("Orders that were left waiting are sent by no free tool, and are taken off the budget once") {
    constexpr int count = 6, onTheWire = 4;
    const Premises at;
    FakeProvider fal;
    fal.enterEnvironment();
    const auto interrupt = [&](Api& api, const QString& project) {
        const int before = fal.submitCount();
        fal.hold(FakeProvider::Step::Submit);
        const Heard job = api.start("generate_image", order(project, project, count));
        REQUIRE(fal.waitFor(FakeProvider::Step::Submit, before + onTheWire));
        const QString cancel = "jobs/" + job["id"].toString() + "/cancel?wait=0.05";
        for (int tries = 0; !api.post(cancel, "").body.contains("Waiting for the answer");) REQUIRE(++tries < 1000);
        fal.release(FakeProvider::Step::Submit);
        REQUIRE(api.ended(job)["state"] == "cancelled");
        REQUIRE(fal.submitCount() == before + onTheWire);
    };
    constexpr double price = 0.005;
    {
        Api api(at.home, {"--budget", QString::number(2 * count * price)});
        interrupt(api, "p");
        interrupt(api, "q");
        CHECK(api.finish("generate_image", order("p", "p", count))["state"] == "done");
    }
    const int sent = count + onTheWire;
    {
        writeBytes(at.path("tale.txt"), "A fox walks.\n");
        Api api(at.home, {"--budget", "0"});
        const QJsonValue first = api.finish("generate_jobs", {{"project", "q"}})["result"]["orders"][0]["id"];
        CHECK(api.finish("generate_resume", {{"project", "q"}, {"key", "r"}}).complaint().contains("server's budget"));
        CHECK(api.finish("generate_image", order("q", "q", count)).complaint().contains("server's budget"));
        CHECK(
            api.finish("generate_cancel", {{"project", "q"}, {"input", first}}).complaint().contains("would be sent"));
        for (const auto& [tool, input] :
             {std::pair("story", "tale.txt"), {"generate_approve", "dot.png"}, {"generate_keep", "walk.mp4"}})
            CHECK(api.finish(tool, {{"project", "q"}, {"input", input}})["state"] == "done");
        CHECK(api.finish("generate_shots", {{"project", "q"}, {"input", "dot.png"}, {"shots", "1"}})["state"] ==
              "done");
        CHECK(api.finish("style", {{"input", "q"}, {"palette", "characters"}})["id"].isString());
        CHECK(fal.submitCount() == sent);
    }
    Api api(at.home, {"--budget", QString::number((count - onTheWire) * price)});
    const Heard resumed = api.finish("generate_resume", {{"project", "q"}, {"key", "r"}});
    CHECK(resumed["state"] == "done");
    CHECK(resumed["budgetLeft"] == 0);
    CHECK(fal.submitCount() == 2 * count);
}
