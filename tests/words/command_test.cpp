#include "tests/support/program.h"

#include "core/formats/mesh/gltf_writer.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/generate/prompts/motion_words.h"
#include "core/ops/animate/rotation_scale.h"
#include "tests/support/fakes/fake_provider.h"
#include "tests/support/files.h"
#include "tests/support/meshes/made_creature.h"
#include "tests/words/worded_take.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

struct Shop {
    Shop() {
        fal.enterEnvironment();
        fal.serve(wordedFbx());
        writeBytes(mesh, glbOf(motions::madeRig({.leg = 0.6F, .armDrop = 40}), Job()));
    }

    [[nodiscard]] Outcome ask(const QStringList& words) const {
        return run(QStringList{"generate", "animate", "--project", project, "--mesh", mesh, "--json"} + words);
    }
    [[nodiscard]] QJsonObject get(const QStringList& words) const {
        const Outcome outcome = ask(words + QStringList{"--export", out});
        INFO(outcome.errors.toStdString());
        REQUIRE(outcome.status == 0);
        return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    }
    [[nodiscard]] RiggedMesh exported() const { return readMeshFile(out, MeshNeed::Whole, Job()).content; }

    FakeProvider fal;
    QTemporaryDir folder;
    QString project = folder.filePath("game"), mesh = folder.filePath("hero.glb"), out = folder.filePath("out.glb");
};

}  // namespace

TEST_CASE("Words are led toward \"A person\" and a verb, and name their clip") {
    const auto [typed, sent, name] = GENERATE(table<QString, QString, QString>({
        {"walk", "A person walks", "Walk"},
        {"  Slowly   crouch,\nthen jump. ", "A person slowly crouches, then jumps.", "Slowly crouch, then jump"},
        {"a person carry a box", "A person carries a box", "Carry a box"},
        {"Running in a circle", "A person is running in a circle", "Run in a circle"},
        {"zombie shuffle", "A person performs zombie shuffle", "Zombie shuffle"},
        {"A person curtsies", "A person curtsies", "Curtsies"},
        {"A person with a cane limps", "A person with a cane limps", "With a cane limps"},
        {"A person A person bows", "A person bows", "Bow"},
        {"An old man bows", "An old man bows", "An old man bows"},
        {"kicks a heavy door open with the left foot", "A person kicks a heavy door open with the left foot",
         "Kick a heavy door open"},
    }));
    CHECK(guidedPrompt(typed) == sent);
    CHECK(clipNameFor(sent) == name);
    CHECK(obstacleInPrompt(sent).isEmpty());
}

TEST_CASE("The presets need no advice, and what would spoil a motion gets some") {
    for (const WordedMotion& preset : wordedMotions()) {
        CHECK(guidedPrompt(preset.prompt) == preset.prompt);
        CHECK(adviceOnPrompt(preset.prompt).join(' ') == "");
    }
    const auto adviceOn = [](const QString& typed) { return adviceOnPrompt(guidedPrompt(typed)).join(' '); };
    CHECK(adviceOn("A dog runs").contains("no animals"));
    CHECK(adviceOn("A person is happy").contains("concrete verb"));
    CHECK(adviceOn("run and jump").contains("One action"));
    CHECK(adviceOn("walk in place").contains("done here"));
    CHECK(adviceOn("человек идёт").contains("English"));
    for (const char* empty : {"", " \n", "A person", "a person ...", "?!"})
        CHECK(obstacleInPrompt(guidedPrompt(empty)) == "Say what the person does.");
}

TEST_CASE("Any words, once guided, stay as they are and give a short name") {
    const QStringList parts{"a",   "Person",  "walk", "SLOWLY", "and", "then,", "…",
                            "fly", "jumping", "é",    "%1",     "the", "\n"};
    std::mt19937 random(8);
    for (int round = 0; round < 500; ++round) {
        QStringList words;
        for (auto count = random() % 9; count > 0; --count) words.append(parts[qsizetype(random() % parts.size())]);
        const QString sent = guidedPrompt(words.join(' '));
        INFO(words.join(' ').toStdString());
        CHECK(guidedPrompt(sent) == sent);
        CHECK(clipNameFor(sent).size() <= 28);
    }
}

TEST_CASE("A scaled walk swings and strides to match, with its feet planted and its arms down") {
    const double scale = GENERATE(0.5, 0.8, 1.5);
    const RiggedMesh take = wordedTake("walk", 97), rig = motions::madeRig();
    RiggedMesh scaled = take;
    scaled.clips = {withRotationsScaled(take.skeleton, take.clips.first(), scale, {}, Job())};
    const PlayedClip before = motions::retargeted(take, rig), after = motions::retargeted(scaled, rig);
    REQUIRE(after.clip.loops);
    CHECK(after.velocity.z() / before.velocity.z() == Approx(scale).epsilon(0.15));
    for (const BoneRole role : {BoneRole::LeftThigh, BoneRole::RightUpperArm})
        CHECK(swingOf(rig.skeleton, after.clip, role) / swingOf(rig.skeleton, before.clip, role) ==
              Approx(scale).epsilon(0.2));
    for (const SkeletonPose& pose : after.clip.poses) {
        const auto heightOf = [&](const char* bone) { return motions::jointAt(rig, pose, bone).y(); };
        CHECK(heightOf("LeftForeArm") < heightOf("LeftArm") - 0.2F);
        CHECK(std::min(heightOf("LeftToeBase"), heightOf("RightToeBase")) < 0.06F);
    }
}

