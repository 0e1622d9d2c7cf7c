#pragma once

#include "core/ops/generate/campaigner.h"
#include "core/ops/generate/commission.h"

/// A character's clips, for a program with no window. A brief is for the one command, and is not stored. Each throws
/// Error.
namespace cw {

/// Files, as for Commission::assetNamed(), and words. What is empty is left to the project.
struct BriefExtras {
    QString prompt{}, negative{};
    QString image{};  ///< it is approved first
    QString endImage{}, clip{};

    static const Fields<BriefExtras>& fields();
};

/// `restyle` gives the command's own choices to the project's.
[[nodiscard]] ClipPlan planClips(Commission& commission, const BriefExtras& extras,
                                 const std::function<void(Design&)>& restyle, const Job& job);

struct JudgedClip {
    QString asset{};
    Appraisal appraisal{};
};
/// The clips that `orders` have brought, best first.
[[nodiscard]] QList<JudgedClip> judgeClips(const ProjectErrand& errand, const QList<Order>& orders, const Job& job);

/// Adds a clip to the move set, as what it was ordered for unless `casting` says. Returns the animation's name.
QString keepClip(Commission& commission, const QString& clip, const Casting& casting, const Job& job);

struct SetOutcome {
    SetForecast forecast{};
    SetStanding standing{};
    QList<Order> orders{};
};
/// Orders and judges until every move has had its share. The same `identity` goes on with the same campaign, whose
/// attempts still count, unless the errand is one to be done again.
[[nodiscard]] SetOutcome runMoveSet(Commission& commission, const ClipPlan& plan, const QByteArray& identity,
                                    const Job& job);
/// Returns the new animations' names.
QStringList keepBest(Commission& commission, const ClipPlan& plan, const SetStanding& standing, const Job& job);

}  // namespace cw
