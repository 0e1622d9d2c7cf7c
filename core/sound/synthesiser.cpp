#include "core/sound/synthesiser.h"

#include "core/base/error.h"
#include "core/sound/composer.h"

#include <QMap>

#include <algorithm>
#include <array>

namespace cw {
namespace {

using namespace chip;

const QMap<QString, Mood> moods{
    {"bright-music", Mood::Bright}, {"calm-music", Mood::Calm}, {"tense-music", Mood::Tense}};

Notes effectOf(const QString& kind) {
    using enum Wave;
    // Wave, start, seconds, pitch, slide, level, decay, duty, swell.
    static const QMap<QString, Notes> effects{
        {"blip", {{Pulse, 0, 0.07, 12, 0, 0.35, 0.7}}},
        {"coin", {{Pulse, 0, 0.07, 14, 0, 0.3, 0.1}, {Pulse, 0.07, 0.3, 19, 0, 0.3, 1.5}}},
        {"jump", {{Pulse, 0, 0.2, -8, 19, 0.35, 0.7, 0.25}}},
        {"footstep", {{Noise, 0, 0.06, 4, -10, 0.2, 2.5}, {Triangle, 0, 0.06, -22, -10, 0.35, 1.5}}},
        {"impact", {{Noise, 0, 0.2, 16, -30, 0.4, 2}, {Triangle, 0, 0.16, -14, -22, 0.45, 1}}},
        {"explosion", {{Noise, 0, 0.9, 6, -36, 0.5, 1.6}, {Triangle, 0, 0.45, -24, -16, 0.35, 1.2}}},
        {"whoosh", {{Noise, 0, 0.3, 14, 26, 0.25, 1.5, 0.5, 0.45}}},
        {"fanfare",
         {{Pulse, 0, 0.1, 3, 0, 0.35, 0.4, 0.25},
          {Pulse, 0.1, 0.1, 7, 0, 0.35, 0.4, 0.25},
          {Pulse, 0.2, 0.1, 10, 0, 0.35, 0.4, 0.25},
          {Pulse, 0.3, 0.55, 15, 0, 0.35, 1, 0.25},
          {Triangle, 0.3, 0.55, -9, 0, 0.25, 1}}},
    };
    if (!effects.contains(kind))
        throw UsageError(kind, QObject::tr("The synthesiser has no such sound."),
                         QObject::tr("Choose one of: %1.").arg((effects.keys() + moods.keys()).join(", ")));
    return effects[kind];
}

/// The first seed is the sound as it was designed.
Tune variedEffect(const ChipSound& chip) {
    constexpr double mostDetune = 1.5, mostStretch = 0.12, mostBend = 0.25;  // semitones, and shares
    Dice dice(chip.seed);
    const double spread = chip.seed == 1 ? 0 : 1;
    const double detune = spread * dice.between(-mostDetune, mostDetune);
    const double stretch = 1 + spread * dice.between(-mostStretch, mostStretch);
    const double bend = 1 + spread * dice.between(-mostBend, mostBend);
    Tune effect{effectOf(chip.kind)};
    for (Note& note : effect.notes) {
        note.pitch += detune;
        note.slide *= bend;
        note.start *= stretch;
        note.seconds *= stretch;
        effect.seconds = std::max(effect.seconds, note.start + note.seconds);
    }
    return effect;
}

}  // namespace

const Fields<ChipSound>& ChipSound::fields() {
    static const Fields<ChipSound> fields{
        {&ChipSound::kind,
         {"kind",
          "KIND",
          QT_TRANSLATE_NOOP("Options", "What it sounds like"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Sound"),
          {{"blip", QT_TRANSLATE_NOOP("Options", "Blip")},
           {"coin", QT_TRANSLATE_NOOP("Options", "Coin")},
           {"jump", QT_TRANSLATE_NOOP("Options", "Jump")},
           {"footstep", QT_TRANSLATE_NOOP("Options", "Footstep")},
           {"impact", QT_TRANSLATE_NOOP("Options", "Impact")},
           {"explosion", QT_TRANSLATE_NOOP("Options", "Explosion")},
           {"whoosh", QT_TRANSLATE_NOOP("Options", "Whoosh")},
           {"fanfare", QT_TRANSLATE_NOOP("Options", "Fanfare")},
           {"bright-music", QT_TRANSLATE_NOOP("Options", "Bright music")},
           {"calm-music", QT_TRANSLATE_NOOP("Options", "Calm music")},
           {"tense-music", QT_TRANSLATE_NOOP("Options", "Tense music")}}}},
        {&ChipSound::pitch,
         {"pitch", "SEMITONES", QT_TRANSLATE_NOOP("Options", "Semitones higher, or lower below 0"), -24, 24,
          QT_TRANSLATE_NOOP("Options", "Pitch")}},
        {&ChipSound::length,
         {"length", "TIMES", QT_TRANSLATE_NOOP("Options", "Times as long; music is played that much slower"), 0.25, 4,
          QT_TRANSLATE_NOOP("Options", "Length")}},
        {&ChipSound::seed,
         {"seed", "N", QT_TRANSLATE_NOOP("Options", "Another gives another sound of the kind, or another tune"), 1,
          9999, QT_TRANSLATE_NOOP("Options", "Variation")}},
    };
    return fields;
}

Sound synthesise(const ChipSound& chip) {
    Tune tune = isMusic(chip) ? composed(moods[chip.kind], chip.seed) : variedEffect(chip);
    for (Note& note : tune.notes) {
        note.pitch += chip.pitch;
        note.start *= chip.length;
        note.seconds *= chip.length;
    }
    return played(tune.notes, tune.seconds * chip.length);
}

bool isMusic(const ChipSound& chip) {
    return moods.contains(chip.kind);
}

ChipSound detuned(ChipSound chip, int turn) {
    // Odd in number, so that left and right feet do not each keep their own notes.
    constexpr std::array semitones{0, -2, 1, -1, 2, -1, 1};
    chip.pitch += semitones[size_t(turn) % semitones.size()];
    return chip;
}

}  // namespace cw
