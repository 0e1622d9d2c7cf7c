#include "core/base/output_batch.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("Files appear together, in a folder that is made for them") {
    const QTemporaryDir root;
    const QString folder = root.filePath("new/deeper/é ü");
    {
        OutputBatch batch(folder);
        batch.add("a.png", "picture");
        batch.add("a.json", "frames");
        CHECK_FALSE(QFile::exists(folder + "/a.png"));
        batch.commit();
    }
    CHECK(entriesOf(folder) == QStringList{"a.json", "a.png"});
    CHECK(bytesOf(folder + "/a.png") == "picture");
}

TEST_CASE("Work that fails leaves no file and no new folder") {
    const QTemporaryDir root;
    OutputBatch(root.filePath("new/deeper")).add("a.png", "picture");
    CHECK(entriesOf(root.path()).isEmpty());
}

TEST_CASE("If one file cannot be replaced, the older files all stay as they were") {
    const QTemporaryDir root;
    writeBytes(root.filePath("a.json"), "old");
    QDir(root.path()).mkdir("a.png");
    const Error error = errorFrom([&] {
        OutputBatch batch(root.path());
        batch.add("a.json", "new");
        batch.add("a.png", "new");
        batch.commit();
    });
    CHECK(error.subject.endsWith("a.png"));
    CHECK(bytesOf(root.filePath("a.json")) == "old");
    CHECK(entriesOf(root.path()) == QStringList{"a.json", "a.png"});
}
