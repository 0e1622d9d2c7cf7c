#include "core/ops/film/film_frames.h"

#include "core/base/output_batch.h"
#include "core/base/parallel.h"
#include "core/media/colour_numbers.h"
#include "core/media/moving/gif_palette.h"
#include "core/media/moving/video_writer.h"
#include "core/media/png.h"
#include "core/story/film/fitting.h"

#include <QDir>

#include <future>

namespace cw::filming {
namespace {

constexpr QRgb black = 0xff000000;

/// Flat colours and hard edges show every loss, so pixel art is given more bits.
VideoFormat formatFor(const QString& ending, bool isGentle) {
    if (ending == "mp4")
        return {"mp4",
                "mp4",
                "libx264",
                "yuv420p",
                isGentle ? "threads=6:preset=medium:tune=animation:crf=12:color_trc=bt709"
                         : "threads=6:preset=medium:crf=18:color_trc=bt709",
                "aac",
                "fltp",
                "b=192000",
                "movflags=+faststart"};
    if (ending == "webm")
        return {"webm",
                "webm",
                "libvpx-vp9",
                "yuv420p",
                isGentle ? "threads=4:row-mt=1:cpu-used=4:b=0:crf=12:color_trc=bt709"
                         : "threads=4:row-mt=1:cpu-used=4:b=0:crf=26:color_trc=bt709",
                "libopus",
                "flt",
                "b=160000"};
    // Theora knows only the older television's weights of red, green and blue.
    if (ending == "ogv")
        return {"ogv",
                "ogg",
                "libtheora",
                "yuv420p",
                isGentle ? "flags=+qscale:global_quality=1180:g=64:colorspace=bt470bg:color_primaries=bt470bg"
                         : "flags=+qscale:global_quality=944:g=64:colorspace=bt470bg:color_primaries=bt470bg",
                "libvorbis",
                "fltp",
                "flags=+qscale:global_quality=708"};
    return {"mkv",
            "matroska",
            "ffv1",
            "bgr0",
            "threads=4:level=3:slices=4:g=1:colorspace=rgb:color_range=pc:color_trc=iec61966-2-1",
            "flac",
            "s16"};
}

constexpr VideoFormat gifFormat{"gif", "gif", "gif", "pal8", ""};

/// Output frames that show one picture.
struct Hold {
    int first = 0, end = 0;
    bool isOnGrid = false;
};

Hold holdAt(const Printing& printing, int first) {
    const Film& film = printing.film;
    Hold hold{first, first + 1, film.isOnGrid(printing.timeOf(first))};
    // A quarter of a second at most, so that sound keeps level and a cancel is soon seen.
    const int end = std::min(printing.frameCount(), first + printing.rate / 4);
    while (hold.end < end && film.holds(printing.timeOf(first), printing.timeOf(hold.end))) ++hold.end;
    return hold;
}

/// At the native size if it lies on the grid and can be enlarged from there.
QImage smallestPicture(const Printing& printing, const Hold& hold, const Job& job) {
    const QSize native = printing.film.board().nativeSize;
    const bool isNative = hold.isOnGrid && native.boundedTo(printing.size) == native;
    return printing.film.picture(printing.timeOf(hold.first), isNative ? native : printing.size, job);
}

/// Each picture is drawn while the one before is encoded. `reached` is told how many frames the writer has.
void feed(VideoWriter& writer, const Printing& printing, const std::function<QImage(const Hold&)>& draw,
          const std::function<void(int frames)>& reached, const Job& job) {
    const auto begin = [&](int first) {
        return std::async(std::launch::async, [&, first] {
            const Hold hold = holdAt(printing, first);
            return std::pair(hold, draw(hold));
        });
    };
    const int count = printing.frameCount();
    writer.start(printing.size, printing.rate);
    for (auto next = begin(0); next.valid();) {
        const auto [hold, picture] = next.get();
        if (hold.end < count) next = begin(hold.end);
        writer.add(picture);
        for (int frame = hold.first + 1; frame < hold.end; ++frame) writer.repeat();
        reached(hold.end);
        job.checkpoint(double(hold.end) / count);
    }
    writer.finish();
}

/// Gives a GIF's pictures their colours. Nothing is dithered, since dither crawls when it moves.
class Indexer {
public:
    /// What lies on the grid keeps its colours exactly, in one table for the whole film, if that holds them.
    Indexer(const Printing& printing, const Job& job) : m_printing(printing), m_job(job.part(0, 0)) {
        m_exact.add(black);
        for (int first = 0; first < printing.frameCount() && m_isExact;) {
            const Hold hold = holdAt(printing, first);
            if (hold.isOnGrid) m_isExact = indexed(smallestPicture(printing, hold, m_job), m_exact).has_value();
            first = hold.end;
            job.checkpoint(double(first) / printing.frameCount());
        }
    }

