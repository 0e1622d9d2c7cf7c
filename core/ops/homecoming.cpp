#include "core/ops/homecoming.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/ops/tagged_file.h"
#include "core/project/edits.h"
#include "core/recipe/art_kind.h"
#include "core/recipe/edits.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/study.h"
#include "core/sprite/set/naming.h"

namespace cw {
namespace {

QString fingerprintOf(const Cutouts& cutouts, const Tagged& tagged, const Job& job) {
    return ase::fingerprintOf(evaluate(cutouts, tagged.entry.recipe, job.part(0, 0.7)), job.part(0.7, 1));
}

/// The project's animation that the tag was exported from, or is the mirror copy of; null if there is none.
const AnimationEntry* originOf(const Tagged& tagged, const Project& project) {
    return tagged.note ? project.animation(tagged.note->id) : nullptr;
}

/// An animation that an earlier save of the same file has brought, and what its tag held then.
struct Earlier {
    ase::Tag tag;
    const AnimationEntry* entry = nullptr;
    QString fingerprint;
};

QList<Earlier> earlierArrivals(const QList<Tagged>& now, const Project& project, const QString& character,
                               const ProjectPaths& paths, const Job& job) {
    QMap<QString, QList<const AnimationEntry*>> bySource;
    for (const AnimationEntry& entry : project.animations)
        if (entry.character == character && isFinishedArt(entry.recipe) && entry.isShipped)
            bySource[entry.source].append(&entry);
    QList<Earlier> found;
    for (const auto& [source, entries] : bySource.asKeyValueRange()) {
        try {
            const auto clip = std::make_shared<const Clip>(paths.ofAsset(source));
            const auto isSameTrip = [&](const ase::Tag& tag) {
                return std::ranges::any_of(now,
                                           [&](auto& each) { return each.note && each.tag.userText == tag.userText; });
            };
            if (!clip->drawing() || std::ranges::none_of(clip->drawing()->tags, isSameTrip)) continue;
            const Cutouts cutouts(std::make_shared<const Study>(clip, Matte(), job), {});
            QList<const AnimationEntry*> left = entries;
            for (const Tagged& then : taggedIn(cutouts, {}, job)) {
                const auto entry =
                    std::ranges::find(left, then.entry.recipe.basis, [](auto* each) { return each->recipe.basis; });
                if (entry == left.end()) continue;
                found.append({then.tag, *entry, fingerprintOf(cutouts, then, job)});
                left.erase(entry);
            }
        } catch (const Error&) {
            continue;  // a lost file is among the project's problems, and its animations can only gain from new art
        }
    }
    return found;
}

/// Takes the character's pattern off a tag, so that the next export does not put it on twice.
QString withoutPattern(const QString& tag, const Character& character) {
    for (const Direction facing : allDirections)
        if (const std::optional<QString> name = nameInTag(tag, {.facing = facing}, character.name, character.set))
            return character.set.pattern.contains("{direction}") ? nameFacing(*name, facing) : *name;
    return tag;
}

/// Sorts the tags of a file that went out from the project.
class Homecoming {
public:
    Homecoming(const Project& project, const AnimationEntry& model, QList<Earlier> earlier)
        : m_project(project), m_model(model), m_character(*project.character(model.character)),
          m_earlier(std::move(earlier)) {}

    /// None if the project has all that the tag holds.
    std::optional<AnimationEntry> entryFor(const Tagged& tagged, const QString& fingerprint) {
        const auto earlier = std::ranges::find_if(m_earlier, [&](const Earlier& each) {
            return each.tag.name == tagged.tag.name && each.tag.userText == tagged.tag.userText;
        });
        const AnimationEntry* origin = originOf(tagged, m_project);
        const AnimationEntry* older = origin && !tagged.note->isMirrorCopy ? origin : nullptr;
        QString known = tagged.note ? tagged.note->fingerprint : QString();
        if (earlier != m_earlier.end()) {
            older = earlier->entry;
            known = earlier->fingerprint;
            m_earlier.erase(earlier);
        }
        // Of tags with the same user data, the first has the claim, and the others are new.
        const bool isCopy = older && m_claimed.contains(older->id);
        if (older) m_claimed.append(older->id);
        if (fingerprint == known && !isCopy) return {};

        AnimationEntry entry = tagged.entry;
        if (older && !isCopy) {
            entry = {older->id, older->name, older->character, {}, entry.recipe, older->action};
            if (!entry.recipe.facing) entry.recipe.facing = older->recipe.facing;
            m_replaced.append(entry.name);
        } else {
            entry.id = newId();
            entry.character = origin ? origin->character : m_character.id;
            entry.name = withoutPattern(entry.name, m_character);
            if (isCopy) entry.action = {};
            m_added.append(entry.name);
        }
        const int height = (older ? older : (origin ? origin : &m_model))->recipe.height;
        if (height != entry.recipe.height) m_resized.append(entry.name);
        entry.recipe = withHeight(entry.recipe, height);
        return entry;
    }

    [[nodiscard]] const Character& character() const { return m_character; }

