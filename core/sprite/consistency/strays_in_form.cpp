#include "core/sprite/consistency/hearing.h"
#include "core/sprite/statistics.h"

#include <QMap>
#include <QObject>

namespace cw::consistency {
namespace {

using Role = Specimen::Role;

/// Marks the points of the rim that are of one kind.
Stray onRim(const Hearing& hearing, Stray::Kind kind, const QString& text, RimPoint::Kind marked,
            QPoint towardsLight = {}) {
    return strayIn(hearing.traits().samples[0], kind, text, [&](const Slide& slide) {
        cv::Mat1b mask = cv::Mat1b::zeros(slide.solid.size());
        for (const RimPoint& point : rimOf(slide))
            if (point.kind == marked && isInShade(point, towardsLight)) mask(point.place) = 255;
        return mask;
    });
}

std::optional<Stray> againstRule(const Hearing& hearing) {
    constexpr double mostBare = 0.25;  // of the rim; a blade's tip or a spark goes without
    const bool isSelective = hearing.rules.outline == "selective";
    const QPoint towardsLight = isSelective ? hearing.rules.towardsLight : QPoint();
    const double bare = outliningOf(hearing.traits().rim, towardsLight).bare;
    if (bare <= mostBare) return {};
    return onRim(hearing, Stray::Kind::BrokenOutline,
                 (isSelective ? QObject::tr("%1% of its shaded side has no outline, and the bible asks for one there.")
                              : QObject::tr("%1% of its edge has no outline, and the bible asks for one all round."))
                     .arg(percentOf(bare)),
                 RimPoint::Kind::Bare, towardsLight);
}

std::optional<Stray> heavierThanOthers(const Hearing& hearing) {
    constexpr double leastTimes = 2;
    constexpr int fewestOthers = 2;
    const Outlining& own = hearing.traits().outlining;
    if (own.isOutlined() != true || hearing.traits().block > 1) return {};
    std::vector<double> weights;
    for (const Specimen* other : hearing.others())
        if (other->traits->outlining.isOutlined() == true) weights.push_back(other->traits->outlining.weight);
    const double usual = quantile(weights, 0.75);
    if (std::ssize(weights) < fewestOthers || own.weight < leastTimes * usual) return {};
    return onRim(
        hearing, Stray::Kind::HeavyOutline,
        QObject::tr("Its outline is %1 px wide, and the others' is %2.").arg(qRound(own.weight)).arg(qRound(usual)),
        RimPoint::Kind::Lined);
}

}  // namespace

std::optional<Stray> strayInOutline(const Hearing& hearing) {
    // The rule is applied to the frames, so the still that they come from need not keep it.
    if (hearing.rules.isPixelArt && hearing.rules.outline != "none")
        return hearing.own.role == Role::Animation ? againstRule(hearing) : std::nullopt;
    const std::optional<Custom> custom = customBroken(hearing, Role::Character, [](const Specimen& one) {
        const std::optional<bool> isOutlined = one.traits->outlining.isOutlined();
        return !isOutlined || one.isEffect ? 0 : *isOutlined ? 1 : -1;
    });
    if (!custom) return heavierThanOthers(hearing);
    if (custom->value > 0)
        return onRim(hearing, Stray::Kind::NoOutline,
                     QObject::tr("It has no outline, and %1 has one.").arg(custom->holder), RimPoint::Kind::Bare);
    return onRim(hearing, Stray::Kind::ExtraOutline,
                 QObject::tr("It has a dark outline, and %1 has none.").arg(custom->holder), RimPoint::Kind::Lined);
}

std::optional<Stray> strayInLight(const Hearing& hearing) {
    const Specimen& own = hearing.own;
    const int side = litSideOf(own);
    if (side == 0) return {};
    QString text;
    if (hearing.rules.statesLight) {
        // Light from above falls a little to one side in most drawings.
        if (side * hearing.rules.towardsLight.x() >= 0) return {};
        text = side < 0 ? QObject::tr("It is lit from the left, and the bible's light is on the right.")
                        : QObject::tr("It is lit from the right, and the bible's light is on the left.");
    } else {
        // Games mirror their figures, light and all, so those that face the other way prove nothing.
        const auto across = [](const Specimen& one) { return one.facing ? stepOf(*one.facing).x() : 0; };
        const auto sideOf = [&](const Specimen& one) {
            return one.isMirrored || (across(one) < 0) != (across(own) < 0) ? 0 : litSideOf(one);
        };
        const std::optional<Custom> custom =
            own.isReference() ? std::nullopt : customBroken(hearing, Role::Lighting, sideOf);
        if (!custom) return {};
        text = (side < 0 ? QObject::tr("It is lit from the left, and %1 from the right.")
                         : QObject::tr("It is lit from the right, and %1 from the left."))
                   .arg(custom->holder);
    }
    if (own.isMirrored) text += ' ' + QObject::tr("Mirroring it has turned the light round.");
    return strayIn(hearing.traits().samples[0], side < 0 ? Stray::Kind::LitFromLeft : Stray::Kind::LitFromRight, text,
                   [&](const Slide& slide) { return litFrom(slide, side); });
}

}  // namespace cw::consistency
