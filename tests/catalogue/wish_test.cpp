#include "core/generate/catalogue/setting.h"
#include "tests/catalogue/built_in.h"

using namespace cw;
using namespace cw::test;

namespace {

const QString wan = "fal:fal-ai/wan/v2.7/image-to-video", kling = "fal:fal-ai/kling-video/v3/pro/image-to-video",
              ray = "fal:luma/agent/ray/v3.2/image-to-video", zImage = "fal:fal-ai/z-image/turbo",
              seedance = "fal:fal-ai/bytedance/seedance/v1.5/pro/image-to-video";
const Wish walk{.prompt = "walk", .image = "still", .loops = true};

Wish with(const QString& ref, const QStringList& pairs, Wish wish = walk) {
    wish.settings = settingsFrom(builtIn(ref), pairs);
    return wish;
}

QJsonValue field(const QString& ref, const Wish& wish, const QString& key) {
    return requestFor(builtIn(ref), wish).input.value(key);
}

Cost priceOf(const QString& ref, const QStringList& pairs = {}) {
    return costOf(builtIn(ref), with(ref, pairs));
}

}  // namespace

TEST_CASE("One walk is asked of each model in its own words") {
    CHECK(sent(builtIn(wan), walk) == tidy(R"({"prompt": "walk", "image_url": "still", "end_image_url": "still",
        "duration": 2, "resolution": "720p", "enable_prompt_expansion": false})"));
    CHECK(sent(builtIn(kling), walk) == tidy(R"({"prompt": "walk", "start_image_url": "still", "end_image_url": "still",
        "duration": "3", "generate_audio": false, "cfg_scale": 0.5})"));
    CHECK(sent(builtIn("fal:fal-ai/pika/v2.2/pikaframes"), walk) == tidy(R"({"prompt": "walk", "resolution": "720p",
        "image_urls": ["still", "still"], "transitions": [{"duration": 5}]})"));
    CHECK(sent(builtIn("runway:gen4.5"), walk) ==
          tidy(R"({"promptText": "walk", "promptImage": "still", "duration": 2, "ratio": "832:1104"})"));
    CHECK(field("runway:gen4.5", {.prompt = "walk"}, "ratio") == "720:1280");
    CHECK(field("fal:fal-ai/veo3.1/image-to-video", walk, "duration") == "4s");
    CHECK(field("fal:fal-ai/minimax/hailuo-02/standard/image-to-video", walk, "resolution") == "768P");
    CHECK(field("fal:fal-ai/ltx-2-19b/image-to-video", walk, "num_frames") == 49);
}

TEST_CASE("Ray never gets both its loop switch and an end picture") {
    CHECK(field(ray, walk, "loop") == false);
    CHECK(field(ray, with(ray, {"loop=yes"}), "end_image_url").isUndefined());
    Wish both = with(ray, {"loop=yes"});
    both.endImage = "end";
    CHECK_THROWS_AS(requestFor(builtIn(ray), both), UsageError);
    const QString fromText = "fal:luma/agent/ray/v3.2/text-to-video";
    CHECK(field(fromText, walk, "loop") == true);
    CHECK(field(fromText, {.prompt = "walk", .loops = true, .seconds = 8}, "duration") == "5s");
    CHECK(field(fromText, {.prompt = "walk", .seconds = 8}, "duration") == "10s");
}

TEST_CASE("Seedance's references are named in the prompt, unless the artist has named them") {
    const Model& model = builtIn("fal:bytedance/seedance-2.0/reference-to-video");
    const Request request = requestFor(model, {.prompt = "@Image1 waves", .image = "still", .clip = "clip"});
    CHECK(request.prompt == "The character moves as in @Video1. @Image1 waves");
    CHECK(request.input["video_urls"] == QJsonArray{fileOf("clip")});
}

TEST_CASE("A style goes as a list of LoRAs, and with no style its strength is not sent") {
    CHECK(field(zImage + "/lora", {.prompt = "fox", .style = "weights"}, "loras") ==
          QJsonArray{QJsonObject{{"path", fileOf("weights")}, {"scale", 1}}});
    CHECK(field(zImage + "/lora", {.prompt = "fox"}, "loras").isUndefined());
}

TEST_CASE("The picture goes first among the references, of which the last give way") {
    const Wish wish{.prompt = "fix", .image = "a", .references = {"b", "a", "c", "d", "e"}};
    CHECK(field("fal:fal-ai/flux-2/edit", wish, "image_urls") ==
          QJsonArray{fileOf("a"), fileOf("b"), fileOf("c"), fileOf("d")});
}

TEST_CASE("A cut-out asks for the mask and takes it first") {
    const Request request = requestFor(builtIn("fal:fal-ai/birefnet/v2/video"), {.clip = "clip"});
    CHECK(request.input["output_mask"] == true);
    CHECK(request.outputs == QStringList{"mask_video.url", "video.url"});
}

TEST_CASE("An angle is brought into the model's range") {
    const QString angles = "fal:fal-ai/qwen-image-edit-2511-multiple-angles";
    const Wish wish{.image = "front", .yaw = -45, .pitch = -60};
    CHECK(field(angles, wish, "horizontal_angle") == 315);
    CHECK(field(angles, wish, "vertical_angle") == -30);
    for (const double yaw : {0, 90, 180})
        CHECK(field(angles, {.image = "front", .yaw = yaw}, "horizontal_angle") == yaw);
}

