#pragma once

#include "core/story/film/film.h"

namespace cw {

class Renderer;
class SoundBank;
class Store;
struct Project;

/// Makes the films of one project, and keeps the pictures, takes, sprites and sounds that they have read, up to a
/// bound on memory. So keep one for as long as the project is open, and ask for a new film after each edit. Any thread
/// may call it, and its films may outlive it.
class Projector {
public:
    /// Without a renderer it has one of its own.
    explicit Projector(std::shared_ptr<const Store> store, std::shared_ptr<Renderer> renderer = {});

    /// It reads nothing, so the window's thread may call it.
    [[nodiscard]] Film film(const Project& project) const;
    /// The one that its films use, for waveforms.
    [[nodiscard]] SoundBank& sounds() const;

private:
    struct State;
    std::shared_ptr<State> m_state;
};

}  // namespace cw
