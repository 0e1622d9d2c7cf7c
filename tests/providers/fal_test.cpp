#include "tests/providers/trial.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("fal: a still goes up, and its clip comes back") {
    Trial trial("fal");
    const QByteArray still = pngOf(0xff112233);
    trial.request = {"fal", "fal-ai/kling-video/v3/pro/image-to-video", Medium::Video, {}, {"video.url"}};
    trial.request.input = {{"start_image_url", trial.upload(still, "renard é.png")}, {"seed", 7}};
    trial.fake.serveWith([](const FakeSubmit&) { return QList<FakeFile>{{"a clip", "video.url"}}; });
    const Standing done = trial.run();

    REQUIRE(done.outputs.size() == 1);
    CHECK(trial.download(done.outputs[0]) == "a clip");
    CHECK(done.seed == 7);
    CHECK(trial.fake.submits()[0].input == trial.request.input);
    CHECK(trial.fake.uploaded(trial.request.input["start_image_url"]) == still);
    const QList<WireCall> calls = trial.fake.calls();
    REQUIRE(calls.size() == 6);
    CHECK(calls[0].target == "/storage/upload/initiate?storage_type=fal-cdn-v3");
    CHECK(calls[0].json() == QJsonObject{{"content_type", "image/png"}, {"file_name", "renard__.png"}});
    CHECK(calls[1].headers["content-type"] == "image/png");
    CHECK(calls[2].headers["authorization"] == "Key " + trial.fake.key());
    CHECK(calls[3].path == "/fal-ai/kling-video/requests/" + done.remoteId + "/status");
    CHECK_FALSE(calls[1].holds(trial.fake.key()));
    CHECK_FALSE(calls[5].holds(trial.fake.key()));
}

TEST_CASE("fal: a file of more than 90 MiB goes up in parts of 10, and arrives whole") {
    const Trial trial("fal");
    QByteArray clip((90 << 20) + 1, 'x');
    for (qsizetype at = 0; at < clip.size(); at += 1 << 20) clip[at] = char(at >> 20);
    const bool isWhole = trial.fake.uploaded(trial.upload(clip, "clip.mp4")) == clip;
    CHECK(isWhole);
    const QList<WireCall> calls = trial.fake.calls();
    REQUIRE(calls.size() == 12);
    CHECK(calls[0].path == "/storage/upload/initiate-multipart");
    CHECK(calls[1].body.size() == 10 << 20);
    CHECK(calls[10].target.endsWith("/10?signature=a%2Bb"));
    CHECK(calls[11].target.endsWith("/complete?signature=a%2Bb"));
    CHECK_FALSE(calls[11].holds("dummy"));
}

TEST_CASE("fal: a picture goes up as what it is, whatever its name says") {
    const Trial trial("fal");
    trial.upload(trial.result, "fox.jpg");
    CHECK(trial.fake.calls()[0].json() == QJsonObject{{"content_type", "image/png"}, {"file_name", "fox.png"}});
}

TEST_CASE("fal: an empty balance shows at the upload already, and a store's refusal is not blamed on the key") {
    Trial trial("fal");
    trial.fake.spoil(Step::Upload, Mishap::NoCredit);
    CHECK(setbackFrom([&] { trial.upload("a"); }).kind == Kind::NoCredit);
    const Stranger store({403});
    trial.fake.pointElsewhere(Step::Upload, store.address());
    const Setback setback = setbackFrom([&] { trial.upload("a"); });
    CHECK(setback.kind == Kind::NoAnswer);
    CHECK_FALSE(setback.mayBeBilled);
}

TEST_CASE("fal: bad input that shows only in the result names its field, and may be billed") {
    Trial trial("fal");
    trial.fake.endWith(Outcome::BadInput);
    const Setback setback = setbackFrom([&] { trial.run(); });
    CHECK(setback.kind == Kind::BadInput);
    CHECK(setback.cause == "The request was not accepted. (image_url: The image is too small)");
    CHECK(setback.mayBeBilled);
}

