#include "core/generate/providers/outputs.h"
#include "tests/providers/trial.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

QString namesIn(const QStringList& paths, Medium medium) {
    const QJsonObject answer = jsonOf(R"({"prompt": "https://a.test/echo.mp4", "title": "data: a fox, red",
        "thumbnail": {"url": "https://a.test/thumb.png"}, "local": {"url": "file:///clip.mp4"},
        "video": {"url": "https://a.test/clip.mp4", "file_name": "../../x"}, "mask_video": null,
        "frames": [{"url": "https://a.test/1.png"}, {"url": "https://a.test/2.png"}]})");
    QStringList names;
    for (const Output& output : outputsIn(answer, {.medium = medium, .outputs = paths}))
        names += QUrl(output.url).fileName();
    return names.join(' ');
}

QJsonValue anyJson(QRandomGenerator& random, int depth) {
    static const QStringList keys{"status",
                                  "id",
                                  "request_id",
                                  "prompt_id",
                                  "output",
                                  "outputs",
                                  "images",
                                  "url",
                                  "error",
                                  "detail",
                                  "data",
                                  "candidates",
                                  "choices",
                                  "message",
                                  "content",
                                  "queue_pending",
                                  "has_nsfw_concepts"};
    static const QJsonArray leaves{QJsonValue(), true,        -1,       1e300,     "",         "job",
                                   "COMPLETED",  "succeeded", "FAILED", "data:,x", "file:///a"};
    if (depth == 0 || (depth < 3 && random.bounded(2) == 0)) return leaves[random.bounded(int(leaves.size()))];
    QJsonObject fields;
    QJsonArray items;
    for (int count = random.bounded(depth * 6); count > 0; --count)
        items.append(fields[keys[random.bounded(int(keys.size()))]] = anyJson(random, depth - 1));
    return depth == 3 || random.bounded(2) == 0 ? QJsonValue(fields) : QJsonValue(items);
}

}  // namespace

TEST_CASE("Files come in the order that the catalogue lists them, each once") {
    CHECK(namesIn({"mask_video.url", "video.url", "frames[].url", "video"}, Medium::Video) == "clip.mp4 1.png 2.png");
}

TEST_CASE("With no list, any file will do, and those of the medium come first") {
    CHECK(namesIn({}, Medium::Video) == "clip.mp4 1.png 2.png thumb.png");
}

TEST_CASE("A renamed field does not lose the clip, and a thumbnail is not taken for a missing mesh") {
    CHECK(namesIn({"movie.url"}, Medium::Video) == "clip.mp4");
    CHECK(namesIn({"model_glb.url"}, Medium::Mesh) == "");
}

TEST_CASE("A data URI gives back its bytes, and a damaged one gives none") {
    QRandomGenerator random(3);
    for (int size = 1; size < 100; ++size) {
        QByteArray bytes;
        while (bytes.size() < size) bytes += char(random.bounded(256));
        REQUIRE(bytesOfDataUri("data:image/png;base64," + bytes.toBase64()) == bytes);
        REQUIRE(bytesOfDataUri("data:;base64," + bytes.toBase64().insert(2, "\r\n").toPercentEncoding()) == bytes);
        REQUIRE(bytesOfDataUri("data:;base64," + bytes.toBase64().insert(2, '*')).isEmpty());
    }
    const Trial trial("fal");
    CHECK(trial.download({"data:image/png;base64," + trial.result.toBase64()}) == trial.result);
}

TEST_CASE("Whatever JSON a provider answers, there is a usable standing or a setback in words") {
    Trial trial(GENERATE(QUEUED_PROVIDERS, "openai", "gemini", "ollama"));
    const Standing taken = trial.submit();
    QRandomGenerator random(11);
    for (int round = 0; round < 60; ++round) {
        const QJsonObject answer = anyJson(random, 3).toObject();
        CAPTURE(trial.id, QString(QJsonDocument(answer).toJson()));
        for (const Step step : {Step::Submit, Step::Poll, Step::Result}) {
            trial.fake.spoil(step, Mishap::Drop, 0);
            trial.fake.answer(step, jsonReply(answer), FakeProvider::always);
        }
        try {
            const Standing standing = round % 2 == 0 ? trial.submit() : trial.poll(taken);
            REQUIRE(
                (standing.state == Standing::State::Done ? !standing.outputs.isEmpty() : !standing.remoteId.isEmpty()));
        } catch (const Setback& setback) {
            REQUIRE_FALSE(setback.remedy.isEmpty());
            REQUIRE_FALSE(QList{Kind::NotSent, Kind::Busy}.contains(setback.kind));  // either would send it again
        }
    }
}
