#include "core/ops/bible/example.h"

#include "core/base/error.h"
#include "core/generate/prompts/actions.h"
#include "core/media/clip.h"
#include "core/ops/bible/references.h"
#include "core/pixel/palette/mapping.h"

namespace cw {
namespace {

constexpr int mostFigures = 4;  // more would hide each other on a usual screen

std::optional<ExampleSubject> subjectOf(const Project& project, const Character& character, const QString& current,
                                        const ProjectPaths& paths) {
    const AnimationEntry* shown = nullptr;
    for (const AnimationEntry& entry : project.animations)
        if (entry.character == character.id && !entry.recipe.picks.isEmpty() && (!shown || entry.id == current))
            shown = &entry;
    if (shown) return ExampleSubject{character.name, itemOf(project, *shown, paths)};
    const Guise guise = project.generating.designs.value(character.id).guise;
    if (guise.picture.isEmpty()) return {};
    return ExampleSubject{.name = character.name,
                          .stillPath = paths.ofAsset(guise.picture),
                          .isEffect = moverOf(guise.options.framing) == Mover::Effect,
                          .look = gameLookOf(project, character.id)};
}

}  // namespace

QList<ExampleSubject> exampleSubjects(const Project& project, const QString& current, const ProjectPaths& paths) {
    QList<Character> cast = project.characters;
    if (const AnimationEntry* entry = project.animation(current))
        std::ranges::rotate(cast, std::ranges::find(cast, entry->character, &Character::id));
    QList<ExampleSubject> subjects;
    for (const Character& character : std::as_const(cast))
        if (const auto subject = subjectOf(project, character, current, paths);
            subject && subjects.size() < mostFigures)
            subjects.append(*subject);
    if (subjects.isEmpty() && project.bible.references.contains("character"))
        subjects.append({.name = referenceLabel("character"),
                         .stillPath = paths.ofAsset(project.bible.references["character"]),
                         .look = gameLookOf(project, {})});
    return subjects;
}

QList<Animation> exampleFigures(const QList<ExampleSubject>& subjects, Renderer& renderer, const Job& job) {
    QList<Animation> figures;
    for (const ExampleSubject& subject : subjects) {
        try {
            figures.append(subject.item
                               ? renderer.draw(*subject.item, job.part(0, 0))
                               : stillInStyle(subject.stillPath, subject.isEffect, subject.look, job.part(0, 0)));
            figures.last().name = subject.name;
        } catch (const Error&) {
            continue;
        }
    }
    return figures;
}

ExampleScenery exampleScenery(const StyleBible& bible, const ProjectPaths& paths) {
    const QString asset = bible.references.value("environment");
    return {asset.isEmpty() ? QString() : paths.ofAsset(asset),
            {bible.options.screenWidth, bible.options.screenHeight},
            bible.style.isPixelArt,
            bible.style.isPixelArt ? bible.palette.colours : Colours()};
}

QImage pictureOf(const ExampleScenery& scenery) {
    if (scenery.path.isEmpty()) return {};
    const QImage whole = Clip(scenery.path).frame(0).picture();
    QRect part({}, scenery.screen.scaled(whole.size(), Qt::KeepAspectRatio).expandedTo({1, 1}));
    part.moveTo((whole.width() - part.width()) / 2, whole.height() - part.height());  // the ground is at the foot
    const bool keepsPixels = scenery.isPixelArt && part.width() <= scenery.screen.width();
    const QImage fitted = whole.copy(part)
                              .scaled(scenery.screen, Qt::IgnoreAspectRatio,
                                      keepsPixels ? Qt::FastTransformation : Qt::SmoothTransformation)
                              .convertToFormat(QImage::Format_ARGB32);
    return scenery.palette.isEmpty() ? fitted : ditheredInPalette(fitted, scenery.palette);
}

QList<QPoint> examplePlaces(const QList<Animation>& figures, QSize screen) {
    constexpr double groundShare = 0.88;  // of the screen's height, from its top
    QList<QPoint> places;
    for (qsizetype index = 1; index <= figures.size(); ++index)
        places.append(
            {int(screen.width() * (2 * index - 1) / (2 * figures.size())), int(screen.height() * groundShare)});
    return places;
}

}  // namespace cw
