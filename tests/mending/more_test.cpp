#include "core/ops/generate/sundry.h"
#include "tests/easel/opener.h"
#include "tests/mending/mending_desk.h"

#include <QComboBox>
#include <QTreeWidget>
#include <QtEndian>

using namespace cw;
using namespace cw::test;

namespace {

template <class Number> QByteArray little(Number number) {
    const Number stored = qToLittleEndian(number);
    return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

QByteArray meshFile() {
    const QByteArray text = R"({"asset":{"version":"2.0"}} )";
    return "glTF" + little<quint32>(2) + little(quint32(20 + text.size())) + little(quint32(text.size())) + "JSON" +
           text;
}

QByteArray weightsFile() {
    const QByteArray text = R"({"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}})";
    return little(quint64(text.size())) + text + "abcd";
}

struct MoreDesk : GenerateDesk {
    MoreDesk() { show(Atelier::Step::More); }

    void setKind(const QString& kind) const { named<QComboBox>("Kind").setCurrentText(kind); }
    void setModel(const QString& task, const QString& id) const {
        Project next = project();
        next.generating.models[task] = QStringList{"fal:" + id};
        session().apply("Choose", next);
    }
    /// Of one colour.
    [[nodiscard]] QString picture(const QString& name, Qt::GlobalColor colour) const {
        QImage made(64, 64, QImage::Format_RGB32);
        made.fill(colour);
        writeBytes(folder.filePath(name), pngOf(made));
        return folder.filePath(name);
    }
    [[nodiscard]] QString asset(const QString& name, Qt::GlobalColor colour) const {
        QString id;
        atelier().takeFile(picture(name, colour), [&](const Asset& taken) { id = taken.id; });
        settle();
        return id;
    }
    [[nodiscard]] QColor sent(int submit, const QString& field) const {
        return QImage::fromData(fal.uploaded(fal.submits().at(submit).input[field])).pixelColor(5, 5);
    }
    [[nodiscard]] QStringList row(int index) const {
        const QTreeWidgetItem* item = named<QTreeWidget>("Results").topLevelItem(index);
        REQUIRE(item);
        QStringList texts;
        for (int column = 0; column < item->columnCount(); ++column) texts << item->text(column);
        return texts;
    }
    void order(const QString& text = "Generate") const {
        const qsizetype before = orders().orders().size();
        click(text);
        waitForOrders(before + 1);
        waitUntil([this] { return button("Save a copy…") && button("Save a copy…")->isEnabled(); });
    }
};

}  // namespace

TEST_CASE("A mesh is made from the character's views, kept as a file, and can be saved or opened") {
    MoreDesk desk;
    desk.fal.serve(meshFile());
    CHECK(desk.words().contains("which the Rig workspace shows"));
    CHECK(desk.words().contains("It needs a picture"));
    const Guise guise{.picture = desk.asset("side.png", Qt::yellow),
                      .views = {{"s", desk.asset("front.png", Qt::red)},
                                {"n", desk.asset("back.png", Qt::blue)},
                                {"e", desk.asset("east.png", Qt::cyan)}}};
    desk.atelier().edit("Approve", [&](Design& design) { design.guise = guise; });
    desk.setModel("more-mesh", "fal-ai/hunyuan-3d/v3.1/pro/image-to-3d");
    CHECK_FALSE(desk.words().contains("Prompt\n"));
    desk.order();
    CHECK(desk.sent(0, "input_image_url") == Qt::red);
    CHECK(desk.sent(0, "back_image_url") == Qt::blue);
    CHECK(desk.sent(0, "right_image_url") == Qt::cyan);
    CHECK_FALSE(desk.fal.submits()[0].input.contains("left_image_url"));
    CHECK(desk.row(0).mid(1, 2) == QStringList{"Mesh, GLB", "Hunyuan 3D 3.1 Pro"});
    CHECK(desk.row(0).last() == labelOf(Cost{0.525}));
    CHECK(desk.words().contains("Press Rig to see it"));

    desk.click("Save a copy…");
    desk.answerFileDialog(desk.folder.filePath("fox"));
    desk.settle();
    CHECK(bytesOf(desk.folder.filePath("fox.glb")) == meshFile());
    Opener opener;
    desk.click("Open in the system's program");
    desk.settle();
    CHECK(bytesOf(opener.path) == meshFile());
    CHECK_FALSE(opener.path.startsWith(desk.session().folder()));
    desk.click("Show folder");
    CHECK(opener.path.startsWith(desk.session().folder()));

    // Another thing's mesh must not get the character's back.
    desk.open(desk.picture("crate.png", Qt::gray));
    desk.order();
    CHECK(desk.sent(1, "input_image_url") == Qt::gray);
    CHECK_FALSE(desk.fal.submits()[1].input.contains("back_image_url"));
    CHECK(desk.project().animations.isEmpty());
}

