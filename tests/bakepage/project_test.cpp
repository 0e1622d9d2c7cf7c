#include "tests/support/catch.h"

#include "core/formats/mesh/gltf_writer.h"
#include "core/ops/animate/animator.h"
#include "core/ops/bake/bake.h"
#include "core/ops/bake/bake_edits.h"
#include "core/ops/bake/sitter.h"
#include "core/ops/bible/dressed_project.h"
#include "core/ops/fitting.h"
#include "core/ops/rig/import_mesh.h"
#include "core/project/clip_edits.h"
#include "core/project/copies.h"
#include "core/project/edits.h"
#include "core/project/rig_edits.h"
#include "core/project/style_edits.h"
#include "core/recipe/edits.h"
#include "tests/support/files.h"
#include "tests/support/meshes/made_humanoid.h"
#include "tests/support/own_data_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

/// A project with one 3D character, who walks and jumps.
class Studio {
public:
    Studio() {
        writeBytes(folder.filePath("hero.glb"), glbOf({makeHumanoid({.armDrop = aPose}, {}).mesh}, Job()));
        const ImportedMesh mesh =
            importMesh(store, project, folder.filePath("hero.glb"), Asset::Origin::Imported, Job());
        project = withRig(project, mesh.entry.value());
        project =
            withClips(project, rig().id,
                      {newClip({MotionSource::Kind::Preset, "walk"}), newClip({MotionSource::Kind::Preset, "jump"})});
        animator = std::make_shared<const Animator>(mesh.rigger);
        baker = std::make_shared<const RigBaker>(animator);
        settings() = {.options = {.directions = 2}, .height = 48, .frames = 4};
    }

    [[nodiscard]] const RigEntry& rig() const { return project.rigs.first(); }
    [[nodiscard]] RigBake& settings() { return project.rigs.first().bake; }
    [[nodiscard]] SetPlan plan() const { return planOf(project, rig().bake.character, pathsIn(store)); }
    [[nodiscard]] AnimationEntry& animation(const QString& name) {
        const auto found = std::ranges::find(project.animations, name, &AnimationEntry::name);
        REQUIRE(found != project.animations.end());
        return *found;
    }
    [[nodiscard]] QStringList shipped() const {
        QStringList names;
        for (const SheetItem& item : plan().items) names.append(item.entry.name);
        return names;
    }

    BakeArrival bake() {
        const Palette stale =
            hasPaletteOfItsBake(plan(), renderer, Job()) ? plan().character.livery.palette : Palette();
        const BakeArrival arrival =
            withBake(project, baker->bake(rig(), project.bible.style, store, Job()), store.assets(), stale);
        project = withCharacterDressed(arrival.project, arrival.project.rigs.first().bake.character, pathsIn(store),
                                       renderer, Job());
        return arrival;
    }
    /// Each gives the path of the sheet, without its ending.
    [[nodiscard]] QString exported() {
        const QString game = folder.filePath(newId());
        std::ignore = exportSets({{plan()}, {}, game}, renderer, Job());
        return game + "/hero";
    }
    [[nodiscard]] QString byCommand() const {
        const QString game = folder.filePath(newId());
        BakeOptions options = rig().bake.options;
        options.animation = "all";
        SpritifyOptions sheet{.frames = rig().bake.frames, .height = rig().bake.height};
        sheet.style = project.bible.style;
        std::ignore =
            cw::bake(animator->evaluate(rig(), store.assets(), Job()).content, "hero.glb", game, options, sheet, Job());
        return game + "/hero";
    }

    OwnDataFolder home;
    QTemporaryDir folder;
    Store store;
    Project project;
    Renderer renderer;
    std::shared_ptr<const Animator> animator;
    std::shared_ptr<const RigBaker> baker;
};

QImage pictureAt(const QString& path) {
    const QImage picture(path);
    REQUIRE_FALSE(picture.isNull());
    return picture.convertToFormat(QImage::Format_ARGB32);
}

