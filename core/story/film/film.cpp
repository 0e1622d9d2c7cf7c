#include "core/story/film/film.h"

#include "core/base/error.h"
#include "core/media/clip.h"
#include "core/story/film/fitting.h"
#include "core/story/film/lettering.h"
#include "core/story/film/subtitles.h"
#include "core/story/words.h"

#include <algorithm>

namespace cw {
namespace {

using namespace filming;

constexpr QRgb black = 0xff000000;
constexpr Time second = std::chrono::seconds(1);

bool isCard(const StoryShot& shot) {
    return !shot.isComposed && shot.take.isEmpty() && shot.panel.isEmpty();
}

/// The take's frame that is on screen; after its end, the last.
QImage pictureOfTake(const Clip& clip, Time time, QSize size) {
    // Containers round their times to whole ms, and a frame must not be shown late for that.
    const Time leeway = std::chrono::milliseconds(1);
    int number = 0;
    for (int count = clip.frameCount() - 1; count > 0;) {
        const int half = count / 2;
        const bool hasBegun = clip.startOf(number + half + 1) <= time + leeway;
        if (hasBegun) number += half + 1;
        count = hasBegun ? count - half - 1 : half;
    }
    const Frame frame = clip.frame(number);
    int factor = 1;
    while (2 * factor * size.width() <= frame.size().width() && 2 * factor * size.height() <= frame.size().height())
        factor *= 2;
    return factor == 1 ? frame.picture() : frame.shrunk(factor);
}

}  // namespace

struct Film::State {
    Storyboard board;
    FilmSources sources;
    std::vector<int> starts{0};  // of each shot, and then the frame count
    bool isPixelFilm = false;
};

/// Draws for one call. A picture that lies on the grid stays at the native size until the last step.
class Film::Painter {
public:
    Painter(const Film& film, QSize size, const Job& job)
        : m_film(film), m_board(film.board()), m_sources(film.m_state->sources), m_size(size), m_job(job) {}

    /// A moment in one shot.
    struct Moment {
        int shot;
        Time time;  // from its start
    };

    [[nodiscard]] Moment momentAt(Time time) const {
        time = std::clamp(time, Time(), m_film.timeOf(m_film.frameCount()) - Time(1));
        const int shot = m_film.shotAt(m_film.frameAt(time));
        return {shot, time - m_film.timeOf(m_film.startOf(shot))};
    }

    /// A panel that was drawn at the native size is pixel art too, for as long as the camera stands.
    [[nodiscard]] bool isOnGrid(int index) const {
        const StoryShot& shot = m_board.shots[index];
        if (shot.isComposed || m_film.isPixelFilm()) return true;
        if (!shot.take.isEmpty() || shot.panel.isEmpty() || shot.cameraMove != StoryShot::CameraMove::Still)
            return false;
        return forgiven([&] { return m_sources.picture(shot.panel).size() == m_board.nativeSize; },
                        [](const Error&) { return false; });
    }

    [[nodiscard]] bool isOnGrid(const Moment& at) const {
        return isOnGrid(at.shot) && (!dissolves(at) || isOnGrid(at.shot - 1));
    }

    [[nodiscard]] bool holds(const Moment& one, const Moment& other) const {
        if (one.shot != other.shot) return false;
        if (frameIn(one) == frameIn(other) && isOnGrid(one)) return true;
        const StoryShot& shot = m_board.shots[one.shot];
        const bool stands = isCard(shot) || (!shot.isComposed && shot.take.isEmpty() &&
                                             shot.cameraMove == StoryShot::CameraMove::Still);
        const int first = std::min(frameIn(one), frameIn(other)), last = std::max(frameIn(one), frameIn(other));
        const auto begins = [&](const Subtitle& subtitle) { return subtitle.first > first && subtitle.first <= last; };
        return stands && first >= shot.fadeIn && (shot.fadeOut == 0 || last + 1 < shot.frames - shot.fadeOut) &&
               std::ranges::none_of(subtitlesOf(shot), begins);
    }

    /// Without fades or text.
    [[nodiscard]] QImage bare(const Moment& at) const {
        const StoryShot& shot = m_board.shots[at.shot];
        const auto draw = [&] {
            if (shot.isComposed) return drawScene(shot.pixels, shot.skipped + frameIn(at), m_film.art(m_job));
            if (!shot.take.isEmpty())
                return fitted(pictureOfTake(*m_sources.clip(shot.take), at.time + m_film.timeOf(shot.skipped), m_size),
                              m_size);
            if (shot.panel.isEmpty()) return card(at.shot, shot.action);
            return filmed(m_sources.picture(shot.panel), shot.cameraMove, framesIn(at) / shot.frames, sizeOf(at.shot));
        };
        return forgiven(draw, [&](const Error& error) { return card(at.shot, error.message()); });
    }

