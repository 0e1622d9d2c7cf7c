#include "core/render/bake/bake_options.h"

#include "core/base/error.h"
#include "core/render/bake/compass.h"

namespace cw {
namespace {

constexpr int points = 16;  // of the compass, anticlockwise from east

Compass pointAt(int point, const BakeOptions& options) {
    constexpr float eastward = 90;  // degrees of turn
    const ViewAngle angle{eastward + 360.F * float(point) / points + float(options.turn), options.pitchOrDefault()};
    const auto directionAt = [](int place) { return allDirections.at(size_t(place) % allDirections.size()); };
    if (point % 2 == 0) return {wordOf(directionAt(point / 2)), directionAt(point / 2), angle};
    const Direction diagonal = directionAt(point / 4 * 2 + 1), straight = directionAt((point + 2) / 4 * 2);
    return {wordOf(straight) + wordOf(diagonal), diagonal, angle};
}

}  // namespace

float BakeOptions::pitchOrDefault() const {
    constexpr float isometric = 30;  // a square of ground is twice as wide as it is tall, as tiles are drawn
    constexpr float topDown = 50;    // the ground reads as a map, and a face still shows
    if (pitch != automatic) return float(pitch);
    if (view == "overhead") return 90;
    if (view == "top-down") return topDown;
    return view == "side" || (view == "auto" && directions <= 2) ? 0 : isometric;
}

QList<Compass> compassOf(const BakeOptions& options) {
    if (options.directions < 1 || points % options.directions != 0)
        throw UsageError("--directions", QObject::tr("A compass has no %1 even directions.").arg(options.directions),
                         QObject::tr("Give 1, 2, 4, 8 or 16."));
    // An isometric map's roads run diagonally.
    const bool isDiagonal = options.view == "isometric" && options.directions <= 4;
    const Direction first =
        directionNamed(options.facing).value_or(isDiagonal ? Direction::SouthEast : Direction::East);
    QList<Compass> compass;
    for (int step = 0; step < points; step += points / options.directions)
        compass.append(pointAt((2 * int(first) + step) % points, options));
    return compass;
}

RasterLook lookOf(const BakeOptions& options, const StyleOptions& style) {
    const QString shading = options.shading != "auto" ? options.shading : (style.isPixelArt ? "toon" : "lit");
    const Lighting lighting = shading == "flat" ? Lighting::Flat : (shading == "toon" ? Lighting::Toon : Lighting::Lit);
    // A style with a rule for the rim draws its own.
    const int usualOutline = lighting == Lighting::Toon && style.outline == "none" ? 1 : 0;
    return {.lighting = lighting,
            .towardsLight = style.towardsLight(),
            .castsShadows = !options.hasNoShadows,
            .hasHardEdges = options.edges == "auto" ? style.isPixelArt : options.edges == "pixel",
            .outline = options.outlineWidth < 0 ? usualOutline : options.outlineWidth,
            .wantsNormals = options.writesNormals};
}

const Fields<BakeOptions>& BakeOptions::fields() {
    const Choice chosen{"auto", QT_TRANSLATE_NOOP("Options", "Automatic")};
    static const Fields<BakeOptions> fields{
        {&BakeOptions::animation,
         {"animation", "NAME",
          QT_TRANSLATE_NOOP("Options", "A clip's name or a part of it, several with commas, all, or still; by default "
                                       "the walk, or else the first"),
          0, 0, QT_TRANSLATE_NOOP("Options", "Animation")}},
        {&BakeOptions::hidden,
         {"hide", "NAMES",
          QT_TRANSLATE_NOOP("Options", "Leave out the parts whose names contain one of these, with commas between"), 0,
          0, QT_TRANSLATE_NOOP("Options", "Hidden parts")}},
        {&BakeOptions::directions,
         {"directions", "N", QT_TRANSLATE_NOOP("Options", "1, 2, 4, 8 (the default) or 16, evenly round the compass"),
          1, points, QT_TRANSLATE_NOOP("Options", "Directions")}},
        {&BakeOptions::facing,
         {"first-direction",
          "WAY",
          QT_TRANSLATE_NOOP("Options", "The first direction; by default e, or se for up to four isometric ones"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "First direction"),
          {chosen,
           {"e", QT_TRANSLATE_NOOP("Options", "East")},
           {"ne", QT_TRANSLATE_NOOP("Options", "North-east")},
           {"n", QT_TRANSLATE_NOOP("Options", "North")},
           {"nw", QT_TRANSLATE_NOOP("Options", "North-west")},
           {"w", QT_TRANSLATE_NOOP("Options", "West")},
           {"sw", QT_TRANSLATE_NOOP("Options", "South-west")},
           {"s", QT_TRANSLATE_NOOP("Options", "South")},
           {"se", QT_TRANSLATE_NOOP("Options", "South-east")}}}},
        {&BakeOptions::view,
         {"view",
          "VIEW",
          QT_TRANSLATE_NOOP(
              "Options", "Where the camera is; by default level for one or two directions, and 30 degrees up for more"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "View"),
          {chosen,
           {"side", QT_TRANSLATE_NOOP("Options", "Side")},
           {"isometric", QT_TRANSLATE_NOOP("Options", "Isometric")},
           {"top-down", QT_TRANSLATE_NOOP("Options", "Top-down")},
           {"overhead", QT_TRANSLATE_NOOP("Options", "Straight down")}}}},
        {&BakeOptions::pitch,
         {"pitch", "DEGREES",
          QT_TRANSLATE_NOOP("Options", "How far the camera looks down, in place of the view's angle"), -90, 90,
          QT_TRANSLATE_NOOP("Options", "Pitch")}},
        {&BakeOptions::turn,
         {"turn", "DEGREES", QT_TRANSLATE_NOOP("Options", "Turn the model to its left in every direction"), -360, 360,
          QT_TRANSLATE_NOOP("Options", "Turn")}},
        {&BakeOptions::up,
         {"up",
          "AXIS",
          QT_TRANSLATE_NOOP("Options", "The file's up; giving it also stops the search for the model's front"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Up"),
          {chosen,
           {"y", QT_TRANSLATE_NOOP("Options", "Y, facing +Z")},
           {"z", QT_TRANSLATE_NOOP("Options", "Z, facing -Y")}}}},
        {&BakeOptions::scale,
         {"pixels-per-metre", "N",
          QT_TRANSLATE_NOOP("Options", "In place of --height, so that several models share one scale"), 0.001, 100'000,
          QT_TRANSLATE_NOOP("Options", "Pixels a metre")}},
        {&BakeOptions::shading,
         {"shading",
          "KIND",
          QT_TRANSLATE_NOOP("Options", "By default lit, or toon for pixel art"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Shading"),
          {chosen,
           {"flat", QT_TRANSLATE_NOOP("Options", "Flat")},
           {"toon", QT_TRANSLATE_NOOP("Options", "Toon")},
           {"lit", QT_TRANSLATE_NOOP("Options", "Lit")}}}},
        {&BakeOptions::edges,
         {"edges",
          "KIND",
          QT_TRANSLATE_NOOP("Options", "By default smooth, or pixel-exact for pixel art"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Edges"),
          {chosen,
           {"smooth", QT_TRANSLATE_NOOP("Options", "Smooth")},
           {"pixel", QT_TRANSLATE_NOOP("Options", "Pixel-exact")}}}},
        {&BakeOptions::outlineWidth,
         {"outline-width", "PX",
          QT_TRANSLATE_NOOP("Options",
                            "A dark line round the figure and its nearer parts; by default 1 for toon, else 0"),
          0,
          RasterLook::widestOutline / 2.0,  // a sheet at twice the size has twice the line
          QT_TRANSLATE_NOOP("Options", "Outline width")}},
        {&BakeOptions::hasNoShadows,
         {"no-shadows", "", QT_TRANSLATE_NOOP("Options", "Let no part cast a shadow on another"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "No shadows")}},
        {&BakeOptions::writesNormals,
         {"normal-map", "", QT_TRANSLATE_NOOP("Options", "Also write N_n.png, the normals in the sheet's layout"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Normal map")}},
        {&BakeOptions::writesVideo,
         {"video", "", QT_TRANSLATE_NOOP("Options", "Also write each tag as an MP4 that can drive a video model"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Driving video")}},
    };
    return fields;
}

}  // namespace cw