TEST_CASE("A free picture is sent as typed, shown, listed after a restart, and can be cut") {
    MoreDesk desk;
    desk.fal.serve(bytesOf(stillPicture()));
    desk.setKind("Picture");
    desk.type("Prompt", "a <b>crate</b>");
    desk.order();
    const QJsonObject input = desk.fal.submits().at(0).input;
    CHECK(input["prompt"] == "a <b>crate</b>");
    const QString path = desk.saveAs("game");
    desk.restart();
    desk.session().open(path);
    desk.settle();
    desk.show(Atelier::Step::More);
    desk.settle();
    CHECK(desk.row(0)[0] == "a <b>crate</b>");
    CHECK(desk.row(0)[3] == QString::number(input["seed"].toInt()));
    const QColor backdrop = QImage(stillPicture()).pixelColor(2, 2);
    waitUntil([&] {
        const QImage shown = desk.named("Result").grab().toImage();
        for (int x = 0; x < shown.width(); ++x)
            if (shown.pixelColor(x, shown.height() / 2) == backdrop) return true;
        return false;
    });
    desk.click("Cut in Frame-pick");
    desk.settle();
    CHECK(desk.project().animations.size() == 1);
    CHECK(desk.window->framePick().isVisible());
}

TEST_CASE("A style is trained on dropped pictures, and becomes the character's") {
    MoreDesk desk;
    desk.fal.serveWith([](const FakeSubmit&) { return QList<FakeFile>{{weightsFile(), "diffusers_lora_file.url"}}; });
    desk.setKind("Style");
    CHECK_FALSE(desk.button("Train")->isEnabled());
    for (const auto& [name, colour] : {std::pair("a.png", Qt::red), {"b.png", Qt::blue}, {"c.png", Qt::green}})
        desk.open(desk.picture(name, colour));
    CHECK(desk.words().contains("3 ticked"));
    CHECK(desk.words().contains("no caption"));
    auto& list = desk.named<QTreeWidget>("Pictures to learn from");
    list.topLevelItem(0)->setText(1, "a red square");
    list.topLevelItem(2)->setCheckState(0, Qt::Unchecked);
    desk.type("Prompt", "flat colours");
    desk.order("Train");
    const QByteArray zip = desk.fal.uploaded(desk.fal.submits().at(0).input["image_data_url"]);
    CHECK(zip.contains("001.txta red square"));
    CHECK(zip.contains("002.txtflat colours"));
    CHECK_FALSE(zip.contains("003.png"));

    desk.click("Use as the character's style");
    CHECK(bytesOf(desk.session().pathOf(desk.atelier().design().guise.style)) == weightsFile());
    desk.click("Stop using this style");
    CHECK(desk.atelier().design().guise.style.isEmpty());
}

TEST_CASE("A file of the wrong kind is refused, and a failed order says why") {
    MoreDesk desk;
    writeBytes(desk.folder.filePath("fox.glb"), meshFile());
    writeBytes(desk.folder.filePath("fox.safetensors"), weightsFile());
    for (const QString& path : {desk.folder.filePath("fox.safetensors"), walkClip(), jumpFolder()}) desk.open(path);
    CHECK(desk.words().contains("not the kind of file"));
    CHECK(desk.session().assets().isEmpty());

    desk.setModel("more-mesh", "fal-ai/meshy/rigging");
    desk.open(desk.folder.filePath("fox.glb"));
    desk.fal.endWith(FakeProvider::Outcome::Refused);
    desk.click("Generate");
    desk.waitForOrders(1);
    CHECK(desk.fal.uploaded(desk.fal.submits().at(0).input["model_url"]) == meshFile());
    const QString cause = desk.orders().orders()[0].problem.value().cause;
    waitUntil([&] { return desk.words().contains(cause); });
    CHECK(desk.row(0)[0] == "From fox.glb");
    CHECK_FALSE(desk.button("Save a copy…")->isEnabled());
    desk.setKind("Style");
    CHECK(desk.words().contains(cause));
}

TEST_CASE("Every model of the catalogue can be ordered with a prompt and the files that it is given places for") {
    const OwnDataFolder home;
    for (const Model& model : readCatalogue().models) {
        if (model.medium == Medium::Style || model.medium == Medium::Text) continue;
        CAPTURE(model.ref());
        SlotFiles chosen;
        for (const FileSlot& slot : fileSlotsOf(model)) {
            CHECK_FALSE(chosen.contains(slot.key));
            chosen[slot.key] = QString::number(chosen.size() + 100);
        }
        const Wish wish = withSlotFiles({.prompt = "a crate"}, model, filesFor(model, chosen, {}));
        const QStringList sent = assetsIn(requestFor(model, wish).input);
        for (const FileSlot& slot : fileSlotsOf(model))
            CHECK(sent.contains(chosen[slot.key]) == isOpenSlot(model, slot, chosen));
    }
}