    [[nodiscard]] QImage finished(const Moment& at) const {
        const StoryShot& shot = m_board.shots[at.shot];
        const bool onGrid = isOnGrid(at.shot), staysOnGrid = isOnGrid(at);
        QImage picture = bare(at);
        if (!shot.title.isEmpty()) letteringOf(onGrid).addTitle(picture, shot.title);
        // Words are read through a fade, so they go on after it wherever they can.
        if (onGrid != staysOnGrid) {
            addSubtitle(picture, at, onGrid);
            picture = enlarged(picture, m_size);
        }

        const double frames = staysOnGrid ? frameIn(at) : framesIn(at);
        const auto mixed = [&](QImage from, const QImage& to, double share) {
            return staysOnGrid ? dithered(std::move(from), to, share) : blended(from, to, share);
        };
        const auto dark = [&] {
            return filled(picture.size(), Lettering{{}, staysOnGrid, m_sources.palette}.allowed(black));
        };
        if (dissolves(at)) {
            // The shot before plays on under this one.
            const QImage before = bare({at.shot - 1, m_film.timeOf(m_board.shots[at.shot - 1].frames) + at.time});
            picture = mixed(staysOnGrid ? before : enlarged(before, m_size), picture, (frames + 1) / (shot.fadeIn + 1));
        } else if (frames < shot.fadeIn) {
            picture = mixed(dark(), picture, frames / shot.fadeIn);
        }
        // The last frame is black.
        if (const double left = std::max(0.0, shot.frames - 1 - frames); left < shot.fadeOut)
            picture = mixed(dark(), picture, left / shot.fadeOut);
        if (onGrid == staysOnGrid) addSubtitle(picture, at, onGrid);
        return picture;
    }

    template <class Work, class Instead> std::invoke_result_t<Work> forgiven(Work work, Instead instead) const {
        try {
            return work();
        } catch (const Error& error) {
            if (!m_film.m_forgives) throw;
            return instead(error);
        }
    }

private:
    [[nodiscard]] int frameIn(const Moment& at) const {
        const int start = m_film.startOf(at.shot);
        return m_film.frameAt(m_film.timeOf(start) + at.time) - start;
    }
    [[nodiscard]] double framesIn(const Moment& at) const { return toSeconds(at.time) * m_board.rate; }
    [[nodiscard]] QSize sizeOf(int shot) const { return isOnGrid(shot) ? m_board.nativeSize : m_size; }

    /// After a shot that has faded out, a fade comes from black.
    [[nodiscard]] bool dissolves(const Moment& at) const {
        return at.shot > 0 && frameIn(at) < m_board.shots[at.shot].fadeIn && m_board.shots[at.shot - 1].fadeOut == 0;
    }

    [[nodiscard]] Lettering letteringOf(bool onGrid) const {
        const auto family = [&] {
            return m_board.font.isEmpty() ? QString()
                                          : familyOfFont(m_sources.path(m_board.font), QObject::tr("The film's font"));
        };
        return {forgiven(family, [](const Error&) { return QString(); }), onGrid, m_sources.palette};
    }

    void addSubtitle(QImage& picture, const Moment& at, bool onGrid) const {
        if (!m_board.showsSubtitles) return;
        const int frame = frameIn(at);
        for (const Subtitle& subtitle : subtitlesOf(m_board.shots[at.shot]))
            if (frame >= subtitle.first && frame < subtitle.end)
                letteringOf(onGrid).addSubtitle(picture, subtitle.words);
    }

    [[nodiscard]] QImage card(int index, const QString& text) const {
        const StoryShot& shot = m_board.shots[index];
        QStringList heading{QObject::tr("Shot %1").arg(index + 1)};
        if (const auto scene = std::ranges::find(m_board.scenes, shot.scene, &StoryScene::id);
            scene != m_board.scenes.end() && !scene->heading.isEmpty())
            heading.append(scene->heading.simplified());
        QStringList footing{labelsOf(framingChoices()).value(int(shot.framing))};
        if (shot.cameraMove != StoryShot::CameraMove::Still)
            footing.append(labelsOf(cameraMoveChoices()).value(int(shot.cameraMove)));
        if (!shot.cast.isEmpty()) footing.append(shot.cast.join(", ").simplified());
        const QString between = QStringLiteral(" · ");
        // A title card stays clear for its title.
        const Card words = shot.title.isEmpty() || text != shot.action
                               ? Card{heading.join(between), text.simplified(), footing.join(between)}
                               : Card();
        return Lettering{{}, isOnGrid(index), m_sources.palette}.drawCard(words, sizeOf(index));
    }

