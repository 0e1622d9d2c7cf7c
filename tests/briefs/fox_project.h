#pragma once

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/clips.h"
#include "core/ops/generate/intake.h"
#include "core/project/store.h"
#include "tests/support/files.h"
#include "tests/support/own_data_folder.h"
#include "tests/support/stage/stage.h"

namespace cw::test {

inline constexpr auto seedance = "fal-ai/bytedance/seedance/v1.5/pro/image-to-video";
inline constexpr auto wan = "fal-ai/wan/v2.7/image-to-video";
inline constexpr auto grok = "xai/grok-imagine-video/image-to-video";

inline const Catalogue& shippedCatalogue() {
    static const Catalogue catalogue = readCatalogue(QTemporaryDir().filePath("none.json"));
    return catalogue;
}

inline Model falModel(const QString& id) {
    const Model* model = shippedCatalogue().find("fal:" + id);
    REQUIRE(model);
    return *model;
}

inline QImage foxPicture() {
    static const QImage picture = Stage({.move = Move::Idle, .size = {300, 260}, .height = 200}).cutOut(0);
    return picture;
}

/// A project with one character, whose approved picture is the fox facing east.
struct FoxProject {
    FoxProject() {
        project.characters = {{"fox", "Fox"}};
        design().guise = {.options = {.description = "a fox knight"}, .picture = add(foxPicture()), .seed = 4711};
    }

    Design& design() { return project.generating.designs["fox"]; }
    Brief& brief() { return design().brief; }
    void turnTo(const QString& action, Direction facing = Direction::East) {
        brief() = briefFor(brief(), action, facing);
    }

    QString add(const QImage& picture, const QString& name = "fox.png") {
        REQUIRE(picture.save(folder.filePath(name)));
        return takeIn(*store, folder.filePath(name), Job()).id;
    }
    [[nodiscard]] ClipPlan plan(const QStringList& ids = {seedance}) const {
        QList<Model> models;
        for (const QString& id : ids) models.append(falModel(id));
        return clipPlanOf(project, "fox", models);
    }
    [[nodiscard]] QList<Draft> drafts(const QStringList& ids = {seedance}, const QList<Order>& earlier = {}) const {
        return clipDrafts(plan(ids), earlier, *store, Job());
    }
    /// What a file of a request's input shows.
    [[nodiscard]] QImage pictureIn(const Draft& draft, const QString& field) const {
        return QImage(store->assets().pathOf(assetsIn({{field, draft.request.input[field]}}).value(0)));
    }

    OwnDataFolder data;
    QTemporaryDir folder;
    std::shared_ptr<Store> store = std::make_shared<Store>();
    Project project;
};

}  // namespace cw::test
