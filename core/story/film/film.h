#pragma once

#include "core/story/scene/scene_view.h"

namespace cw {

class Clip;

/// Where a film gets its project's files. Any thread may call them, and they throw Error.
struct FilmSources {
    /// The first frame of an asset, as straight-alpha Format_ARGB32.
    std::function<QImage(const QString& asset)> picture{};
    std::function<std::shared_ptr<const Clip>(const QString& asset)> clip{};
    /// Null for one that has gone.
    std::function<std::shared_ptr<const Animation>(const QString& id, const Job&)> animation{};
    std::function<Sound(const SoundSource&, const Job&)> sound{};
    std::function<QString(const QString& asset)> path{};
    Colours palette{};  ///< that dimming, fades and text keep to in pixel shots; empty for none
};

/// A board as it plays. It never changes, copies are cheap, and any thread may call it. Projector makes it.
/// Pictures are opaque Format_ARGB32. What needs a file may take long at first, and throws Error. Text needs a
/// QGuiApplication.
class Film {
public:
    Film(Storyboard board, FilmSources sources);

    /// For a window: a shot that cannot be drawn shows a card that says why, and a sound that cannot be read is silent.
    [[nodiscard]] Film forgiving() const;
    [[nodiscard]] Film withoutSubtitles() const;

    // These never wait.
    [[nodiscard]] const Storyboard& board() const;
    [[nodiscard]] int frameCount() const;
    /// The first frame of the shot at that index; of one past the last, the frame count.
    [[nodiscard]] int startOf(int shot) const;
    /// The index of the shot that holds the frame, or of the nearest; -1 if there are no shots.
    [[nodiscard]] int shotAt(int frame) const;
    [[nodiscard]] Time timeOf(int frame) const;
    [[nodiscard]] int frameAt(Time time) const;
    /// Some of its shots are composed, and the others are cards.
    [[nodiscard]] bool isPixelFilm() const;
    /// The largest size of the film's shape within `room`; of a pixel film, a whole multiple of the native size if
    /// there is room for one.
    [[nodiscard]] QSize sizeWithin(QSize room) const;

    /// A frame of the finished film, with its fades and text. What lies on the native grid is enlarged by a whole
    /// number, and nothing is stretched: black fills the rest.
    [[nodiscard]] QImage frame(int number, QSize size, const Job& job = Job()) const;
    /// The same between the board's frames, where takes and moves over stills go on.
    [[nodiscard]] QImage picture(Time time, QSize size, const Job& job = Job()) const;
    /// Whether picture() lies on the native grid, and so holds until the board's next frame.
    [[nodiscard]] bool isOnGrid(Time time) const;
    /// Whether picture() is sure to be the same at both times.
    [[nodiscard]] bool holds(Time one, Time other) const;
    /// One shot alone at a frame from its start, without fades or text, as large as fits: for thumbnails.
    [[nodiscard]] QImage shotPicture(int shot, int frame, QSize size, const Job& job = Job()) const;

    /// For drawing and picking in any scene of this project.
    [[nodiscard]] SceneArt art(const Job& job = Job()) const;
    [[nodiscard]] QList<FilmEvent> events(const Job& job = Job()) const;
    [[nodiscard]] QList<PlacedSound> sounds(const Job& job = Job()) const;

private:
    struct State;
    class Painter;
    std::shared_ptr<const State> m_state;
    bool m_forgives = false;
};

}  // namespace cw