    [[nodiscard]] QImage operator()(const Hold& hold) {
        const QImage picture = smallestPicture(m_printing, hold, m_job);
        if (hold.isOnGrid) {
            ColourNumbers own(mostColours);
            own.add(black);
            if (const auto exact = indexed(picture, m_isExact ? m_exact : own))
                return enlarged(*exact, m_printing.size);
        }
        const Film& film = m_printing.film;
        if (const int shot = film.shotAt(film.frameAt(m_printing.timeOf(hold.first))); shot != m_shot) studyShot(shot);
        return enlarged(withEntries(picture, m_colours, [&](QRgb colour) { return nearest(colour); }), m_printing.size);
    }

private:
    static constexpr int mostColours = 256, cubeBits = 6;

    template <class Find>
    static QImage withEntries(const QImage& picture, const std::vector<QRgb>& colours, Find find) {
        QImage result(picture.size(), QImage::Format_Indexed8);
        for (int y = 0; y < picture.height(); ++y)
            std::ranges::transform(pixelRow(picture, y), result.scanLine(y), find);
        result.setColorTable({colours.begin(), colours.end()});
        return result;
    }

    /// Nothing if `numbers` has no room for its colours.
    static std::optional<QImage> indexed(const QImage& picture, ColourNumbers& numbers) {
        bool fits = true;
        const QImage result = withEntries(picture, numbers.colours(), [&](QRgb colour) {
            const int number = numbers.add(colour);
            fits &= number != ColourNumbers::none;
            return uchar(number);
        });
        return fits ? std::optional(result) : std::nullopt;
    }

    /// One table for a whole shot, so that its colours do not flicker.
    void studyShot(int shot) {
        constexpr int samples = 9, sampleSide = 320;
        const Film& film = m_printing.film;
        const QSize size = m_printing.size.scaled(sampleSide, sampleSide, Qt::KeepAspectRatio).expandedTo({1, 1});
        QList<QImage> pictures;
        for (int sample = 0; sample < samples; ++sample) {
            const int frame = film.startOf(shot) + (film.board().shots[shot].frames - 1) * sample / (samples - 1);
            pictures.append(film.frame(frame, size, m_job));
        }
        // Text is white, which small samples blur away.
        pictures.append(filled({size.width(), 1}, ~QRgb()));
        m_colours = GifPalette(pictures, m_job).colours();
        m_colours[GifPalette::clearEntry] = black;
        m_nearest.assign(size_t(1) << 3 * cubeBits, -1);
        m_shot = shot;
    }

    uchar nearest(QRgb colour) {
        constexpr int dropped = 8 - cubeBits;
        const auto place = size_t((qRed(colour) >> dropped << cubeBits | qGreen(colour) >> dropped) << cubeBits |
                                  qBlue(colour) >> dropped);
        if (m_nearest[place] < 0) {
            const auto distance = [&](QRgb other) {
                const int red = qRed(other) - qRed(colour), green = qGreen(other) - qGreen(colour);
                const int blue = qBlue(other) - qBlue(colour);
                return red * red + green * green + blue * blue;
            };
            m_nearest[place] = short(std::ranges::min_element(m_colours, {}, distance) - m_colours.begin());
        }
        return uchar(m_nearest[place]);
    }

