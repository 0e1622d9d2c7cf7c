#include "tests/orders/shop.h"

#include "core/generate/queue/inspection.h"

#include <QtEndian>

#include <QDir>

using namespace cw;
using namespace cw::test;

namespace {

template <class Number> QByteArray little(qsizetype number) {
    const Number value = qToLittleEndian(Number(number));
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

QByteArray glb() {
    const QByteArray json = R"({"asset":{"version":"2.0"}} )";
    return "glTF" + little<quint32>(2) + little<quint32>(20 + json.size()) + little<quint32>(json.size()) + "JSON" +
           json;
}

QByteArray fbx() {
    return QByteArray("Kaydara FBX Binary  \0\x1a\0", 23) + little<quint32>(7400) + little<quint32>(231) +
           QByteArray(200, 'x') + QByteArray(13, '\0');
}

QByteArray weights() {
    const QByteArray header = R"({"w":{"dtype":"U8","shape":[200],"data_offsets":[0,200]}})";
    return little<quint64>(header.size()) + header + QByteArray(200, '\xfe');
}

struct Sample {
    Medium medium;
    QString ending;
    QByteArray bytes;
};

const QList<Sample>& samples() {
    const QString tone = "-f lavfi -i sine=duration=2", film = "-f lavfi -i testsrc=size=64x48:duration=1";
    static const QList<Sample> all{
        {Medium::Image, "png", picture(1)},
        {Medium::Image, "jpg", encoded(film + " -frames:v 1", "jpg")},
        {Medium::Video, "mp4", encoded(film + " -pix_fmt yuv420p -movflags faststart", "mp4")},
        {Medium::Video, "webm", encoded(film + " -c:v libvpx -deadline realtime", "webm")},
        {Medium::Sound, "mp3", encoded(tone, "mp3")},
        {Medium::Sound, "wav", encoded(tone, "wav")},
        {Medium::Sound, "flac", encoded(tone, "flac")},
        {Medium::Sound, "m4a", encoded(tone + " -movflags faststart", "m4a")},
        {Medium::Mesh, "glb", glb()},
        {Medium::Motion, "fbx", fbx()},
        {Medium::Motion, "bvh",
         "HIERARCHY\nROOT Hips\n{}\nMOTION\nFrames: 40\nFrame Time: 0.03\n" + QByteArray("0 1 2\n").repeated(40)},
        {Medium::Style, "safetensors", weights()},
    };
    return all;
}

}  // namespace

TEST_CASE("Every kind of result is stored under the ending of its content, and outlives Save As") {
    Shop shop;
    for (const Sample& sample : samples()) {
        CAPTURE(sample.ending);
        shop.fake.serve(sample.bytes);
        const Order order = shop.outcome(sample.medium);
        REQUIRE(order.state == State::Done);
        CHECK(QFileInfo(shop.store->assets().pathOf(order.results.first())).suffix() == sample.ending);
    }
    shop.store->saveAs(shop.folder.filePath("copy"), {}, Job());
    shop.open(shop.folder.filePath("copy"));
    for (int index = 0; index < samples().size(); ++index) {
        const Sample& sample = samples()[index];
        CAPTURE(sample.ending);
        CHECK(shop.resultOf(shop.order(index)) == sample.bytes);
        const Asset asset = shop.store->assets().find(shop.order(index).results.first()).value_or(Asset());
        CHECK(asset.making["medium"] == wordOf(sample.medium));
        CHECK((asset.frameCount > 0) == (sample.medium <= Medium::Video));
    }
}

TEST_CASE("No kind of file passes for whole when it has been cut short") {
    const QTemporaryDir folder;
    for (const Sample& sample : samples())
        for (const double share : {0.0, 0.02, 0.3, 0.6, 0.85}) {
            CAPTURE(sample.ending, share);
            writeBytes(folder.filePath("file"), sample.bytes.left(qsizetype(share * double(sample.bytes.size()))));
            bool passes = false;
            try {
                passes = inspect(folder.filePath("file"), Job()).media.contains(sample.medium);
            } catch (const Error&) {
                passes = false;
            }
            CHECK(!passes);
        }
}

TEST_CASE("A poll, result or download that goes wrong is tried again, with no second submit") {
    const Step step = GENERATE(Step::Poll, Step::Result, Step::Download);
    Shop shop;
    for (const Mishap mishap : {Mishap::Drop, Mishap::CutOff, Mishap::Garbled, Mishap::BadGateway, Mishap::Unavailable,
                                Mishap::Busy, Mishap::Expired}) {
        CAPTURE(int(step), int(mishap));
        shop.fake.spoil(step, mishap, 2);
        const Order order = shop.outcome();
        REQUIRE(order.state == State::Done);
        CHECK(shop.resultOf(order) == picture(int(shop.queue->orders().size()) - 1));
    }
    CHECK(shop.fake.count(Step::Submit) == shop.queue->orders().size());
}

TEST_CASE("A result that cannot be had counts as spent, and is fetched again for nothing") {
    const auto [step, mishap] =
        GENERATE(std::pair(Step::Result, Mishap::BadGateway), std::pair(Step::Poll, Mishap::Expired),
                 std::pair(Step::Download, Mishap::Expired), std::pair(Step::Download, Mishap::CutOff),
                 std::pair(Step::Download, Mishap::Garbled));
    CAPTURE(int(step), int(mishap));
    Shop shop;
    shop.fake.spoil(step, mishap, FakeProvider::always);
    CHECK(shop.outcome().state == State::Failed);
    CHECK(shop.spending().spent == price);
    CHECK(shop.store->assets().list().isEmpty());

    shop.fake.spoil(step, mishap, 0);
    shop.restart();
    shop.queue->fetchAgain(shop.order().id);
    shop.settle();
    REQUIRE(shop.order().state == State::Done);
    CHECK(shop.resultOf(shop.order()) == picture(0));
    CHECK(shop.spending().spent == price);
    CHECK(shop.fake.count(Step::Submit) == 1);
}

TEST_CASE("An expired address is replaced by asking for the result again") {
    Shop shop;
    const FakeProvider stale;
    shop.fake.pointElsewhere(Step::Download, stale.address());
    shop.patience.firstWait = shop.patience.longestWait = std::chrono::hours(1);
    shop.restart();
    const QString id = shop.place().first();
    waitUntil([&] { return shop.order().problem.has_value(); });
    shop.fake.pointElsewhere(Step::Download, shop.fake.address());
    shop.queue->resume(id);
    shop.settle();
    CHECK(shop.order().state == State::Done);
    REQUIRE(stale.calls().size() == 1);
    CHECK(!stale.calls().first().holds(shop.fake.key()));
}

TEST_CASE("A file is fetched after a restart, though the provider has forgotten its job") {
    Shop shop;
    shop.fake.hold(Step::Download);
    shop.place();
    REQUIRE(shop.fake.waitFor(Step::Download));
    shop.close();
    shop.fake.release(Step::Download);
    shop.fake.spoil(Step::Poll, Mishap::Expired, FakeProvider::always);
    shop.restart();
    shop.settle();
    CHECK(shop.order().state == State::Done);
}

TEST_CASE("A result that came in the answer waits in memory while the disk refuses it") {
    Shop shop("openai");
    writeBytes(shop.home + "/assets", "in the way");
    shop.place();
    waitUntil([&] { return shop.order().problem.has_value(); });
    CHECK(shop.order().state == State::Fetching);
    const bool restarts = GENERATE(false, true);
    if (restarts)
        shop.close();
    else
        QDir(shop.home + "/cache").removeRecursively();
    REQUIRE(QFile::remove(shop.home + "/assets"));
    if (restarts) shop.restart();
    shop.settle();
    REQUIRE(shop.order().state == State::Done);
    CHECK(shop.resultOf(shop.order()) == picture(0));
    CHECK(shop.fake.count(Step::Submit) == 1);
}

TEST_CASE("Of several files, the one that was ordered comes first, and a bad extra does not lose it") {
    Shop shop;
    shop.fake.serveWith([](const FakeSubmit&) {
        return QList<FakeFile>{
            {picture(3), "a_preview.url"}, {glb().left(30), "b_rough.url"}, {glb(), "model_glb.url"}};
    });
    const Order order = shop.outcome(Medium::Mesh);
    REQUIRE(order.state == State::Done);
    CHECK(shop.resultOf(order) == glb());
}

TEST_CASE("A file host that is down is given as long as a poll") {
    Shop shop;
    shop.patience.tries = 9;
    shop.restart();
    shop.fake.spoil(Step::Download, GENERATE(Mishap::BadGateway, Mishap::CutOff), 7);
    CHECK(shop.outcome().state == State::Done);
}

TEST_CASE("A job that has failed for want of credit is over, and is not waited for") {
    const auto [provider, answer] = GENERATE(table<const char*, const char*>({
        {"replicate", R"({"id": "a", "status": "failed", "error": "insufficient_quota"})"},
        {"runpod", R"({"id": "a", "status": "FAILED", "error": "insufficient balance"})"},
    }));
    CAPTURE(provider);
    Shop shop(provider);
    shop.fake.answer(Step::Poll, {200, answer}, FakeProvider::always);
    CHECK(shop.outcome().state == State::Failed);
}

#ifndef Q_OS_WIN
TEST_CASE("No link in a project from elsewhere leads a write out of it") {
    const QString link = GENERATE("cache", "cache/incoming", "cache/reserve", "journal.jsonl");
    CAPTURE(link);
    Shop shop;
    shop.close();
    const QTemporaryDir outside;
    const bool isFolder = link == "cache" || link == "cache/incoming";
    const QString path = shop.home + '/' + link;
    QDir(shop.home + "/cache").removeRecursively();
    QFile::remove(path);
    REQUIRE(QDir().mkpath(QFileInfo(path).path()));
    REQUIRE(QFile::link(isFolder ? outside.path() : outside.filePath("notes"), path));
    shop.restart();
    if (link == "journal.jsonl") {
        CHECK_THROWS_AS(shop.store->addToJournal({QJsonObject{{"event", "memo"}}}), Error);
    } else {
        CHECK(shop.outcome().state == State::Done);
        CHECK_FALSE(QFileInfo(path).isSymLink());
    }
    CHECK(QDir(outside.path()).isEmpty());
}
#endif
