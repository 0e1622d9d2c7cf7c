#pragma once

#include "core/generate/request.h"

#include <QJsonArray>

#include <algorithm>

namespace cw {

/// What a model is for, within its medium.
enum class Use : std::uint8_t {
    Make,    ///< from a prompt, a picture or both
    Edit,    ///< a picture, changed as the prompt says
    Turn,    ///< a picture, from another angle
    Drive,   ///< a picture, moved as a clip moves
    CutOut,  ///< a picture or a clip, without its background
    Rig,     ///< a mesh, with a skeleton
};

/// What a control means to us, whatever the model calls it.
enum class Role : std::uint8_t {
    None,
    Prompt,
    Negative,
    Seed,
    Image,
    EndImage,
    References,
    Clip,
    Mask,
    Mesh,
    Archive,
    Style,
    Duration,
    Resolution,
    Aspect,
    Size,
    Audio,
    CameraLock,
    Loop,
    Yaw,
    Pitch,
};

/// One field of a model's input.
struct Control {
    enum class Type : std::uint8_t { Text, Integer, Number, Switch, File, Files, Json };

    QString key{};  ///< on the wire; "loras[0].path" is a place within a field
    QString label{};
    Role role = Role::None;
    Type type = Type::Text;
    bool isRequired = false;
    QJsonValue preset{};                    ///< what we send unless the artist says; null leaves it to the model
    QJsonArray choices{};                   ///< as they go on the wire; if there are any, the value is one of them
    std::optional<double> least{}, most{};  ///< of a number; `most` is also the length of a text or a list
    double step = 0;                        ///< a number is `least` plus a multiple of this
    double perSecond = 1;                   ///< of a duration that is counted in frames or ms
    /// From another control's key to the choices that are left while that one is sent, or is not. With none left, this
    /// one is not sent.
    QJsonObject with{}, without{};
    QString mention{};  ///< of files that the prompt must name: a sentence with such a name as "@Image#"

    bool operator==(const Control&) const = default;
};

/// An entry of the catalogue.
struct Model {
    QString provider{};  ///< a Service's id
    QString id{};        ///< the provider's own
    QString label{};
    Medium medium = Medium::Image;
    Use use = Use::Make;
    QList<Control> controls{};
    QStringList outputs{};  ///< as in Request
    QJsonObject price{};    ///< see docs/catalogue.md
    QString note{};         ///< what the artist should know before paying
    /// For ComfyUI: "workflow", in API format, and "inputs", from each control's key to a list of [node id, input].
    QJsonObject extra{};
    QJsonObject fixed{};  ///< fields that are always sent as they are
    QString sentAs{};     ///< the provider's id, where two entries share one and `id` has a suffix

    /// Two providers may use one id, so this is what names a model.
    [[nodiscard]] QString ref() const { return provider + ':' + id; }
    /// Null if it has none.
    [[nodiscard]] const Control* control(Role role) const {
        const auto found = std::ranges::find(controls, role, &Control::role);
        return found == controls.end() ? nullptr : &*found;
    }
    [[nodiscard]] const Control* control(const QString& key) const {
        const auto found = std::ranges::find(controls, key, &Control::key);
        return found == controls.end() ? nullptr : &*found;
    }
    bool operator==(const Model&) const = default;
};

}  // namespace cw
