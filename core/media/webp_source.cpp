#include "core/media/webp_source.h"

#include "core/media/picture_file.h"
#include "core/media/refusal.h"

#include <QFile>
#include <QtEndian>

#include <algorithm>

namespace cw {
namespace {

QByteArray littleEndian(qint64 value, int bytes) {
    const quint32 stored = qToLittleEndian(quint32(value));
    return {reinterpret_cast<const char*>(&stored), bytes};
}

QByteArray chunk(const char* type, const QByteArray& content) {
    return type + littleEndian(content.size(), 4) + content + QByteArray(content.size() % 2, '\0');
}

/// A patch's chunks are those of a still WebP, and need only its header.
QImage decodePatch(const QString& path, const WebpPatch& patch) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(patch.position))
        throw refusal::unreadable(path, file.errorString());
    constexpr int alphaFlag = 0x10;
    const QByteArray header = chunk("VP8X", littleEndian(alphaFlag, 4) + littleEndian(patch.area.width() - 1, 3) +
                                                littleEndian(patch.area.height() - 1, 3));
    QImage picture = PictureFile(path, FileKind::Webp, chunk("RIFF", "WEBP" + header + file.read(patch.length))).read();
    if (picture.size() != patch.area.size()) throw refusal::damaged(path);
    picture.convertTo(QImage::Format_ARGB32);
    return picture;
}

QRgb over(QRgb top, QRgb bottom) {
    if (qAlpha(top) == 0) return bottom;
    if (qAlpha(top) == 255) return top;
    const int topShare = qAlpha(top) * 255, bottomShare = qAlpha(bottom) * (255 - qAlpha(top));
    const int total = topShare + bottomShare;
    const auto mix = [&](int (*channel)(QRgb)) {
        return (channel(top) * topShare + channel(bottom) * bottomShare + total / 2) / total;
    };
    return qRgba(mix(qRed), mix(qGreen), mix(qBlue), (total + 127) / 255);
}

Frame frameOf(QImage canvas, bool hasAlpha) {
    if (!hasAlpha) canvas.reinterpretAsFormat(QImage::Format_RGB32);
    return Frame(canvas);
}

struct WebpAnimation {
    QString path;
    WebpLayout layout;
    bool hasAlpha = false;

    /// Whether the frame needs none before it.
    [[nodiscard]] bool standsAlone(int frame) const {
        const WebpPatch& patch = layout.patches[frame];
        return patch.area.size() == layout.canvas && (patch.replaces || frame == 0);
    }
};

class WebpReader : public FrameReader {
public:
    explicit WebpReader(std::shared_ptr<const WebpAnimation> animation) : m_animation(std::move(animation)) {}

    PendingFrame read(std::span<const int> wanted) override {
        const int frame = wanted.front();
        const bool isLast = frame + 1 == std::ssize(m_animation->layout.patches);
        if (m_animation->standsAlone(frame) && (isLast || m_animation->standsAlone(frame + 1))) {
            return [animation = m_animation, frame] {
                return frameOf(decodePatch(animation->path, animation->layout.patches[frame]), animation->hasAlpha);
            };
        }
        int first = frame;
        while (first > 0 && first != m_next && !m_animation->standsAlone(first)) --first;
        for (m_next = first; m_next <= frame; ++m_next) paint(m_next);
        return [canvas = m_canvas, hasAlpha = m_animation->hasAlpha] { return frameOf(canvas, hasAlpha); };
    }

private:
    QRgb* rowOf(const QRect& area, int y) {
        return reinterpret_cast<QRgb*>(m_canvas.scanLine(area.top() + y)) + area.left();
    }

    void paint(int frame) {
        const std::vector<WebpPatch>& patches = m_animation->layout.patches;
        if (frame == 0 || m_animation->standsAlone(frame)) {
            m_canvas = QImage(m_animation->layout.canvas, QImage::Format_ARGB32);
            m_canvas.fill(0);
        } else if (const WebpPatch& last = patches[frame - 1]; last.clearedAfter) {
            for (int y = 0; y < last.area.height(); ++y) std::fill_n(rowOf(last.area, y), last.area.width(), 0);
        }
        const WebpPatch& patch = patches[frame];
        const QImage picture = decodePatch(m_animation->path, patch);
        for (int y = 0; y < picture.height(); ++y) {
            const auto* top = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
            QRgb* bottom = rowOf(patch.area, y);
            if (patch.replaces)
                std::copy_n(top, picture.width(), bottom);
            else
                std::transform(top, top + picture.width(), bottom, bottom, over);
        }
    }

    std::shared_ptr<const WebpAnimation> m_animation;
    QImage m_canvas;
    int m_next = 0;  ///< the frame after the one on the canvas
};

}  // namespace

FrameSource openWebpAnimation(const QString& path, const FileOutline& outline) {
    const WebpLayout& layout = outline.webp;
    refusal::checkLimits(path, layout.canvas, std::ssize(layout.patches));
    const QRect canvas(QPoint(), layout.canvas);
    const auto liesOnCanvas = [&](const WebpPatch& patch) { return canvas.contains(patch.area); };
    if (canvas.isEmpty() || !std::ranges::all_of(layout.patches, liesOnCanvas)) throw refusal::damaged(path);
    // Writers leave the flag unset when every patch is solid, although bare canvas is clear.
    const bool hasAlpha = layout.statesAlpha || layout.patches.front().area != canvas ||
                          std::ranges::any_of(layout.patches, &WebpPatch::clearedAfter);
    const auto animation = std::make_shared<const WebpAnimation>(WebpAnimation{path, layout, hasAlpha});
    return {startsFromDelays(outline.delays), [animation] { return std::make_unique<WebpReader>(animation); }};
}

}  // namespace cw
