#include "core/ops/tagged_file.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/size_limits.h"
#include "core/recipe/art_kind.h"
#include "core/recipe/drawn.h"
#include "core/recipe/edits.h"
#include "core/recipe/study.h"
#include "core/sprite/drawing.h"
#include "core/sprite/set/naming.h"

#include <QDir>

namespace cw {
namespace {

/// Tags and slices take a few bytes each, and every one of them can span all frames.
void requireModestTags(const ase::Document& drawing) {
    constexpr qsizetype mostTags = 1024, mostPlayed = 5 * limits::clipFrames;
    const auto require = [&](bool holds, const QString& cause) {
        if (!holds)
            throw Error(QDir::toNativeSeparators(drawing.path), cause, QObject::tr("Split it into several files."));
    };
    require(drawing.tags.size() <= mostTags, QObject::tr("It has more than the limit of %1 tags.").arg(mostTags));
    qsizetype played = 0;
    for (const ase::Tag& tag : ase::tagsOf(drawing)) played += ase::playingOrder(tag, mostPicks).size();
    require(played <= mostPlayed, QObject::tr("Its tags play more than the limit of %1 frames.").arg(mostPlayed));
    require(played * drawing.slices.size() <= ase::mostMarks,
            QObject::tr("Its slices times the frames that it plays are over the limit of %1.").arg(ase::mostMarks));
}

}  // namespace

QList<Tagged> taggedIn(const Cutouts& cutouts, const QString& name, const Job& job, const SheetItem* sibling) {
    const ase::Document& drawing = *cutouts.study().clip.drawing();
    requireModestTags(drawing);
    QList<Tagged> all;
    for (const ase::Tag& tag : ase::tagsOf(drawing)) all.append({tag, ase::noteOfText(tag.userText), {}});
    const auto placementBy = [](const std::optional<ase::Note>& note, Placement usual) {
        return note ? Placement{note->pivot, note->height > 0 ? note->height : usual.span} : usual;
    };
    // A tag that was added in Aseprite is at the scale of those that went out.
    const auto noted = std::ranges::find_if(all, [](const Tagged& each) { return each.note.has_value(); });
    const Placement usual = placementBy(noted == all.end() ? std::nullopt : noted->note,
                                        sibling ? sibling->entry.recipe.track.first() : measureDrawing(cutouts, job));
    QStringList taken;
    for (auto& [tag, note, entry] : all) {
        taken.append(distinctName(tag.name.trimmed().isEmpty() ? name : tag.name, taken));
        entry = {.name = taken.last(), .recipe = drawnRecipe(drawing, tag, placementBy(note, usual))};
        if (!note) continue;
        entry.action = note->action;
        entry.recipe.facing = note->facing;
        if (note->stride) entry.recipe.stride = *note->stride / entry.recipe.height;
    }
    return all;
}

const SheetItem* siblingIn(const SetPlan& plan, QSize canvas) {
    QSet<QString> seen;
    for (const SheetItem& item : plan.items) {
        if (!isFinishedArt(item.entry.recipe) || seen.contains(item.sourcePath)) continue;
        seen.insert(item.sourcePath);
        try {
            if (ase::readDocument(item.sourcePath).size == canvas) return &item;
        } catch (const Error&) {
            continue;  // a lost file is among the project's problems
        }
    }
    return nullptr;
}

QRect canvasOf(const QList<Tagged>& tags, QSize size) {
    QRect canvas;
    for (const Tagged& tagged : tags)
        for (const Placement& placement : tagged.entry.recipe.track) canvas |= QRect(-placement.pivot.toPoint(), size);
    return canvas;
}

SetOptions withCanvasAsCell(SetOptions options, QRect canvas, qsizetype frames) {
    constexpr double mostPixels = 8192.0 * 8192;  // beyond this, a roomy canvas costs more than it is worth
    if (options.fixedCell() || options.mirrors || options.locksFeet ||
        double(frames) * canvas.width() * canvas.height() > mostPixels)
        return options;
    SetOptions fixed = options;
    fixed.setFixedCell(canvas.size());
    fixed.setFixedPivot(-canvas.topLeft());
    try {
        requireSoundOptions(fixed);
    } catch (const UsageError&) {
        return options;  // the canvas is too small for a cell, or the pivot lies off it
    }
    return fixed;
}

QStringList notesOn(const ase::Document& drawing) {
    QStringList notes;
    std::vector<bool> isTagged(drawing.frames.size());
    for (const ase::Tag& tag : ase::tagsOf(drawing)) {
        std::fill(isTagged.begin() + tag.first, isTagged.begin() + tag.last + 1, true);
        if (ase::playingOrder(tag, mostPicks).size() < ase::playingOrder(tag, 2 * mostPicks).size())
            notes.append(QObject::tr("%1 repeats to more than %2 frames, so its last passes are left out.")
                             .arg(tag.name, QString::number(mostPicks)));
    }
    if (const auto count = std::count(isTagged.begin(), isTagged.end(), false); count > 0)
        notes.append(QObject::tr("Frames in no tag are left out: %1.").arg(count));
    if (!drawing.hasSquarePixels)
        notes.append(QObject::tr("The file's pixels are not square, and are taken as if they were."));
    return notes;
}

}  // namespace cw
