#include "core/generate/queue/inspection.h"

#include "core/media/clip.h"
#include "core/media/file_kind.h"
#include "core/media/refusal.h"
#include "core/media/sound.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QtEndian>

#include <numeric>

namespace cw {
namespace {

const QList<Medium> solid{Medium::Mesh, Medium::Motion};

Inspection ofPictures(const QString& path, const QString& ending, const Job& job) {
    constexpr qsizetype cacheBytes = 32 << 20;  // each frame is read once
    const Clip clip(path, cacheBytes);
    std::vector<int> frames(size_t(clip.frameCount()));
    std::iota(frames.begin(), frames.end(), 0);
    clip.forEachFrame(frames, job, [](int, const Frame&) {});
    Inspection found{ending, {Medium::Image, Medium::Video}, clip.size(), clip.frameCount()};
    if (hasSound(path)) found.media.append(Medium::Sound);  // some models lay their sound under the clip
    return found;
}

template <class Number> quint64 numberAt(QByteArrayView bytes, quint64 place) {
    const auto size = quint64(bytes.size());
    return place <= size && sizeof(Number) <= size - place ? qFromLittleEndian<Number>(bytes.data() + place) : 0;
}

/// Each node at the top names the place of the next, and an empty one ends them.
bool isWholeFbx(QByteArrayView bytes) {
    constexpr quint64 versionPlace = 23, firstNode = 27, firstWideVersion = 7500;
    const bool isWide = numberAt<quint32>(bytes, versionPlace) >= firstWideVersion;
    for (quint64 place = firstNode; place < quint64(bytes.size()) - sizeof(quint64);) {
        const quint64 next = isWide ? numberAt<quint64>(bytes, place) : numberAt<quint32>(bytes, place);
        if (next <= place) return next == 0;
        place = next;
    }
    return false;
}

bool isWholeSafetensors(QByteArrayView bytes) {
    const quint64 start = sizeof(quint64), headerBytes = numberAt<quint64>(bytes, 0);
    if (headerBytes > quint64(bytes.size()) - start) return false;
    const QJsonDocument header = QJsonDocument::fromJson(bytes.sliced(start, qsizetype(headerBytes)).toByteArray());
    qint64 end = 0;
    for (const QJsonValue tensor : header.object()) end = std::max(end, tensor["data_offsets"][1].toInteger());
    return header.isObject() && quint64(end) <= quint64(bytes.size()) - start - headerBytes;
}

bool isWholeZip(QByteArrayView bytes) {
    constexpr qsizetype directoryEnd = 22, longestComment = 65'535;  // bytes
    const qsizetype last = bytes.size() - directoryEnd;
    return last > 0 && bytes.lastIndexOf("PK\x05\x06", last) >= std::max<qsizetype>(0, last - longestComment);
}

bool isWholeBvh(QByteArrayView bytes) {
    const qsizetype count = bytes.indexOf("Frames:"), rate = bytes.indexOf("Frame Time:");
    if (count < 0 || rate < count) return false;
    const QByteArray declared = bytes.sliced(count, rate - count).toByteArray().split(':').last().trimmed();
    return bytes.sliced(rate).toByteArray().trimmed().count('\n') >= declared.toInt();
}

Inspection ofData(const QString& path) {
    constexpr qsizetype headBytes = 4096;  // past the comments of any writer
    QFile file(path);
    if (file.size() == 0) throw refusal::empty(path);
    const uchar* mapped = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (!mapped) throw refusal::unreadable(path, file.errorString());
    const QByteArrayView bytes(mapped, file.size());
    const auto whole = [&](bool isWhole, const Inspection& found) {
        return isWhole ? found : throw refusal::cutOff(path);
    };
    if (bytes.startsWith("glTF")) {
        const quint64 declared = numberAt<quint32>(bytes, 8);
        return whole(declared > 0 && declared <= quint64(bytes.size()), {"glb", solid});
    }
    if (bytes.startsWith("Kaydara FBX Binary")) return whole(isWholeFbx(bytes), {"fbx", solid});
    if (bytes.startsWith("PK\x03\x04")) return whole(isWholeZip(bytes), {"zip", solid + QList{Medium::Style}});
    if (bytes.size() > 8 && bytes[7] == 0 && bytes[8] == '{')
        return whole(isWholeSafetensors(bytes), {"safetensors", {Medium::Style}});
    if (bytes.startsWith("HIERARCHY")) return whole(isWholeBvh(bytes), {"bvh", {Medium::Motion}});
    if (bytes.startsWith("; FBX")) return whole(bytes.count('{') == bytes.count('}'), {"fbx", solid});
    if (bytes.startsWith("ply\n") || bytes.startsWith("ply\r"))
        return whole(bytes.contains("end_header"), {"ply", solid});
    if (!bytes.isValidUtf8() || bytes.contains('\0')) throw refusal::unknownKind(path);
    static const QRegularExpression vertex(R"(^v +-?[\d.])", QRegularExpression::MultilineOption);
    if (QString::fromUtf8(bytes.first(std::min(bytes.size(), headBytes))).contains(vertex))
        return whole(bytes.contains("\nf "), {"obj", {Medium::Mesh, Medium::Text}});
    return {"txt", {Medium::Text}};
}

}  // namespace

Inspection inspect(const QString& path, const Job& job) {
    static const QMap<FileKind, QString> endings{
        {FileKind::Mp4, "mp4"},   {FileKind::Matroska, "webm"}, {FileKind::Gif, "gif"}, {FileKind::Png, "png"},
        {FileKind::Webp, "webp"}, {FileKind::Jpeg, "jpg"},      {FileKind::Bmp, "bmp"}};
    if (const QString ending = checkedSoundEnding(path, job); !ending.isEmpty()) return {ending, {Medium::Sound}};
    const QString ending = endings.value(kindOfFile(path));
    return ending.isEmpty() ? ofData(path) : ofPictures(path, ending, job);
}

}  // namespace cw
