#include "core/project/project_json.h"

#include "core/project/json_text.h"
#include "core/project/project_members.h"
#include "core/project/puppet_json.h"
#include "core/project/story_json.h"
#include "core/project/style_edits.h"
#include "core/sprite/set/naming.h"

namespace cw {
namespace {

using json::Fault;

void requireSound(const Recipe& recipe) {
    const FrameRange range = recipe.action.range;
    const bool isCut = !recipe.picks.isEmpty() || !recipe.track.isEmpty();
    if (range.length() < (isCut ? 1 : 0)) throw Fault{QObject::tr("an end after the first frame"), "/action"};
    if (recipe.basis.range.length() < 0) throw Fault{QObject::tr("an end after the first frame"), "/basis"};
    if (isCut && recipe.track.size() != range.length())
        throw Fault{QObject::tr("one place for each of the action's %1 frames").arg(range.length()), "/track"};
    for (qsizetype index = 0; index < recipe.picks.size(); ++index)
        if (!range.contains(recipe.picks[index].sourceFrame))
            throw Fault{QObject::tr("a frame of the action, from %1 to %2").arg(range.first).arg(range.end - 1),
                        QString("/picks/%1").arg(index)};
}

void requireSound(const SetOptions& options) {
    try {
        requireSoundOptions(options);
    } catch (const UsageError&) {
        throw Fault{QObject::tr("a cell, a pivot and patterns that make sense"), "/set"};
    }
}

void requireSound(const PoseOffsets& offsets) {
    for (auto keys = offsets.begin(); keys != offsets.end(); ++keys)
        if (keys->isEmpty() || std::ranges::adjacent_find(*keys, std::greater_equal(), &PoseKey::time) != keys->end())
            throw Fault{QObject::tr("keys in the order of their times"), "/offsets/" + keys.key()};
}

/// What no single value shows.
void requireSound(const Project& project) {
    QSet<QString> characters, animations, rigs;
    const auto requireNew = [](QSet<QString>& ids, const QString& id) {
        if (ids.contains(id)) throw Fault{QObject::tr("an id that nothing else has"), "/id"};
        ids.insert(id);
    };
    for (const Character& character : project.characters)
        json::within(QString("characters/%1").arg(characters.size()), [&] {
            requireNew(characters, character.id);
            requireSound(character.set);
        });
    for (const AnimationEntry& entry : project.animations)
        json::within(QString("animations/%1").arg(animations.size()), [&] {
            requireNew(animations, entry.id);
            if (!characters.contains(entry.character)) throw Fault{QObject::tr("a character's id"), "/character"};
            json::within("recipe", [&] { requireSound(entry.recipe); });
        });
    for (const RigEntry& entry : project.rigs)
        json::within(QString("rigs/%1").arg(rigs.size()), [&] {
            requireNew(rigs, entry.id);
            for (const Chain& chain : entry.recipe.anatomy.chains)
                if (chain.points.size() < 2)
                    throw Fault{QObject::tr("a root and a tip in each chain"), "/recipe/anatomy/chains"};
            QSet<QString> clips;
            for (const RigClip& clip : entry.clips)
                json::within(QString("clips/%1").arg(clips.size()), [&] {
                    requireNew(clips, clip.id);
                    requireSound(clip.offsets);
                });
        });
    json::requireSoundPuppets(project);
    for (auto matte = project.mattes.begin(); matte != project.mattes.end(); ++matte) {
        if (!isPlainId(matte.key())) throw Fault{QObject::tr("an id of letters and digits"), "/mattes"};
        for (const Hint& hint : matte->hints)
            if (hint.points.isEmpty()) throw Fault{QObject::tr("a point in each hint"), "/mattes/" + matte.key()};
    }
}

/// The parts of a newer file that make sense in this format.
Project understoodPart(const QJsonObject& file) {
    Project project;
    const auto tryToAdd = [&](const auto& read) {
        Project next = project;
        try {
            read(next);
            requireSound(next);
        } catch (const Fault&) {
            return;
        }
        project = next;
    };
    for (const QJsonValue item : file["characters"].toArray())
        tryToAdd([&](Project& next) { json::Struct().read(item, next.characters.emplace_back()); });
    for (const QJsonValue item : file["animations"].toArray())
        tryToAdd([&](Project& next) { json::Struct().read(item, next.animations.emplace_back()); });
    for (const QJsonValue item : file["rigs"].toArray())
        tryToAdd([&](Project& next) { json::Struct().read(item, next.rigs.emplace_back()); });
    tryToAdd([&](Project& next) { json::Struct().read(file["bible"], next.bible); });
    tryToAdd([&](Project& next) { json::PuppetsForm().read(file["puppets"], next.puppets); });
    json::readUnderstoodStory(file["storyboard"], project.storyboard);
    const QJsonObject mattes = file["mattes"].toObject();
    for (const QString& source : mattes.keys())
        tryToAdd([&](Project& next) { json::Struct().read(mattes[source], next.mattes[source]); });
    return project;
}

}  // namespace

QByteArray projectToJson(const Project& project, const QString& subject) {
    QJsonObject file = json::Struct().write(project).toObject();
    file.insert("format", projectFormat);
    if (project.puppets != Boxed<Puppets>()) file.insert("puppets", json::PuppetsForm().write(project.puppets));
    if (project.storyboard != Boxed<Storyboard>())
        file.insert("storyboard", json::StoryForm().write(project.storyboard));
    const QByteArray text = toJsonText(file);
    if (text.size() > projectFileBytes)
        throw Error(subject, QObject::tr("The project has grown past %1 MiB.").arg(projectFileBytes >> 20),
                    QObject::tr("Delete some animations or scenes, and make them in another project."));
    try {
        std::ignore = projectFromJson(text, subject);
    } catch (const Error& error) {
        throw Error(subject, QObject::tr("The project would not open again. %1").arg(error.cause),
                    QObject::tr("Undo the last edits, then save again."));
    }
    return text;
}

ProjectFile projectFromJson(const QByteArray& text, const QString& subject) {
    json::Reader reader{fromJsonText(text, subject)};
    ProjectFile file;
    try {
        reader("format", file.format, json::Number<int>{1, json::farthest});
        if (file.format > projectFormat) return {inStyle(understoodPart(reader.object)), file.format};
        members(reader, file.project);
        reader.ifPresent("puppets", file.project.puppets, json::PuppetsForm());
        reader.ifPresent("storyboard", file.project.storyboard, json::StoryForm());
        requireSound(file.project);
    } catch (const Fault& fault) {
        throw json::toError(fault, subject);
    }
    file.project = inStyle(std::move(file.project));
    return file;
}

}  // namespace cw
