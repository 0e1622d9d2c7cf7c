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

TEST_CASE("fal: a dropped submit is sent once") {
    Trial trial("fal");
    trial.fake.spoil(Step::Submit, Mishap::Drop);
    CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::NoAnswer);
    CHECK(trial.fake.count(Step::Submit) == 1);
    trial.fake.keepJobs(Phase::Running);
    const Standing standing = trial.submit();
    trial.provider->cancel(standing.ticket, trial.job);
    CHECK(setbackFrom([&] { trial.poll(standing); }).kind == Kind::Withdrawn);
}
