#include "tests/catalogue/built_in.h"
#include "tests/catalogue/specimens.h"
#include "tests/support/desk/generate_desk.h"
#include "tests/support/files.h"
#include "widgets/common/ordering/add_model_dialog.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QComboBox>
#include <QDialog>

using namespace cw;
using namespace cw::test;

namespace {

const QString stride = "acme/stride/image-to-video";

class AddingDesk : public GenerateDesk {
public:
    explicit AddingDesk(const QString& provider = {}) {
        qputenv("CYCLEWRIGHT_CATALOGUE", folder.filePath("catalogue.json").toUtf8());
        fal.serveSchema(stride, json(falVideoSchema));
        askToAddModel(
            atelier().outfitter, *window, Medium::Video, [this](const Model& model) { added.append(model); }, provider);
        waitForKeyboard();
    }
    ~AddingDesk() { qunsetenv("CYCLEWRIGHT_CATALOGUE"); }
    Q_DISABLE_COPY_MOVE(AddingDesk)

    void waitForWords(const QString& text) const {
        waitUntil([&] { return words().contains(text); });
    }
    [[nodiscard]] Model addedModel() const {
        waitUntil([this] { return !added.isEmpty(); });
        REQUIRE(added.size() == 1);
        REQUIRE(atelier().outfitter.catalogue().find(added.first().ref()));
        return *atelier().outfitter.catalogue().find(added.first().ref());
    }

    QList<Model> added;
};

}  // namespace

TEST_CASE("A page's address and two presses of Enter add a model, and order nothing") {
    const AddingDesk desk;
    CHECK(!desk.button("Add model")->isEnabled());
    desk.write("https://fal.ai/models/" + stride);
    desk.press(Qt::Key_Return);
    desk.waitForWords("5 s, 540 × 960 px, no sound, perhaps $2.00");
    desk.type("Name", "Stride");
    desk.type("Price", "0.03");
    desk.press(Qt::Key_Return);
    CHECK(desk.addedModel().label == "Stride");
    CHECK(costOf(desk.addedModel(), {}) == Cost{0.15});
    CHECK(!desk.shown<QDialog>());
    CHECK(desk.fal.submitCount() == 0);
}

TEST_CASE("A look-up that hangs can be stopped, and one that fails says so in the dialog") {
    AddingDesk desk;
    desk.fal.hold(FakeProvider::Step::Schema);
    desk.write("acme/no/such-model");
    desk.click("Look up");
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Schema));
    desk.click("Stop");
    waitUntil([&] { return desk.button("Look up"); });
    desk.fal.release(FakeProvider::Step::Schema);
    desk.click("Look up");
    desk.waitForWords("fal: It publishes no schema for acme/no/such-model.");
    CHECK(!desk.button("Add model")->isEnabled());
}

TEST_CASE("A workflow is added with the artist's correction, and its server becomes ready") {
    const AddingDesk desk("comfyui");
    const FakeProvider server("comfyui");
    writeBytes(desk.folder.filePath("saved.json"), R"({"nodes": [], "links": []})");
    writeBytes(desk.folder.filePath("wan_loop.json"), loopWorkflow);
    desk.enter("Workflow", desk.folder.filePath("saved.json"));
    desk.waitForWords("ordinary saved format");
    desk.click("Choose…");
    desk.answerFileDialog(desk.folder.filePath("wan_loop.json"));
    desk.waitForWords("free");
    desk.waitForKeyboard();
    CHECK(desk.named<QComboBox>("Prompt").currentText() == "Récit #13: value = a cat");
    desk.pickFrom("End picture", Qt::Key_N);
    desk.type("Server", server.address());
    desk.click("Add model");
    CHECK(!desk.addedModel().control(Role::EndImage));
    CHECK(desk.addedModel().control(Role::Image));
    CHECK(desk.session().accounts().isReady("comfyui"));
}

TEST_CASE("With a damaged catalogue file the dialog stays open, says where the fault is, and loses nothing") {
    const AddingDesk desk("runpod");
    writeBytes(ownCataloguePath(), "{\"models\": [\n}");
    desk.write("ab12cd");
    desk.type("Picture", "image_base64");
    desk.click("Add model");
    desk.waitForWords("damaged at line 2");
    CHECK(bytesOf(ownCataloguePath()) == "{\"models\": [\n}");
    writeBytes(ownCataloguePath(), "{\"models\": []}");
    desk.click("Add model");
    CHECK(desk.addedModel().control(Role::Image)->key == "image_base64");
}

TEST_CASE("A click on a newer model looks it up, and once added it is no longer suggested") {
    AddingDesk desk;
    const QString ref = builtIn().suggestions.first();
    desk.fal.serveSchema(ref.section(':', 1), json(falVideoSchema));
    desk.clickRow("Not in the catalogue yet", 0);
    desk.waitForWords("A run: 5 s");
    desk.click("Add model");
    CHECK(desk.addedModel().ref() == ref);
    CHECK(!desk.atelier().outfitter.catalogue().suggestions.contains(ref));
}