TEST_CASE("The command orders an FBX, and writes the character with a loop that stays in place") {
    const Shop shop;
    const Outcome dry = shop.ask({"walk", "--dry-run"});
    CHECK(dry.errors.contains("the EU, the UK or South Korea"));
    CHECK(dry.errors.contains("$0.08"));
    CHECK_FALSE(QFileInfo::exists(shop.project));

    const QStringList words{"walk", "proudly", "--seconds", "2.8", "--seed", "7"};
    CHECK(shop.get(words).value("clip")["loops"] == true);
    REQUIRE(shop.fal.submitCount() == 1);
    CHECK(shop.fal.submits().first().input == QJsonObject{{"prompt", "A person walks proudly"},
                                                          {"duration", 3},
                                                          {"guidance_scale", 5},
                                                          {"seed", 7},
                                                          {"output_format", "fbx"}});
    const RiggedMesh hero = shop.exported();
    REQUIRE(hero.clips.size() == 1);
    const MotionClip& walk = hero.clips.first();
    CHECK(walk.name == "Walk proudly");
    CHECK(walk.seconds() == Approx(1.07).margin(0.05));
    for (const char* bone : {"Hips", "LeftHand", "RightFoot"})
        CHECK(motions::jointAt(hero, walk.poses.first(), bone)
                  .distanceToPoint(motions::jointAt(hero, walk.poses.last(), bone)) < 0.001F);

    // The same seed is not paid for again, whatever is then made of it.
    CHECK(shop.get(words)["reused"] == true);
    CHECK(shop.exported().clips.size() == 1);
    CHECK(shop.get(words + QStringList{"--rotation-scale", "0.6"})["reused"] == true);
    const RiggedMesh both = shop.exported();
    REQUIRE(both.clips.size() == 2);
    CHECK(swingOf(both.skeleton, both.clips[1], BoneRole::LeftUpperArm) <
          0.75F * swingOf(both.skeleton, both.clips[0], BoneRole::LeftUpperArm));
    CHECK(shop.fal.submitCount() == 1);
}

TEST_CASE("A walk that sets out from a stand and comes to one loops its stride, and does not stop") {
    constexpr int frames = 120, easing = 15;
    RiggedMesh take = wordedTake("walk", frames);
    QList<SkeletonPose>& poses = take.clips.first().poses;
    const QList<SkeletonPose> steady = poses;
    const SkeletonPose stand = wordedTake("idle", 1).clips.first().poses.first();
    float way = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const float share = mocap::eased(float(std::min(frame, frames - 1 - frame) - 5) / easing);
        way += share * (steady[frame][0].translation - steady[std::max(frame - 1, 0)][0].translation).z();
        poses[frame] = blended(stand, steady[frame], share);
        poses[frame][0].translation.setZ(way);
    }
    Shop shop;
    shop.fal.serve(fbxOf(take, Job()));
    const auto secondsOf = [&](const QStringList& words) {
        return shop.get(words).value("clip")["seconds"].toDouble();
    };
    CHECK(secondsOf({"--preset", "walk"}) == Approx(1.07).margin(0.05));
    CHECK(secondsOf({"walk wearily"}) == Approx(1.07).margin(0.05));
    CHECK(secondsOf({"walk", "--loop", "once"}) == Approx(4).margin(0.05));
}

TEST_CASE("A command whose answer was lost does not pay again by itself") {
    Shop shop;
    shop.fal.spoil(FakeProvider::Step::Submit, FakeProvider::Mishap::Drop);
    CHECK(shop.ask({"--preset", "kick"}).status == 1);
    const Outcome again = shop.ask({"--preset", "kick", "--rotation-scale", "1.2"});
    CHECK(again.status == 1);
    CHECK(again.errors.contains("--again"));
    CHECK(shop.fal.submitCount() == 1);

    shop.fal.serve(wordedFbx("kick"));
    const QJsonObject clip = shop.get({"--preset", "kick", "--again"})["clip"].toObject();
    CHECK(clip["name"] == "Kick");
    CHECK(clip["loops"] == false);
}

TEST_CASE("What could not work is refused before any money is spent") {
    const Shop shop;
    const auto refuses = [&](const QStringList& words, const QString& why) {
        const Outcome outcome = shop.ask(words);
        INFO((outcome.errors + outcome.out).toStdString());
        CHECK(outcome.status != 0);
        CHECK((outcome.errors + outcome.out).contains(why));
    };
    refuses({}, "Say what the person does");
    refuses({QString("walk ").repeated(60)}, "at most 59");
    refuses({"--preset", "fly"}, "sneak");
    refuses({"walk", "--seconds", "11"}, "10");
    refuses({"walk", "--export", shop.mesh}, "hero.glb");
    refuses({"walk", "--budget", "0.05"}, "budget");
    writeBytes(shop.mesh, glbOf({makeCreature({}).mesh}, Job()));
    refuses({"walk"}, "gait");
    CHECK(shop.fal.calls().isEmpty());
    CHECK_FALSE(QFileInfo::exists(shop.project));
}
