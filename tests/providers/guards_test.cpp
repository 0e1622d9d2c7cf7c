// Where keys and calls may go. Real hosts' names are given only to Hosts, which calls nothing.

#include "core/generate/providers/line.h"
#include "core/generate/providers/wording.h"
#include "tests/providers/trial.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

TEST_CASE("A key goes to its provider's scheme, host and port, and to nothing that only looks like them") {
    const Hosts real{{"api.shop.test", "*.files.test"}, {"shop.test", "files.test"}};
    for (const char* url : {"https://api.shop.test/v1/a", "https://API.shop.test:443/", "https://eu.files.test/a.png"})
        CHECK(real.isOwn(QUrl(url)));
    for (const char* url :
         {"http://api.shop.test/", "https://api.shop.test:444/", "https://api.shop.test.other.test/",
          "https://api.shop.test@other.test/", "https://other.test/api.shop.test", "https://myfiles.test/",
          "https://other.test#@api.shop.test", "https://www.shop.test/", "ftp://api.shop.test/", "/v1/a", ""}) {
        CAPTURE(url);
        CHECK_FALSE(real.isOwn(QUrl(url)));
    }
    const Hosts moved{real.keyed, real.domains, "http://127.0.0.1:4000/gate"};
    CHECK(moved.isOwn(QUrl("http://127.0.0.1:4000/a")));
    for (const char* url :
         {"https://api.shop.test/", "http://127.0.0.1:4001/", "https://127.0.0.1:4000/", "http://localhost:4000/"})
        CHECK_FALSE(moved.isOwn(QUrl(url)));
}

TEST_CASE("An address replaces every host of its provider, however it is written") {
    const auto mapped = [](const QString& address, const char* url) {
        return Hosts{{"api.shop.test"}, {"shop.test"}, address}.mapped(QUrl(url)).toString(QUrl::FullyEncoded);
    };
    for (const char* address :
         {"http://box:1", "http://box:1/", " http://box:1/\n", "http://box:1/v1", "http://box:1/v1/"})
        CHECK(mapped(address, "https://api.shop.test/v1/a?b=c%2Bd%26e") == "http://box:1/v1/a?b=c%2Bd%26e");
    CHECK(mapped("http://box:1/gate/", "https://v3.shop.test./a%20b/c%2Fd.png") == "http://box:1/gate/a%20b/c%2Fd.png");
    CHECK(mapped("http://box:1", "https://shop.test//other.test/a") == "http://box:1//other.test/a");
    CHECK(mapped("http://box:1", "https://workshop.test/a") == "https://workshop.test/a");
    CHECK(mapped("", "https://api.shop.test/a") == "https://api.shop.test/a");
    CHECK(Hosts{{"api.shop.test"}}.at("/v1/a?b=c") == QUrl("https://api.shop.test/v1/a?b=c"));
}

TEST_CASE("With an address, nothing reaches the provider's own host, even by a result's URL or a redirect") {
    const Stranger real;
    const QString realUrl = real.address().replace("127.0.0.1", "localhost") + "/files/a.png";
    FakeProvider fake;
    const ProviderLine line({"fal", {"localhost"}, {"localhost"}}, fake.account());
    fake.answer(Step::Download, {302, {}, {{"Location", realUrl}}});
    fake.answer(Step::Download, {200, "from the address"});
    const QTemporaryDir folder;
    line.download({realUrl}, folder.filePath("a"), Job(), ProviderLine::Key::Never);
    CHECK(bytesOf(folder.filePath("a")) == "from the address");
    CHECK(real.calls().isEmpty());
}

TEST_CASE("An address that is no web address stops every call") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    Trial trial(name);
    for (const QString& address :
         {trial.fake.address().remove("http://"), QUrl::fromLocalFile(trial.folder.path()).toString()}) {
        CAPTURE(name, address);
        trial.provider = makeProvider(trial.id, {trial.fake.key(), address});
        const Setback setback = setbackFrom([&] { trial.submit(); });
        CHECK(setback.kind == Kind::NotSent);
        CHECK(setback.remedy.contains("CYCLEWRIGHT_" + trial.id.toUpper() + "_URL"));
    }
    CHECK(trial.fake.calls().isEmpty());
}

