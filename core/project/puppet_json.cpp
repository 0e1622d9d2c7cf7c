#include "core/project/puppet_json.h"

#include "core/project/project_members.h"
#include "core/project/puppet_edits.h"

#include <QJsonDocument>

namespace cw::json {
namespace {

constexpr Single picturePlace{-farthest, farthest};
constexpr Number<double> share{0, 1};

/// As [x, y]: a drawing has no depth.
struct FlatPoint {
    [[nodiscard]] QJsonValue write(QVector3D point) const {
        return QJsonArray{picturePlace.write(point.x()), picturePlace.write(point.y())};
    }
    void read(const QJsonValue& json, QVector3D& point) const {
        const auto [x, y] = singlesOf<2>(json, picturePlace);
        point = {x, y, 0};
    }
};

}  // namespace

template <class Io> void members(Io& io, PartStroke& stroke) {
    io("part", stroke.part,
       Word{{"nothing", "body", "head", "left-arm", "right-arm", "left-leg", "right-leg", "left-prop", "right-prop",
             "skirt", "loose"}});
    io("radius", stroke.radius, Single{0, limits::pictureSide});
    io("path", stroke.path, ListOf{Numbers()});
}

template <class Io> void members(Io& io, PuppetRecipe& recipe) {
    io("view", recipe.view, Word{{"front", "right", "left"}});
    io("markers", recipe.markers, MapOf{FlatPoint()});
    io("freeLegs", recipe.areLegsFree, Flag());
    io("freeLeftArm", recipe.isLeftArmFree, Flag());
    io("freeRightArm", recipe.isRightArmFree, Flag());
    io("strokes", recipe.strokes, ListOf{Struct()});
}

template <class Io> void members(Io& io, JointKey& key) {
    io("share", key.share, share);
    io("shift", key.shift, Numbers());
}

template <class Io> void members(Io& io, PuppetMove& move) {
    constexpr double fastest = 1000;  // frames a second
    io("kind", move.kind, Word{{"preset", "whole", "file", "keyed", "rest"}});
    // It would name a file outside the project.
    if (move.kind == PuppetMove::Kind::Keyed) throw Fault{QObject::tr("one of: preset, whole, file, rest"), "/kind"};
    io("name", move.name, Text());
    if (move.kind == PuppetMove::Kind::File) io("asset", move.file, Id());
    io("motion", move.motion, Options());
    io("settings", move.settings, Options());
    io("frames", move.frames, Number<int>{0, limits::clipFrames});
    io("fps", move.fps, Number<double>{0, fastest});
    io("keys", move.keys, MapOf<ListOf<Struct>>{});
}

template <class Io> void members(Io& io, PuppetGhost& ghost) {
    io("source", ghost.source, IdOrNone());
    io("lead", ghost.lead, share);
    io("mirrored", ghost.isMirrored, Flag());
}

template <class Io> void members(Io& io, PuppetClip& clip) {
    io("id", clip.id, Id());
    io("name", clip.name, Text());
    io("move", clip.move, Struct());
    io("ghost", clip.ghost, Struct());
    io("drawnFrom", clip.drawnFrom, Text());
}

template <class Io> void members(Io& io, PuppetEntry& entry) {
    io("id", entry.id, Id());
    io("character", entry.character, Id());
    io("source", entry.source, Id());
    io("recipe", entry.recipe, Struct());
    io("clips", entry.clips, ListOf{Struct()});
    io.ifPresent("grid", entry.seeksGrid, Flag());
}

QJsonValue PuppetsForm::write(const Boxed<Puppets>& puppets) const {
    return ListOf{Struct()}.write(puppets->entries);
}

void PuppetsForm::read(const QJsonValue& json, Boxed<Puppets>& puppets) const {
    Puppets value;
    ListOf{Struct()}.read(json, value.entries);
    puppets = std::move(value);
}

void requireSoundPuppets(const Project& project) {
    QSet<QString> ids, characters, clips;
    const auto requireNew = [](QSet<QString>& known, const QString& id, const QString& place) {
        if (known.contains(id)) throw Fault{QObject::tr("an id that nothing else has"), place};
        known.insert(id);
    };
    for (const PuppetEntry& entry : project.puppets->entries)
        within(QString("puppets/%1").arg(ids.size()), [&] {
            requireNew(ids, entry.id, "/id");
            requireNew(characters, entry.character, "/character");
            if (!project.character(entry.character)) throw Fault{QObject::tr("a character's id"), "/character"};
            if (std::ranges::any_of(entry.recipe.strokes, &QPolygonF::isEmpty, &PartStroke::path))
                throw Fault{QObject::tr("a point in each stroke"), "/recipe/strokes"};
            for (qsizetype index = 0; index < entry.clips.size(); ++index) {
                const QString place = QString("/clips/%1").arg(index);
                requireNew(clips, entry.clips[index].id, place + "/id");
                for (const QList<JointKey>& keys : entry.clips[index].move.keys)
                    if (keys.isEmpty() ||
                        std::ranges::adjacent_find(keys, std::greater_equal(), &JointKey::share) != keys.end())
                        throw Fault{QObject::tr("keys in the order of their shares"), place + "/move/keys"};
            }
        });
}

}  // namespace cw::json

namespace cw {

QString drawingKeyOf(const PuppetEntry& entry, const PuppetClip& clip, int height) {
    const QJsonArray premises{entry.source, entry.seeksGrid, json::Struct().write(entry.recipe),
                              json::Struct().write(clip.move), height};
    return contentId(QJsonDocument(premises).toJson(QJsonDocument::Compact));
}

QMap<QString, QStringList> assetsOfPuppets(const Project& project) {
    QMap<QString, QStringList> needers;
    for (const PuppetEntry& entry : project.puppets->entries) {
        const Character* character = project.character(entry.character);
        needers[entry.source].append(QObject::tr("the puppet of %1").arg(character ? character->name : QString()));
        for (const PuppetClip& clip : entry.clips) {
            for (const QString& id : {clip.move.file, clip.ghost.source})
                if (!id.isEmpty()) needers[id].append(puppetClipName(project, clip));
        }
    }
    return needers;
}

}  // namespace cw
