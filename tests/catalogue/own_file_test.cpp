#include "core/generate/catalogue/adding/described.h"
#include "tests/catalogue/built_in.h"
#include "tests/support/files.h"

#include <QRandomGenerator>
#include <QStringEncoder>

using namespace cw;
using namespace cw::test;

namespace {

struct OwnFile {
    Catalogue holding(const QByteArray& text) const {
        writeBytes(path, text);
        return readCatalogue(path);
    }

    QTemporaryDir folder;
    QString path = folder.filePath("mes modèles.json");
};

const QString wan = "fal:fal-ai/wan/v2.7/image-to-video";
const QByteArray byHand = R"({ "models" : [
  {"model": "fal:fal-ai/wan/v2.7/image-to-video",   "label": "Wan, \"à moi\" ]}",
   "controls": {"resolution": {"preset": "1080p"}, "seed": null}},
  {"model": "fal:fal-ai/veo3.1", "hidden": true},
  {"model": "fal:acme/wan-3", "like": "fal:fal-ai/wan/v2.7/image-to-video", "label": "Wan 3",
   "price": {"dollars": 0.25, "per": "second"}}
] }
)";

}  // namespace

TEST_CASE("The artist's file changes, hides and adds models, however it was saved") {
    const OwnFile file;
    const QByteArray windows = QByteArray(byHand).replace("\n", "\r\n");
    const QByteArray wide =
        QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(QString(windows));
    for (const QByteArray& text : {byHand, QByteArray("\xEF\xBB\xBF" + windows), wide}) {
        const Catalogue catalogue = file.holding(text);
        CHECK(catalogue.problems.isEmpty());
        CHECK(catalogue.models.size() == builtIn().models.size());
        CHECK(!catalogue.find("fal:fal-ai/veo3.1"));
        REQUIRE(catalogue.find("fal:acme/wan-3"));
        CHECK(catalogue.find(wan)->label == "Wan, \"à moi\" ]}");
        CHECK(!catalogue.find(wan)->control(Role::Seed));
        CHECK(costOf(*catalogue.find(wan), {}) == Cost{0.30});
        CHECK(costOf(*catalogue.find("fal:acme/wan-3"), {}) == Cost{0.50});

        addToOwnCatalogue(ollamaModel("qwen3:8b"), file.path);
        CHECK(readCatalogue(file.path).models == catalogue.models + QList{ollamaModel("qwen3:8b")});
    }
}

TEST_CASE("A faulty entry is named with its cause, and the others are still taken") {
    const OwnFile file;
    const QByteArray change = R"({"model": "fal:fal-ai/wan/v2.7/image-to-video", )";
    const QList<std::pair<QByteArray, QString>> faults{
        {change + R"("lable": "x"})", "image-to-video: \"lable\" is none of these"},
        {change + R"("label": 3})", "\"label\" must be text"},
        {change + R"("controls": {"resolution": {"preset": "4k"}}})", "resolution: Its preset will not do"},
        {change + R"("controls": {"seed": "sead"}})", "seed: \"sead\" is none of these"},
        {change + R"("controls": {"seed": {"type": "switch"}}})", "does not go with the type"},
        {change + R"("controls": {"seed": {"least": 5, "most": 1}}})", "holds no value"},
        {change + R"("controls": {"seed": {"with": {"prompt": []}}}})", "must name a file or a switch"},
        {change + R"("controls": {"resolution": null}})", "figure of its price"},
        {change + R"("price": {"dollars": -1}})", "figure of its price"},
        {change + R"("price": {"dollars": 1, "per": "minute"}})", "must be per"},
        {R"({"model": "fal:a/b", "like": "fal:a/c"})", "fal:a/b: It is like \"fal:a/c\""},
        {R"({"model": "fal:a/b", "like": "ring"})", "It is like \"ring\""},
        {R"({"model": "fal:a/b", "hidden": true})", "No such model is built in"},
        {R"({"model": "fall:a/b", "medium": "image"})", "provider:id"},
        {"7", "entry 2: "}};
    for (const auto& [entry, words] : faults) {
        INFO(entry.toStdString());
        const Catalogue catalogue = file.holding(R"({"bases": {"ring": {"like": "ring"}},
            "models": [{"model": "fal:fal-ai/veo3.1", "hidden": true}, )" +
                                                 entry + "]}");
        REQUIRE(catalogue.problems.size() == 1);
        const QString message = catalogue.problems.first().message();
        INFO(message.toStdString());
        CHECK(message.contains("mes modèles.json"));
        CHECK(message.contains(words));
        CHECK(*catalogue.find(wan) == builtIn(wan));
        CHECK(catalogue.models.size() == builtIn().models.size() - 1);
    }
}

TEST_CASE("Adding a model leaves every byte that the artist wrote") {
    const OwnFile file;
    writeBytes(file.path, byHand);
    addToOwnCatalogue(ollamaModel("qwen3:8b"), file.path);
    const qsizetype end = byHand.lastIndexOf("\n]");
    CHECK(bytesOf(file.path).startsWith(byHand.left(end)));
    CHECK(bytesOf(file.path).endsWith(byHand.mid(end)));
    CHECK(entriesOf(file.folder.path()).size() == 1);
}

TEST_CASE("A model that replaces a hand-written entry takes nothing from it, and a copy of the file is kept") {
    const OwnFile file;
    writeBytes(file.path, byHand);
    Model model = builtIn("fal:fal-ai/z-image/turbo");
    model.id = "fal-ai/wan/v2.7/image-to-video";
    for (int time = 0; time < 2; ++time) addToOwnCatalogue(model, file.path);
    CHECK(*readCatalogue(file.path).find(wan) == model);
    CHECK(bytesOf(file.path + ".1.bak") == byHand);
}

TEST_CASE("The first model makes the file, or fills one that has no list yet") {
    const OwnFile file;
    const Model model = ollamaModel("qwen3:8b");
    for (const char* text : {"", " \n", "{}", R"({"bases": {"models": {}}})", R"({"models": [ ]})"}) {
        CHECK(file.holding(text).problems.isEmpty());
        addToOwnCatalogue(model, file.path);
        CHECK(readCatalogue(file.path).models.last() == model);
    }
    const QString deep = file.folder.filePath("new/folder/catalogue.json");
    addToOwnCatalogue(model, deep);
    CHECK(readCatalogue(deep).models.last() == model);
}

TEST_CASE("A damaged file is reported with its line, and is never written over") {
    const OwnFile file;
    CHECK(file.holding("{\n\"models\": [\n{]}").problems.value(0, Error({}, {}, {})).cause.contains("line 3"));
    QRandomGenerator random(9);
    for (int round = 0; round < 300; ++round) {
        QByteArray text = byHand;
        const int at = random.bounded(int(text.size()));
        text.replace(at, random.bounded(round % 3 == 0 ? 400 : 3),
                     QByteArray(random.bounded(2), "{}[]\",:\\0\xE9"[random.bounded(10)]));
        INFO(text.toStdString());
        const Catalogue before = file.holding(text);
        REQUIRE(before.find("fal:fal-ai/z-image/turbo"));
        try {
            addToOwnCatalogue(ollamaModel("qwen3:8b"), file.path);
        } catch (const Error&) {
            REQUIRE(before.problems.size() == 1);
            REQUIRE(bytesOf(file.path) == text);
            continue;
        }
        REQUIRE(readCatalogue(file.path).models == before.models + QList{ollamaModel("qwen3:8b")});
    }
}
