#include "tests/providers/trial.h"

#include <QBuffer>
#include <QImage>
#include <algorithm>

namespace cw::test {
namespace {

Request requestFor(const QString& name) {
    const QString id = name.section('-', 0, 0);
    const QJsonObject prompt{{"prompt", "a fox"}};
    if (id == "fal") return {id, "fal-ai/z-image/turbo", Medium::Image, prompt, {"images[].url"}};
    if (id == "replicate") return {id, "google/nano-banana-2", Medium::Image, prompt};
    if (name == "openai") return {id, "gpt-image-2.6-flare", Medium::Image, prompt};
    if (id == "gemini") return {id, "gemini-3.1-flash-image", Medium::Image, prompt};
    if (id == "runpod") return {id, "abc123xyz", Medium::Image, prompt};
    if (id == "runway")
        return {id, "gen4.5", Medium::Video, {{"promptText", "a fox"}, {"duration", 2}, {"ratio", "1280:720"}}};
    if (id != "comfyui") return {id, "writer", Medium::Text, prompt};
    return {id, "mine", Medium::Image, prompt, {}, jsonOf(R"({
        "workflow": {
            "3": {"class_type": "KSampler", "inputs": {"seed": 1, "positive": ["6", 0]}},
            "4": {"class_type": "CheckpointLoaderSimple", "inputs": {"ckpt_name": "sprites.safetensors"}},
            "5": {"class_type": "LoadImage", "inputs": {"image": "example.png"}},
            "6": {"class_type": "CLIPTextEncode", "inputs": {"text": "", "clip": ["4", 1]}},
            "9": {"class_type": "SaveImage", "inputs": {"images": ["3", 0]}}},
        "inputs": {"prompt": [["6", "text"]], "seed": [["3", "seed"]], "image": [["5", "image"]]}})")};
}

}  // namespace

Trial::Trial(const QString& name)
    : id(name.section('-', 0, 0)), fake(id), provider(makeProvider(id, fake.account())), request(requestFor(name)),
      result(request.medium == Medium::Text ? "A fox walks." : pngOf(0xffcc6600)) {
    fake.serve(result);
}

Standing Trial::run() const {
    const Standing standing = submit();
    return standing.state == Standing::State::Done ? standing : poll(standing);
}

QByteArray Trial::download(const Output& output) const {
    provider->download(output, folder.filePath("result"), job);
    return bytesOf(folder.filePath("result"));
}

QJsonValue Trial::upload(const QByteArray& bytes, const QString& name) const {
    writeBytes(folder.filePath(name), bytes);
    return provider->upload(folder.filePath(name), job);
}

Stranger::Stranger(const WireReply& reply)
    : m_server([this, reply](const WireCall& call) {
          const std::scoped_lock lock(m_mutex);
          m_calls += call;
          return reply;
      }) {}

QList<WireCall> Stranger::calls() const {
    const std::scoped_lock lock(m_mutex);
    return m_calls;
}

bool Stranger::hasSeen(const QString& text) const {
    return std::ranges::any_of(calls(), [&](const WireCall& call) { return call.holds(text); });
}

QByteArray pngOf(QRgb colour) {
    QImage picture(16, 16, QImage::Format_ARGB32);
    picture.fill(colour);
    QBuffer png;
    REQUIRE(picture.save(&png, "PNG"));
    return png.data();
}

QJsonObject jsonOf(const char* text) {
    const QJsonDocument document = QJsonDocument::fromJson(text);
    REQUIRE(document.isObject());
    return document.object();
}

}  // namespace cw::test
