#include "tests/support/stage/writers.h"

#include "core/base/error.h"

#include <QDir>
#include <QProcess>

namespace cw::test {
namespace {

QStringList ffmpegArguments(const Shot& shot, const QString& path, const Encoding& encoding) {
    const QString input = QString("-f rawvideo -pixel_format bgra -video_size %1x%2 -framerate %3 -i -")
                              .arg(shot.size.width())
                              .arg(shot.size.height())
                              .arg(shot.fps, 0, 'g', 12);
    const QString colour = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
                           "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
    // x264's output depends on its thread count, which would otherwise follow the machine.
    const QString codec = QString("-c:v libx264 -threads 2 -preset %1 -crf %2").arg(encoding.preset).arg(encoding.crf);
    const QStringList options{"-v error -y", input, colour, codec, "-movflags +faststart -f mp4"};
    return options.join(' ').split(' ') << "file:" + path;
}

}  // namespace

void writeMp4(const Stage& stage, const QString& path, const Encoding& encoding) {
    QProcess ffmpeg;
    ffmpeg.start("ffmpeg", ffmpegArguments(stage.shot(), path, encoding));
    if (!ffmpeg.waitForStarted(-1))
        throw Error(path, QObject::tr("The ffmpeg program did not start."),
                    QObject::tr("Install FFmpeg and put it on the PATH."));

    for (int frame = 0; frame < stage.shot().frameCount && ffmpeg.state() == QProcess::Running; ++frame) {
        const QImage picture = stage.picture(frame);
        ffmpeg.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        // QProcess would otherwise hold the whole clip in memory.
        while (ffmpeg.bytesToWrite() > 0)
            if (!ffmpeg.waitForBytesWritten(-1)) break;
    }
    ffmpeg.closeWriteChannel();
    ffmpeg.waitForFinished(-1);
    if (ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0)
        throw Error(path, QObject::tr("ffmpeg failed: %1.").arg(QString(ffmpeg.readAllStandardError()).simplified()),
                    QObject::tr("Check that the folder exists, that the size is even and that FFmpeg has libx264."));
}

void writePngs(const Stage& stage, const QString& folder) {
    constexpr int quickestCompression = 80;  // Qt's "quality" for zlib level 1
    QDir().mkpath(folder);
    for (int frame = 0; frame < stage.shot().frameCount; ++frame) {
        const QString path = QDir(folder).filePath(QString("%1.png").arg(frame, 4, 10, QChar('0')));
        if (!stage.picture(frame).convertToFormat(QImage::Format_RGB32).save(path, "PNG", quickestCompression))
            throw Error(path, QObject::tr("The picture could not be written."),
                        QObject::tr("Check that the folder can be written to and has room."));
    }
}

}  // namespace cw::test
