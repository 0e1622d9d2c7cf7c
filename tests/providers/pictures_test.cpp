// What is particular to OpenAI's and Gemini's pictures.

#include "tests/providers/trial.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("OpenAI: a prompt alone is a generation, without the fields that GPT Image refuses") {
    Trial trial("openai");
    trial.request.input = jsonOf(
        R"({"prompt": "a fox", "n": 2, "images": [], "style": "vivid", "response_format": "url", "input_fidelity": "high"})");
    trial.fake.serveWith([](const FakeSubmit&) { return QList<FakeFile>{{"one"}, {"two"}}; });
    const Standing done = trial.submit();
    REQUIRE(done.outputs.size() == 2);
    CHECK(done.outputs[1].bytes == "two");
    CHECK(trial.fake.calls()[0].path == "/v1/images/generations");
    CHECK(trial.fake.calls()[0].json() == jsonOf(R"({"model": "gpt-image-2.6-flare", "prompt": "a fox", "n": 2})"));
}

TEST_CASE("OpenAI: pictures and a mask make an edit, in their order") {
    Trial trial("openai");
    const QJsonArray images{trial.upload(pngOf(0xff000001)), trial.upload(pngOf(0xff000002))};
    trial.request.input = {{"prompt", "un \"renard\" é\r\n--"}, {"n", 1}, {"mask", trial.upload(pngOf(0))}};
    CHECK(setbackFrom([&] { trial.submit(); }).cause.contains("no picture"));
    trial.request.input["images"] = QJsonArray{trial.upload("not a picture")};
    CHECK(setbackFrom([&] { trial.submit(); }).cause.contains("not a picture"));
    trial.request.input["images"] = images;
    trial.submit();
    REQUIRE(trial.fake.calls().size() == 1);
    CHECK(trial.fake.calls()[0].path == "/v1/images/edits");
    trial.request.input["n"] = "1";
    CHECK(trial.fake.submits()[0].input == trial.request.input);

    trial.fake.spoil(Step::Submit, Mishap::Drop);
    CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::NoAnswer);
    CHECK(trial.fake.count(Step::Submit) == 2);
}

TEST_CASE("Gemini: the request has the documented shape, and the key is in no URL") {
    Trial trial("gemini");
    trial.request.input = {{"prompt", "a fox"},           {"images", QJsonArray{trial.upload(trial.result)}},
                           {"aspectRatio", "9:16"},       {"imageSize", "1K"},
                           {"background", "TRANSPARENT"}, {"seed", 7}};
    trial.submit();
    const WireCall call = trial.fake.calls()[0];
    CHECK(call.target == "/v1/models/gemini-3.1-flash-image:generateContent");
    CHECK(call.json() == jsonOf(R"({"generationConfig": {"responseModalities": ["IMAGE"], "seed": 7,
        "imageConfig": {"aspectRatio": "9:16", "imageSize": "1K", "background": "TRANSPARENT"}},
        "contents": [{"role": "user", "parts": [{"text": "a fox"}, {"inlineData": {"mimeType": "image/png", "data": ")" +
                                trial.result.toBase64() + "\"}}]}]}"));
    trial.request.model = "models/other";
    trial.request.extra["version"] = "v1beta";
    trial.submit();
    CHECK(trial.fake.calls()[1].target == "/v1beta/models/other:generateContent");
    trial.request.extra["version"] = "../v1";
    CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::BadInput);
}

TEST_CASE("Gemini: a success with no picture gives its reason, whatever else is missing") {
    Trial trial("gemini");
    for (const QString reason :
         {"IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION", "SAFETY", "NO_IMAGE", "IMAGE_OTHER"}) {
        trial.fake.answer(Step::Submit, jsonReply({{"candidates", QJsonArray{QJsonObject{{"finishReason", reason}}}}}));
        const Setback setback = setbackFrom([&] { trial.submit(); });
        CHECK(setback.kind == (reason == "NO_IMAGE" || reason == "IMAGE_OTHER" ? Kind::Empty : Kind::Refused));
        CHECK(setback.cause.contains(reason));
    }
    trial.fake.answer(Step::Submit, jsonReply({}));
    CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::Empty);
    trial.fake.endWith(Outcome::Empty);
    CHECK(setbackFrom([&] { trial.submit(); }).cause.endsWith("(Here is what I think.)"));
}
