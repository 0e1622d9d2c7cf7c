#include "core/generate/prompts/actions.h"

#include "core/sprite/set/naming.h"

#include <QCoreApplication>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <span>

namespace cw {
namespace {

enum class Plays : std::uint8_t { Once, Loop, Gait };

struct Entry {
    const char* words;  // the first is the one that is written
    const char* label;
    Plays plays;
    QMarginsF room;  // behind, above, ahead, below
    const char* motion;
    const char* parts = "";
};

// Enough for a jump, a swing or a fall, since the artist's own words may mean any of them.
constexpr QMarginsF ampleRoom{0.45, 0.45, 0.55, 0.1};

constexpr std::array figureEntries{
    Entry{"idle idling stand standing",
          QT_TRANSLATE_NOOP("Action", "Idle"),
          Plays::Loop,
          {0.1, 0.08, 0.1, 0.06},
          "stands at ease and breathes, the chest rising and falling and the feet planted"},
    Entry{"walk walks walking",
          QT_TRANSLATE_NOOP("Action", "Walk"),
          Plays::Gait,
          {0.22, 0.1, 0.22, 0.06},
          "walks with full, even strides, the legs alternating"},
    Entry{"run runs running",
          QT_TRANSLATE_NOOP("Action", "Run"),
          Plays::Gait,
          {0.32, 0.16, 0.32, 0.06},
          "runs with long, even strides, the legs alternating, leaving the ground between steps"},
    Entry{"jump jumps jumping",
          QT_TRANSLATE_NOOP("Action", "Jump"),
          Plays::Once,
          {0.22, 0.7, 0.22, 0.06},
          "crouches, jumps straight up, and lands on the same spot in the starting pose",
          "jump_takeoff jump_fall jump_land"},
    Entry{"attack attacks attacking",
          QT_TRANSLATE_NOOP("Action", "Attack"),
          Plays::Once,
          {0.35, 0.38, 0.62, 0.06},
          "winds up, makes one strong strike ahead, and returns to the starting pose",
          "attack_windup attack_strike"},
    Entry{"hit hurt flinch",
          QT_TRANSLATE_NOOP("Action", "Hurt"),
          Plays::Once,
          {0.35, 0.12, 0.18, 0.06},
          "flinches back sharply as if bumped, and recovers to the starting pose"},
    // "Collapses" asks for the same motion as words that content filters refuse.
    Entry{"death die dies dying",
          QT_TRANSLATE_NOOP("Action", "Death"),
          Plays::Once,
          {0.75, 0.12, 0.55, 0.1},
          "staggers, collapses to the ground, and lies still"},
    Entry{"fall falls falling",
          QT_TRANSLATE_NOOP("Action", "Fall"),
          Plays::Loop,
          {0.25, 0.3, 0.25, 0.15},
          "hangs in mid-air in a falling pose, at the same height throughout, the limbs swaying"},
    Entry{"cast casts casting",
          QT_TRANSLATE_NOOP("Action", "Cast"),
          Plays::Once,
          {0.25, 0.38, 0.5, 0.06},
          "gathers power, makes one spell-casting gesture ahead, and returns to the starting pose"},
    Entry{"shoot shoots shooting",
          QT_TRANSLATE_NOOP("Action", "Shoot"),
          Plays::Once,
          {0.25, 0.18, 0.55, 0.06},
          "aims straight ahead, recoils once, and returns to the starting pose"},
    Entry{"block blocks blocking guard",
          QT_TRANSLATE_NOOP("Action", "Block"),
          Plays::Once,
          {0.22, 0.18, 0.3, 0.06},
          "raises its guard, braces, and returns to the starting pose"},
    Entry{"crouch crouches crouching duck",
          QT_TRANSLATE_NOOP("Action", "Crouch"),
          Plays::Once,
          {0.2, 0.08, 0.25, 0.06},
          "sinks into a low crouch and holds it, the feet planted"},
    Entry{"climb climbs climbing",
          QT_TRANSLATE_NOOP("Action", "Climb"),
          Plays::Gait,
          {0.18, 0.35, 0.25, 0.1},
          "mimes climbing, reaching up and stepping with alternate hands and feet"},
    Entry{"fly flies flying",
          QT_TRANSLATE_NOOP("Action", "Fly"),
          Plays::Gait,
          {0.45, 0.45, 0.4, 0.3},
          "flies level with full, even beats"},
    Entry{"cheer cheers cheering victory",
          QT_TRANSLATE_NOOP("Action", "Cheer"),
          Plays::Once,
          {0.25, 0.42, 0.25, 0.06},
          "cheers in triumph, and returns to the starting pose"},
};

constexpr std::array itemEntries{
    Entry{"spin spins spinning",
          QT_TRANSLATE_NOOP("Action", "Spin"),
          Plays::Loop,
          {0.18, 0.12, 0.18, 0.12},
          "turns full circle about its upright axis at an even speed"},
    Entry{"float floats floating bob",
          QT_TRANSLATE_NOOP("Action", "Float"),
          Plays::Loop,
          {0.12, 0.25, 0.12, 0.2},
          "bobs smoothly up and down"},
    Entry{"shine shines shining glint",
          QT_TRANSLATE_NOOP("Action", "Shine"),
          Plays::Loop,
          {0.15, 0.15, 0.15, 0.15},
          "stays still while a glint of light sweeps across it"},
    Entry{"open opens opening",
          QT_TRANSLATE_NOOP("Action", "Open"),
          Plays::Once,
          {0.3, 0.6, 0.3, 0.1},
          "opens and stays open"},
    Entry{"break breaks breaking",
          QT_TRANSLATE_NOOP("Action", "Break"),
          Plays::Once,
          {0.55, 0.4, 0.55, 0.2},
          "cracks and falls into a few large pieces"},
};

constexpr std::array effectEntries{
    Entry{"flicker flickers burn burning",
          QT_TRANSLATE_NOOP("Action", "Flicker"),
          Plays::Loop,
          {0.2, 0.3, 0.2, 0.12},
          "flickers and flows, keeping its size"},
    Entry{"burst bursts explode explosion",
          QT_TRANSLATE_NOOP("Action", "Burst"),
          Plays::Once,
          {0.6, 0.6, 0.6, 0.6},
          "flares outwards from its centre, breaks up and fades away"},
    Entry{"pulse pulses pulsing",
          QT_TRANSLATE_NOOP("Action", "Pulse"),
          Plays::Loop,
          {0.3, 0.3, 0.3, 0.3},
          "swells and shrinks evenly, brightening and dimming"},
    Entry{"swirl swirls swirling",
          QT_TRANSLATE_NOOP("Action", "Swirl"),
          Plays::Loop,
          {0.2, 0.2, 0.2, 0.2},
          "swirls about its centre at an even speed"},
};

// Offered only once an action has been split.
constexpr std::array partEntries{
    Entry{"jump_takeoff",
          QT_TRANSLATE_NOOP("Action", "Jump: take-off"),
          Plays::Once,
          {0.22, 0.5, 0.22, 0.06},
          "crouches and springs straight up, ending stretched out just off the ground"},
    Entry{"jump_fall",
          QT_TRANSLATE_NOOP("Action", "Jump: in the air"),
          Plays::Loop,
          {0.25, 0.3, 0.25, 0.15},
          "hangs in mid-air with the legs tucked, at the same height throughout"},
    Entry{"jump_land",
          QT_TRANSLATE_NOOP("Action", "Jump: landing"),
          Plays::Once,
          {0.22, 0.12, 0.25, 0.06},
          "bends the knees deeply as if landing, and straightens to the starting pose"},
    Entry{"attack_windup",
          QT_TRANSLATE_NOOP("Action", "Attack: wind-up"),
          Plays::Once,
          {0.4, 0.38, 0.2, 0.06},
          "draws back, ready to strike, and holds that pose"},
    Entry{"attack_strike",
          QT_TRANSLATE_NOOP("Action", "Attack: strike"),
          Plays::Once,
          {0.2, 0.25, 0.62, 0.06},
          "strikes ahead at once, and returns to the starting pose"},
};

ActionPreset presetOf(const Entry& entry) {
    return {.word = QString(entry.words).section(' ', 0, 0),
            .label = QCoreApplication::translate("Action", entry.label),
            .loops = entry.plays != Plays::Once,
            .room = entry.room,
            .motion = entry.motion,
            .travels = entry.plays == Plays::Gait,
            .parts = QString(entry.parts).split(' ', Qt::SkipEmptyParts)};
}

QList<ActionPreset> presetsOf(std::span<const Entry> entries) {
    QList<ActionPreset> presets;
    for (const Entry& entry : entries) presets.append(presetOf(entry));
    return presets;
}

std::optional<ActionPreset> presetNamed(const QString& name) {
    static const QHash<QString, ActionPreset> byName = [] {
        QHash<QString, ActionPreset> presets;
        for (const auto entries :
             std::initializer_list<std::span<const Entry>>{figureEntries, itemEntries, effectEntries, partEntries})
            for (const Entry& entry : entries) {
                const ActionPreset preset = presetOf(entry);
                for (const QString& word : QString(entry.words).split(' ')) presets.insert(word, preset);
                if (!presets.contains(preset.label.toLower())) presets.insert(preset.label.toLower(), preset);
            }
        return presets;
    }();
    const auto found = byName.constFind(name);
    return found == byName.cend() ? std::nullopt : std::optional(*found);
}

}  // namespace

Mover moverOf(const QString& framing) {
    if (framing == "item") return Mover::Item;
    return framing == "effect" ? Mover::Effect : Mover::Figure;
}

const QList<ActionPreset>& actionPresets() {
    return actionPresets(Mover::Figure);
}

const QList<ActionPreset>& actionPresets(Mover mover) {
    static const std::array presets{presetsOf(figureEntries), presetsOf(itemEntries), presetsOf(effectEntries)};
    return presets.at(size_t(mover));
}

ActionPreset presetFor(const QString& action) {
    // Commas part the actions of a move set, so no word holds one.
    const QString word = action.toLower().replace(',', ' ').simplified();
    if (const std::optional<ActionPreset> preset = presetNamed(word)) return *preset;

    static const QRegularExpression step(R"(\s+(?:and\s+)?then\s+|\s*;\s*)");
    ActionPreset own{.word = word, .label = word.left(1).toUpper() + word.mid(1), .loops = false, .room = ampleRoom};
    if (const QStringList steps = word.split(step, Qt::SkipEmptyParts); steps.size() > 1) {
        own.parts = steps;
        return own;
    }
    // "Zombie walk" is a gait and "run attack" is not: it repeats only if all that it names does.
    QList<ActionPreset> kin;
    for (const QString& each : wordsIn(word))
        if (const std::optional<ActionPreset> preset = presetNamed(each)) kin.append(*preset);
    own.loops = !kin.isEmpty() && std::ranges::all_of(kin, &ActionPreset::loops);
    own.travels = std::ranges::any_of(kin, &ActionPreset::travels);
    for (const ActionPreset& preset : kin) own.room = own.room | preset.room;
    return own;
}

QMarginsF roomFor(const QString& action, Direction facing) {
    const QMarginsF room = presetFor(action).room;
    const QPoint step = stepOf(facing);
    const double behind = room.left(), ahead = room.right();
    // From a game's raised camera, a reach towards or away from the viewer shows at about a third of its length.
    const double depth = std::abs(step.y()) * std::max(behind, ahead) / 3;
    const double side = (behind + ahead) / 2;
    const double left = step.x() > 0 ? behind : ahead, right = step.x() > 0 ? ahead : behind;
    return {step.x() == 0 ? side : left, std::max(room.top(), depth), step.x() == 0 ? side : right,
            std::max(room.bottom(), depth)};
}

}  // namespace cw
