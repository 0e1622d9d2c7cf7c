#include "core/sound/composer.h"

#include <array>
#include <string_view>

namespace cw::chip {
namespace {

constexpr int bars = 4, eighths = 8;  // in a bar
constexpr int degrees = 7;            // in an octave
constexpr int middleC = -9;           // semitones from A

/// A pattern has a letter for each eighth: x starts a note, - holds it and . rests.
using Pattern = std::string_view;

struct Manner {
    double beatsAMinute;
    std::array<int, degrees> scale;
    std::array<std::array<int, bars>, 3> progressions;  ///< the chords' roots, as degrees from 0
    std::array<Pattern, 4> rhythms;
    Pattern bass;
    Pattern drums;  ///< kick, snare, hat
    Wave lead;
};

// At these tempos a beat is a whole number of frames at 12 and 24 a second.
const Manner& mannerOf(Mood mood) {
    static const std::array<Manner, 3> manners{{
        {120,
         {0, 2, 4, 5, 7, 9, 11},
         {{{0, 5, 3, 4}, {0, 3, 0, 4}, {0, 2, 3, 4}}},
         {"x-xxx-x-", "x--xx-xx", "xxx-x-x-", "x-x-xxx-"},
         "x.x.x.xx",
         "khshkhsh",
         Wave::Pulse},
        {80,
         {0, 2, 4, 5, 7, 9, 11},
         {{{0, 3, 0, 4}, {0, 5, 1, 4}, {0, 2, 5, 3}}},
         {"x---x-x-", "x--xx---", "x-x-x---", "x-----xx"},
         "x---x---",
         "........",
         Wave::Triangle},
        {144,
         {0, 2, 3, 5, 7, 8, 10},
         {{{0, 0, 5, 6}, {0, 5, 3, 4}, {0, 6, 5, 4}}},
         {"x--x--x-", "xx.xx-x-", "x-.xx-xx", "x--xx-x."},
         "xxxxxxxx",
         "khskkhsh",
         Wave::Pulse},
    }};
    return manners[size_t(mood)];
}

class Composer {
public:
    Composer(Mood mood, int seed) : m_manner(mannerOf(mood)), m_dice(seed), m_eighth(30 / m_manner.beatsAMinute) {}

    Tune compose() {
        const auto& roots = m_manner.progressions[size_t(m_dice.below(int(m_manner.progressions.size())))];
        // The third bar repeats the first over its own chord, which is what makes the line sound meant.
        const Motif call = motif(rhythm()), answer = motif(rhythm()), close = motif("x-x-x--.");
        const std::array<const Motif*, bars> form{&call, &answer, &call, &close};
        for (int bar = 0; bar < bars; ++bar) {
            sing(*form[size_t(bar)], bar, roots[size_t(bar)]);
            accompany(bar, roots[size_t(bar)]);
            drum(bar);
        }
        return {m_notes, startOf(bars, 0)};
    }

private:
    struct Motif {
        Pattern rhythm;
        std::array<int, eighths> moves;  ///< degrees from the note before
    };

    [[nodiscard]] Pattern rhythm() { return m_manner.rhythms[size_t(m_dice.below(int(m_manner.rhythms.size())))]; }
    [[nodiscard]] Motif motif(Pattern rhythm) {
        constexpr std::array moves{-2, -1, -1, 1, 1, 2};  // mostly steps
        Motif made{rhythm, {}};
        for (int& move : made.moves) move = moves[size_t(m_dice.below(int(moves.size())))];
        return made;
    }
    [[nodiscard]] double startOf(int bar, int eighth) const { return (bar * eighths + eighth) * m_eighth; }
    [[nodiscard]] int pitchOf(int degree, int octave) const {
        return middleC + 12 * (octave + degree / degrees) + m_manner.scale[size_t(degree % degrees)];
    }
    [[nodiscard]] static int lengthAt(Pattern pattern, int eighth) {
        return int(std::min(pattern.find_first_not_of('-', size_t(eighth) + 1), pattern.size())) - eighth;
    }

    void sing(const Motif& motif, int bar, int root) {
        constexpr int lowest = 4, highest = 12;  // degrees from middle C: a range that one could hum
        const auto isInChord = [&](int degree) {
            const int above = (degree + degrees - root) % degrees;
            return above == 0 || above == 2 || above == 4;
        };
        for (int eighth = 0; eighth < eighths; ++eighth) {
            if (motif.rhythm[size_t(eighth)] != 'x') continue;
            const int length = lengthAt(motif.rhythm, eighth);
            int move = motif.moves[size_t(eighth)];
            if (m_degree + 2 * move < lowest || m_degree + 2 * move > highest) move = -move;
            m_degree += move;
            // Only a short note off the strong beats may pass outside the chord.
            while ((eighth % 4 == 0 || length > 1) && !isInChord(m_degree)) m_degree += move > 0 ? 1 : -1;
            const bool isPulse = m_manner.lead == Wave::Pulse;
            m_notes.push_back({.wave = m_manner.lead,
                               .start = startOf(bar, eighth),
                               .seconds = length * m_eighth,
                               .pitch = double(pitchOf(m_degree, 0)),
                               .level = isPulse ? 0.15 : 0.18,
                               .decay = 0.6,
                               .duty = 0.25,
                               .pan = 0.15});
        }
    }

    void accompany(int bar, int root) {
        constexpr std::array brokenChord{0, 2, 4, 2};
        for (int eighth = 0; eighth < eighths; ++eighth) {
            m_notes.push_back({.start = startOf(bar, eighth),
                               .seconds = m_eighth,
                               .pitch = double(pitchOf(root + brokenChord[size_t(eighth) % brokenChord.size()], -1)),
                               .level = 0.04,
                               .decay = 1.5,
                               .pan = -0.4});
            if (m_manner.bass[size_t(eighth)] != 'x') continue;
            const int fifth = eighth % 4 == 2 ? 4 : 0;
            m_notes.push_back({.wave = Wave::Triangle,
                               .start = startOf(bar, eighth),
                               .seconds = lengthAt(m_manner.bass, eighth) * m_eighth,
                               .pitch = double(pitchOf(root + fifth, -2)),
                               .level = 0.18,
                               .decay = 0.4});
        }
    }

    void drum(int bar) {
        for (int eighth = 0; eighth < eighths; ++eighth) {
            const double start = startOf(bar, eighth);
            const char letter = m_manner.drums[size_t(eighth)];
            if (letter == 'k') m_notes.push_back({Wave::Triangle, start, 0.09, -16, -22, 0.2, 1});
            if (letter == 's') m_notes.push_back({Wave::Noise, start, 0.11, 22, -6, 0.08, 2});
            if (letter == 'h') m_notes.push_back({Wave::Noise, start, 0.035, 50, 0, 0.035, 2});
        }
    }

    const Manner& m_manner;
    Dice m_dice;
    double m_eighth;  // s
    int m_degree = degrees;
    Notes m_notes;
};

}  // namespace

Tune composed(Mood mood, int seed) {
    return Composer(mood, seed).compose();
}

}  // namespace cw::chip
