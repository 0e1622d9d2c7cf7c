#include "core/generate/catalogue/vocabulary.h"

#include <QObject>

#include <array>
#include <cmath>
#include <tuple>

namespace cw {
namespace {

using enum Control::Type;

struct RoleFacts {
    const char *word, *label;
    Control::Type type;
};

constexpr std::array roleFacts{
    RoleFacts{"none", QT_TR_NOOP("A plain setting"), Text},
    RoleFacts{"prompt", QT_TR_NOOP("Prompt"), Text},
    RoleFacts{"negative", QT_TR_NOOP("Negative prompt"), Text},
    RoleFacts{"seed", QT_TR_NOOP("Seed"), Integer},
    RoleFacts{"image", QT_TR_NOOP("Picture"), File},
    RoleFacts{"end", QT_TR_NOOP("End picture"), File},
    RoleFacts{"references", QT_TR_NOOP("References"), Files},
    RoleFacts{"clip", QT_TR_NOOP("Clip"), File},
    RoleFacts{"mask", QT_TR_NOOP("Mask"), File},
    RoleFacts{"mesh", QT_TR_NOOP("Mesh"), File},
    RoleFacts{"archive", QT_TR_NOOP("Training pictures"), File},
    RoleFacts{"style", QT_TR_NOOP("Style"), File},
    RoleFacts{"duration", QT_TR_NOOP("Length"), Integer},
    RoleFacts{"resolution", QT_TR_NOOP("Resolution"), Text},
    RoleFacts{"aspect", QT_TR_NOOP("Shape"), Text},
    RoleFacts{"size", QT_TR_NOOP("Size"), Text},
    RoleFacts{"audio", QT_TR_NOOP("Sound"), Switch},
    RoleFacts{"camera", QT_TR_NOOP("Lock the camera"), Switch},
    RoleFacts{"loop", QT_TR_NOOP("Loop"), Switch},
    RoleFacts{"yaw", QT_TR_NOOP("Turn"), Number},
    RoleFacts{"pitch", QT_TR_NOOP("Elevation"), Number},
};
static_assert(roleFacts.size() == size_t(Role::Pitch) + 1);

}  // namespace

const QStringList& useWords() {
    static const QStringList words{"make", "edit", "turn", "drive", "cutout", "rig"};
    return words;
}

const QStringList& roleWords() {
    static const QStringList words = [] {
        QStringList all;
        for (const RoleFacts& facts : roleFacts) all.append(facts.word);
        return all;
    }();
    return words;
}

const QStringList& typeWords() {
    static const QStringList words{"text", "integer", "number", "switch", "file", "files", "json"};
    return words;
}

QString labelOf(Role role) {
    return QObject::tr(roleFacts.at(size_t(role)).label);
}

QString labelFromKey(const QString& key) {
    const QString words = QString(key).replace('_', ' ').replace('-', ' ').simplified();
    return words.left(1).toUpper() + words.mid(1);
}

Control plainControl(const QString& key, Role role) {
    return {.key = key,
            .label = role == Role::None ? labelFromKey(key) : labelOf(role),
            .role = role,
            .type = roleFacts.at(size_t(role)).type,
            .preset = role == Role::Audio ? QJsonValue(false) : QJsonValue()};
}

Control::Type typeOf(const QJsonValue& value) {
    if (value.isDouble()) return value.toDouble() == std::floor(value.toDouble()) ? Integer : Number;
    return value.isBool() ? Switch : value.isString() ? Text : Json;
}

bool canPlay(Control::Type type, Role role) {
    const Control::Type usual = roleFacts.at(size_t(role)).type;
    if (role == Role::None || type == usual) return true;
    if (usual == File || usual == Files) return type == File || type == Files;
    switch (role) {
    case Role::Duration:
        return type == Number || type == Text;
    case Role::Seed:
        return type == Number;
    case Role::CameraLock:
    case Role::Audio:
        return type == Text;
    case Role::Resolution:
    case Role::Size:
    case Role::Yaw:
    case Role::Pitch:
        return type == Integer;
    default:
        return false;
    }
}

void sortControls(Model& model) {
    std::ranges::sort(model.controls, {}, [](const Control& control) {
        return std::tuple(control.role == Role::None, control.role, control.key != "width", control.key);
    });
}

}  // namespace cw
