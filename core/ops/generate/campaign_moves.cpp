#include "core/ops/generate/campaign_moves.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/stills.h"

#include <QObject>

namespace cw {
namespace {

constexpr std::array clockwise{Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest,
                               Direction::West, Direction::NorthWest, Direction::North, Direction::NorthEast};

QStringList wordsOf(const QStringList& actions) {
    QStringList words;
    for (const QString& action : actions) words.append(presetFor(action).word);
    words.removeAll(QString());
    words.removeDuplicates();
    return words;
}

QList<Direction> usualDirections(const Guise& guise) {
    // What has no front would have a still in all eight, and they would all look the same.
    if (guise.views.isEmpty() && (guise.picture.isEmpty() || !facingOf(guise.options)))
        return {facingOf(guise.options).value_or(Direction::East)};
    QList<Direction> directions;
    for (const Direction direction : clockwise)
        if (!stillFacing(guise, direction).asset.isEmpty()) directions.append(direction);
    return directions;
}

}  // namespace

QString labelOf(const SetMove& move) {
    return QObject::tr("%1, %2").arg(presetFor(move.action).label, labelOf(move.facing).toLower());
}

QStringList setActionsOf(const Design& design) {
    if (design.brief.actions != "auto") return wordsOf(design.brief.actions.split(','));
    constexpr int figureActions = 7;  // from idle to death: those that the play-test has keys for
    const Mover mover = moverOf(design.guise.options.framing);
    QStringList words;
    for (const ActionPreset& preset : actionPresets(mover).mid(0, mover == Mover::Figure ? figureActions : 2))
        words.append(preset.word);
    return words;
}

QString actionList(const QStringList& actions) {
    return wordsOf(actions).join(',');
}

QList<Direction> setDirectionsOf(const Design& design) {
    if (design.brief.directions == "auto") return usualDirections(design.guise);
    QList<Direction> named, directions;
    for (const QString& word : design.brief.directions.split(','))
        if (const std::optional<Direction> direction = directionNamed(word.trimmed())) named.append(*direction);
    for (const Direction direction : clockwise)
        if (named.contains(direction)) directions.append(direction);
    return directions;
}

QString directionList(const QList<Direction>& directions) {
    QStringList words;
    for (const Direction direction : directions) words.append(wordOf(direction));
    return words.join(',');
}

QList<Direction> mirroredDirectionsOf(const Design& design) {
    if (!design.brief.skipsMirrors) return {};
    const QList<Direction> chosen = setDirectionsOf(design);
    QList<Direction> mirrored;
    for (const Direction direction : chosen) {
        const Direction opposite = mirrorOf(direction);
        // Of a pair, the one with a still of its own is ordered; if both have, the one that faces right.
        const bool yields = stillFacing(design.guise, direction).isMirrored ||
                            (!stillFacing(design.guise, opposite).isMirrored && stepOf(direction).x() < 0);
        if (opposite != direction && chosen.contains(opposite) && yields) mirrored.append(direction);
    }
    return mirrored;
}

QList<SetMove> setMovesOf(const Design& design) {
    const QList<Direction> directions = setDirectionsOf(design), mirrored = mirroredDirectionsOf(design);
    QList<SetMove> moves;
    for (const QString& action : setActionsOf(design))
        for (const Direction direction : directions)
            if (!mirrored.contains(direction)) moves.append({action, direction});
    return moves;
}

Brief openingBrief(const Design& design) {
    const Brief& brief = design.brief;
    const SetMove first = setMovesOf({.guise = design.guise}).first();
    const bool isOdd = brief.action == Brief().action && moverOf(design.guise.options.framing) != Mover::Figure;
    const bool lacksStill = brief.facing == Brief().facing && brief.road != "text" &&
                            stillFacing(design.guise, facingOf(brief)).asset.isEmpty();
    return briefFor(brief, isOdd ? first.action : brief.action, lacksStill ? first.facing : facingOf(brief));
}

Design designFor(Design design, const SetMove& move) {
    design.brief = briefFor(design.brief, move.action, move.facing);
    design.brief.road = "still";
    return design;
}

}  // namespace cw
