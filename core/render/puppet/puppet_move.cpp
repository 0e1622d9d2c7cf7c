#include "core/render/puppet/puppet_move.h"

#include "core/motion/pose_offsets.h"
#include "core/motion/presets/presets.h"
#include "core/render/puppet/pose/whole_moves.h"

namespace cw {
namespace {

using namespace puppet;

constexpr double sameShare = 1e-4;  // less than a frame of the longest animation

/// From 0 up to 1 and back, once in a lap.
float swell(float share) {
    return (1 - std::cos(2 * halfTurn * share)) / 2;
}

float wave(float share) {
    return std::sin(2 * halfTurn * share);
}

/// It keeps its area.
Warp stretched(float tall) {
    tall = std::max(tall, 0.3F);
    return {.wide = 1 / tall, .tall = tall};
}

Warp breathe(float share, float strength, float pixel) {
    const float depth = strength * std::max(0.022F, 1.6F * pixel);
    Warp warp{.upper = {0, depth * swell(share)}};
    if (pixel == 0) warp.wide = 1 + depth * swell(share - 0.06F) * 0.8F;
    return warp;
}

Warp bob(float share, float strength, float pixel) {
    return {.shift = {0, -strength * std::max(0.06F, 2 * pixel) * swell(share)}};
}

Warp sway(float share, float strength, float pixel) {
    return {.bend = strength * std::max(0.07F, 2 * pixel) * wave(share)};
}

Warp squash(float share, float strength, float) {
    return stretched(1 - strength * 0.11F * wave(share));
}

Warp hop(float share, float strength, float) {
    constexpr float takeOff = 0.25F, landing = 0.75F;
    if (share < takeOff) return stretched(1 - strength * 0.18F * swell(share / takeOff));
    if (share >= landing) return stretched(1 - strength * 0.16F * (1 - ramp(share, landing, 1)));
    const float flight = (share - takeOff) / (landing - takeOff), height = 4 * flight * (1 - flight);
    Warp warp = stretched(1 + strength * 0.14F * std::abs(wave(flight)) * (1 - flight / 2));
    warp.shift = {0, -strength * 0.28F * height};
    return warp;
}

/// As a coin turns. Edge on, it keeps some thickness.
Warp spin(float share, float, float) {
    constexpr float thickness = 0.2F;
    const float face = std::cos(2 * halfTurn * share);
    return {.wide = std::copysign(std::max(std::abs(face), thickness), face)};
}

/// It starts and ends as it was drawn, and is knocked to the left.
Warp hitFlash(float share, float strength, float pixel) {
    const float blow = ramp(share, 0, 0.18F) * (1 - ramp(share, 0.25F, 1));
    Warp warp = pixel > 0 ? Warp() : stretched(1 - strength * 0.06F * blow);
    warp.upper = -strength * 0.05F * blow;
    warp.shift = -strength * 0.02F * blow;
    warp.flash = ramp(share, 0, 0.1F) * (1 - ramp(share, 0.25F, 0.6F));
    return warp;
}

Warp waddle(float share, float strength, float pixel) {
    const float stride = wave(share), dip = 1 - stride * stride;
    return {.upper = Point(-std::max(0.012F, 0.8F * pixel) * stride, std::max(0.024F, 1.4F * pixel) * dip) * strength,
            .step = strength * std::max(0.04F, 1.2F * pixel) * stride,
            .roll = pixel > 0 ? 0 : -strength * 2.5F * degree * stride};
}

constexpr std::array<WholeMove, 8> wholeMoves{{{"breathe", 2, 12, true, breathe},
                                               {"bob", 1.2, 12, true, bob},
                                               {"sway", 1.8, 12, true, sway},
                                               {"squash", 0.8, 8, true, squash},
                                               {"hop", 0.9, 12, true, hop},
                                               {"spin", 1, 10, true, spin},
                                               {"hit-flash", 0.4, 6, false, hitFlash},
                                               {"waddle", 1, 12, true, waddle}}};

}  // namespace

const puppet::WholeMove* puppet::wholeMoveCalled(const QString& name) {
    const auto found = std::ranges::find_if(wholeMoves, [&](const WholeMove& move) { return name == move.name; });
    return found == wholeMoves.end() ? nullptr : &*found;
}

const Fields<PuppetSettings>& PuppetSettings::fields() {
    static const Fields<PuppetSettings> fields{
        {&PuppetSettings::sway,
         {"sway", "TIMES", QT_TRANSLATE_NOOP("Options", "Let hair, capes and tails swing this much more"), 0, 3,
          QT_TRANSLATE_NOOP("Options", "Sway")}},
        {&PuppetSettings::strength,
         {"strength", "TIMES", QT_TRANSLATE_NOOP("Options", "Make a move of the whole picture this much larger"), 0.25,
          3, QT_TRANSLATE_NOOP("Options", "Strength")}},
    };
    return fields;
}

QStringList wholeMoveNames() {
    QStringList names;
    for (const WholeMove& move : wholeMoves) names.append(move.name);
    names.removeAll("waddle");  // it is what a walk becomes
    return names;
}

std::optional<PuppetMove> builtInMove(const QString& word) {
    using enum PuppetMove::Kind;
    const auto plain = [](const QString& text) { return text.toLower().remove(' ').remove('-').remove('_'); };
    if (const QString preset = presetCalled(word); !preset.isEmpty()) return PuppetMove{Preset, preset};
    if (plain(word) == "rest") return PuppetMove{Rest, "rest"};
    if (QStringList{"stretch", "squashstretch", "squashandstretch"}.contains(plain(word)))
        return PuppetMove{Whole, "squash"};
    for (const QString& name : wholeMoveNames())
        if (plain(name) == plain(word)) return PuppetMove{Whole, name};
    return {};
}

QPointF shiftAt(const QList<JointKey>& keys, double share, bool loops) {
    QList<PoseKey> eased;
    for (const JointKey& key : keys) eased.append({key.share, QVector3D(key.shift)});
    return offsetAt(eased, {0, 1, loops}, share).toPointF();
}

JointKeys withJointKey(JointKeys keys, const QString& joint, const JointKey& key) {
    keys = withoutJointKey(std::move(keys), joint, key.share);
    QList<JointKey>& own = keys[joint];
    own.insert(std::ranges::upper_bound(own, key.share, {}, &JointKey::share), key);
    return keys;
}

JointKeys withoutJointKey(JointKeys keys, const QString& joint, double share) {
    keys[joint].removeIf([&](const JointKey& key) { return std::abs(key.share - share) < sameShare; });
    if (keys[joint].isEmpty()) keys.remove(joint);
    return keys;
}

}  // namespace cw