void checkAlike(const QString& ours, const QString& theirs) {
    CHECK((pictureAt(ours + ".png") == pictureAt(theirs + ".png")));
    const QJsonDocument one = QJsonDocument::fromJson(bytesOf(ours + ".json"));
    const QJsonDocument other = QJsonDocument::fromJson(bytesOf(theirs + ".json"));
    CHECK((one["frames"] == other["frames"]));
    REQUIRE_FALSE(one["meta"]["cyclewright"]["animations"].toArray().isEmpty());
    CHECK((one["meta"]["cyclewright"]["animations"] == other["meta"]["cyclewright"]["animations"]));
    REQUIRE(QFile::exists(ours + "_n.png") == QFile::exists(theirs + "_n.png"));
    if (QFile::exists(ours + "_n.png")) CHECK((pictureAt(ours + "_n.png") == pictureAt(theirs + "_n.png")));
}

}  // namespace

TEST_CASE("Whatever the settings and the style, a project exports the sheet that the bake command writes") {
    Studio studio;
    QRandomGenerator dice(8);
    const auto oneOf = [&](const QStringList& words) { return words[dice.bounded(int(words.size()))]; };
    for (int round = 0; round < 10; ++round) {
        CAPTURE(round);
        RigBake& settings = studio.settings();
        settings.options = {.directions = 1 << (round % 5),
                            .view = oneOf({"auto", "side", "isometric", "top-down"}),
                            .turn = double(dice.bounded(40)),
                            .shading = oneOf({"auto", "flat", "toon", "lit"}),
                            .edges = oneOf({"auto", "smooth", "pixel"}),
                            .outlineWidth = dice.bounded(3),
                            .writesNormals = round % 3 != 0};
        settings.frames = 1 + dice.bounded(4);
        settings.height = 24 + dice.bounded(40);
        StyleBible bible;
        bible.style.isPixelArt = round >= 6;
        bible.style.outline = round >= 8 ? "selective" : "none";
        bible.style.lineWeight = round == 3 ? 1 : 0;
        if (bible != studio.project.bible) studio.project = withBible(studio.project, bible);
        studio.bake();
        CHECK(studio.project.characters.size() == 1);
        CHECK(studio.project.animations.size() == 2 * studio.settings().options.directions);
        CHECK_FALSE(needsFitting(studio.plan()));
        checkAlike(studio.exported(), studio.byCommand());
    }
}

TEST_CASE("The preview shows the frames that the project gets") {
    Studio studio;
    studio.settings().options = {.directions = 4, .shading = "toon", .writesNormals = true};
    const BakePreview shown =
        studio.baker->preview(studio.rig(), studio.rig().clips[1].id, {}, studio.store.assets(), Job());
    REQUIRE(shown.directions == QStringList{"e", "n", "w", "s"});
    CHECK(shown.normals.size() == 4);
    studio.bake();
    const Animation north =
        studio.renderer.draw(itemOf(studio.project, studio.animation("jump_n"), pathsIn(studio.store)), Job());
    CHECK_FALSE(north.loops);
    for (int frame = 0; frame < 4; ++frame) {
        const Patch theirs = trimmed({north.cells[frame].picture, -north.pivot});
        const Patch ours = trimmed({shown.colours[1].cells[frame].picture, -shown.colours[1].pivot});
        CHECK((ours.picture == theirs.picture && ours.place == theirs.place));
    }
}

