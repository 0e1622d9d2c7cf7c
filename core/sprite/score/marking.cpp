#include "core/sprite/score/marking.h"

#include "core/sprite/check/action_words.h"
#include "core/sprite/statistics.h"

#include <QCoreApplication>

namespace cw {
namespace {

enum class Part : std::uint8_t { Loop, Identity, Silhouette, Whole };

/// One thing that is wrong with a clip, if only a little.
struct Demerit {
    Part part;
    double loss;  ///< the share of that mark which it takes
    Remedy remedy;
    const char* text;
    double symptom = 0;  ///< the share of it that a changing figure would explain
};

/// Nothing up to `free`, a half at `half`, and nearer to all from there on, so that worse is always lower.
double lossAt(double value, double free, double half) {
    const double excess = std::max(0.0, (value - free) / (half - free));
    return 1 - 1 / (1 + excess * std::sqrt(excess));
}

double meltingLoss(const FigureEvidence& figure) {
    return lossAt(figure.melting, 0.12, 0.36);
}

/// A figure that melts changes its shape and mixes its colours too, and that is one fault.
double unlessMelted(double loss, const FigureEvidence& figure) {
    return loss * std::pow(1 - meltingLoss(figure), 2);
}

double astrayLoss(const MovementEvidence& movement) {
    return lossAt(movement.astray, 0, 0.25);
}

/// Ways in which the figure becomes another as the clip goes on.
QList<Demerit> changesIn(const MovementEvidence& movement, const FigureEvidence& figure) {
    constexpr double looseRepeat = 0.07;               // of its reach: a wide movement never repeats exactly
    const double sameShot = 1 - astrayLoss(movement);  // one that turns round shows another side
    return {
        {Part::Identity, sameShot * unlessMelted(lossAt(figure.colourDrift, 2.3, 14), figure), Remedy::Shorten,
         QT_TRANSLATE_NOOP("Score", "The character's colours drift as the clip goes on.")},
        {Part::Identity, sameShot * unlessMelted(lossAt(figure.buildDrift, 0.07, 0.33), figure), Remedy::Shorten,
         QT_TRANSLATE_NOOP("Score", "The character's proportions change as the clip goes on.")},
        {Part::Identity,
         sameShot * unlessMelted(lossAt(movement.mutation - looseRepeat * movement.reach, 0.015, 0.11), figure),
         Remedy::Shorten, QT_TRANSLATE_NOOP("Score", "Parts of the character change shape, or come and go.")},
        {Part::Silhouette, meltingLoss(figure), Remedy::LowerMotion,
         QT_TRANSLATE_NOOP("Score", "The outline melts: limbs and features run into the body.")},
        {Part::Silhouette, lossAt(figure.blurring, 0.14, 0.55), Remedy::LowerMotion,
         QT_TRANSLATE_NOOP("Score", "The figure smears, and loses its detail.")},
    };
}

QList<Demerit> flawsOf(const FigureEvidence& figure) {
    constexpr double mostIfPlain = 0.55;  // a slime is meant to be a blob
    return {
        {Part::Identity, lossAt(figure.unlikeStill, 3, 20), Remedy::FixStill,
         QT_TRANSLATE_NOOP("Score", "From the start, its colours are not those of the still.")},
        {Part::Identity, unlessMelted(lossAt(figure.unlikeBuild, 0.06, 0.45), figure), Remedy::FixStill,
         QT_TRANSLATE_NOOP("Score", "The character does not have the proportions of the still.")},
        {Part::Silhouette, mostIfPlain * lossAt(figure.plainness, 0.35, 0.87), Remedy::FixStill,
         QT_TRANSLATE_NOOP("Score", "The outline is a blob, with no limbs to read.")},
        {Part::Silhouette, lossAt(figure.crop, 0.04, 0.36), Remedy::FixStill,
         QT_TRANSLATE_NOOP("Score", "The edge of the picture cuts the character off.")},
    };
}

QList<Demerit> flawsOf(const MovementEvidence& movement, Playback playback, const QString& action) {
    constexpr double mostIfDodged = 0.25;  // for a fault outside the loop that was found, which no player will see
    constexpr double mostIfSlight = 0.3;   // a slight movement can be closed by running it backwards
    constexpr float slight = 0.05F, wide = 0.15F;  // reach
    const double mostAtSeam = playback == Playback::PingPong
                                  ? mostIfSlight
                                  : std::lerp(mostIfSlight, 1.0, double(ramp(float(movement.reach), slight, wide)));
    constexpr double usualSymptom = 0.8;
    constexpr double leastBreath = 0.035, leastStrike = 0.1;  // reach; a still picture under a drifting camera has 0.02
    constexpr double leastStep = 0.14;  // footwork; an idle has half of this, and a walk in a robe 0.17
    const double life = movement.reach / (check::hasAnyWord(action, "jump attack") ? leastStrike : leastBreath);
    const double gait = check::hasAnyWord(action, "walk run") && life >= 1 ? movement.footwork / leastStep : 1;
    return {
        {Part::Loop, lossAt(movement.seam, 0.15, 0.9) * mostAtSeam, Remedy::LowerMotion,
         QT_TRANSLATE_NOOP("Score", "The last pose does not lead into the first, so the loop jumps."),
         movement.seam > 0 ? movement.creep / movement.seam : 0},
        {Part::Loop, lossAt(movement.lurch, 0.05, 0.9), Remedy::LowerMotion,
         QT_TRANSLATE_NOOP("Score", "The movement jumps in the middle of the loop."), usualSymptom},
        {Part::Loop, mostIfDodged * lossAt(std::max(movement.openEnds, movement.jolt), 0.05, 1.2), Remedy::Shorten,
         QT_TRANSLATE_NOOP("Score", "Only a part of the clip loops."), usualSymptom},
        {playback == Playback::Once ? Part::Whole : Part::Loop, astrayLoss(movement), Remedy::SplitAction,
         QT_TRANSLATE_NOOP("Score", "The character turns round, or the clip cuts to another action.")},
        {Part::Whole, lossAt(1 - gait, 0, 0.3), Remedy::FixStill,
         QT_TRANSLATE_NOOP("Score", "The legs take no steps: the still may hide them.")},
        {Part::Whole, lossAt(1 - life, 0, 0.25), Remedy::FixStill,
         QT_TRANSLATE_NOOP("Score", "Hardly anything moves: the still may hide its limbs.")},
        {Part::Silhouette, lossAt(movement.absence, 0, 0.06), Remedy::LowerMotion,
         QT_TRANSLATE_NOOP("Score", "The character vanishes for some frames.")},
    };
}

/// A figure that changes cannot loop either. That is charged to the change, so that the mark which falls names the
/// cause.
void blameChange(QList<Demerit>& changes, QList<Demerit>& flaws) {
    constexpr float doubtful = 0.02F, certain = 0.15F;  // loss
    Demerit& cause = *std::ranges::max_element(changes, {}, &Demerit::loss);
    const double own = cause.loss;
    for (Demerit& flaw : flaws) {
        if (flaw.part != Part::Loop || flaw.remedy == Remedy::SplitAction) continue;
        const double share = ramp(float(own), doubtful, certain) * std::max(flaw.symptom, own);
        const double moved = 1 - std::pow(1 - flaw.loss, share);
        flaw.loss = 1 - (1 - flaw.loss) / (1 - moved);
        cause.loss = 1 - (1 - cause.loss) * (1 - moved);
    }
}

}  // namespace

Score scoreOf(const MovementEvidence& movement, const FigureEvidence& figure, Playback playback,
              const QString& action) {
    QList<Demerit> changes = changesIn(movement, figure), flaws = flawsOf(movement, playback, action);
    blameChange(changes, flaws);
    QList<Demerit> demerits = changes + flaws + flawsOf(figure);
    const auto left = [&](Part part) {
        double share = 1;
        for (const Demerit& demerit : std::as_const(demerits)) share *= demerit.part == part ? 1 - demerit.loss : 1;
        return share;
    };
    const bool loops = playback != Playback::Once;
    const double loop = left(Part::Loop), identity = left(Part::Identity), silhouette = left(Part::Silhouette);
    const double mean = loops ? (loop + identity + silhouette) / 3 : (identity + silhouette) / 2;
    const double lowest = std::min({loop, identity, silhouette});
    constexpr double lowestWeight = 0.6;  // one bad mark spoils a sprite, however good the others are
    Score score{.identity = qRound(100 * identity),
                .silhouette = qRound(100 * silhouette),
                .overall = qRound(100 * left(Part::Whole) * std::lerp(mean, lowest, lowestWeight))};
    if (loops) score.loop = qRound(100 * loop);
    score.isAcceptable = std::min(qRound(100 * lowest), score.overall) >= Score::passMark;

    constexpr double leastTold = 0.15;  // loss, of any but the worst
    constexpr int mostTold = 3;
    demerits.removeIf([&, worst = std::ranges::max(demerits, {}, &Demerit::loss).text,
                       marks = std::array{loop, identity, silhouette, left(Part::Whole)}](const Demerit& demerit) {
        const bool isLow = qRound(100 * marks.at(size_t(demerit.part))) < Score::goodMark;
        return !isLow && (score.isAcceptable || demerit.text != worst);
    });
    std::ranges::stable_sort(demerits, std::greater(), &Demerit::loss);
    for (const Demerit& demerit : demerits.mid(0, mostTold))
        if (score.reasons.isEmpty() || demerit.loss >= leastTold)
            score.reasons.append({QCoreApplication::translate("Score", demerit.text), demerit.remedy});
    return score;
}

}  // namespace cw
