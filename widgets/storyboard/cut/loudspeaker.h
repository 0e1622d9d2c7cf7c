#pragma once

#include <functional>
#include <memory>

namespace cw {

class SoundFeed;

/// Plays a feed through a sound device. Only the studio's program has one, so nothing else links a library for sound.
class Loudspeaker {
public:
    using Maker = std::function<std::unique_ptr<Loudspeaker>(std::shared_ptr<SoundFeed>)>;

    /// Set before the window is made. It is called when the Cut step is first shown; without one, films are silent.
    static inline Maker maker;

    virtual ~Loudspeaker() = default;
    /// Something is about to play. It returns at once, and lets the device go again after a silence.
    virtual void wake() = 0;
    /// It has looked for a device, and found none that works.
    [[nodiscard]] virtual bool isMissing() const = 0;
};

}  // namespace cw