    const Printing& m_printing;
    Job m_job;
    ColourNumbers m_exact{mostColours};
    bool m_isExact = true;
    int m_shot = -1;
    std::vector<QRgb> m_colours;
    std::vector<short> m_nearest;  // entries, by a colour's upper bits
};

}  // namespace

int Printing::frameCount() const {
    const int own = film.board().rate;
    return std::max(1, int((qint64(film.frameCount()) * rate + own / 2) / own));
}

Time Printing::timeOf(int frame) const {
    return (Time(std::chrono::seconds(frame)) + Time(rate - 1)) / rate;
}

void writeVideo(const Printing& printing, const QList<PlacedSound>& sounds, const QString& ending, const QString& path,
                const Job& job) {
    VideoFormat format = formatFor(ending, std::ranges::any_of(printing.film.board().shots, &StoryShot::isComposed));
    if (sounds.isEmpty()) format.soundEncoder = nullptr;
    VideoWriter writer(format, printing.name, path);
    std::int64_t mixed = 0;
    std::vector<float> samples;
    const auto addSound = [&](int frames) {
        if (sounds.isEmpty()) return;
        const std::int64_t end = std::int64_t(frames) * Sound::rate / printing.rate;
        samples.resize(size_t(end - mixed) * Sound::channels);
        mixSounds(sounds, std::exchange(mixed, end), samples);
        writer.addSound(samples);
    };
    const auto draw = [&](const Hold& hold) {
        return printing.film.picture(printing.timeOf(hold.first), printing.size, job);
    };
    feed(writer, printing, draw, addSound, job);
}

void writeGif(const Printing& printing, const QString& path, const Job& job) {
    constexpr double studyShare = 0.1;  // of the time
    VideoWriter writer(gifFormat, printing.name, path);
    Indexer indexer(printing, job.part(0, studyShare));
    feed(writer, printing, std::ref(indexer), [](int) {}, job.part(studyShare, 1));
}

QString frameNameOf(const QString& out, int frame) {
    return QFileInfo(out).completeBaseName() + QString("_%1.png").arg(frame, 4, 10, QChar('0'));
}

QString writeFrames(const Printing& printing, const QString& out, const Job& job) {
    const QFileInfo file(out);
    const auto nameOf = [&](int frame) { return frameNameOf(out, frame); };
    OutputBatch batch(file.path());
    const int count = printing.frameCount();
    // A take decodes forwards, so a few pictures are drawn in order and then packed side by side.
    for (int first = 0; first < count;) {
        std::vector<std::pair<Hold, QImage>> drawn;
        for (; first < count && std::ssize(drawn) < 2 * workerCount(); first = drawn.back().first.end) {
            const Hold hold = holdAt(printing, first);
            drawn.emplace_back(hold, smallestPicture(printing, hold, job));
        }
        const Job share = job.part(double(drawn.front().first.first) / count, double(first) / count);
        parallelFor(int(drawn.size()), share, [&](int index) {
            const auto& [hold, picture] = drawn[size_t(index)];
            const QImage whole = enlarged(picture, printing.size);
            const QByteArray bytes =
                hold.isOnGrid ? encodeIndexedPng(whole, {}, PngEffort::Fast) : encodePng(whole, PngEffort::Fast);
            for (int frame = hold.first; frame < hold.end; ++frame) batch.add(nameOf(frame), bytes);
        });
    }
    // The end of an older and longer run would play on after this one.
    for (int frame = count; file.dir().exists(nameOf(frame)); ++frame) batch.remove(nameOf(frame));
    batch.commit();
    return file.dir().filePath(nameOf(0));
}

}  // namespace cw::filming
