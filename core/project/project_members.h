#pragma once

#include "core/base/size_limits.h"
#include "core/project/colour_forms.h"
#include "core/project/content_id.h"
#include "core/project/json_members.h"
#include "core/project/project.h"
#include "core/project/rig_members.h"
#include "core/recipe/edits.h"

#include <array>

/// The format of project.json. Keys never change. A member that is added to a format is listed with ifPresent().
namespace cw::json {

// Far beyond any real value, and small enough that sums and products of them do not overflow.
constexpr int farthest = 1'000'000;  // px
constexpr Number<int> frameNumber{0, limits::clipFrames - 1};
constexpr Number<int> sheetHeight{1, limits::pictureSide};
constexpr Number<double> positiveLength{0.001, farthest};

struct Id {
    [[nodiscard]] QJsonValue write(const QString& id) const { return id; }
    void read(const QJsonValue& json, QString& id) const {
        id = json.toString();
        if (!isPlainId(id)) throw Fault{QObject::tr("an id of letters and digits")};
    }
};

struct IdOrNone : Id {
    void read(const QJsonValue& json, QString& id) const {
        if (json != QJsonValue("")) Id::read(json, id);
    }
};

struct Ticks {
    [[nodiscard]] QJsonValue write(Time time) const { return qint64(time.count()); }
    void read(const QJsonValue& json, Time& time) const {
        qint64 ticks = 0;
        Number<qint64>{1, Time(std::chrono::hours(24)).count()}.read(json, ticks);
        time = Time(ticks);
    }
};

/// Geometry, as a short list of numbers.
struct Numbers {
    [[nodiscard]] QJsonValue write(QPoint point) const { return QJsonArray{point.x(), point.y()}; }
    [[nodiscard]] QJsonValue write(QPointF point) const { return QJsonArray{point.x(), point.y()}; }
    [[nodiscard]] QJsonValue write(QRect box) const { return QJsonArray{box.x(), box.y(), box.width(), box.height()}; }
    [[nodiscard]] QJsonValue write(const Placement& at) const {
        return QJsonArray{at.pivot.x(), at.pivot.y(), at.span};
    }

    void read(const QJsonValue& json, QPoint& point) const { point = std::make_from_tuple<QPoint>(take<int, 2>(json)); }
    void read(const QJsonValue& json, QPointF& point) const {
        point = std::make_from_tuple<QPointF>(take<double, 2>(json));
    }
    void read(const QJsonValue& json, QRect& box) const { box = std::make_from_tuple<QRect>(take<int, 4>(json)); }
    void read(const QJsonValue& json, Placement& at) const {
        const auto numbers = take<double, 3>(json);
        at.pivot = {numbers[0], numbers[1]};
        positiveLength.read(numbers[2], at.span);
    }