TEST_CASE("Baking again keeps each hand edit, on the new frames or in a spare take") {
    Studio studio;
    studio.bake();
    REQUIRE(studio.shipped() == QStringList{"walk_e", "walk_w", "jump_e", "jump_w"});
    const QString id = studio.animation("walk_e").id, firstSource = studio.animation("walk_e").source;
    studio.animation("walk_e").recipe.picks[1].marks.events = QStringList{"step"};
    studio.animation("walk_e").recipe.speed = 2;
    QImage dab(2, 2, QImage::Format_ARGB32);
    dab.fill(Qt::red);
    studio.animation("jump_e").recipe.touchUp.layers.append({.height = 48, .picture = dab});
    studio.animation("walk_w").isShipped = false;

    const Project edited = studio.project;
    CHECK(studio.bake().spared.isEmpty());
    CHECK((studio.project == edited));

    studio.settings().options.shading = "toon";
    const BakeArrival shaded = studio.bake();
    CHECK(shaded.carried == QStringList{"walk_e"});
    CHECK(shaded.spared == QStringList{"jump_e"});
    CHECK(studio.shipped() == QStringList{"walk_e", "jump_e", "jump_w"});
    CHECK(studio.animation("walk_e").id == id);
    CHECK(studio.animation("walk_e").source != firstSource);
    CHECK(studio.animation("walk_e").recipe.picks[1].marks.events == QStringList{"step"});
    CHECK(studio.animation("walk_e").recipe.speed == 2);
    CHECK(studio.animation("jump_e").recipe.touchUp.layers.isEmpty());
    CHECK(studio.animation("jump_e before bake").recipe.touchUp.layers.size() == 1);

    studio.settings().frames = 6;
    studio.settings() = withClipsToBake(studio.rig(), {studio.rig().clips[0].id});
    const BakeArrival longer = studio.bake();
    CHECK(longer.spared == QStringList{"walk_e"});
    CHECK(longer.dropped == QStringList{"jump_e", "jump_w"});
    CHECK(studio.shipped() == QStringList{"walk_e"});
    CHECK(studio.animation("walk_e").recipe.picks.size() == 6);
    CHECK(studio.animation("walk_e before bake").recipe.speed == 2);
}

TEST_CASE("An animation follows its clip's name, unless the artist named or duplicated it") {
    Studio studio;
    studio.bake();
    studio.animation("walk_w").name = "retreat";
    studio.project = withAnimationCopy(studio.project, studio.animation("jump_e").id, "copy");
    const AnimationEntry copy = *studio.project.animation("copy");
    studio.project.rigs.first().clips[0].name = "Stroll";
    studio.settings().options.shading = "flat";
    studio.bake();
    CHECK(studio.shipped() == QStringList{"stroll_e", "retreat", "jump_e", copy.name, "jump_w"});
    CHECK((*studio.project.animation("copy") == copy));
}

TEST_CASE("A palette that the artist has touched outlasts a new bake") {
    Studio studio;
    studio.project.bible.style.isPixelArt = true;
    studio.bake();
    Palette& palette = studio.project.characters.first().livery.palette;
    palette.colours.last() = qRgb(255, 0, 255);
    const Palette touched = palette;
    studio.settings().options.shading = "lit";
    studio.bake();
    CHECK((studio.plan().character.livery.palette == touched));
}

TEST_CASE("The normal map follows a mirrored, nudged animation") {
    Studio studio;
    studio.settings().options = {.directions = 1, .edges = "pixel", .writesNormals = true};
    studio.settings() = withClipsToBake(studio.rig(), {studio.rig().clips[0].id});
    studio.bake();
    Recipe& recipe = studio.animation("walk_e").recipe;
    recipe = withMirror(recipe, true);
    recipe.picks[2].nudge = {5, -3};
    const QString sheet = studio.exported();
    const QImage colours = pictureAt(sheet + ".png"), normals = pictureAt(sheet + "_n.png");
    REQUIRE(colours.size() == normals.size());
    int strays = 0, leftEdges = 0, facingLeft = 0;
    for (int y = 0; y < colours.height(); ++y)
        for (int x = 1; x < colours.width(); ++x) {
            const bool isSolid = qAlpha(colours.pixel(x, y)) > 0;
            strays += int(!isSolid && normals.pixel(x, y) != qRgb(128, 128, 255));
            if (!isSolid || qAlpha(colours.pixel(x - 1, y)) > 0) continue;
            ++leftEdges;
            facingLeft += int(qRed(normals.pixel(x, y)) < 128);
        }
    CHECK(strays == 0);
    CHECK(facingLeft > 0.8 * leftEdges);
}

