// What is particular to Replicate, RunPod and Runway.

#include "tests/providers/trial.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("Replicate: an official model runs by name, and any other by its version") {
    Trial trial("replicate");
    const QString version(64, 'a');
    trial.request.input["image"] = trial.upload(trial.result);
    CHECK(trial.fake.uploaded(trial.request.input["image"]) == trial.result);
    CHECK(trial.fake.calls()[0].parts.size() == 2);
    CHECK(trial.run().seed == 1000);
    const WireCall official = trial.fake.calls(Step::Submit)[0];
    CHECK(official.path == "/v1/models/google/nano-banana-2/predictions");
    CHECK(official.json() == QJsonObject{{"input", trial.request.input}});
    CHECK_FALSE(official.headers.contains("prefer"));
    for (const QString& model : {version, "me/sprites:" + version}) {
        trial.request.model = model;
        trial.submit();
        CHECK(trial.fake.calls().last().path == "/v1/predictions");
        CHECK(trial.fake.calls().last().json() == QJsonObject{{"version", version}, {"input", trial.request.input}});
    }
    trial.fake.serveSchema("me/sprites", {{"openapi", "3"}});
    CHECK(trial.provider->schemaOf(trial.request.model, trial.job).contains("openapi"));
    CHECK(trial.fake.calls().last().path == "/v1/models/me/sprites/versions/" + version);
}

TEST_CASE("Replicate: a community model that is pasted with no version runs its latest, once") {
    Trial trial("replicate");
    trial.fake.serveSchema(trial.request.model, {{"openapi", "3"}});
    trial.fake.spoil(Step::Submit, Mishap::Expired);
    CHECK(trial.run().state == Standing::State::Done);
    REQUIRE(trial.fake.submitCount() == 1);
    CHECK(trial.fake.submits()[0].model.size() == 64);
}

TEST_CASE("Replicate: the output may be a URL, a list or an object, and the input is never taken for it") {
    Trial trial("replicate");
    trial.request.outputs = GENERATE(QStringList(), QStringList{"output"}, QStringList{"output[]"},
                                     QStringList{"output.image"}, QStringList{"image"});
    const Standing standing = trial.submit();
    const QString url = trial.fake.address() + "/files/a.png";
    for (const QJsonValue& output :
         {QJsonValue(url), QJsonValue(QJsonArray{url}), QJsonValue(QJsonObject{{"image", url}})}) {
        trial.fake.answer(
            Step::Poll,
            jsonReply({{"status", "succeeded"}, {"output", output}, {"input", QJsonObject{{"image", url + "?in"}}}}));
        const QList<Output> outputs = trial.poll(standing).outputs;
        REQUIRE(outputs.size() == 1);
        CHECK(outputs[0].url == url);
    }
}

TEST_CASE("How a job ended says whether it cost anything") {
    struct Ending {
        const char *provider, *answer;
        Kind kind;
        bool mayBeBilled;
    };
    for (const Ending& ending : QList<Ending>{
             {"replicate", R"({"status": "aborted"})", Kind::Withdrawn, false},
             {"replicate", R"({"status": "canceled"})", Kind::Withdrawn, true},
             {"replicate", R"({"status": "succeeded", "output": null, "data_removed": true})", Kind::Gone, true},
             {"runpod", R"({"status": "TIMED_OUT"})", Kind::Failed, true},
             {"runpod", R"({"status": "COMPLETED", "output": {"error": "No such LoRA"}})", Kind::Failed, true},
             {"runpod", R"({"status": "COMPLETED", "output": {"id": "0123456789abcdef"}})", Kind::Empty, true},
             {"runway", R"({"status": "CANCELLED", "cost": {"credits": 0}})", Kind::Withdrawn, false},
             {"runway", R"({"status": "CANCELLED", "cost": {"credits": 12}})", Kind::Withdrawn, true},
             {"runway", R"({"status": "FAILED", "failure": "Oops"})", Kind::Failed, true}}) {
        CAPTURE(ending.provider, ending.answer);
        Trial trial(ending.provider);
        trial.fake.answer(Step::Poll, jsonReply(jsonOf(ending.answer)));
        const Setback setback = setbackFrom([&] { trial.run(); });
        CHECK(setback.kind == ending.kind);
        CHECK(setback.mayBeBilled == ending.mayBeBilled);
    }
}

TEST_CASE("RunPod: files go as data URIs, or as bare base64 if the worker wants that") {
    Trial trial("runpod");
    const QString base64 = trial.result.toBase64();
    trial.request.input = {{"prompt", "data: a fox, red"},
                           {"images", QJsonArray{QJsonObject{{"image", trial.upload(trial.result)}}}}};
    trial.submit();
    trial.request.extra["files"] = "base64";
    trial.submit();
    const QList<FakeSubmit> submits = trial.fake.submits();
    CHECK(trial.fake.calls()[0].path == "/v2/abc123xyz/run");
    CHECK(submits[0].input["images"][0]["image"] == "data:image/png;base64," + base64);
    CHECK(submits[1].input["images"][0]["image"] == base64);
    CHECK(submits[1].input["prompt"].toString() == "data: a fox, red");
}

TEST_CASE("RunPod: a request that is too large is not sent") {
    Trial trial("runpod");
    CHECK(setbackFrom([&] { trial.upload(QByteArray(11 << 20, 'x')); }).kind == Kind::BadInput);
    trial.request.input["clip"] = trial.upload(QByteArray(8 << 20, 'x'));
    CHECK(setbackFrom([&] { trial.submit(); }).cause.contains("10 MiB"));
    CHECK(trial.fake.calls().isEmpty());
}

TEST_CASE("RunPod: a crash is told without its traceback, and a key for one endpoint is a good key") {
    Trial trial("runpod");
    trial.fake.answer(Step::Poll, jsonReply({{"status", "FAILED"},
                                             {"error", R"({"error_message": "No GPU", "error_traceback": "File"})"}}));
    CHECK(setbackFrom([&] { trial.run(); }).cause == "The model failed. (No GPU)");
    trial.fake.answer(Step::Check, jsonReply({{"detail", "Forbidden"}}, 403));
    CHECK_NOTHROW(trial.provider->checkAccount(trial.job));
}

TEST_CASE("Runway: a picture chooses the call, and a large one is uploaded first") {
    Trial trial("runway");
    trial.submit();
    CHECK(trial.fake.calls().last().path == "/v1/text_to_video");
    for (const QByteArray& still : {trial.result, trial.result + QByteArray(4'000'000, 'x')}) {
        const QJsonValue file = trial.upload(still);
        CHECK(file.toString().startsWith(still == trial.result ? "data:image/png" : "runway://"));
        const bool isWhole = trial.fake.uploaded(file) == still;
        CHECK(isWhole);
        trial.request.input["promptImage"] = file;
        trial.submit();
        CHECK(trial.fake.calls().last().path == "/v1/image_to_video");
        CHECK(trial.fake.submits().last().model == "gen4.5");
        CHECK(trial.fake.submits().last().input == trial.request.input);
    }
}

TEST_CASE("Runway: a task that is nearly done is not cancelled, since that could delete the clip") {
    Trial trial("runway");
    const Standing standing = trial.submit();
    trial.fake.answer(Step::Poll, jsonReply({{"status", "RUNNING"}, {"progress", 0.97}}));
    trial.provider->cancel(standing.ticket, trial.job);
    CHECK(trial.fake.count(Step::Cancel) == 0);
    CHECK(trial.poll(standing).state == Standing::State::Done);
}
