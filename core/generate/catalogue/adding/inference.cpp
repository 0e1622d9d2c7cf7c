#include "core/generate/catalogue/adding/inference.h"

#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/misfit.h"
#include "core/generate/catalogue/vocabulary.h"
#include "core/generate/catalogue/wish.h"

#include <QRegularExpression>

#include <array>
#include <cmath>

namespace cw {
namespace {

struct RoleClue {
    Role role;
    const char* pattern;
};

/// Of two clues to one role, the first is the better.
constexpr std::array roleClues{
    RoleClue{Role::Prompt, "^prompt$"},
    RoleClue{Role::Prompt, "^(text|(positive|text|additional)_prompt|prompt_?text|instruction)$"},
    RoleClue{Role::Negative, "^(negative|neg|n)_?prompt$"},
    RoleClue{Role::Seed, "^seed$"},
    RoleClue{Role::Seed, "^(model|noise|random)_seed$"},
    RoleClue{Role::EndImage, "^(end|last|tail)_(frame|image|frame_image)(_url)?$"},
    RoleClue{Role::Image, "^(start|first)_(frame|image|frame_image)(_url)?$"},
    RoleClue{Role::Image, "^(input_)?(image|img)(_url|_path|_input)?$"},
    RoleClue{Role::Image, "^((source|init|front|character|prompt)_image|input_reference)(_url)?$"},
    RoleClue{Role::References, "^(input_)?(images|image_urls|image_input)$"},
    RoleClue{Role::References, "^(reference|ref|subject)_(images?|image_urls?|reference)$"},
    RoleClue{Role::Clip, "^(input_|driving_|reference_|source_)?videos?(_urls?|_path)?$"},
    RoleClue{Role::Mask, "^mask(_image)?(_url)?$"},
    RoleClue{Role::Mesh, "^(input_)?(model|mesh|glb)(_file)?(_url)?$"},
    RoleClue{Role::Archive, "^((images?|training)_data(_url)?|input_images)$"},
    RoleClue{Role::Style, R"(^(loras\[0\]\.path|lora_(url|weights|path))$)"},
    RoleClue{Role::Duration, "^(duration(_seconds)?|seconds(_total)?|\\w+_(length|duration)_ms)$"},
    RoleClue{Role::Duration, "^((num|number_of|video)_frames|frames|frame_num|(video_)?length)$"},
    RoleClue{Role::Aspect, "^(aspect_?ratio|ratio)$"},
    RoleClue{Role::Size, "^((image_|video_)?size|resolution)$"},
    RoleClue{Role::Resolution, "^((video_|target_)?resolution|quality|(image_)?size)$"},
    RoleClue{Role::Audio, "^((generate|enable|with|keep_original)_)?(audio|sound)(_switch|_enabled)?$"},
    RoleClue{Role::CameraLock, "^(camera_fixed|fixed_camera|static_camera|camera_lora|camera_motion)$"},
    RoleClue{Role::Loop, "^loop$"},
    RoleClue{Role::Yaw, "^(horizontal_angle|yaw|azimuth)$"},
    RoleClue{Role::Pitch, "^(vertical_angle|elevation)$"},
};

bool anyChoice(const Control& control, const std::function<bool(const QJsonValue&)>& test) {
    return std::any_of(control.choices.begin(), control.choices.end(), test);
}

bool isFitFor(const Model& model, const Control& control, Role role) {
    if (!canPlay(control.type, role)) return false;
    const bool isSwitch = control.type == Control::Type::Switch;
    switch (role) {
    case Role::Prompt:
        return control.choices.isEmpty();
    case Role::Image:
        return control.type == Control::Type::File;
    case Role::References:
        return model.medium != Medium::Style;
    case Role::Clip:  // one that may be left out is mostly a clip to go on from
        return control.isRequired || control.type == Control::Type::Files || mentions(control.key, "driving|reference");
    case Role::Archive:
        return model.medium == Medium::Style;
    case Role::Duration:
        return model.medium != Medium::Image && model.medium != Medium::Mesh && model.medium != Medium::Style &&
               (control.choices.isEmpty() || anyChoice(control, [](auto& choice) { return amountIn(choice) > 0; }));
    case Role::Aspect:
        return anyChoice(control, [](auto& choice) { return ratioIn(choice) > 0; });
    case Role::Size:
        return anyChoice(control, [](auto& choice) { return !pixelsIn(choice).isEmpty(); });
    case Role::Resolution:
        return anyChoice(control, [](auto& choice) { return !canvasAt(choice, 1, false).isEmpty(); });
    case Role::Audio:
        return isSwitch || control.choices.contains("off");
    case Role::CameraLock:
        return isSwitch || control.choices.contains("static");
    default:
        return true;
    }
}

void giveRole(Control& control, Role role) {
    control.role = role;
    control.label = labelOf(role);
}

/// To a control that must be filled, whatever it is called.
void giveVacantRole(const Model& model, Control& control) {
    const bool isPicture = takesFiles(control) && model.medium != Medium::Style && mentions(control.key, "image|photo");
    const Role pictureRole =
        control.type == Control::Type::File && !takesPicture(model) ? Role::Image : Role::References;
    if (isPicture && !model.control(pictureRole)) giveRole(control, pictureRole);
    if (control.type == Control::Type::Text && control.choices.isEmpty() && !model.control(Role::Prompt) &&
        mentions(control.key, "prompt|text|script|description"))
        giveRole(control, Role::Prompt);
}

/// The smallest that still holds a sprite's detail, or else the largest.
QJsonValue usefulResolution(const Control& control, bool isVideo) {
    const int enough = isVideo ? 480 : 1024;  // px
    const auto rank = [&](const QJsonValue& choice) {
        const int side = canvasAt(choice, 1, isVideo).width();
        return std::pair(side < enough, std::abs(side - enough));
    };
    return *std::min_element(control.choices.begin(), control.choices.end(),
                             [&](const QJsonValue& one, const QJsonValue& other) { return rank(one) < rank(other); });
}

void cheapenLength(Model& model, Control& control) {
    const double usual = amountIn(control.preset).value_or(0);
    if (control.least <= 0) control.least.reset();  // -1 stands for "the model decides"
    if (control.key.endsWith("_ms")) control.perSecond = 1000;
    if (mentions(control.key, "frame") || (control.key.endsWith("length") && usual > 16)) {
        const auto rate = std::ranges::find_if(model.controls, [](const Control& other) {
            return mentions(other.key, "^(fps|frames_per_second|frame_rate)$") && amountIn(other.preset) > 0;
        });
        if (rate != model.controls.end()) model.fixed[rate->key] = rate->preset;
        countInFrames(control, rate == model.controls.end() ? 24 : amountIn(rate->preset).value_or(1), int(usual));
    }
    // With no word on how short a clip may be, only its usual length is known to work.
    const bool isBounded = control.least || !control.choices.isEmpty() || model.medium != Medium::Video;
    if (isBounded || usual <= 0 || !misfitOf(control, control.preset).isEmpty()) control.preset = QJsonValue();
}

void cheapenSetting(const Model& model, Control& control) {
    if (control.type == Control::Type::Switch) {
        if (mentions(control.key, "prompt_(expan|optimi|upsampl|enhance|extend)|(expand|enhance)_prompt|auto_fix"))
            control.preset = false;
        if (control.key == "output_mask" && model.use == Use::CutOut) control.preset = true;
    }
    if (mentions(control.key, "^(quality|mode|rendering_speed)$"))
        for (const char* word : {"standard", "std", "turbo", "low"})  // the cheapest last
            if (const QJsonValue choice = asChoice(control.choices, word); control.choices.contains(choice))
                control.preset = choice;
    if (control.key == "output_format" && control.choices.contains("png") && model.medium == Medium::Image)
        control.preset = "png";
    if (control.isRequired && control.preset.isNull() && !control.choices.isEmpty())
        control.preset = control.choices.first();
}

}  // namespace

bool mentions(const QString& text, const char* pattern) {
    return text.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

void inferRoles(Model& model) {
    for (const RoleClue& clue : roleClues) {
        if (model.control(clue.role)) continue;
        const auto found = std::ranges::find_if(model.controls, [&](const Control& control) {
            return control.role == Role::None && mentions(control.key, clue.pattern) &&
                   isFitFor(model, control, clue.role);
        });
        if (found != model.controls.end()) giveRole(*found, clue.role);
    }
    const auto isSide = [](const Control& control) {
        return (control.key == "width" || control.key == "height") && control.type == Control::Type::Integer &&
               control.preset.toInt() > 0;
    };
    const bool hasSides = !model.control(Role::Size) && !model.control(Role::Aspect) &&
                          std::ranges::count_if(model.controls, isSide) == 2;
    for (Control& control : model.controls) {
        if (hasSides && isSide(control)) control.role = Role::Size;
        if (control.role == Role::None && control.isRequired) giveVacantRole(model, control);
    }
}

Use inferUse(const Model& model, const QString& words) {
    const bool isPicture = model.medium == Medium::Image, isClip = model.medium == Medium::Video;
    if (model.medium == Medium::Mesh && model.control(Role::Mesh) && mentions(words, "rig")) return Use::Rig;
    if ((isPicture || isClip) &&
        mentions(words, "rembg|rmbg|birefnet|matting|remov\\w*\\W?(bg|back)|(bg|ground)\\W?remov") &&
        !(model.control(Role::Seed) && model.control(Role::Prompt)))
        return Use::CutOut;
    if (isClip && takesPicture(model) && model.control(Role::Clip) && model.control(Role::Clip)->isRequired)
        return Use::Drive;
    if (!isPicture || !takesPicture(model)) return Use::Make;
    if (model.control(Role::Yaw)) return Use::Turn;
    return model.control(Role::Prompt) && mentions(words, "edit|kontext|ReferenceLatent") ? Use::Edit : Use::Make;
}

void cheapen(Model& model) {
    for (Control& control : model.controls) {
        if (control.role == Role::Duration) cheapenLength(model, control);
        if (control.role == Role::None) cheapenSetting(model, control);
        if (control.role == Role::Resolution) control.preset = usefulResolution(control, model.medium == Medium::Video);
        if (control.role == Role::Audio) control.preset = control.choices.contains("off") ? "off" : QJsonValue(false);
        if (control.role == Role::CameraLock && control.choices.contains("static")) control.preset = "static";
        if (control.role == Role::Prompt || control.role == Role::Seed || control.role == Role::Aspect)
            control.preset = QJsonValue();
        if (control.role == Role::Size && control.type == Control::Type::Text)
            control.preset =
                control.choices.contains("square_hd") && model.medium == Medium::Image ? "square_hd" : QJsonValue();
        if (mentions(control.key, "^(n|(num|number_of|max)_(images|outputs|samples|videos))$") &&
            misfitOf(control, 1).isEmpty())
            model.fixed[control.key] = 1;
    }
    model.controls.removeIf([&model](const Control& control) { return model.fixed.contains(control.key); });
}

void countInFrames(Control& control, double framesPerSecond, int usual) {
    control.label = QObject::tr("Frames");
    control.perSecond = framesPerSecond;
    for (const int step : {4, 8})
        if (usual > 1 && usual % step == 1) control.step = step;
    if (control.step > 0) control.least = 1 + control.step * std::ceil((control.least.value_or(2) - 1) / control.step);
}

}  // namespace cw