    [[nodiscard]] QStringList notes(qsizetype tags) const {
        const qsizetype unchanged = tags - m_replaced.size() - m_added.size();
        if (unchanged == tags) return {QObject::tr("Nothing in it has changed, so nothing was added.")};
        QStringList notes;
        if (!m_replaced.isEmpty())
            notes.append(QObject::tr("Polished: %1. The older takes stay in the library, out of the move set.")
                             .arg(m_replaced.join(", ")));
        if (!m_added.isEmpty()) notes.append(QObject::tr("Added: %1.").arg(m_added.join(", ")));
        if (unchanged > 0) notes.append(QObject::tr("Unchanged tags: %1.").arg(unchanged));
        if (!m_resized.isEmpty())
            notes.append(QObject::tr("Scaled to the character's present height: %1.").arg(m_resized.join(", ")));
        return notes;
    }

private:
    const Project& m_project;
    const AnimationEntry& m_model;
    const Character& m_character;
    QList<Earlier> m_earlier;
    QStringList m_claimed, m_replaced, m_added, m_resized;
};

Arrivals asNewCharacter(const QList<Tagged>& tags, QSize size, const QString& name, const Project& project) {
    QStringList taken, names;
    for (const Character& character : project.characters) taken.append(character.name);
    Arrivals arrivals{{newId(), distinctName(name, taken)}};
    qsizetype frames = 0;
    for (const Tagged& tagged : tags) {
        AnimationEntry entry = tagged.entry;
        entry.id = newId();
        entry.character = arrivals.character.id;
        arrivals.animations.append({entry, {}, {}});
        names.append(entry.name);
        frames += entry.recipe.picks.size();
    }
    arrivals.character.set = withCanvasAsCell({}, canvasOf(tags, size), frames);
    constexpr int mostNamed = 8;  // more would not be read before the notice goes
    if (names.size() > mostNamed)
        names = names.first(mostNamed) << QObject::tr("%1 more").arg(names.size() - mostNamed);
    arrivals.notes.append(QObject::tr("Added as a new character, with %1.").arg(names.join(", ")));
    return arrivals;
}

Arrivals asOneMoreAction(AnimationEntry entry, const SheetItem& sibling, const Character& character) {
    entry.id = newId();
    entry.character = character.id;
    entry.recipe = withHeight(entry.recipe, sibling.entry.recipe.height);
    return {character, {{entry, {}, {}}}, {QObject::tr("Added to %1, which has the same canvas.").arg(character.name)}};
}

}  // namespace

Arrivals arrivalsOf(const Cutouts& cutouts, const QString& source, const QString& name, const Project& project,
                    const SetPlan& company, const ProjectPaths& paths, const Job& job) {
    const ase::Document& drawing = *cutouts.study().clip.drawing();
    // A file with several tags is a whole character.
    const SheetItem* sibling = drawing.tags.size() <= 1 ? siblingIn(company, drawing.size) : nullptr;
    const QList<Tagged> tags = taggedIn(cutouts, name, job.part(0, 0.1), sibling);
    const auto known = std::ranges::find_if(tags, [&](const Tagged& tagged) { return originOf(tagged, project); });
    Arrivals arrivals;
    if (known == tags.end()) {
        arrivals = sibling ? asOneMoreAction(tags.first().entry, *sibling, company.character)
                           : asNewCharacter(tags, drawing.size, name, project);
    } else {
        const AnimationEntry& model = *originOf(*known, project);
        Homecoming homecoming(project, model,
                              earlierArrivals(tags, project, model.character, paths, job.part(0.1, 0.1)));
        const double each = 0.9 / double(tags.size());
        for (int index = 0; index < tags.size(); ++index) {
            const Job share = job.part(0.1 + each * index, 0.1 + each * (index + 1));
            if (const auto entry = homecoming.entryFor(tags[index], fingerprintOf(cutouts, tags[index], share)))
                arrivals.animations.append({*entry, newId(), {}});
        }
        arrivals.character = homecoming.character();
        arrivals.notes = homecoming.notes(tags.size());
    }
    for (Arrival& arrival : arrivals.animations) {
        arrival.entry.source = source;
        arrival.preview = cutouts.at(arrival.entry.recipe.picks.first().sourceFrame, job.part(1, 1)).picture;
    }
    arrivals.notes += notesOn(drawing);
    return arrivals;
}

Project withArrivals(Project project, const Arrivals& arrivals) {
    if (!project.character(arrivals.character.id)) project = withCharacter(project, arrivals.character);
    for (const Arrival& arrival : arrivals.animations) {
        const auto place = std::ranges::find(project.animations, arrival.entry.id, &AnimationEntry::id);
        if (place == project.animations.end()) {
            project = withAnimation(std::move(project), arrival.entry);
            continue;
        }
        AnimationEntry spare = std::exchange(*place, arrival.entry);
        place->name = spare.name;
        place->character = spare.character;
        // Its name will no longer tell these.
        spare.action = actionOf(spare);
        spare.recipe.facing = statedFacing(spare);
        spare.id = arrival.spareId;
        spare.name = QObject::tr("%1 before polish").arg(spare.name);
        spare.isShipped = false;
        project = withAnimation(std::move(project), spare, arrival.entry.id);
    }
    return project;
}

}  // namespace cw
