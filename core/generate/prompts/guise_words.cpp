#include "core/generate/prompts/guise_words.h"

#include "core/generate/prompts/actions.h"

#include <QRegularExpression>

namespace cw {
namespace {

// Many image models have no negative prompt, and draw whatever is named. So these say what is wanted, where they can.

QString joined(QStringList sentences) {
    sentences.removeAll(QString());
    return sentences.join(' ');
}

QString described(const GuiseOptions& options) {
    const QString text = options.description.simplified();
    return text.isEmpty() || QString(".!?").contains(text.back()) ? text : text + '.';
}

QString nounOf(const GuiseOptions& options) {
    const Mover mover = moverOf(options.framing);
    return mover == Mover::Figure ? "character" : mover == Mover::Item ? "item" : "effect";
}

QString framingWords(const QString& framing) {
    if (framing == "three-quarter")
        return "Full body in three-quarter view, turned halfway between the viewer and the right of the picture. It "
               "stands at rest with its feet apart and its limbs held a little away from the body, so that the "
               "background shows between them.";
    if (framing == "t-pose")
        return "Full body from the front in a symmetrical T-pose, as a reference for a 3D model: arms straight out to "
               "the sides at shoulder height, hands open and empty, legs straight and apart, with clear space "
               "between all limbs.";
    if (framing == "item")
        return "The object alone, upright and whole, with a bold outline that reads at a small size.";
    if (framing == "effect")
        return "The effect alone, at its fullest, made of bright light that fades out well inside the picture.";
    return "Full body in strict side view, in profile, facing the right of the picture. It stands at rest with one "
           "foot a short step ahead of the other, so that the background shows between the legs, and with its arms "
           "a little away from the body.";
}

QString cameraWords(const QString& elevation) {
    if (elevation == "top-down")
        return "The camera looks down steeply, from 60 degrees above, as in a top-down game, in orthographic "
               "projection.";
    if (elevation == "isometric")
        return "The camera looks down from 30 degrees above, as in an isometric game, in orthographic projection.";
    return "The camera is level with the subject, in orthographic projection.";
}

QString facingWords(Direction facing) {
    const QString side = stepOf(facing).x() < 0 ? "left" : "right";
    if (facing == Direction::South) return "a front view, facing the viewer squarely";
    if (facing == Direction::North) return "a back view, facing straight away from the viewer, with the face hidden";
    if (stepOf(facing).y() == 0) return "a strict side view, facing the " + side + " of the picture, in profile";
    if (stepOf(facing).y() > 0)
        return "a front three-quarter view, facing halfway between the viewer and the " + side + " of the picture";
    return "a rear three-quarter view, facing away from the viewer and towards the " + side +
           " of the picture, with the back showing";
}

QString styleWords(const GuiseOptions& options, bool isLit = false) {
    if (options.isPixelArt)
        return "Pixel art, drawn large: square pixels of one size on one grid, hard edges, flat colours and a small "
               "palette.";
    if (moverOf(options.framing) == Mover::Effect) return {};
    return isLit ? "Crisp edges." : "Crisp edges and even, neutral light.";
}

QString backdropWords(const QString& keyName) {
    return QString("It is centred and wholly in view, with empty space on every side. The background is one flat, "
                   "solid %1 from edge to edge, with no floor and no shadow.")
        .arg(keyName);
}

/// A colour that the description and the style give no reason to expect in the subject.
QString backdropFor(const GuiseOptions& options, const QString& style) {
    const auto mentions = [&](const char* words) {
        return (options.description + ' ' + style)
            .contains(QRegularExpression(QString(R"(\b(%1))").arg(words), QRegularExpression::CaseInsensitiveOption));
    };
    if (moverOf(options.framing) == Mover::Effect) return "black";
    if (!mentions("magenta|pink|purple|violet|fuchsia|lilac|lavender|mauve")) return "magenta";
    if (!mentions("green|lime|emerald|jade|olive|moss|leaf|leaves|goblin|orc|frog|slime|zombie")) return "bright green";
    return "light grey";
}

}  // namespace

QString guisePrompt(const GuiseOptions& options, bool hasReferences, const StyleBible& bible) {
    const QString redraw = QString("Redraw the %1 in the reference picture. Keep its design, proportions and colours, "
                                   "except as described here.")
                               .arg(nounOf(options));
    return joined({hasReferences ? redraw : "", described(options),
                   QString("One %1 on its own, as a game sprite.").arg(nounOf(options)), framingWords(options.framing),
                   cameraWords(options.elevation), styleWords(options, bible != StyleBible()),
                   backdropWords(backdropFor(options, bible.options.words))});
}

QString guiseNegative(const GuiseOptions& options) {
    return QString("cropped, several views, sprite sheet, scenery, floor, cast shadow, gradient background, text, "
                   "watermark, border") +
           (options.isPixelArt ? ", blur, anti-aliasing, smooth shading" : "");
}

QString viewPrompt(const GuiseOptions& options, Direction facing, const QString& keyName) {

    return joined(
        {QString("Draw %2. Its subject is the %1 in the first picture.").arg(nounOf(options), facingWords(facing)),
         described(options), "Turn the whole of it as on a turntable, and show that one view only.",
         "Keep its design, proportions, colours, size and drawing style exactly.",
         moverOf(options.framing) == Mover::Figure ? "Keep its pose, and whatever it holds in the same hand." : "",
         cameraWords(options.elevation), options.isPixelArt ? styleWords(options) : "", backdropWords(keyName)});
}

QString turnPrompt(const GuiseOptions& options, const QString& keyName) {
    return joined({QString("The same %1, in the same pose and drawing style.").arg(nounOf(options)),
                   options.isPixelArt ? styleWords(options) : "", backdropWords(keyName)});
}

double yawOf(Direction facing) {
    constexpr int eighths = int(allDirections.size()), degreesEach = 360 / eighths;
    return (int(facing) - int(Direction::South) + eighths) % eighths * degreesEach;
}

double pitchOf(const QString& elevation) {
    constexpr double isometric = 30, topDown = 60;  // a 2:1 tile's angle, and the steepest at which a face shows
    return elevation == "top-down" ? topDown : elevation == "isometric" ? isometric : 0;
}

}  // namespace cw
