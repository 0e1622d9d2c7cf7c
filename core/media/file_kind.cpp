#include "core/media/file_kind.h"

#include "core/base/fence.h"
#include "core/media/refusal.h"

#include <QFile>

namespace cw {

FileKind kindOfFile(const QString& path) {
    using namespace std::string_view_literals;
    requireWithinFence(path);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw refusal::unreadable(path, file.errorString());
    constexpr int longestSignature = 18;  // bytes
    const std::string head = file.read(longestSignature).toStdString();
    const auto has = [&](size_t at, std::string_view mark) {
        return at <= head.size() && std::string_view(head).substr(at).starts_with(mark);
    };

    // First, since it starts with its length, which can spell another kind's mark. Then comes its colour depth.
    if (has(4, "\xe0\xa5") && (head.size() < longestSignature || has(13, "\0"sv))) return FileKind::Aseprite;
    if (has(0, "\x89PNG")) return FileKind::Png;
    if (has(0, "\xff\xd8\xff")) return FileKind::Jpeg;
    if (has(0, "GIF87a") || has(0, "GIF89a")) return FileKind::Gif;
    if (has(0, "RIFF") && has(8, "WEBP")) return FileKind::Webp;
    if (has(0, "BM") && has(15, "\0\0\0"sv)) return FileKind::Bmp;  // the length of its second header is under 256
    if (has(0, "\x1a\x45\xdf\xa3")) return FileKind::Matroska;
    if (has(4, "ftyp") || has(4, "moov") || has(4, "mdat")) return FileKind::Mp4;
    // Older QuickTime files may start with a short filler. The zero in its length tells it from the same word in text.
    if (has(0, "\0"sv) && (has(4, "wide") || has(4, "free") || has(4, "skip"))) return FileKind::Mp4;
    const bool bareMp3 = has(0, "\xff\xfb") || has(0, "\xff\xf3");
    if (bareMp3 || has(0, "ID3") || has(0, "fLaC") || (has(0, "RIFF") && has(8, "WAVE"))) return FileKind::Sound;
    return FileKind::Unknown;
}

}  // namespace cw