TEST_CASE("Polling URLs on another host are not used, and the job is not lost") {
    const QString name = GENERATE(QUEUED_PROVIDERS);
    CAPTURE(name);
    const Stranger stranger;
    Trial trial(name);
    trial.fake.pointElsewhere(Step::Poll, stranger.address());
    Standing standing = trial.submit();
    if (GENERATE(false, true))  // as in a journal that has been edited
        for (const char* key : {"status_url", "response_url", "cancel_url", "url"})
            standing.ticket[key] = stranger.address();
    trial.provider->cancel(standing.ticket, trial.job);
    CHECK(trial.download(trial.poll(standing).outputs.value(0)) == trial.result);
    CHECK(stranger.calls().isEmpty());
}

TEST_CASE("A file on another host, or redirected to one, is fetched without the key") {
    const QString name = GENERATE(QUEUED_PROVIDERS, "openai", "gemini");
    CAPTURE(name);
    const Stranger stranger;
    Trial trial(name);
    CHECK(trial.download({stranger.address() + "/a.png"}) == "from elsewhere");
    for (const int status : {301, 302, 303, 307, 308}) {
        trial.fake.answer(Step::Download, {status, "Moved", {{"Location", stranger.address() + "/b.png"}}});
        CHECK(trial.download({trial.fake.address() + "/files/a.png"}) == "from elsewhere");
    }
    CHECK(trial.fake.calls()[0].holds("dummy") == (name == "replicate"));
    trial.fake.answer(Step::Check, {307, {}, {{"Location", stranger.address()}}});
    CHECK(setbackFrom([&] { trial.provider->checkAccount(trial.job); }).kind == Kind::NoAnswer);
    CHECK(stranger.calls().size() == 7);
    CHECK_FALSE(stranger.hasSeen("dummy"));
}

TEST_CASE("An upload to another host goes without the key") {
    const Stranger store;
    Trial trial(GENERATE("fal", "runway"));
    trial.fake.pointElsewhere(Step::Upload, store.address());
    trial.upload(QByteArray(4'000'000, 'x'), "clip.mp4");
    CHECK(store.hasSeen("xxxx"));
    CHECK_FALSE(store.hasSeen("dummy"));
}

TEST_CASE("No address reads a file of this machine, and no redirect goes on for ever") {
    Trial trial("fal");
    const QTemporaryDir own;
    writeBytes(own.filePath("diary"), "private");
    for (const QString& url :
         {QUrl::fromLocalFile(own.filePath("diary")).toString(), own.filePath("diary"), QString("qrc:/a"), QString()}) {
        CAPTURE(url);
        CHECK(setbackFrom([&] { trial.download({url}); }).kind == Kind::Empty);
        trial.fake.answer(Step::Download, {302, {}, {{"Location", url.startsWith("/") ? "file:" + url : url}}}, 9);
        CHECK(setbackFrom([&] { trial.download({trial.fake.address() + "/files/a"}); }).kind == Kind::NoAnswer);
        trial.fake.spoil(Step::Download, Mishap::Drop, 0);
    }
    trial.fake.answer(Step::Download, {302, {}, {{"Location", "again"}}}, FakeProvider::always);
    CHECK(setbackFrom([&] { trial.download({trial.fake.address() + "/files/a"}); }).kind == Kind::NoAnswer);
    CHECK(entriesOf(trial.folder.path()).isEmpty());

    trial.fake.answer(Step::Upload, jsonReply({{"upload_url", QUrl::fromLocalFile(own.filePath("diary")).toString()},
                                               {"file_url", trial.fake.address()}}));
    setbackFrom([&] { trial.upload("a still"); });
    CHECK(bytesOf(own.filePath("diary")) == "private");
}

