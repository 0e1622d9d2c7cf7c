#include "core/generate/catalogue/adding/described.h"
#include "core/generate/catalogue/adding/published.h"
#include "core/generate/catalogue/adding/workflow.h"
#include "core/generate/catalogue/entry.h"
#include "tests/catalogue/built_in.h"
#include "tests/catalogue/specimens.h"
#include "tests/support/files.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

Workflow workflowFrom(const QByteArray& text) {
    const QTemporaryDir folder;
    writeBytes(folder.filePath("wan loop.json"), text);
    return readWorkflow(folder.filePath("wan loop.json"));
}

/// With a few of its values swapped for others of any kind.
QJsonValue scrambled(const QJsonValue& value, QRandomGenerator& random) {
    const QJsonArray junk{QJsonValue(),
                          -1,
                          0,
                          1e300,
                          "auto",
                          "",
                          true,
                          QJsonArray{"7", 1},
                          QJsonArray{"3", 0},
                          json(R"({"$ref": "#/components/schemas/StrideInput"})")};
    if (random.bounded(30) == 0) return junk[random.bounded(int(junk.size()))];
    QJsonObject fields = value.toObject();
    for (QJsonValueRef part : fields) part = scrambled(part, random);
    return value.isObject() ? QJsonValue(fields) : value;
}

}  // namespace

TEST_CASE("A model is known by its id or by any of its pages") {
    const QString version(64, 'a');
    for (const char* text : {"fal-ai/veo3.1/image-to-video", " \"fal-ai/veo3.1/image-to-video\",\n",
                             "https://fal.ai/models/fal-ai/veo3.1/image-to-video/api?platform=js#schema",
                             "fal.ai/models/fal-ai/veo3.1/image-to-video/playground",
                             "https://queue.fal.run/fal-ai/veo3.1/image-to-video"})
        CHECK(refFromPaste(text, "replicate") == "fal:fal-ai/veo3.1/image-to-video");
    for (const char* text : {"https://replicate.com/google/veo-3.1", "replicate.com/google/veo-3.1/api/schema",
                             "replicate:google/veo-3.1"})
        CHECK(refFromPaste(text, "fal") == "replicate:google/veo-3.1");
    CHECK(refFromPaste("openai/gpt-image-2", "fal") == "fal:openai/gpt-image-2");
    CHECK(refFromPaste("https://replicate.com/a/b/versions/" + version, "fal") == "replicate:a/b:" + version);
    for (const char* text : {"", "veo", "a/../b", "https://example.com/a/b", "a b/c", "r8_secret"})
        CHECK(!errorFrom([&] { std::ignore = refFromPaste(text, "fal"); }).message().contains("r8_"));
}

TEST_CASE("A pasted fal model gets its roles, its result and the cheap presets") {
    const Model model = modelFromSchema("fal:acme/stride/image-to-video", json(falVideoSchema), Medium::Image);
    CHECK(model.medium == Medium::Video);
    CHECK(model.label == "Stride image to video");
    CHECK(model.outputs == QStringList{"video.url"});
    CHECK(needsPicture(model));
    CHECK(model.control(Role::Prompt)->most == 800);
    CHECK(sent(model, fullWish()) == tidy(R"({"prompt": "a fox walks", "image_url": "still", "tail_image_url": "still",
        "duration": "5", "resolution": "540p", "aspect_ratio": "9:16", "seed": 7, "generate_audio": false,
        "camera_fixed": true, "enable_prompt_expansion": false, "loras": [{"path": "style"}]})"));
    CHECK(costOf(model, {}) == Cost{2, true});
    CHECK(costOf(withPrice(model, 0.03), {}) == Cost{0.15});
}

TEST_CASE("A pasted Replicate model makes one picture, at low quality, and is sent no secret") {
    const Model model = modelFromSchema("replicate:acme/retouch-edit", json(replicateEditSchema), Medium::Video);
    CHECK(model.medium == Medium::Image);
    CHECK(model.use == Use::Edit);
    CHECK(!model.control("vendor_secret"));
    CHECK(sent(model, {.prompt = "fix", .image = "frame"}) == tidy(R"({"prompt": "fix", "input_images": ["frame"],
        "quality": "low", "width": 1024, "height": 1024, "num_outputs": 1})"));
}

TEST_CASE("A schema with no inputs, or with no file for a result, is refused") {
    CHECK(errorFrom([] { std::ignore = modelFromSchema("fal:a/b", {}, Medium::Image); }).cause.contains("no inputs"));
    const QJsonObject chat = json(QByteArray(replicateEditSchema).replace(R"(, "format": "uri")", ""));
    CHECK(errorFrom([&] {
              std::ignore = modelFromSchema("replicate:a/b", chat, Medium::Image);
          }).cause.contains("no file"));
}

TEST_CASE("A workflow's inputs are found by following its links") {
    const Workflow workflow = workflowFrom("\xEF\xBB\xBF" + loopWorkflow);
    CHECK(wiringOf(workflow) == NodeMap{{"prompt", {{"13", "value"}}},
                                        {"negative", {{"2", "text"}}},
                                        {"image", {{"5", "image"}}},
                                        {"end_image", {{"4", "image"}}},
                                        {"seed", {{"8", "noise_seed"}, {"9", "noise_seed"}}},
                                        {"length", {{"7", "length"}}},
                                        {"width", {{"7", "width"}}},
                                        {"height", {{"7", "height"}}}});
    const Model model = modelFromWorkflow(workflow, wiringOf(workflow));
    CHECK(model.medium == Medium::Video);
    CHECK(costOf(model, {}) == Cost{});
    const Wish wish{.prompt = "walk", .image = "still", .seed = 3, .loops = true, .shape = 0.75};
    CHECK(sent(model, wish) == tidy(R"({"prompt": "walk", "image": "still", "end_image": "still", "seed": 3,
        "length": 33, "width": 544, "height": 736})"));
    CHECK(canvasOf(model, wish) == QSize(544, 736));
    CHECK_THROWS_AS(requestFor(model, {.prompt = "walk"}),
                    UsageError);  // never with the picture that it was saved with
}

TEST_CASE("Two workflows that were saved under one name are both kept if the artist names one") {
    const Model model = modelFromWorkflow(workflowFrom(loopWorkflow), {});
    CHECK(withName(model, " ").ref() == "comfyui:wan loop");
    CHECK(withName(model, "Wan, fast").ref() == "comfyui:Wan, fast");
    CHECK(withName(ollamaModel("gemma3"), "Gemma").ref() == "ollama:gemma3");
}

TEST_CASE("A text that is also zeroed for the negative stays the prompt, and two sizes are left alone") {
    const Workflow workflow = workflowFrom(R"({
        "1": {"class_type": "CLIPTextEncode", "inputs": {"text": "a cat"}},
        "2": {"class_type": "ConditioningZeroOut", "inputs": {"conditioning": ["1", 0]}},
        "3": {"class_type": "FluxGuidance", "inputs": {"conditioning": ["1", 0]}},
        "4": {"class_type": "KSampler", "inputs": {"positive": ["3", 0], "negative": ["2", 0]}},
        "5": {"class_type": "EmptyLatentImage", "inputs": {"width": 512, "height": 512}},
        "6": {"class_type": "LatentUpscale", "inputs": {"width": 1024, "height": 1024}}})");
    CHECK(wiringOf(workflow) == NodeMap{{"prompt", {{"1", "text"}}}});
    CHECK_THROWS_AS(modelFromWorkflow(workflow, {{"prompt", {{"1", "text"}}}, {"negative", {{"1", "text"}}}}),
                    UsageError);
}