TEST_CASE("fal: a 422 is classed by its type, and never by the prompt that it echoes") {
    Trial trial("fal");
    const Standing standing = trial.submit();
    const auto kindFor = [&](const char* body) {
        trial.fake.answer(Step::Result, jsonReply(jsonOf(body), 422));
        return setbackFrom([&] { trial.poll(standing); }).kind;
    };
    CHECK(kindFor(R"({"detail": [{"type": "no_media_generated", "msg": "Nothing"}]})") == Kind::Empty);
    CHECK(kindFor(R"({"detail": "Too long"})") == Kind::BadInput);
    CHECK(kindFor(R"({"detail": [{"type": "missing", "input": {"prompt": "nsfw, user is locked"}}]})") ==
          Kind::BadInput);
}

TEST_CASE("fal: a fault of the result call gives a job up only if it stays, and asks for no wait") {
    Trial trial("fal");
    const Standing standing = trial.submit();
    WireReply fault{500, "{}", {{"X-Fal-Error-Type", "internal_error"}}};
    trial.fake.answer(Step::Result, fault);
    CHECK(trial.poll(standing).state == Standing::State::Done);
    trial.fake.answer(Step::Result, fault, 2);
    const Setback stored = setbackFrom([&] { trial.poll(standing); });
    CHECK(stored.kind == Kind::Failed);
    CHECK_FALSE(stored.mayBeBilled);
    fault.headers["Retry-After"] = "5";
    trial.fake.answer(Step::Result, fault, 2);
    CHECK(setbackFrom([&] { trial.poll(standing); }).kind == Kind::NoAnswer);
}

TEST_CASE("fal: of several pictures, only the blacked ones are dropped") {
    Trial trial("fal");
    const QJsonArray images{QJsonObject{{"url", "data:,black"}}, QJsonObject{{"url", "data:,fox"}}};
    trial.fake.answer(Step::Result, jsonReply({{"images", images}, {"has_nsfw_concepts", QJsonArray{true, false}}}));
    const Standing done = trial.run();
    REQUIRE(done.outputs.size() == 1);
    CHECK(trial.download(done.outputs[0]) == "fox");
}

TEST_CASE("fal: the URLs that it returns are used, and without them a workflow keeps its namespace") {
    Trial trial("fal");
    trial.request.model = "workflows/me/sprites/v2";
    trial.request.input["sync_mode"] = true;
    trial.fake.keepJobs(Phase::Queued);
    Standing standing = trial.submit();
    CHECK(standing.place == 2);
    CHECK_FALSE(trial.fake.submits()[0].input.contains("sync_mode"));
    standing.ticket["status_url"] = standing.ticket.value("status_url").toString() + "?shard=4";
    CHECK(trial.poll(standing).place == 2);
    CHECK(trial.fake.calls().last().query["shard"] == "4");
    standing.ticket.remove("status_url");
    trial.poll(standing);
    CHECK(trial.fake.calls().last().target == "/workflows/me/sprites/requests/" + standing.remoteId + "/status");
}

TEST_CASE("A model's schema comes from fal, even with no key, and from Replicate, and from no other") {
    const QJsonObject document = jsonOf(R"({"components": {"schemas": {"Input": {}}}})");
    Trial trial(GENERATE("fal", "replicate"));
    trial.fake.serveSchema("me/model", document);
    if (trial.id == "fal") trial.provider = makeProvider("fal", {{}, trial.fake.address()});
    CHECK(trial.provider->schemaOf("me/model", trial.job) == document);
    CHECK(setbackFrom([&] { std::ignore = trial.provider->schemaOf("me/other", trial.job); }).kind == Kind::BadInput);
    const Trial other("gemini");
    CHECK(setbackFrom([&] {
              std::ignore = other.provider->schemaOf("a", trial.job);
          }).cause.contains("does not publish"));
}
