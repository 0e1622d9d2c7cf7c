#include "core/generate/catalogue/catalogue_file.h"

#include "core/base/json_reading.h"
#include "core/base/safe_files.h"
#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/entry.h"

#include <QDir>
#include <QStandardPaths>

namespace cw {
namespace {

const QByteArray emptyFile = "{\n  \"models\": []\n}\n";

struct Stretch {
    qsizetype from = 0, end = 0;
};

/// The keys and values of the object, or the items of the list, that opens at `from` in sound JSON.
QList<Stretch> partsAt(const QByteArray& text, qsizetype from) {
    QList<Stretch> parts;
    bool isInPart = false;
    for (qsizetype at = from + 1, depth = 0;; ++at) {
        const char letter = text.at(at);
        if (QChar::isSpace(uchar(letter))) continue;
        if (depth == 0 && (letter == ']' || letter == '}')) return parts;
        if (depth == 0 && (letter == ',' || letter == ':')) {
            isInPart = false;
            continue;
        }
        if (!std::exchange(isInPart, true)) parts.append({at, at});
        if (letter == '"')
            while (text.at(++at) != '"') at += text.at(at) == '\\' ? 1 : 0;
        depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        parts.last().end = at + 1;
    }
}

QJsonValue valueIn(const QByteArray& text, Stretch part) {
    return QJsonDocument::fromJson('[' + text.mid(part.from, part.end - part.from) + ']').array().at(0);
}

/// Where the list of models opens. One is added if there is none.
qsizetype listIn(QByteArray& text) {
    const qsizetype root = text.indexOf('{');
    const QList<Stretch> parts = partsAt(text, root);
    for (qsizetype key = parts.size() - 2; key >= 0; key -= 2)
        if (valueIn(text, parts[key]) == "models") return parts[key + 1].from;
    text.insert(root + 1, QByteArray("\"models\": []") + (parts.isEmpty() ? "" : ","));
    return text.indexOf('[', root);
}

void makeFolderOf(const QString& path) {
    const QStringList folders = missingFolders(QFileInfo(path).absolutePath());
    std::for_each(folders.rbegin(), folders.rend(), makeFolder);
}

void keepCopy(const QString& path) {
    QString copy = path + ".1.bak";
    for (int number = 2; QFileInfo::exists(copy); ++number) copy = path + '.' + QString::number(number) + ".bak";
    copyAtomically(path, copy, Job());
}

}  // namespace

CatalogueFile readCatalogueFile(const QString& path) {
    constexpr qint64 mostBytes = 32 << 20;
    QByteArray text = QFileInfo::exists(path) ? asUtf8(readWhole(path, mostBytes)) : QByteArray();
    if (text.trimmed().isEmpty()) text = emptyFile;
    const QString subject = QDir::toNativeSeparators(path);
    const QJsonDocument document = parsedJson(text, subject);
    const QJsonObject root = document.object();
    const auto isInPlace = [&root](const QString& key) {
        return key == "bases" ? root[key].isObject() : (key == "models" || key == "suggestions") && root[key].isArray();
    };
    if (!document.isObject() || !std::ranges::all_of(root.keys(), isInPlace))
        throw Error(subject, QObject::tr("It is not a catalogue of models."),
                    QObject::tr("Write it as {\"models\": [ ]}, with the entries between the square brackets."));
    return {text, root};
}

QString ownCataloguePath() {
    // Not the application's own folder, which differs between the studio and the command line.
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    const QString moved = qEnvironmentVariable("CYCLEWRIGHT_CATALOGUE");
    return moved.isEmpty() ? folder + "/Cyclewright/catalogue.json" : moved;
}

void startOwnCatalogue(const QString& ownPath) {
    if (QFileInfo::exists(ownPath)) return;
    makeFolderOf(ownPath);
    writeAtomically(ownPath, emptyFile);
}

void addToOwnCatalogue(const Model& model, const QString& ownPath) {
    QByteArray entry = entryTextOf(model);
    std::ignore = modelFromEntry(QJsonDocument::fromJson(entry).object(), model.ref());
    QByteArray text = readCatalogueFile(ownPath).text;
    const QByteArray newline = text.contains("\r\n") ? "\r\n" : "\n";
    entry.replace('\n', newline);
    const qsizetype list = listIn(text);
    const QList<Stretch> entries = partsAt(text, list);
    // Later entries are laid over earlier ones, so the last is the one that counts.
    const auto old = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](Stretch part) { return valueIn(text, part)["model"] == model.ref(); });
    if (old != entries.rend()) {
        keepCopy(ownPath);
        text.replace(old->from, old->end - old->from, entry);
    } else if (entries.isEmpty()) {
        text.insert(list + 1, QByteArray(newline + "    " + entry + newline + "  "));
    } else {
        text.insert(entries.last().end, QByteArray(',' + newline + "    " + entry));
    }
    makeFolderOf(ownPath);
    writeAtomically(ownPath, text);
}

}  // namespace cw
