#include "core/ops/import_groups.h"

#include "core/base/names.h"
#include "core/media/natural_order.h"
#include "core/media/picture_source.h"

#include <QDir>
#include <QRegularExpression>

namespace cw {
namespace {

/// The name's parts before and after its last number.
QRegularExpressionMatch aroundNumber(const QString& path) {
    static const QRegularExpression numbered(R"(^(.*?)\d+(\D*)$)");
    return numbered.match(QFileInfo(path).completeBaseName());
}

}  // namespace

QList<QStringList> groupImports(const QStringList& paths) {
    QList<QStringList> groups;
    QHash<QString, qsizetype> places;
    for (const QString& given : paths) {
        const QFileInfo file(QDir::cleanPath(QFileInfo(given).absoluteFilePath()));
        const QRegularExpressionMatch name = aroundNumber(file.fileName());
        const QString key = name.hasMatch() && isNamedAsPicture(file.fileName())
                                ? file.path() + '/' + name.captured(1).toLower() + "//" + name.captured(2).toLower()
                                : file.filePath();
        if (!places.contains(key)) {
            places[key] = groups.size();
            groups.append(QStringList());
        }
        groups[places[key]].append(file.filePath());
    }
    for (QStringList& group : groups) {
        group.removeDuplicates();
        std::sort(group.begin(), group.end(), naturallyBefore);
    }
    return groups;
}

QString nameOfGroup(const QStringList& group) {
    if (group.size() == 1) return QFileInfo(group.first()).fileName();
    static const QRegularExpression separators(R"(^[\s._()-]+|[\s._()-]+$)");
    const QRegularExpressionMatch parts = aroundNumber(group.first());
    const QString name = QString(parts.captured(1).remove(separators) + parts.captured(2)).remove(separators);
    return name.isEmpty() ? stemOf(QFileInfo(group.first()).path()) : name;
}

}  // namespace cw