TEST_CASE("A model's id or a job's cannot change where a call goes") {
    const QString name = GENERATE(QUEUED_PROVIDERS, "gemini");
    Trial trial(name);
    const Standing taken = trial.submit();
    for (const QString odd : {"", "..", "../..", "a/../b", "a/b?c", "a/b#c", "a/b\n", "a b/c", "/a", "a/", "a//b",
                              "a\\b", "a/%2e%2e", "@a/b", "a:1/b"}) {
        CAPTURE(name, odd);
        trial.request.model = odd;
        if (name != "comfyui" && name != "runway")  // neither puts it in a URL
            CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::BadInput);
        for (const char* key : {"id", "owner", "app", "endpoint"}) {
            if (!taken.ticket.contains(key)) continue;
            Standing edited = taken;
            edited.ticket[key] = odd;
            CHECK(setbackFrom([&] { trial.poll(edited); }).kind == Kind::Gone);
            CHECK(setbackFrom([&] { trial.provider->cancel(edited.ticket, trial.job); }).kind == Kind::Gone);
        }
    }
    CHECK(trial.fake.calls().size() == 1);
}

TEST_CASE("A job taken under no usable id has an unknown outcome") {
    Trial trial(GENERATE(QUEUED_PROVIDERS));
    for (const QJsonValue& id : {QJsonValue(), QJsonValue("../account"), QJsonValue(QJsonArray())}) {
        trial.fake.answer(Step::Submit, jsonReply({{"id", id}, {"request_id", id}, {"prompt_id", id}}));
        CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::NoAnswer);
    }
}

TEST_CASE("A key works however it was pasted, and one that cannot be a key is not sent") {
    Trial trial(GENERATE("fal", "replicate", "openai", "gemini", "runway", "runpod"));
    const QString key = trial.fake.key();
    const auto check = [&](const QString& pasted) {
        makeProvider(trial.id, {pasted, trial.fake.address()})->checkAccount(trial.job);
    };
    for (const QString& broken : {QString(), QString(" \n"), key + QChar(u'…'), key + QChar(0)})
        CHECK(setbackFrom([&] { check(broken); }).kind == Kind::BadKey);
    CHECK(trial.fake.calls().isEmpty());
    for (const QString& pasted :
         {' ' + key + "\r\n", QChar(0xfeff) + key + QChar(0xa0), QString(key).insert(9, "\n\t")})
        CHECK_NOTHROW(check(pasted));
}

TEST_CASE("A key that the server echoes is in no message") {
    Trial trial(GENERATE("fal", "replicate", "openai", "gemini", "runway", "runpod"));
    const QString echo = "bad " + trial.fake.key() + " here";
    for (const int status : {400, 402, 403, 404, 422, 429, 500}) {
        trial.fake.answer(Step::Submit,
                          jsonReply({{"detail", echo}, {"error", QJsonObject{{"message", echo}}}}, status));
        CHECK(setbackFrom([&] { trial.submit(); }).cause.endsWith("(bad [key] here)"));
    }
}

TEST_CASE("No long piece of a key outlives quoting, whole, cut, escaped or at the end of a long text") {
    QRandomGenerator random(5);
    for (int round = 0; round < 200; ++round) {
        const QString key = QString::number(random.generate64(), 36) + ':' + QString::number(random.generate64(), 36);
        const QStringList forms{key, key.toUpper(), key.mid(random.bounded(10), 12), QUrl::toPercentEncoding(key)};
        const QString quote = quotable(QString(random.bounded(420), '-') + forms[round % 4] + '\n' + key, key);
        for (qsizetype at = 0; at + 8 <= key.size(); ++at)
            REQUIRE_FALSE(quote.contains(key.mid(at, 8), Qt::CaseInsensitive));
        REQUIRE(quote.size() <= 401);
    }
    CHECK(quotable("a\x1b[2J\r\n b", {}) == "a[2J b");
}
