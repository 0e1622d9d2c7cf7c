#include "widgets/generate/wall/wall_tile.h"

namespace cw {

std::optional<Error> WallTile::problem() const {
    if (!hasClip()) return entrant.order.problem;
    return appraisal ? appraisal->problem : std::nullopt;
}

const Score::Reason* WallTile::reason() const {
    return isScored() && !appraisal->score.reasons.isEmpty() ? &appraisal->score.reasons.first() : nullptr;
}

int WallTile::rank() const {
    enum : qint8 { Rejected = -5, Nothing, Uncut, OnItsWay, Scoring };
    if (verdict == false) return Rejected;
    if (isScored()) return appraisal->score.rank();
    if (hasClip()) return appraisal ? Uncut : Scoring;
    return isOnItsWay() ? OnItsWay : Nothing;
}

QString WallTile::state() const {
    if (!hasClip()) return labelOf(entrant.order.state);
    if (!appraisal) return QObject::tr("Scoring");
    if (appraisal->problem) return QObject::tr("Not cut out");
    if (verdict == false) return QObject::tr("Rejected");
    if (isShipped) return QObject::tr("In the move set");
    if (verdict == true) return QObject::tr("Kept as a spare");
    return appraisal->score.isAcceptable ? QObject::tr("Acceptable") : QObject::tr("Not acceptable");
}

QString WallTile::price() const {
    if (entrant.isOwn) return {};
    return entrant.order.money == Order::Money::Released ? QObject::tr("not billed")
                                                         : labelOf(entrant.order.request.cost);
}

QString WallTile::place() const {
    const Purpose& purpose = entrant.order.purpose;
    const std::optional<Direction> facing = directionNamed(purpose.facing);
    return facing && !purpose.action.isEmpty() ? QObject::tr("%1, %2").arg(purpose.action, labelOf(*facing))
                                               : purpose.action;
}

QList<std::pair<QString, std::optional<int>>> WallTile::marks() const {
    if (!isScored()) return {};
    const Score& score = appraisal->score;
    return {{QObject::tr("Loop"), score.loop},
            {QObject::tr("Identity"), score.identity},
            {QObject::tr("Silhouette"), score.silhouette}};
}

QString WallTile::description() const {
    QStringList lines{title, place(), price(), state()};
    if (isScored()) lines.append(QObject::tr("Overall: %1").arg(appraisal->score.overall));
    for (const auto& [name, mark] : marks())
        if (mark) lines.append(QObject::tr("%1: %2").arg(name).arg(*mark));
    if (const std::optional<Error> error = problem()) lines.append(error->cause + ' ' + error->remedy);
    if (isScored())
        for (const Score::Reason& each : appraisal->score.reasons) lines.append(each.text + ' ' + labelOf(each.remedy));
    lines.removeAll({});
    return lines.join('\n');
}

}  // namespace cw
