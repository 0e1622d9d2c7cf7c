#include "core/base/names.h"

#include <QDir>
#include <QRegularExpression>

namespace cw {

QString stemOf(const QString& path) {
    const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    const QString stem = file.isDir() || file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
    return stem.isEmpty() ? "sprite" : stem;
}

QString asFileName(QString name) {
    static const QRegularExpression unfit(R"([/\\:*?"<>|\x00-\x1f]|^\.)");
    return name.replace(unfit, "-");
}

QString distinctName(const QString& name, const QStringList& taken) {
    QString distinct = name;
    for (int number = 2; taken.contains(distinct, Qt::CaseInsensitive); ++number)
        distinct = name + '_' + QString::number(number);
    return distinct;
}

}  // namespace cw
