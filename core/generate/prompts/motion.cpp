#include "core/generate/prompts/motion.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion_memory.h"

#include <QRegularExpression>

#include <array>

namespace cw {
namespace {

enum class Applies : std::uint8_t { Always, Locked, Solid, Figure, Pixel };

/// One fault of generated clips that spoils a sprite.
struct Taboo {
    const char* terms;
    const char* statement;  // empty if every composed prompt says it already
    Applies applies;
};

constexpr std::array taboos{
    Taboo{"camera movement, panning", "", Applies::Locked},
    Taboo{"zoom, camera shake, cuts", "One continuous, steady shot at a constant size.", Applies::Always},
    Taboo{"cropping, scenery, floor, gradient background", "", Applies::Always},
    Taboo{"shadow, reflection", "The light is flat and even.", Applies::Solid},
    Taboo{"motion blur, dust, speed lines", "Every frame is sharp, with clean edges.", Applies::Solid},
    Taboo{"morphing, changing colours", "Its design and colours stay the same throughout.", Applies::Solid},
    Taboo{"turning round, extra limbs, other characters", "It is alone, and keeps its proportions.", Applies::Figure},
    Taboo{"anti-aliasing, smooth interpolation, 3D render", "Flat 2D pixels with hard edges.", Applies::Pixel},
    Taboo{"text, watermark", "The picture holds only the subject.", Applies::Always},
};

// It stands for the key colour in an edited prompt, which must stay true when the still gets another.
constexpr auto anyKey = "{key}";

QString backdropOf(const QString& keyName) {
    return "solid " + keyName + " background";
}

QString joinedSentences(QStringList sentences) {
    sentences.removeAll(QString());
    return sentences.join(' ');
}

QString opening(const Brief& brief, const GuiseOptions& guise) {
    const QString kind = guise.isPixelArt ? "Pixel art game sprite animation" : "2D game sprite animation";
    // With a picture to go by, a description only invites the model to draw the character afresh.
    if (brief.road != "text" || guise.description.trimmed().isEmpty()) return kind + '.';
    return asSentence(kind + " of " + guise.description);
}

QString deed(const Brief& brief, Mover mover) {
    const QString subject = std::array{"The character", "The object", "The effect"}.at(size_t(mover));
    if (brief.road == "drive") return subject + " copies the motion of the reference video.";
    const ActionPreset preset = presetFor(brief.action);
    if (preset.motion.isEmpty()) return asSentence(subject + "'s action: " + preset.word);
    // The end frame says where it ends.
    static const QRegularExpression ending(",? and \\w+ [\\w ]*the starting pose$");
    return subject + ' ' + (brief.road == "end" ? QString(preset.motion).remove(ending) : preset.motion) + '.';
}

QString stance(const Brief& brief, const GuiseOptions& guise) {
    constexpr std::array ways{"to the right",
                              "away from the viewer and to the right",
                              "directly away from the viewer",
                              "away from the viewer and to the left",
                              "to the left",
                              "towards the viewer and to the left",
                              "the viewer",
                              "towards the viewer and to the right"};
    const QString above = guise.elevation == "top-down"    ? "Seen from high above, as in a top-down game."
                          : guise.elevation == "isometric" ? "Seen from above at an isometric angle."
                                                           : "";
    if (moverOf(guise.framing) != Mover::Figure) return above;
    const Direction facing = facingOf(brief);
    const bool isProfile = stepOf(facing).y() == 0 && guise.framing == "side" && above.isEmpty();
    return joinedSentences(
        {QString("It faces %1 the whole time%2.").arg(ways.at(size_t(facing)), isProfile ? ", in side view" : ""),
         above});
}

QString place(const Brief& brief) {
    if (brief.camera == "follow") return "The camera follows it, keeping it centred and wholly in frame.";
    return QString("It stays in place%1, wholly in frame, and the camera is locked.")
        .arg(presetFor(brief.action).travels ? " as if on a treadmill" : "");
}

QString manner(const Brief& brief) {
    if (brief.road == "drive") return {};
    const QString tempo = brief.tempo == "slow" ? "Slow" : brief.tempo == "brisk" ? "Quick" : "Natural";
    const QString amount = brief.amount == "subtle" ? "small, restrained movements"
                           : brief.amount == "bold" ? "big, exaggerated movements"
                                                    : "clear, readable poses";
    const QString course = isLoop(brief) ? "The motion starts at once and repeats as a seamless loop."
                                         : "The action starts at once and happens only once.";
    return joinedSentences({tempo + " tempo, with " + amount + '.', course,
                            brief.road == "end" ? "It finishes in the pose of the last frame." : ""});
}

bool applies(Applies when, const Brief& brief, const GuiseOptions& guise) {
    switch (when) {
    case Applies::Locked:
        return brief.camera == "locked";
    case Applies::Solid:
        return moverOf(guise.framing) != Mover::Effect;
    case Applies::Figure:
        return moverOf(guise.framing) == Mover::Figure;
    case Applies::Pixel:
        return guise.isPixelArt;
    case Applies::Always:
        break;
    }
    return true;
}

}  // namespace

QStringList termsIn(const QString& list) {
    static const QRegularExpression between(R"(\s*[,;\n]\s*)");
    return list.trimmed().split(between, Qt::SkipEmptyParts);
}

QString asSentence(const QString& text) {
    static const QRegularExpression closed("[.!?]$");
    const QString plain = text.simplified();
    if (plain.isEmpty()) return {};
    return plain.left(1).toUpper() + plain.mid(1) + (plain.contains(closed) ? "" : ".");
}

Direction facingOf(const Brief& brief) {
    return directionNamed(brief.facing).value_or(Direction::East);
}

bool isLoop(const Brief& brief) {
    return brief.playback == "auto" ? presetFor(brief.action).loops : brief.playback == "loop";
}

MotionWords composedWords(const Brief& brief, const GuiseOptions& guise, const QString& keyName) {
    const Mover mover = moverOf(guise.framing);
    const QString backdrop = QString("The flat, %1 stays empty and unchanged%2.")
                                 .arg(backdropOf(keyName), mover == Mover::Effect ? "" : ", with no shadow");
    const QString pixels = "Stepped motion that snaps from pose to pose, in large, crisp, square pixels with no blur.";
    QStringList terms;
    for (const Taboo& taboo : taboos)
        if (applies(taboo.applies, brief, guise)) terms.append(taboo.terms);
    return {joinedSentences({opening(brief, guise), deed(brief, mover), asSentence(brief.details), stance(brief, guise),
                             place(brief), manner(brief), guise.isPixelArt ? pixels : "", backdrop}),
            terms.join(", ")};
}

MotionWords wordsFor(const Brief& brief, const GuiseOptions& guise, const QString& keyName) {
    const MotionWords composed = composedWords(brief, guise, keyName);
    const EditedWords edited = editedWords(brief);
    return {edited.prompt.value_or(composed.prompt).replace(backdropOf(anyKey), backdropOf(keyName)),
            edited.negative.value_or(composed.negative)};
}

Brief withWords(Brief brief, const GuiseOptions& guise, const QString& keyName, const MotionWords& words) {
    const MotionWords composed = composedWords(brief, guise, keyName);
    EditedWords edited;
    if (words.prompt != composed.prompt)
        edited.prompt = QString(words.prompt).replace(backdropOf(keyName), backdropOf(anyKey));
    if (words.negative != composed.negative) edited.negative = words.negative;
    return withEditedWords(std::move(brief), edited);
}

QString foldedNegative(const QString& negative) {
    QStringList sentences, terms = termsIn(negative);
    for (const Taboo& taboo : taboos) {
        const QStringList own = termsIn(taboo.terms);
        if (terms.removeIf([&](const QString& term) { return own.contains(term, Qt::CaseInsensitive); }) > 0)
            sentences.append(taboo.statement);
    }
    if (!terms.isEmpty()) sentences.append(asSentence("Avoid " + terms.join(", ")));
    return joinedSentences(sentences);
}

QString foldedPrompt(const MotionWords& words) {
    return joinedSentences({words.prompt, foldedNegative(words.negative)});
}

}  // namespace cw
