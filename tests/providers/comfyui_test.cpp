#include "core/generate/providers/comfy_graph.h"
#include "tests/providers/trial.h"

using namespace cw;
using namespace cw::test;

namespace {

/// The next poll finds the job ended with these outputs.
void endWithOutputs(Trial& trial, const char* outputs) {
    trial.fake.answer(Step::Poll, jsonReply({}));
    trial.fake.answer(Step::Poll, jsonReply({{trial.orderId, QJsonObject{{"outputs", jsonOf(outputs)}}}}));
}

}  // namespace

TEST_CASE("ComfyUI: our inputs go into the artist's nodes, and the rest of the workflow stays as it was") {
    Trial trial("comfyui");
    const QJsonValue name = trial.upload(trial.result);
    trial.request.input = {{"prompt", "a fox"}, {"image", name}, {"unmapped", 1}};
    CHECK(trial.submit().remoteId == trial.orderId);
    const QJsonObject graph = trial.fake.submits()[0].input;
    CHECK(graph["6"]["inputs"] == jsonOf(R"({"text": "a fox", "clip": ["4", 1]})"));
    CHECK(trial.fake.uploaded(graph["5"]["inputs"]["image"]) == trial.result);
    for (const char* node : {"3", "4", "9"}) CHECK(graph[node] == trial.request.extra.value("workflow")[node]);
    CHECK(trial.fake.calls().last().json().contains("client_id"));
}

TEST_CASE("ComfyUI: a list is dealt out over its nodes, and a size over its width and height") {
    Trial trial("comfyui");
    trial.request.extra["inputs"] =
        jsonOf(R"({"images": [[5, "image"], ["9", "other"]], "size": [["3", "width"], ["3", "height"]]})");
    trial.request.input = jsonOf(R"({"images": ["a.png", "b.png"], "size": {"width": 512, "height": 768}})");
    const QJsonObject graph = filledWorkflow(trial.request);
    CHECK(graph["5"]["inputs"]["image"] == "a.png");
    CHECK(graph["9"]["inputs"]["other"] == "b.png");
    CHECK(graph["3"]["inputs"]["height"] == 768);
    trial.request.input["images"] = QJsonArray{"a", "b", "c"};
    CHECK(setbackFrom([&] { trial.submit(); }).cause.contains("only 2"));
}

TEST_CASE("ComfyUI: a workflow that cannot run says how to mend it") {
    Trial trial("comfyui");
    trial.fake.spoil(Step::Submit, Mishap::BadInput);
    CHECK(setbackFrom([&] {
              trial.submit();
          }).cause.contains("Node 4, CheckpointLoaderSimple: “sprites.safetensors” is not installed"));
    trial.request.extra["inputs"] = jsonOf(R"({"prompt": [["77", "text"]]})");
    CHECK(setbackFrom([&] { trial.submit(); }).cause.contains("node 77"));
    trial.request.extra["workflow"] = jsonOf(R"({"nodes": [], "links": []})");
    CHECK(setbackFrom([&] { trial.submit(); }).remedy.contains("Export Workflow (API)"));
    CHECK(trial.fake.count(Step::Submit) == 1);
}

TEST_CASE("ComfyUI: a fault in a node that was dropped matters only if nothing was saved") {
    Trial trial("comfyui");
    QJsonObject answer = jsonOf(R"({"node_errors": {"9": {"class_type": "SaveImage",
        "errors": [{"type": "required_input_missing", "details": "images"}]}}})");
    answer["prompt_id"] = trial.orderId;
    trial.fake.answer(Step::Submit, jsonReply(answer));
    const Standing standing = trial.submit();
    endWithOutputs(trial, R"({"2": {"images": [{"filename": "preview.png", "type": "temp"}]}})");
    CHECK(setbackFrom([&] { trial.poll(standing); }).cause.contains("Node 9, SaveImage: nothing is given for images"));
    endWithOutputs(trial, R"({"2": {"images": [{"filename": "fox.png", "type": "output"}]}})");
    CHECK(trial.poll(standing).outputs.size() == 1);
}

TEST_CASE("ComfyUI: a saved clip comes before its stills, under any key and with any name") {
    Trial trial("comfyui");
    trial.request.medium = Medium::Video;
    const Standing standing = trial.submit();
    endWithOutputs(
        trial, R"({"1": {"images": [{"filename": "a.png", "type": "output"}, {"filename": "p.mp4", "type": "temp"}]},
        "2": {"animated": [true], "gifs": [{"filename": "../é 100%+&#.mp4", "subfolder": "a\\b", "type": "output"}]}})");
    const QList<Output> outputs = trial.poll(standing).outputs;
    REQUIRE(outputs.size() == 2);
    trial.fake.answer(Step::Download, {200, "a clip"});
    CHECK(trial.download(outputs[0]) == "a clip");
    CHECK(trial.fake.calls().last().query ==
          QMap<QString, QString>{{"filename", "../é 100%+&#.mp4"}, {"subfolder", "a\\b"}, {"type", "output"}});
    CHECK(entriesOf(trial.folder.path()) == QStringList{"result"});
}

TEST_CASE("ComfyUI: a submit whose answer was lost is found in every state, and one that never came is not") {
    Trial trial("comfyui");
    CHECK_FALSE(trial.provider->search(trial.orderId, trial.job).has_value());
    trial.fake.keepJobs(GENERATE(Phase::Queued, Phase::Running, Phase::Done));
    trial.fake.spoil(Step::Submit, Mishap::Drop);
    setbackFrom([&] { trial.submit(); });
    const Standing found = trial.provider->search(trial.orderId, trial.job).value_or(Standing());
    trial.fake.keepJobs(Phase::Done);
    CHECK(trial.download(trial.poll(found).outputs.value(0)) == trial.result);
    CHECK(trial.fake.count(Step::Submit) == 1);
}

TEST_CASE("ComfyUI: cancelling a job that waits interrupts nobody else's") {
    Trial trial("comfyui");
    trial.fake.keepJobs(Phase::Queued);
    trial.submit();
    trial.orderId = "second";
    const Standing second = trial.submit();
    CHECK(trial.poll(second).place == 1);
    trial.provider->cancel(second.ticket, trial.job);
    CHECK(trial.fake.count(Step::Cancel) == 1);
    CHECK(setbackFrom([&] { trial.poll(second); }).kind == Kind::Gone);
}
