#include "tests/support/catch.h"

#include <QDirIterator>
#include <QRegularExpression>

// The linker silently takes one type's destructor for the other's.
TEST_CASE("No two headers define a type of the same name in one namespace") {
    const QRegularExpression space(R"(^namespace ([\w:]+))", QRegularExpression::MultilineOption);
    const QRegularExpression type(R"(^(?:struct|class|enum class) (\w+)(?: :[^;{]*)? \{)",
                                  QRegularExpression::MultilineOption);
    const QDir root(CYCLEWRIGHT_SOURCE_DIR);
    QMap<QString, QStringList> homes;
    for (const char* folder : {"app", "core", "widgets"}) {
        QDirIterator headers(root.filePath(folder), {"*.h"}, QDir::Files, QDirIterator::Subdirectories);
        while (headers.hasNext()) {
            QFile header(headers.next());
            REQUIRE(header.open(QIODevice::ReadOnly));
            const QString text = QString::fromUtf8(header.readAll());
            for (const QRegularExpressionMatch& match : type.globalMatch(text))
                homes[space.match(text).captured(1) + "::" + match.captured(1)].append(
                    root.relativeFilePath(header.fileName()));
        }
    }
    REQUIRE(homes.value("cw::Project") == QStringList{"core/project/project.h"});
    QStringList clashes;
    for (auto home = homes.cbegin(); home != homes.cend(); ++home)
        if (home->size() > 1) clashes.append(home.key() + " in " + home->join(" and "));
    CHECK(clashes.join('\n') == QString());
}
