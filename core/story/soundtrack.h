#pragma once

#include "core/sound/chip_sound.h"

#include <QList>

namespace cw {

struct SoundSource {
    QString asset{};  ///< a sound or a clip with sound; if it is empty, the synthesiser plays `chip`
    ChipSound chip{};

    bool operator==(const SoundSource&) const = default;
};

/// One sound on a track. Places and lengths are in the board's frames.
struct SoundCue {
    QString id{};
    QString name{};
    SoundSource source{};
    QString shot{};   ///< the id of the shot that it moves with; if it is empty, it counts from the film's start
    int frame = 0;    ///< from there; it may run on through later shots
    int frames = 0;   ///< 0 plays it to its end, or a loop to the film's
    int skipped = 0;  ///< of its beginning
    bool loops = false;
    double volume = 1;  ///< times its own
    int fadeIn = 0;
    int fadeOut = 0;

    bool operator==(const SoundCue&) const = default;
};

struct SoundTrack {
    QString id{};
    QString name{};
    double volume = 1;
    bool isMuted = false;
    QList<SoundCue> cues{};

    bool operator==(const SoundTrack&) const = default;
};

/// Played wherever a sprite of a pixel scene reaches a frame with the event.
struct EventSound {
    QString event{};  ///< such as "footstep" or "hit"
    SoundSource source{};
    double volume = 1;

    bool operator==(const EventSound&) const = default;
};

struct Soundtrack {
    QList<SoundTrack> tracks{};
    QList<EventSound> events{{.event = "footstep", .source{.chip{.kind = "footstep"}}},
                             {.event = "hit", .source{.chip{.kind = "impact"}}}};

    bool operator==(const Soundtrack&) const = default;
};

}  // namespace cw
