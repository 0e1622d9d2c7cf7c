#include "core/ops/bible/revision.h"

#include "core/ops/bible/dressed_project.h"
#include "core/ops/bible/references.h"
#include "core/ops/dressing.h"
#include "core/ops/generate/sundry.h"
#include "core/pixel/palette/files.h"
#include "core/project/store.h"
#include "core/project/style_edits.h"

namespace cw {
namespace {

Project allDressed(Project project, const ProjectPaths& paths, Renderer& renderer, const Job& job) {
    const QList<Character> characters = project.characters;
    const double each = 1 / double(characters.size());
    for (int index = 0; index < characters.size(); ++index)
        project = withCharacterDressed(std::move(project), characters[index].id, paths, renderer,
                                       job.part(each * index, each * (index + 1)));
    return project;
}

Palette paletteAsked(const QString& word, const Project& project, const Store& store, Renderer& renderer,
                     const Job& job) {
    if (word == BibleRevision::none) return {};
    if (word == BibleRevision::fromReference) return paletteOfReference(project.bible, store, job);
    if (word != BibleRevision::fromCharacters) return {paletteNamed(word)};
    // At their native heights, since those decide which colours matter.
    const ProjectPaths paths = pathsIn(store);
    const QList<SetPlan> plans = plansWithFrames(allDressed(project, paths, renderer, job.part(0, 0.5)), paths);
    if (plans.isEmpty())
        throw Error(QObject::tr("Style bible"), QObject::tr("The project has no frames to make a palette from."),
                    QObject::tr("Add an animation first, or give a palette's file."));
    return paletteFor(plans, project.bible.palette, renderer, job.part(0.5, 1));
}

/// A number of colours, or a reserve, would do nothing to a palette that is given.
void requireMadePalette(const BibleRevision& revision, const StyleBible& bible) {
    const StyleOptions& style = revision.style;
    const QStringList made{BibleRevision::none, BibleRevision::fromReference, BibleRevision::fromCharacters};
    const bool isGiven =
        revision.palette.isEmpty() ? !bible.palette.colours.isEmpty() : !made.contains(revision.palette);
    if (isGiven && asksForOtherPalette(bible.style, style) && (style.colours > 0 || style.reservesBlackAndWhite))
        throw UsageError(
            "--palette", QObject::tr("The bible's palette is used whole, with no other colours."),
            QObject::tr("Leave out --colors and --black-white, or add --palette characters to make it anew."));
}

}  // namespace

Project revised(Project project, const BibleRevision& revision, Store& store, const Job& job) {
    StyleBible bible = project.bible;
    requireMadePalette(revision, bible);
    const StyleOptions older = std::exchange(bible.style, revision.style);
    StyleOptions& style = bible.style;
    // Whatever only pixel art has asks for pixel art.
    style.isPixelArt = style.isPixelArt || (style.colours > 0 && style.colours != older.colours) ||
                       (style.reservesBlackAndWhite && !older.reservesBlackAndWhite) ||
                       (style.outline != StyleOptions().outline && style.outline != older.outline);
    bible.options = revision.options;
    if (revision.adapter == BibleRevision::none)
        bible.adapter.clear();
    else if (!revision.adapter.isEmpty())
        bible.adapter = takeInAs(store, revision.adapter, Medium::Style, job.part(0, 0)).id;
    project = withBible(std::move(project), bible);
    if (revision.resizes) project = withBibleHeight(std::move(project));
    for (auto each = revision.references.cbegin(); each != revision.references.cend(); ++each)
        project =
            withReference(std::move(project), each.key(),
                          *each == BibleRevision::none ? QString() : takeInReference(store, *each, job.part(0, 0)).id);
    Renderer renderer;
    if (!revision.palette.isEmpty())
        project = withBiblePalette(project, paletteAsked(revision.palette, project, store, renderer, job.part(0, 0.5)));
    return allDressed(std::move(project), pathsIn(store), renderer, job.part(0.5, 1));
}

}  // namespace cw