    template <class T, int Count> static std::array<T, Count> take(const QJsonValue& json) {
        const QJsonArray array = json.toArray();
        if (array.size() != Count) throw Fault{QObject::tr("a list of %1 numbers").arg(Count)};
        std::array<T, Count> numbers{};
        for (int index = 0; index < Count; ++index) Number<T>{-farthest, farthest}.read(array[index], numbers[index]);
        return numbers;
    }
};

template <class Io> void members(Io& io, Action& action) {
    io("first", action.range.first, frameNumber);
    io("end", action.range.end, Number<int>{0, limits::clipFrames});
    io("playback", action.playback, Word{{"once", "loop", "pingpong", "close"}});
}

template <class Io> void members(Io& io, HitBox& box) {
    io("name", box.name, Text());
    io("box", box.box, Numbers());
}

template <class Io> void members(Io& io, Attachment& attachment) {
    io("name", attachment.name, Text());
    io("point", attachment.point, Numbers());
}

template <class Io> void members(Io& io, Pick& pick) {
    io("frame", pick.sourceFrame, frameNumber);
    io("ticks", pick.duration, Ticks());
    io("nudge", pick.nudge, Numbers());
    io("events", pick.marks.events, ListOf{Text()});
    io("boxes", pick.marks.boxes, ListOf{Struct()});
    io("attachments", pick.marks.attachments, ListOf{Struct()});
}

template <class Io> void members(Io& io, PickOptions& picking) {
    io("count", picking.count, Number<int>{0, 2 * limits::clipFrames});
    io("fps", picking.fps, Number<double>{0, 1e6});  // in the clip's time, so high for a slowed animation
}

template <class Io> void members(Io& io, Pin& pin) {
    io("frame", pin.frame, frameNumber);
    io("outline", pin.outline, ListOf{Numbers()});
}

template <class Io> void members(Io& io, Layer& layer) {
    io("space", layer.space, Word{{"source", "sheet"}});
    io("frame", layer.frame, frameNumber);
    io("allFrames", layer.isOnAllFrames, Flag());
    io("placement", layer.placement, Numbers());
    io("height", layer.height, Number<double>{0, farthest});
    io("place", layer.place, Numbers());
    io("picture", layer.lostAsset, Id());
}

template <class Io> void members(Io& io, Fit& fit) {
    io("size", fit.size, Number<double>{leastFitSize, mostFitSize});
    io("shift", fit.shift, Numbers());
    io("set", fit.isSet, Flag());
}

template <class Io> void members(Io& io, Recipe& recipe) {
    io("action", recipe.action, Struct());
    io("picks", recipe.picks, ListOf{Struct()});
    io("track", recipe.track, ListOf{Numbers()});
    io("height", recipe.height, sheetHeight);
    io("speed", recipe.speed, Number<double>{0.001, 1000});
    io("mirrored", recipe.isMirrored, Flag());
    io("stride", recipe.stride, Nullable{Number<double>{-farthest, farthest}});
    io("pins", recipe.touchUp.pins, ListOf{Struct()});
    io("layers", recipe.touchUp.layers, ListOf{Struct()});
    io("picking", recipe.picking, Struct());
    io("anchor", recipe.anchor, Word{{"body", "feet", "none"}});
    io("keepsLift", recipe.keepsLift, Flag());
    io("basis", recipe.basis, Struct());
    io.ifPresent("fit", recipe.fit, Struct());
    io.ifPresent("facing", recipe.facing, Nullable{Word{{"e", "ne", "n", "nw", "w", "sw", "s", "se"}}});
    io.ifPresent("startPhase", recipe.startPhase, Number<double>{0, 1});
    io.ifPresent("drawn", recipe.isDrawn, Flag());
}

template <class Io> void members(Io& io, Hint& hint) {
    io("kind", hint.kind, Word{{"keep", "remove"}});
    io("frame", hint.frame, frameNumber);
    io("points", hint.points, ListOf{Numbers()});
    io("radius", hint.radius, Number<double>{0, limits::pictureSide});
}

template <class Io> void members(Io& io, Matte& matte) {
    io("options", matte.options, Options());
    io("hints", matte.hints, ListOf{Struct()});
}

template <class Io> void members(Io& io, Palette& palette) {
    io("colors", palette.colours, ColourList());
    io("locked", palette.locked, ColourList());
}

template <class Io> void members(Io& io, Variant& variant) {
    io("name", variant.name, Text());
    io("swaps", variant.swaps, ColourSwaps());
}

template <class Io> void members(Io& io, Livery& livery) {
    io("palette", livery.palette, Struct());
    io("variants", livery.variants, ListOf{Struct()});
    io("paintedHeight", livery.paintedHeight, Number<int>{0, limits::pictureSide});
    io("still", livery.still, ColourList());
    io("stillFrom", livery.stillFrom, IdOrNone());
}

template <class Io> void members(Io& io, StyleBible& bible) {
    io("style", bible.style, Options());
    io("options", bible.options, Options());
    io("palette", bible.palette, Struct());
    io("references", bible.references, MapOf{Id()});
    io("adapter", bible.adapter, IdOrNone());
}

template <class Io> void members(Io& io, Character& character) {
    io("id", character.id, Id());
    io("name", character.name, Text());
    io.ifPresent("set", character.set, Options());
    io.ifPresent("livery", character.livery, Struct());
}

template <class Io> void members(Io& io, AnimationEntry& entry) {
    io("id", entry.id, Id());
    io("name", entry.name, Text());
    io("character", entry.character, Id());
    io("source", entry.source, Id());
    io("recipe", entry.recipe, Struct());
    io.ifPresent("action", entry.action, Text());
    io.ifPresent("shipped", entry.isShipped, Flag());
}

template <class Io> void members(Io& io, PoseKey& key) {
    io("time", key.time, Number<double>{0, farthest});
    io("degrees", key.degrees, Vector{{-360, 360}});
}

template <class Io> void members(Io& io, MotionSource& source) {
    io("kind", source.kind, Word{{"preset", "gait", "file", "own"}});
    io("name", source.name, Text());
    if (source.kind == MotionSource::Kind::File) io("asset", source.asset, Id());
}

template <class Io> void members(Io& io, RigClip& clip) {
    io("id", clip.id, Id());
    io("name", clip.name, Text());
    io("source", clip.source, Struct());
    io("recipe", clip.recipe, Options());
    io("offsets", clip.offsets, MapOf<ListOf<Struct>>{});
}

template <class Io> void members(Io& io, RigBake& bake) {
    io("options", bake.options, Options());
    io("height", bake.height, sheetHeight);
    io("frames", bake.frames, Number<int>{0, limits::clipFrames});
    io("character", bake.character, IdOrNone());
}

template <class Io> void members(Io& io, RigEntry& entry) {
    io("id", entry.id, Id());
    io("name", entry.name, Text());
    io("source", entry.source, Id());
    io("recipe", entry.recipe, Struct());
    io.ifPresent("clips", entry.clips, ListOf{Struct()});
    io.ifPresent("bones", entry.bones, Text());
    io.ifPresent("bake", entry.bake, Struct());
}

template <class Io> void members(Io& io, ExportSettings& settings) {
    io("options", settings.options, Options());
    io("packing", settings.options.packing, Options());
    io("folder", settings.folder, Text());
    io("relativeFolder", settings.relativeFolder, Text());
    io("automatic", settings.isAutomatic, Flag());
}

template <class Io> void members(Io& io, Guise& guise) {
    io("options", guise.options, Options());
    io("picture", guise.picture, IdOrNone());
    io("seed", guise.seed, Number<int>{0, std::numeric_limits<int>::max()});
    io("references", guise.references, ListOf{Id()});
    io("views", guise.views, MapOf{Id()});
    io("style", guise.style, IdOrNone());
}

template <class Io> void members(Io& io, Design& design) {
    io("guise", design.guise, Struct());
    io("otherGuises", design.otherGuises, ListOf{Struct()});
    io("still", design.still, Options());
    io("brief", design.brief, Options());
    io("endFrame", design.endFrame, IdOrNone());
    io("drivingClip", design.drivingClip, IdOrNone());
}

template <class Io> void members(Io& io, Generating& generating) {
    io("designs", generating.designs, MapOf{Struct()});
    io("verdicts", generating.verdicts, MapOf{Flag()});
    io("models", generating.models, MapOf{ListOf{Text()}});
    io("settings", generating.settings, MapOf{AnyObject()});
    io("budget", generating.budget, Number<double>{0, largestBudget});
}

template <class Io> void members(Io& io, Project& project) {
    io("characters", project.characters, ListOf{Struct()});
    io("animations", project.animations, ListOf{Struct()});
    io("mattes", project.mattes, MapOf{Struct()});
    io.ifPresent("export", project.exporting, Struct());
    io.ifPresent("generate", project.generating, Struct());
    io.ifPresent("bible", project.bible, Struct());
    io.ifPresent("rigs", project.rigs, ListOf{Struct()});
}

}  // namespace cw::json