    const Film& m_film;
    const Storyboard& m_board;
    const FilmSources& m_sources;
    QSize m_size;
    const Job& m_job;
};

Film::Film(Storyboard board, FilmSources sources) {
    State state{std::move(board), std::move(sources)};
    const QList<StoryShot>& shots = state.board.shots;
    for (const StoryShot& shot : shots) state.starts.push_back(state.starts.back() + shot.frames);
    state.isPixelFilm = std::ranges::any_of(shots, &StoryShot::isComposed) &&
                        std::ranges::all_of(shots, [](auto& shot) { return shot.isComposed || isCard(shot); });
    m_state = std::make_shared<const State>(std::move(state));
}

Film Film::forgiving() const {
    Film copy = *this;
    copy.m_forgives = true;
    return copy;
}

Film Film::withoutSubtitles() const {
    State state = *m_state;
    state.board.showsSubtitles = false;
    Film copy = *this;
    copy.m_state = std::make_shared<const State>(std::move(state));
    return copy;
}

const Storyboard& Film::board() const {
    return m_state->board;
}

int Film::frameCount() const {
    return m_state->starts.back();
}

int Film::startOf(int shot) const {
    return m_state->starts[size_t(std::clamp(shot, 0, int(board().shots.size())))];
}

int Film::shotAt(int frame) const {
    const auto& starts = m_state->starts;
    return int(std::upper_bound(starts.begin(), starts.end() - 1, std::max(0, frame)) - starts.begin()) - 1;
}

Time Film::timeOf(int frame) const {
    // Rounded up, so that it lies within the frame at a rate that the tick does not divide.
    return (second * frame + Time(board().rate - 1)) / board().rate;
}

int Film::frameAt(Time time) const {
    return int(time * board().rate / second);
}

bool Film::isPixelFilm() const {
    return m_state->isPixelFilm;
}

QSize Film::sizeWithin(QSize room) const {
    const QSize native = board().nativeSize;
    if (isPixelFilm() && native.boundedTo(room) == native) return wholeMultipleIn(native, room).size();
    return native.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
}

QImage Film::frame(int number, QSize size, const Job& job) const {
    return picture(timeOf(number), size, job);
}

QImage Film::picture(Time time, QSize size, const Job& job) const {
    if (frameCount() == 0 || size.isEmpty()) return filled(size, black);
    const Painter painter(*this, size, job);
    return enlarged(painter.finished(painter.momentAt(time)), size);
}

bool Film::isOnGrid(Time time) const {
    const Job job;
    const Painter painter(*this, board().nativeSize, job);
    return frameCount() > 0 && painter.isOnGrid(painter.momentAt(time));
}

bool Film::holds(Time one, Time other) const {
    const Job job;
    const Painter painter(*this, board().nativeSize, job);
    return frameCount() == 0 || painter.holds(painter.momentAt(one), painter.momentAt(other));
}

QImage Film::shotPicture(int shot, int frame, QSize size, const Job& job) const {
    if (shot < 0 || shot >= board().shots.size() || size.isEmpty()) return filled(size, black);
    const Time time = timeOf(startOf(shot) + std::max(0, frame)) - timeOf(startOf(shot));
    const QImage picture = Painter(*this, size, job).bare({shot, time});
    if (picture.size() == size) return picture;
    // Past the size first, so that pixels keep their corners.
    const int times = std::min((size.width() - 1) / picture.width(), (size.height() - 1) / picture.height()) + 1;
    return fitted(enlarged(picture, picture.size() * times), size);
}

SceneArt Film::art(const Job& job) const {
    const auto animation = [state = m_state, job](const QString& id) {
        return state->sources.animation(id, job.part(0, 0));
    };
    return {board().nativeSize, board().rate, m_state->sources.palette, m_state->sources.picture, animation};
}

QList<FilmEvent> Film::events(const Job& job) const {
    const Painter painter(*this, {}, job);
    const SceneArt sprites = art(job);
    QList<FilmEvent> events;
    for (int index = 0; index < board().shots.size(); ++index) {
        const StoryShot& shot = board().shots[index];
        if (!shot.isComposed) continue;
        const auto find = [&] { return eventsOfScene(shot.pixels, shot.skipped, shot.skipped + shot.frames, sprites); };
        for (const FilmEvent& event : painter.forgiven(find, [](const Error&) { return QList<FilmEvent>(); }))
            events.append({startOf(index) + event.frame - shot.skipped, event.name});
    }
    return events;
}

QList<PlacedSound> Film::sounds(const Job& job) const {
    const Painter painter(*this, {}, job);
    return placedSounds(board(), events(job), [&](const SoundSource& source) {
        return painter.forgiven([&] { return m_state->sources.sound(source, job.part(0, 0)); },
                                [](const Error&) { return Sound(); });
    });
}

}  // namespace cw
