#include "tests/support/desk/generate_desk.h"
#include "tests/support/files.h"

#include <QDirIterator>
#include <QLineEdit>
#include <QScopeGuard>

using namespace cw;
using namespace cw::test;

namespace {

/// Points fal at the fake without giving its key.
[[nodiscard]] auto addressOnly(const FakeProvider& fal) {
    qputenv("CYCLEWRIGHT_FAL_URL", fal.address().toUtf8());
    return qScopeGuard([] { qunsetenv("CYCLEWRIGHT_FAL_URL"); });
}

void waitForWords(const Desk& desk, const QString& words) {
    waitUntil([&] { return desk.words().contains(words); });
}

}  // namespace

TEST_CASE("With no key the workspace explains the four ways, and with one it does not") {
    const bool hasKey = GENERATE(false, true);
    const GenerateDesk desk(hasKey ? GenerateDesk::Start::Ready : GenerateDesk::Start::NoKey);
    for (const char* way : {"Your own files", "A provider's key", "Free, on your graphics card"})
        CHECK(desk.words().contains(way) == !hasKey);

    desk.choose({"View", "Ways to get clips"});
    CHECK(desk.words().contains("Four ways to get clips"));
    desk.click("Use my own files");
    CHECK_FALSE(desk.words().contains("Four ways to get clips"));
}

TEST_CASE("A key is entered and tested in Preferences, and is then neither shown nor written to a file") {
    const GenerateDesk desk(GenerateDesk::Start::NoKey);
    const auto guard = addressOnly(desk.fal);
    desk.click("Enter a key…");
    desk.waitForKeyboard();

    desk.type("fal key", "a-wrong-key-0123456789");
    desk.click("Test fal");
    waitUntil([&] { return desk.fal.count(FakeProvider::Step::Check) == 1 && !desk.words().contains("Asking"); });
    CHECK_FALSE(desk.words().contains("The key works."));
    CHECK_FALSE(desk.words().contains("a-wrong-key"));

    desk.type("fal key", ' ' + desk.fal.key() + ' ');
    desk.click("Test fal");
    waitForWords(desk, "The key works.");
    CHECK(desk.named<QLineEdit>("fal key").text().isEmpty());
    CHECK(desk.fal.submitCount() == 0);
    CHECK_FALSE(desk.words().contains("Four ways to get clips"));

    QSettings().sync();
    QDirIterator files(QDir::homePath(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (files.hasNext()) CHECK_FALSE(bytesOf(files.next()).contains(desk.fal.key().toUtf8()));

    desk.click("Get or forget fal");
    CHECK_FALSE(desk.session().accounts().isReady("fal"));
}

TEST_CASE("A server's address is taken as people type it, and one with a password is refused") {
    const Desk desk;
    Accounts& accounts = desk.session().accounts();
    for (const char* typed : {"studio-pc:9000", " http://studio-pc:9000/ ", "HTTP://Studio-PC:9000/#graph"}) {
        accounts.setAddress("comfyui", typed);
        CHECK(Accounts().account("comfyui").address == "http://studio-pc:9000");
        CHECK(accounts.isRemote("comfyui"));
    }
    for (const char* typed : {"http://me:secret@studio-pc", "ftp://studio-pc", "http://", "two words"}) {
        CAPTURE(typed);
        CHECK_FALSE(errorFrom([&] { accounts.setAddress("comfyui", typed); }).message().contains("secret"));
        CHECK(accounts.account("comfyui").address == "http://studio-pc:9000");
    }
    accounts.setAddress("comfyui", "[::1]:9000");
    CHECK_FALSE(accounts.isRemote("comfyui"));
    accounts.setAddress("comfyui", "");
    CHECK_FALSE(Accounts().isReady("comfyui"));
}
