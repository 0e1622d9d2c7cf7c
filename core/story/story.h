#pragma once

#include "core/story/pixel_scene.h"
#include "core/story/soundtrack.h"

#include <QStringList>

namespace cw {

// Together they keep a film's length in an int. A feature film has about 2,000 shots.
constexpr int mostShots = 50'000;
constexpr int mostShotFrames = 20'000;
constexpr int mostStoryRate = 120;  // frames a second

struct SpokenLine {
    QString speaker{};
    QString words{};

    bool operator==(const SpokenLine&) const = default;
};

struct StoryShot {
    enum class Beat : std::uint8_t { Establish, Move, React, Cut };
    enum class Framing : std::uint8_t { Wide, Full, Medium, Close, Detail };
    enum class CameraMove : std::uint8_t { Still, PanLeft, PanRight, TiltUp, TiltDown, PushIn, PullOut, Follow };

    QString id{};     ///< stays the same through every edit
    QString scene{};  ///< its id; empty for none

    // The plan.
    Beat beat = Beat::Move;
    int frames = 48;  ///< at the board's rate
    QString action{};
    QList<SpokenLine> dialogue{};  ///< shown as subtitles
    Framing framing = Framing::Medium;
    CameraMove cameraMove = CameraMove::Still;  ///< asked of a video model; over a still, the film makes it
    QStringList cast{};                         ///< names
    QString notes{};

    // What it shows: its pixel scene if it is composed, else its take, else its panel, else a card.
    bool isComposed = false;
    PixelScene pixels{};
    QString panel{};  ///< an asset's id
    QString take{};   ///< the same
    bool endsOnNextPanel = false;

    // In the cut.
    int skipped = 0;  ///< frames of the take's or the pixel scene's beginning
    int fadeIn = 0;   ///< frames, from the shot before or, for the first, from black; 0 is a cut
    int fadeOut = 0;  ///< frames, to black
    QString title{};
    double takeVolume = 1;  ///< of the take's own sound

    // Where it comes from.
    QString origin{};            ///< a hash of its passage in the script; empty for a shot that was added by hand
    bool hasLeftScript = false;  ///< its passage has gone, and it was kept for the work in it
    QStringList kin{};           ///< the shots that it was copied or split from, whose panels and takes it shares

    bool operator==(const StoryShot&) const = default;
};

struct StoryScene {
    QString id{};
    QString heading{};
    QString number{};  ///< as the script gives it, such as "12A"
    QString synopsis{};

    bool operator==(const StoryScene&) const = default;
};

/// A cutscene, from its script to its cut.
struct Storyboard {
    QString title{};
    QString script{};
    QList<StoryScene> scenes{};
    QList<StoryShot> shots{};    ///< in playing order
    int rate = 24;               ///< frames a second
    QSize nativeSize{320, 180};  ///< of pixel scenes; its shape is the film's
    QString font{};              ///< an asset's id, for titles and subtitles; empty for the built-in one
    bool showsSubtitles = true;
    Soundtrack sound{};
    int comparedShots = 0;  ///< how many had pictures when the consistency board was last offered

    /// -1 if there is none.
    [[nodiscard]] int indexOf(const QString& shotId) const {
        const auto found = std::find_if(shots.begin(), shots.end(), [&](auto& each) { return each.id == shotId; });
        return found == shots.end() ? -1 : int(found - shots.begin());
    }
    /// Null if there is none. It lasts until the board changes.
    [[nodiscard]] const StoryShot* shot(const QString& shotId) const {
        const int index = indexOf(shotId);
        return index < 0 ? nullptr : &shots[index];
    }
    /// The film's frame at which each shot starts, and then the film's length.
    [[nodiscard]] QList<int> starts() const {
        QList<int> frames{0};
        for (const StoryShot& each : shots) frames.append(frames.last() + each.frames);
        return frames;
    }
    bool operator==(const Storyboard&) const = default;
};

}  // namespace cw
