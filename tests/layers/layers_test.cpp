#include "tests/support/catch.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace {

/// Each may use only those before it.
const QStringList coreLayers{"core/base",   "core/media",   "core/pixel",    "core/sprite", "core/rig",
                             "core/motion", "core/render",  "core/sound",    "core/story",  "core/formats",
                             "core/recipe", "core/project", "core/generate", "core/ops"};

QString layerOf(const QString& path) {
    return path.section('/', 0, 1);
}

bool mayShowWindows(const QString& layer) {
    return layer.startsWith("widgets/") || layer == "app/studio";
}

bool mayUse(const QString& layer, const QString& used) {
    if (used == layer) return true;
    if (coreLayers.contains(used))
        return !layer.startsWith("core/") || coreLayers.indexOf(used) < coreLayers.indexOf(layer);
    if (used == "app/http") return layer == "app/cli";
    if (used == "widgets/common") return mayShowWindows(layer);
    return used.startsWith("widgets/") && layer == "app/studio";
}

bool needsWindows(const QString& header) {
    static const QRegularExpression modules("^(Qt[A-Za-z]*Widgets|Qt?OpenGL|qopengl|(Open)?GL/|GLES|EGL/)");
    return header.contains(modules) || QFile::exists(QT_WIDGETS_HEADERS "/" + header);
}

bool mayInclude(const QString& layer, const QString& header, bool quoted) {
    static const QRegularExpression projectFolder("^(app|core|tests|widgets)/");
    // A path that is not from the root could reach any layer unseen.
    if (header.contains("..")) return false;
    if (header.contains(projectFolder)) return quoted && mayUse(layer, layerOf(header));
    return !quoted && (mayShowWindows(layer) || !needsWindows(header));
}

struct Findings {
    int filesRead = 0;
    QStringList faults;
};

Findings inspect(const QDir& root) {
    static const QRegularExpression include(R"(^\s*#\s*include\s*([<"])([^>"]+))", QRegularExpression::MultilineOption);
    Findings findings;
    for (const char* folder : {"app", "core", "widgets"}) {
        QDirIterator files(root.filePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            QFile file(files.next());
            REQUIRE(file.open(QIODevice::ReadOnly));
            ++findings.filesRead;
            const QString path = root.relativeFilePath(file.fileName()), layer = layerOf(path);
            if (layer.startsWith("core/") && !coreLayers.contains(layer))
                findings.faults.append(path + " is in no layer");
            for (const QRegularExpressionMatch& match : include.globalMatch(QString::fromUtf8(file.readAll())))
                if (!mayInclude(layer, match.captured(2), match.captured(1) == "\""))
                    findings.faults.append(path + " may not include " + match.captured(2));
        }
    }
    return findings;
}

/// The faults of a tree that holds just this file.
QStringList faultsOf(const QString& path, const QByteArray& text) {
    const QTemporaryDir root;
    QFile file(root.filePath(path));
    REQUIRE(QDir().mkpath(QFileInfo(file).path()));
    REQUIRE(file.open(QIODevice::WriteOnly));
    file.write("#pragma once\n\n" + text + '\n');
    file.close();
    return inspect(root.path()).faults;
}

using Planted = std::pair<const char*, const char*>;

}  // namespace

TEST_CASE("Every file uses only the layers below its own") {
    const Findings findings = inspect(QDir(CYCLEWRIGHT_SOURCE_DIR));
    CHECK(findings.filesRead > 0);
    CHECK(findings.faults.join('\n') == QString());
}

TEST_CASE("A core layer may use those before it and none after it") {
    for (qsizetype user = 0; user < coreLayers.size(); ++user)
        for (qsizetype used = 0; used < coreLayers.size(); ++used) {
            CAPTURE(coreLayers[user], coreLayers[used]);
            const QByteArray line = "#include \"" + coreLayers[used].toUtf8() + "/other.h\"";
            CHECK(faultsOf(coreLayers[user] + "/inner/file.cpp", line).isEmpty() == (used <= user));
        }
}

TEST_CASE("A planted violation is found, and its file is named") {
    const Planted planted = GENERATE(values<Planted>({
        {"core/ops/a.cpp", "#include <QPushButton>"},
        {"core/ops/a.cpp", "#  include <QtWidgets/QLabel>"},
        {"core/media/a.h", "#include <QOpenGLContext>"},
        {"core/media/a.h", "#include <GL/gl.h>"},
        {"core/ops/a.h", "#include \"widgets/common/theme.h\""},
        {"core/ops/a.h", "#include \"app/cli/command.h\""},
        {"core/ops/a.h", "#include \"tests/support/catch.h\""},
        {"core/base/a.h", "#include \"../media/clip.h\""},
        {"core/base/a.h", "#include \"core/base/../media/clip.h\""},
        {"core/base/a.h", "#include <core/media/clip.h>"},
        {"core/base/a.h", "#include \"job.h\""},
        {"core/unlisted/a.h", ""},
        {"widgets/common/a.h", "#include \"widgets/framepick/cell_strip.h\""},
        {"widgets/rig/a.h", "#include \"widgets/framepick/cell_strip.h\""},
        {"widgets/framepick/a.h", "#include \"app/studio/main_window.h\""},
        {"app/cli/a.cpp", "#include <QApplication>"},
        {"app/cli/a.cpp", "#include \"widgets/common/theme.h\""},
    }));
    CAPTURE(planted.first, planted.second);
    const QStringList faults = faultsOf(planted.first, planted.second);
    REQUIRE(faults.size() == 1);
    CHECK(faults.first().startsWith(planted.first));
}

TEST_CASE("What the design allows is not a violation") {
    const Planted planted = GENERATE(values<Planted>({
        {"core/media/a.h", "#include <QImage>"},
        {"widgets/common/a.h", "#include <QPushButton>"},
        {"widgets/framepick/a.h", "#include \"widgets/common/theme.h\""},
        {"widgets/framepick/a.h", "#include \"core/ops/spritify.h\""},
        {"app/studio/a.h", "#include \"widgets/framepick/cell_strip.h\""},
        {"app/cli/a.h", "#include \"core/ops/spritify.h\""},
    }));
    CAPTURE(planted.first, planted.second);
    CHECK(faultsOf(planted.first, planted.second).isEmpty());
}
