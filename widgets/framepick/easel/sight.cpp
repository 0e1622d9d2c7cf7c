#include "widgets/framepick/easel/sight.h"

#include "core/pixel/palette/mapping.h"
#include "core/pixel/tidy.h"
#include "core/sprite/paint/paint.h"

namespace cw {
namespace {

using Space = Layer::Space;

QTransform placing(const Still& still) {
    return QTransform::fromTranslate(still.patch.place.x(), still.patch.place.y()).scale(still.factor, still.factor);
}

Patch withLayers(const Recipe& recipe, Space space, int frame, const Patch& picture) {
    try {
        return drawLayers(recipe, space, frame, picture);
    } catch (const Error&) {
        return picture;  // the evaluation meets the same fault, and reports it
    }
}

}  // namespace

Sight::Sight(Editor& editor) : m_editor(editor), m_proofs(editor) {
    for (const auto signal : {&Editor::opened, &Editor::changed, &Editor::animationChanged, &Editor::swapsChanged})
        connect(&editor, signal, this, &Sight::changed);
    connect(&editor.playhead(), &Playhead::moved, this, &Sight::changed);
    connect(&editor.playhead(), &Playhead::playingChanged, this, &Sight::changed);
    connect(&editor.reel(), &Reel::sharpened, this, &Sight::changed);
    connect(&m_proofs, &Proofs::drawn, this, &Sight::changed);
    connect(&editor, &Editor::opened, this, [this] {
        m_settled = {};
        setDraft({});
    });
    connect(&editor, &Editor::animationChanged, this, [this] {
        // Another matte, or a step in a drag of the style.
        if (areSameButForStyle(m_editor.recipe(), m_settled.recipe)) m_settled.animation = m_editor.animation();
    });
    connect(&editor, &Editor::settled, this, [this] {
        m_settled = {m_editor.recipe(), m_editor.animation()};
        if (m_isHeld) setDraft({});
    });
}

void Sight::choose(const Choices& choices) {
    m_choices = choices;
    emit choicesChanged();
    emit changed();
}

bool Sight::isPlaced() const {
    return !recipe().track.isEmpty() && m_editor.frameCount() > 0 && !m_editor.needsStrokes();
}

Sight::View Sight::view() const {
    return isPlaced() && m_editor.cutouts() ? m_choices.view : View::Source;
}

Space Sight::space() const {
    return m_choices.isFinal && isPlaced() ? Space::Sheet : Space::Source;
}

int Sight::pick() const {
    const int index = m_editor.playhead().pick();
    return index < recipe().picks.size() ? index : -1;
}

void Sight::setDraft(std::optional<Recipe> draft) {
    m_draft = std::move(draft);
    m_isHeld = false;
    emit changed();
}

void Sight::commit(const QString& label) {
    if (const std::optional<Recipe> draft = m_isHeld ? std::nullopt : std::exchange(m_draft, {}))
        m_editor.edit(label, *draft);
    emit changed();
}

QPoint Sight::nudgeOf(int pick) const {
    return pick < 0 ? QPoint() : recipe().picks[pick].nudge;
}

QTransform Sight::toArt(Space from) const {
    const QTransform toSpace = spaceToSpace(recipe(), frame(), from, space());
    return space() == Space::Sheet ? toSpace * sheetToCell(recipe(), nudgeOf(pick())) : toSpace;
}

QTransform Sight::cellToArt() const {
    if (space() == Space::Sheet) return {};
    return sheetToCell(recipe(), nudgeOf(pick())).inverted() * toArt(Space::Sheet);
}

QRect Sight::paintable() const {
    return paintableArea(recipe(), space(), frame(), m_editor.frameSize());
}

QRectF Sight::subject() const {
    const QRectF whole({}, m_editor.frameSize());
    if (!isPlaced()) return whole;
    const auto& [made, animation] = m_settled;
    const double height = recipe().height, scale = height / made.height;
    const QRectF cell = animation.cells.isEmpty() ? QRectF(-height / 2, -height, height, height)
                                                  : QRectF(-scale * QPointF(animation.pivot),
                                                           scale * QSizeF(animation.cells.first().picture.size()));
    if (space() == Space::Sheet) return cell;
    QRectF swept;
    for (const Pick& each : recipe().picks)
        swept |= spaceToSpace(recipe(), each.sourceFrame, Space::Sheet, Space::Source).mapRect(cell);
    return swept & whole;
}

/// In sheet px. It may be from before the last edit.
std::optional<Patch> Sight::cellOf(int pick) const {
    const auto& [made, animation] = m_settled;
    if (pick < 0 || pick >= std::min(animation.cells.size(), made.picks.size()) ||
        animation.cells[pick].sourceFrame != recipe().picks[pick].sourceFrame)
        return {};
    constexpr int mostStretched = 512;  // px; a larger stand-in would hold up the window
    const double scale = recipe().height > mostStretched ? 1 : double(recipe().height) / made.height;
    return nearestMapped({animation.cells[pick].picture, -animation.pivot},
                         sheetToCell(made, made.picks[pick].nudge).inverted() * QTransform::fromScale(scale, scale));
}

Still Sight::sourceSized(int frame) {
    const bool hasPins = !recipe().touchUp.pins.isEmpty();
    const std::optional<Proofs::Proof> proof = hasPins ? m_proofs.of(Space::Source, frame) : std::nullopt;
    Still still = proof ? Still{proof->drawn.picture, 1, proof->isExact} : m_editor.reel().cutout(frame);
    still.isExact &= proof || !hasPins;
    const auto isAbove = [&](const Layer& layer) { return layer.space == Space::Source && showsOn(layer, frame); };
    if (std::ranges::none_of(recipe().touchUp.layers, isAbove)) return still;
    const Patch under = nearestMapped({still.patch.picture, {}}, placing(still));
    return {withLayers(recipe(), Space::Source, frame, under), 1, still.isExact};
}

Still Sight::finalPixels(int frame) {
    const std::optional<Patch> cell = cellOf(pick());
    const bool isCellExact = cell && m_editor.isSettled();
    const bool showsSeam = recipe().action.playback == Playback::ClosedSeam && !m_choices.isPainting;
    if (cell && (m_editor.playhead().isPlaying() || (showsSeam && isCellExact))) return {*cell};
    // A proof would only style all the frames a second time.
    const bool isOnlyLookedAt = recipe().style != Style() && !m_choices.isPainting && !m_draft;
    if (cell && isOnlyLookedAt && (isCellExact || areSameButForStyle(recipe(), m_settled.recipe)))
        return {*cell, 1, isCellExact};
    const std::optional<Proofs::Proof> proof = m_proofs.of(Space::Sheet, frame);
    const bool isExact = proof && proof->isExact;
    Patch under;
    if (isExact || (proof && !isCellExact)) {
        under = proof->drawn.picture;
    } else if (cell) {
        under = *cell;
    } else {
        const Still still = m_editor.reel().cutout(frame);
        under = nearestMapped({still.patch.picture, {}},
                              placing(still) * spaceToSpace(recipe(), frame, Space::Source, Space::Sheet));
        if (const Colours& palette = m_editor.animation().palette; !palette.isEmpty() && !under.picture.isNull())
            under.picture = inPalette(hardened(under.picture), palette);
    }
    return {withLayers(recipe(), Space::Sheet, frame, under), 1, isExact};
}

Still Sight::cutout() {
    return space() == Space::Sheet ? finalPixels(frame()) : sourceSized(frame());
}

Sight::Picture Sight::picture() {
    const bool isSource = view() == View::Source;
    const Still still = isSource ? m_editor.reel().source(frame()) : cutout();
    return {still, placing(still) * toArt(isSource ? Space::Source : space())};
}

Sight::Picture Sight::neighbour(int pick) {
    const int frame = recipe().picks[pick].sourceFrame;
    const QTransform sheetToArt = sheetToCell(recipe(), nudgeOf(pick)) * cellToArt();
    if (space() == Space::Source)
        if (const std::optional<Proofs::Proof> proof = m_proofs.of(Space::Source, frame)) {
            const Still still{withLayers(recipe(), Space::Source, frame, proof->drawn.picture)};
            return {still, placing(still) * spaceToSpace(recipe(), frame, Space::Source, Space::Sheet) * sheetToArt};
        }
    const Still still{cellOf(pick).value_or(Patch())};
    return {still, placing(still) * sheetToArt};
}

std::optional<QList<QPolygonF>> Sight::pinPlaces() {
    if (recipe().touchUp.pins.isEmpty()) return QList<QPolygonF>();
    const std::optional<Proofs::Proof> proof = m_proofs.of(space(), frame());
    return proof && proof->isExact ? std::optional(proof->drawn.pins) : std::nullopt;
}

}  // namespace cw
