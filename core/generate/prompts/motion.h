#pragma once

#include "core/project/brief.h"
#include "core/project/guise.h"
#include "core/sprite/direction.h"

namespace cw {

/// What a video model is told, in English.
struct MotionWords {
    QString prompt{};
    QString negative{};  ///< a list with commas

    bool operator==(const MotionWords&) const = default;
};

/// With a capital and a full stop; empty for no words.
[[nodiscard]] QString asSentence(const QString& text);
/// Of a list with commas, semicolons or line breaks between them.
[[nodiscard]] QStringList termsIn(const QString& list);

[[nodiscard]] Direction facingOf(const Brief& brief);
[[nodiscard]] bool isLoop(const Brief& brief);

/// As the brief's choices alone give them. `keyName` is the backdrop's colour, as in PreparedStill.
[[nodiscard]] MotionWords composedWords(const Brief& brief, const GuiseOptions& guise, const QString& keyName);
/// The same, but for what the artist has edited for this very action, direction and road.
[[nodiscard]] MotionWords wordsFor(const Brief& brief, const GuiseOptions& guise, const QString& keyName);
/// The brief for which wordsFor() gives `words`. What is as composed follows the brief's choices again.
[[nodiscard]] Brief withWords(Brief brief, const GuiseOptions& guise, const QString& keyName, const MotionWords& words);

/// Sentences to follow the prompt of a model that has no negative list. Such a model draws what it reads, even after
/// "no", so the standing terms become statements of what is wanted.
[[nodiscard]] QString foldedNegative(const QString& negative);
/// The prompt, with those sentences.
[[nodiscard]] QString foldedPrompt(const MotionWords& words);

}  // namespace cw
