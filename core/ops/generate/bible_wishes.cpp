#include "core/ops/generate/bible_wishes.h"

#include "core/generate/prompts/motion.h"
#include "core/ops/bible/references.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/generate/stills.h"

namespace cw {
namespace {

bool drawsFromWords(const Model& model) {
    return (model.medium == Medium::Image || model.medium == Medium::Video) && model.use != Use::CutOut &&
           model.control(Role::Prompt);
}

/// Most picture models draw what they read, even after "avoid". A clip's own list is put in words already.
bool heedsAvoid(const Model& model) {
    return model.medium == Medium::Video || model.extra["heedsAvoid"].toBool();
}

bool fits(const Model& model, Wish wish, const QStringList& sentences) {
    const Control& prompt = *model.control(Role::Prompt);
    wish.prompt = followed(wish.prompt, sentences);
    return !prompt.most || double(valueOf(model, prompt, wish).toString().size()) <= *prompt.most;
}

/// Those of `kinds` that find a place behind the wish's own pictures.
QStringList withRoom(const QStringList& kinds, Wish wish, const Model& model, const StyleBible& bible) {
    const Control* control = model.control(Role::References);
    // A model that has its pictures named in the prompt takes each for the character.
    if (!control || control->type != Control::Type::Files || !control->mention.isEmpty() ||
        wish.settings.contains(control->key))
        return {};
    const auto count = [&] { return valueOf(model, *control, wish).toArray().size(); };
    QStringList placed;
    for (const QString& kind : kinds) {
        const qsizetype before = count();
        wish.references.append(bible.references[kind]);
        if (count() > before) placed.append(kind);
    }
    return placed;
}

}  // namespace

Guise underBible(Guise guise, const StyleBible& bible) {
    guise.options.isPixelArt = guise.options.isPixelArt || bible.style.isPixelArt;
    if (guise.style.isEmpty()) guise.style = bible.adapter;
    return guise;
}

Design underBible(Design design, const StyleBible& bible) {
    design.guise = underBible(design.guise, bible);
    return design;
}

BibleShare bibleShareOf(const Wish& wish, const Model& model, const StyleBible& bible, Latitude latitude) {
    if (!drawsFromWords(model) || wish.prompt.trimmed().isEmpty()) return {};
    BibleShare share;
    const auto say = [&](const QString& sentence) {
        const bool hasRoom = fits(model, wish, share.sentences + QStringList(sentence));
        if (hasRoom) share.sentences.append(sentence);
        return hasRoom;
    };
    for (const QString& sentence : bibleSentences(bible, latitude, wish.prompt)) share.lacksSentences |= !say(sentence);

    if (const QString terms = bibleNegative(bible); !terms.isEmpty()) {
        if (const Control* negative = model.control(Role::Negative))
            share.negative =
                bibleNegative(bible, wish.negative.isEmpty() ? negative->preset.toString() : wish.negative);
        else
            share.lacksNegatives = !heedsAvoid(model) || !say(asSentence("Avoid " + terms));
    }

    const QStringList wanted = referencesToSend(bible, latitude);
    share.references = withRoom(wanted, wish, model, bible);
    // A picture that nothing explains would be copied.
    if (!share.references.isEmpty() && !say(referenceSentence(share.references))) share.references.clear();
    QStringList sent = wish.references + QStringList(wish.image);
    for (const QString& kind : std::as_const(share.references)) sent.append(bible.references[kind]);
    share.lacksReferences =
        std::ranges::any_of(wanted, [&](const QString& kind) { return !sent.contains(bible.references[kind]); });
    return share;
}

Wish underBible(Wish wish, const Model& model, const StyleBible& bible, Latitude latitude) {
    const BibleShare share = bibleShareOf(wish, model, bible, latitude);
    wish.prompt = followed(wish.prompt, share.sentences);
    if (!share.negative.isEmpty()) wish.negative = share.negative;
    for (const QString& kind : share.references) wish.references.append(bible.references[kind]);
    return wish;
}

Latitude latitudeOf(const Wish& wish) {
    return wish.image.isEmpty() && wish.clip.isEmpty() ? Latitude::Scene : Latitude::Kept;
}

Wish withLegibleReferences(Wish wish, const StyleBible& bible, Store& store, const Job& job) {
    for (QString& reference : wish.references)
        if (!bible.references.key(reference).isEmpty())
            reference = keepPrepared(store, legiblePicture(store.assets(), reference), reference, job.part(1, 1));
    return wish;
}

QString noteOn(const BibleShare& share) {
    QStringList sentences, kinds;
    for (const QString& kind : share.references) kinds.append(referenceLabel(kind).toLower());
    if (!kinds.isEmpty())
        sentences << QObject::tr("References from the style bible are sent too: %1.").arg(kinds.join(", "));
    if (share.lacksReferences)
        sentences << (kinds.isEmpty() ? QObject::tr("This model does not take the style bible's references.")
                                      : QObject::tr("This model has no room for the others."));
    if (share.lacksNegatives)
        sentences << QObject::tr("This model has no negative list, so the style bible's is left out.");
    if (share.lacksSentences) sentences << QObject::tr("The prompt has no room for all of the style bible's words.");
    return sentences.join(' ');
}

}  // namespace cw
