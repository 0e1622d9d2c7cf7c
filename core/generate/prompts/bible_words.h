#pragma once

#include "core/project/bible.h"

#include <cstdint>

/// What models are told of the style bible, in English. A bible that was never changed says nothing.
namespace cw {

/// How much of a result's look is still open. What a given picture has settled is not said again, since a model would
/// take that as leave to draw it afresh.
enum class Latitude : std::uint8_t {
    Scene,   ///< anything at all, from words
    Sprite,  ///< a new character or item on a plain backdrop
    Effect,  ///< the same, made of light
    Turned,  ///< another side of a given picture
    Kept,    ///< a given picture, moved or mended
};

/// Of a new picture with that GuiseOptions::framing.
[[nodiscard]] Latitude latitudeOfNew(const QString& framing);

/// To follow `prompt`, with those that matter most first.
[[nodiscard]] QStringList bibleSentences(const StyleBible& bible, Latitude latitude, const QString& prompt = {});
/// The prompt with those sentences after it.
[[nodiscard]] QString followed(const QString& prompt, const QStringList& sentences);
/// The bible's terms, and then those of the list `negative` that it lacks, with commas between.
[[nodiscard]] QString bibleNegative(const StyleBible& bible, const QString& negative = {});

/// The kinds of reference that may be sent, with those that matter most first. None is, or shows, what to avoid.
[[nodiscard]] QStringList referencesToSend(const StyleBible& bible, Latitude latitude);
/// Says what the last pictures of a request are for. There is at least one.
[[nodiscard]] QString referenceSentence(const QStringList& kinds);

}  // namespace cw
