#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/generate/prompts/bible_words.h"
#include "core/project/design.h"

/// The one way by which the style bible gets into what is ordered.
namespace cw {

class Job;
class Store;

/// As it is ordered, never as it is stored: pixel art if the bible is, and with its adapter if it has none of its own.
[[nodiscard]] Guise underBible(Guise guise, const StyleBible& bible);
[[nodiscard]] Design underBible(Design design, const StyleBible& bible);

/// What of the bible one request has room and use for.
struct BibleShare {
    QStringList sentences{};   ///< that follow the prompt
    QString negative{};        ///< the whole list, if the bible adds to it
    QStringList references{};  ///< their kinds
    bool lacksSentences = false, lacksNegatives = false, lacksReferences = false;  ///< some are left out
};

/// Nothing for a wish with no prompt, or for a model that makes neither pictures nor clips.
[[nodiscard]] BibleShare bibleShareOf(const Wish& wish, const Model& model, const StyleBible& bible, Latitude latitude);
/// The wish with that share. The references in it are not yet prepared.
[[nodiscard]] Wish underBible(Wish wish, const Model& model, const StyleBible& bible, Latitude latitude);
/// Of a wish in the artist's own words.
[[nodiscard]] Latitude latitudeOf(const Wish& wish);

/// Puts copies that a model can read in place of those of the wish's references that are the bible's. Throws Error.
[[nodiscard]] Wish withLegibleReferences(Wish wish, const StyleBible& bible, Store& store, const Job& job);

/// Translated sentences on the pictures that go with it, and on what is left out. Empty if there is nothing to say.
[[nodiscard]] QString noteOn(const BibleShare& share);

}  // namespace cw