TEST_CASE("The canvas is the nearest in shape that the model offers") {
    Wish wish = walk;
    wish.shape = 0.5;
    CHECK(field(seedance, wish, "aspect_ratio") == "9:16");
    CHECK(canvasOf(builtIn(seedance), wish) == QSize(480, 854));
    CHECK(canvasOf(builtIn(zImage), wish) == QSize(576, 1024));
    wish.shape = 1.25;
    CHECK(canvasOf(builtIn(wan), wish) == QSize(900, 720));
    CHECK(canvasOf(builtIn(seedance), with(seedance, {"resolution=720p", "aspect_ratio=1:1"}, wish)) ==
          QSize(720, 720));
    CHECK(field(seedance, walk, "aspect_ratio") == "auto");  // a picture of unknown shape is not cropped
}

TEST_CASE("The price follows the settings") {
    CHECK(priceOf(wan) == Cost{0.20});
    CHECK(priceOf(wan, {"resolution=1080p", "duration=5"}) == Cost{0.75});
    CHECK(priceOf(kling, {"generate_audio=on"}) == Cost{0.504});
    CHECK(priceOf(ray, {"resolution=1080p"}) == Cost{1.20});
    CHECK(priceOf(zImage) == Cost{0.005});
    CHECK(priceOf(zImage, {"image_size=2048x2048"}) == Cost{0.02});
    CHECK(priceOf("fal:fal-ai/z-image-trainer", {"steps=500"}) == Cost{1.13});
    CHECK(priceOf("fal:fal-ai/hunyuan-3d/v3.1/pro/image-to-3d", {"enable_pbr=true", "face_count=40000"}) ==
          Cost{0.675});
    CHECK(priceOf("fal:fal-ai/elevenlabs/music", {"music_length_ms=60000"}) == Cost{0.80});
    CHECK(priceOf("fal:fal-ai/birefnet/v2").isGuess);
    CHECK(priceOf("ollama:gemma3") == Cost{});
    const Model& driven = builtIn("fal:fal-ai/wan/v2.2-14b/animate/move");
    CHECK(costOf(driven, {.clipSeconds = 3}) == Cost{0.24});
    CHECK(costOf(driven, {}).isGuess);
}

TEST_CASE("A long negative list is cut at a comma, and a long prompt is refused") {
    Wish wish = walk;
    wish.negative = QString("motion blur, ").repeated(60);
    const QString list = field(wan, wish, "negative_prompt").toString();
    CHECK(list.size() == 492);
    CHECK(list.endsWith(", motion blur"));
    wish.prompt = QString(5001, 'a');
    CHECK(errorFrom([&] { std::ignore = requestFor(builtIn(wan), wish); }).cause.contains("5001 characters"));
}

TEST_CASE("What is missing or will not do is named, with what would") {
    const auto complaint = [](const QString& ref, const Wish& wish, const QStringList& pairs = {}) {
        return errorFrom([&] { std::ignore = requestFor(builtIn(ref), with(ref, pairs, wish)); }).message();
    };
    CHECK(complaint(kling, {.prompt = "walk"}).contains("needs a picture"));
    CHECK(complaint(zImage, {.prompt = " "}).contains("needs a prompt"));
    CHECK(complaint(wan, walk, {"resolution=480p"}).contains("720p, 1080p"));
    CHECK(complaint(wan, walk, {"steps=4"}).contains("no setting named \"steps\""));
    CHECK(complaint(wan, walk, {"seed=1.5"}).contains("whole number"));
    CHECK(complaint(kling, walk, {"cfg_scale=2"}).contains("most that it takes is 1"));
    CHECK(complaint(kling, walk, {"generate_audio=perhaps"}).contains("true or false"));
    CHECK(complaint(kling, walk, {"duration"}).contains("name=value"));
    CHECK(complaint(kling, walk, {"end_image_url=/home/me/end.png"}).contains("https"));
}

TEST_CASE("An id that two providers share goes to the one that has a key") {
    const auto named = [](const QString& text, Medium medium, const QString& ready) {
        return modelNamed(builtIn(), text, medium, [&](const QString& provider) { return provider == ready; }).ref();
    };
    CHECK(named("openai/gpt-image-2", Medium::Image, "replicate") == "replicate:openai/gpt-image-2");
    CHECK(named("openai/gpt-image-2", Medium::Image, "fal") == "fal:openai/gpt-image-2");
    CHECK(named("fal:openai/gpt-image-2", Medium::Image, "replicate") == "fal:openai/gpt-image-2");
    CHECK(errorFrom([&] { named("gen4.5", Medium::Image, {}); }).cause.contains("for video"));
    CHECK(errorFrom([&] { named("kling", Medium::Video, {}); }).remedy.contains(kling));
}

TEST_CASE("An edit at a provider that has one id for both is sent under that id") {
    CHECK(requestFor(builtIn("openai:gpt-image-2.6-sunburst/edit"), walk).model == "gpt-image-2.6-sunburst");
}

TEST_CASE("The artist is told of a licence and of a shutdown, and a model that is closing is no default") {
    CHECK(builtIn("fal:fal-ai/hunyuan-motion/fast").note.contains("the UK"));
    QStringList seen;
    for (const Model& model : builtIn().models) {
        const QString task = model.provider + wordOf(model.medium) + QString::number(int(model.use));
        if (model.label.section(" edit", 0, 0) == "GPT Image 2") {
            CHECK(model.note.contains("10 February 2027"));
            CHECK(seen.contains(task));
        }
        seen.append(task);
    }
}
