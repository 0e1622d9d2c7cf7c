#include "core/generate/catalogue/adding/described.h"
#include "core/generate/catalogue/adding/workflow.h"
#include "core/generate/catalogue/catalogue.h"
#include "tests/briefs/fox_films.h"
#include "tests/catalogue/specimens.h"
#include "tests/support/program.h"

#include <QJsonDocument>
#include <QScopeGuard>
#include <QTemporaryDir>

using namespace cw;
using namespace cw::test;

namespace {

/// Adds the model, has it make one walk of the fox, and returns what the fake was sent.
QJsonValue walkWith(const Model& model, FakeProvider& fake, const QTemporaryDir& folder) {
    addToOwnCatalogue(model, folder.filePath("models.json"));
    qputenv("CYCLEWRIGHT_CATALOGUE", QFile::encodeName(folder.filePath("models.json")));
    const auto forget = qScopeGuard([] { qunsetenv("CYCLEWRIGHT_CATALOGUE"); });
    fake.enterEnvironment();
    fake.serveWith(filmByPrompt());
    REQUIRE(Stage({.move = Move::Idle}).cutOut(0).save(folder.filePath("fox.png")));
    const Outcome outcome = run({"generate", "clips", "--project", folder.filePath("project"), "--model", model.ref(),
                                 "--image", folder.filePath("fox.png"), "--count", "1", "--json"});
    INFO(outcome.errors.toStdString());
    REQUIRE(outcome.status == 0);
    CHECK(QJsonDocument::fromJson(outcome.out.toUtf8())["clips"][0]["acceptable"] == true);
    REQUIRE(fake.submitCount() == 1);
    return fake.submits().first().input;
}

}  // namespace

TEST_CASE("The artist's ComfyUI workflow gets the prompt and the still, and its clip is scored") {
    const QTemporaryDir folder;
    FakeProvider comfy("comfyui");
    writeBytes(folder.filePath("wan loop.json"), loopWorkflow);
    const Workflow workflow = readWorkflow(folder.filePath("wan loop.json"));
    const QJsonValue graph = walkWith(modelFromWorkflow(workflow, wiringOf(workflow)), comfy, folder);
    CHECK(graph["13"]["inputs"]["value"].toString().contains("walks"));
    CHECK(graph["4"]["inputs"]["image"] == graph["5"]["inputs"]["image"]);
    const QJsonValue canvas = graph["7"]["inputs"];
    CHECK(QImage::fromData(comfy.uploaded(graph["5"]["inputs"]["image"])).size() ==
          QSize(canvas["width"].toInt(), canvas["height"].toInt()));
}

TEST_CASE("The artist's RunPod endpoint gets them in the fields that were named") {
    const QTemporaryDir folder;
    FakeProvider runPod("runpod");
    const Model model = modelOfEndpoint({.id = "ab12cd",
                                         .medium = Medium::Video,
                                         .fields = {{Role::Prompt, "text"}, {Role::Image, "images[0].image"}}});
    const QJsonValue input = walkWith(model, runPod, folder);
    CHECK(input["text"].toString().contains("walks"));
    CHECK_FALSE(QImage::fromData(QByteArray::fromBase64(input["images"][0]["image"].toString().toLatin1())).isNull());
}
