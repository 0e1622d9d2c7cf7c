#include "core/generate/providers/parcel.h"

#include "core/generate/providers/outputs.h"

#include <QFileInfo>
#include <QMimeDatabase>
#include <QRegularExpression>
#include <QUuid>
#include <QVariant>

namespace cw {
namespace {

QString plain(QString name) {
    static const QRegularExpression awkward(R"([^A-Za-z0-9._\[\]-])");
    return name.replace(awkward, "_");
}

}  // namespace

QString Parcel::dataUri() const {
    return "data:" + type + ";base64," + QString::fromLatin1(bytes.toBase64());
}

Parcel labelledParcel(const QString& path) {
    // Many a "PNG" is a JPEG or WebP under that name, and providers hold a picture to its stated type.
    const QMimeType byContent = QMimeDatabase().mimeTypeForFile(path, QMimeDatabase::MatchContent);
    const QMimeType type = byContent.name().startsWith("image/") ? byContent : QMimeDatabase().mimeTypeForFile(path);
    const QFileInfo file(path);
    const bool keepsSuffix = type.isDefault() || type.suffixes().contains(file.suffix());
    return {plain(keepsSuffix ? file.fileName() : file.completeBaseName() + '.' + type.preferredSuffix()), type.name()};
}

Parcel parcelOfDataUri(const QString& uri) {
    const QByteArray bytes = bytesOfDataUri(uri);
    const QMimeType type = QMimeDatabase().mimeTypeForData(bytes);
    return {"file." + type.preferredSuffix(), type.name(), bytes};
}

QStringList filesIn(const QJsonValue& value) {
    return value.toVariant().toStringList();
}

HttpCall formOf(const QUrl& url, const FormFields& fields) {
    // QHttpMultiPart can be rewound, which lets Qt send it twice.
    const QByteArray boundary = QUuid::createUuid().toByteArray(QUuid::Id128);
    QByteArray body;
    for (const auto& [field, parcel] : fields) {
        body += "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + plain(field).toLatin1() + '"';
        if (!parcel.name.isEmpty())
            body += "; filename=\"" + parcel.name.toLatin1() + "\"\r\nContent-Type: " + parcel.type.toLatin1();
        body += "\r\n\r\n" + parcel.bytes + "\r\n";
    }
    body += "--" + boundary + "--\r\n";
    return {"POST", url, {{"Content-Type", "multipart/form-data; boundary=" + boundary}}, body};
}

}  // namespace cw
