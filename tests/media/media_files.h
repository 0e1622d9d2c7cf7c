#pragma once

#include "core/media/clip.h"

#include <QImage>
#include <QTemporaryDir>

#include <vector>

namespace cw::test {

/// A folder for one test's files. Every member that makes a file returns its path.
class MediaFiles {
public:
    [[nodiscard]] QString path(const QString& name = {}) const { return m_folder.filePath(name); }

    QString write(const QString& name, const QByteArray& bytes) const;
    QString save(const QString& name, const QImage& picture, const char* format = nullptr) const;
    /// Runs ffmpeg in the folder. `arguments` are parted by spaces, and come before `name`.
    QString ffmpeg(const QString& name, const QString& arguments) const;
    /// The same, with `frames` at 24 a second as the first input.
    QString encode(const QString& name, const QList<QImage>& frames, const QString& arguments = {}) const;

private:
    QTemporaryDir m_folder;
};

[[nodiscard]] QByteArray contentOf(const QString& path);

/// Frames of a drifting pattern, each with its number in bars that survive compression.
[[nodiscard]] QList<QImage> numberedFrames(int count);
[[nodiscard]] int numberOn(const QImage& picture);
/// The number on each of the clip's frames, read in one pass.
[[nodiscard]] std::vector<int> numbersOn(const Clip& clip);
[[nodiscard]] std::vector<int> countUp(int first, int end);

[[nodiscard]] QImage plain(QSize size, QRgb colour);
/// Four flat colours: top left, top right, bottom left, bottom right.
[[nodiscard]] QImage quarters(QSize size, const QList<QRgb>& colours);
[[nodiscard]] QList<QRgb> quartersOf(const QImage& picture);
[[nodiscard]] QImage noise(QSize size, unsigned seed);

/// The largest difference in any channel, alpha included.
[[nodiscard]] int distance(QRgb a, QRgb b);
[[nodiscard]] int distance(const QList<QRgb>& a, const QList<QRgb>& b);
[[nodiscard]] int distance(const QImage& a, const QImage& b);

}  // namespace cw::test