TEST_CASE("One node may hold both the prompt and the negative") {
    const Workflow workflow = workflowFrom(R"({
        "1": {"class_type": "Conditioner", "inputs": {"positive_prompt": "a cat", "negative_prompt": "blur, letters"}},
        "2": {"class_type": "Sampler", "inputs": {"positive": ["1", 0], "negative": ["1", 1]}}})");
    CHECK(wiringOf(workflow) ==
          NodeMap{{"prompt", {{"1", "positive_prompt"}}}, {"negative", {{"1", "negative_prompt"}}}});
}

TEST_CASE("A file that ComfyUI's server cannot run is refused, with how to get one that it can") {
    for (const char* text : {R"({"nodes": [{"id": 1}], "links": []})", "[1]", "{}", R"({"1": {"inputs": {}}})"}) {
        const Error error = errorFrom([&] { workflowFrom(text); });
        CHECK(error.subject.endsWith("wan loop.json"));
        CHECK(error.remedy.contains("Export Workflow (API)"));
    }
    const Error error =
        errorFrom([] { workflowFrom(R"({"1": {"class_type": "Fal", "inputs": {"api_key": "hush"}}})"); });
    CHECK(error.cause.contains("holds a key"));
    CHECK(!error.message().contains("hush"));
}

TEST_CASE("Any schema or workflow gives either an error or a model that can be saved") {
    QRandomGenerator random(3);
    int saved = 0;
    for (int round = 0; round < 240; ++round) {
        const QByteArray text = QByteArrayList{falVideoSchema, replicateEditSchema, loopWorkflow}[round % 3];
        const QJsonObject document = scrambled(json(text), random).toObject();
        INFO(spellingOf(document).toStdString());
        Model model;
        try {
            const Workflow workflow{"flow", document};
            model = round % 3 == 2 ? modelFromWorkflow(workflow, wiringOf(workflow))
                                   : modelFromSchema("fal:a/b", document, Medium::Image);
        } catch (const Error&) {
            continue;
        }
        std::ignore = summaryOf(model);
        REQUIRE(modelFromEntry(json(entryTextOf(model)), model.ref()) == model);
        ++saved;
    }
    CHECK(saved > 120);
}

TEST_CASE("A RunPod endpoint is sent the fields that the artist names") {
    RunPodEndpoint endpoint{.id = "https://api.runpod.ai/v2/ab12cd/run",
                            .medium = Medium::Video,
                            .fields = {{Role::Prompt, "text"}, {Role::Image, "images[0].image"}, {Role::Seed, ""}},
                            .fixed = R"({"images": [{"name": "in.png"}]})"};
    const Model model = modelOfEndpoint(endpoint);
    CHECK(model.ref() == "runpod:ab12cd");
    CHECK(model.extra["files"] == "base64");
    CHECK(sent(model, fullWish()) ==
          tidy(R"({"text": "a fox walks", "images": [{"name": "in.png", "image": "still"}]})"));
    CHECK(costOf(model, {}).isGuess);
    endpoint.fields[Role::Seed] = "text";
    CHECK_THROWS_AS(modelOfEndpoint(endpoint), UsageError);
    CHECK_THROWS_AS(modelOfEndpoint({.id = "rpa_KEY", .fields = {{Role::Prompt, "text"}}}), UsageError);
}