TEST_CASE("A clip that cannot be played is named, and the others are baked") {
    Studio studio;
    RigClip lost = newClip({MotionSource::Kind::Preset, "moonwalk"});
    studio.project.rigs.first().clips.prepend(lost);
    const StoredBake stored = studio.baker->bake(studio.rig(), {}, studio.store, Job());
    REQUIRE(stored.leftOut.size() == 1);
    CHECK(stored.leftOut.first().subject == lost.name);
    CHECK(stored.animations.first().name == "walk_e");
    studio.settings() = withClipsToBake(studio.rig(), {lost.id});
    CHECK_THROWS_AS(studio.baker->bake(studio.rig(), {}, studio.store, Job()), Error);
    studio.settings() = withClipsToBake(studio.rig(), {});
    CHECK_THROWS_AS(studio.baker->bake(studio.rig(), {}, studio.store, Job()), Error);
}

TEST_CASE("Only the very part that is named is hidden, and one that the mesh has lost does no harm") {
    const RigBake hiding = withPartHidden(withPartHidden({}, "Sword", true), "Cape, torn", true);
    CHECK(hidesPart(hiding, "Cape, torn"));
    CHECK_FALSE(hidesPart(hiding, "Sword_Offhand"));
    CHECK_FALSE(hidesPart(withPartHidden(hiding, "Sword", false), "Sword"));

    Studio studio;
    const auto look = [&] {
        return studio.baker->preview(studio.rig(), restPoseId, {}, studio.store.assets(), Job()).colours;
    };
    const QList<Animation> whole = look();
    studio.settings() = withPartHidden(studio.settings(), "Sword", true);
    CHECK((look() == whole));
    const QStringList parts =
        partNamesOf(studio.animator->evaluate(studio.rig(), studio.store.assets(), Job()).content.mesh);
    REQUIRE_FALSE(parts.isEmpty());
    for (const QString& part : parts) studio.settings() = withPartHidden(studio.settings(), part, true);
    CHECK_THROWS_AS(look(), Error);
}

TEST_CASE("A bake is out of date for just the clips that a new one would change") {
    Studio studio;
    const auto stale = [&] { return clipsOutOfDate(studio.project, studio.rig(), studio.store.assets()); };
    const QString walk = studio.rig().clips[0].id, jump = studio.rig().clips[1].id;
    studio.bake();
    studio.project.rigs.first().name = "knight";
    CHECK(stale().isEmpty());
    studio.project.rigs.first().clips[1].recipe.isMirrored = true;
    CHECK(stale() == QStringList{jump});
    studio.bake();
    CHECK(stale().isEmpty());
    studio.settings() = withClipsToBake(studio.rig(), {jump});
    CHECK(stale() == QStringList{walk});
    studio.bake();
    CHECK(stale().isEmpty());
    studio.settings().options.turn = 10;
    CHECK(stale() == QStringList{jump});
}

TEST_CASE("Of a file's many clips only the staples start ticked, with whatever the artist adds") {
    RigEntry entry;
    const auto add = [&](MotionSource::Kind kind, const QString& name) {
        entry.clips.append({name, name, {kind, name}});
    };
    for (const char* name : {"Cheer", "Walking_Backwards", "Walking", "Death"}) add(MotionSource::Kind::Own, name);
    CHECK(clipsToBake(entry).size() == 4);
    add(MotionSource::Kind::Own, "Idle");
    add(MotionSource::Kind::Preset, "kick");
    CHECK(clipsToBake(entry) == QStringList{"Walking", "Idle", "kick"});
    entry.bake = withClipsToBake(entry, {"Cheer", "Walking_Backwards", "Walking", "Death", "Idle", "kick"});
    add(MotionSource::Kind::Own, "Sit");
    CHECK(clipsToBake(entry).size() == 7);
}
