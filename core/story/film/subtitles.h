#pragma once

#include "core/story/story.h"

namespace cw {

/// Words that are on screen from the frame `first` up to `end`.
struct Subtitle {
    int first = 0;
    int end = 0;
    QString speaker{};
    QString words{};  ///< on one line, and never empty

    bool operator==(const Subtitle&) const = default;
};

/// Its lines share its frames by their length, and long ones come in parts. Frames count from the shot's start.
[[nodiscard]] QList<Subtitle> subtitlesOf(const StoryShot& shot);
/// Frames count from the film's start.
[[nodiscard]] QList<Subtitle> subtitlesOf(const Storyboard& board);

/// In UTF-8. No player reads the words as markup.
[[nodiscard]] QByteArray asSubRip(const Storyboard& board);
[[nodiscard]] QByteArray asWebVtt(const Storyboard& board);

}  // namespace cw
