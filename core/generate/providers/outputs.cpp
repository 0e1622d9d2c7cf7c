#include "core/generate/providers/outputs.h"

#include "core/generate/providers/http.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QMimeDatabase>
#include <QRegularExpression>
#include <QUrlQuery>

#include <algorithm>

namespace cw {
namespace {

constexpr qsizetype longestToken = 1024;  // bytes; shorter base64 of no known type is an id or a hash

QString suffixOf(const QByteArray& bytes) {
    if (bytes.startsWith("glTF")) return "glb";
    const QMimeType type = QMimeDatabase().mimeTypeForData(bytes);
    return type.isDefault() || type.inherits("text/plain") ? QString() : type.preferredSuffix();
}

bool isNamedAs(const QString& name, Medium medium) {
    static const QMap<Medium, QStringList> suffixes{
        {Medium::Image, {"png", "jpg", "jpeg", "webp"}},
        {Medium::Video, {"mp4", "m4v", "webm", "mov", "qt", "mkv", "gif"}},
        {Medium::Mesh, {"glb", "gltf", "fbx", "obj"}},
        {Medium::Motion, {"fbx", "bvh", "glb"}},
        {Medium::Sound, {"mp3", "wav", "ogg", "oga", "opus", "flac"}},
        {Medium::Style, {"safetensors"}},
    };
    return suffixes.value(medium).contains(QFileInfo(name).suffix(), Qt::CaseInsensitive);
}

bool fits(const Output& output, Medium medium) {
    if (output.url.isEmpty()) return isNamedAs('.' + suffixOf(output.bytes), medium);
    const QUrl url(output.url);
    return isNamedAs(url.path(), medium) || isNamedAs(QUrlQuery(url).queryItemValue("filename"), medium);
}

std::optional<Output> outputOf(const QString& text, BareBase64 base64) {
    if (text.startsWith("http", Qt::CaseInsensitive) && isWebUrl(QUrl(text))) return Output{text};
    if (const QByteArray bytes = bytesOfDataUri(text); !bytes.isEmpty()) return Output{{}, bytes};
    if (base64 == BareBase64::IsText) return {};
    const Output bare{{}, bytesOfBase64(text)};
    const bool isFile = bare.bytes.size() > longestToken || fits(bare, Medium::Image) || fits(bare, Medium::Video);
    return isFile ? std::optional(bare) : std::nullopt;
}

/// Follows `path` as far as it goes, and takes every file below that.
void collect(const QJsonValue& value, const QStringList& path, BareBase64 base64, QList<Output>& found) {
    for (const QJsonValue item : value.toArray()) collect(item, path, base64, found);
    if (value.isString()) {
        const std::optional<Output> output = outputOf(value.toString(), base64);
        const auto isSame = [&](const Output& other) {
            return other.url == output->url && other.bytes == output->bytes;
        };
        if (output && std::ranges::none_of(found, isSame)) found.append(*output);
    } else if (value.isObject() && !path.isEmpty()) {
        collect(value[path.first().section('[', 0, 0)], path.mid(1), base64, found);
    } else {
        const QJsonObject fields = value.toObject();
        for (const QString& key : fields.keys())
            if (!key.contains("prompt")) collect(fields[key], {}, base64, found);
    }
}

}  // namespace

QList<Output> outputsIn(const QJsonValue& answer, const Request& request, BareBase64 base64) {
    QList<Output> found;
    for (const QString& path : request.outputs) collect(answer, path.split('.', Qt::SkipEmptyParts), base64, found);
    if (!found.isEmpty()) return found;
    collect(answer, {}, base64, found);
    const auto others = std::stable_partition(found.begin(), found.end(),
                                              [&](const Output& output) { return fits(output, request.medium); });
    if (!request.outputs.isEmpty()) found.erase(others, found.end());
    return found;
}

QList<Output> outputsUnderOutput(const QJsonObject& answer, Request request, BareBase64 base64) {
    for (QString& path : request.outputs)
        if (path.section('.', 0, 0).section('[', 0, 0) == "output") path = path.section('.', 1);
    return outputsIn(answer["output"], request, base64);
}

QByteArray bytesOfDataUri(const QString& uri) {
    static const QRegularExpression head(R"(\Adata:(?:[\w.+-]+/[\w.+-]+)?(?:; ?[\w-]+=[^;,]*)*(;base64)?,)",
                                         QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = head.match(uri);
    if (!match.hasMatch()) return {};
    const QByteArray content = QByteArray::fromPercentEncoding(uri.mid(match.capturedEnd()).toUtf8());
    return match.hasCaptured(1) ? bytesOfBase64(content) : content;
}

QByteArray bytesOfBase64(const QString& text) {
    const QByteArray joined = text.toLatin1().replace('\n', "").replace('\r', "");
    const auto result = QByteArray::fromBase64Encoding(joined, QByteArray::AbortOnBase64DecodingErrors);
    return result ? result.decoded : QByteArray();
}

std::optional<qint64> seedIn(const QJsonValue& answer) {
    const qint64 seed = answer["seed"].toInteger(-1);
    return seed < 0 ? std::nullopt : std::optional(seed);
}

}  // namespace cw
