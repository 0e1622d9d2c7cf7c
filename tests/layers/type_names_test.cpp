#include "tests/support/catch.h"

#include <QDirIterator>
#include <QRegularExpression>

// The linker would mix up the inline members of two such types, without a word.
TEST_CASE("No two headers define a type of one name in one namespace") {
    static const QRegularExpression opening(R"(^(?:namespace ([\w:]+) \{|(?:struct|class) (\w+)(?: final)? [:{]))",
                                            QRegularExpression::MultilineOption);
    const QDir root(CYCLEWRIGHT_SOURCE_DIR);
    QHash<QString, QString> homes;
    for (const char* folder : {"app", "core", "widgets"})
        for (QDirIterator files(root.filePath(folder), {"*.h"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            QFile file(files.next());
            REQUIRE(file.open(QIODevice::ReadOnly));
            QString space;
            for (const QRegularExpressionMatch& match : opening.globalMatch(QString::fromUtf8(file.readAll()))) {
                if (match.hasCaptured(1)) {
                    space = match.captured(1);
                    continue;
                }
                const QString name = space + "::" + match.captured(2);
                INFO(name.toStdString() << " is also in " << homes.value(name).toStdString());
                CHECK_FALSE(homes.contains(name));
                homes.insert(name, root.relativeFilePath(file.fileName()));
            }
        }
    CHECK(homes.contains("cw::Project"));
}
