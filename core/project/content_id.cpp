#include "core/project/content_id.h"

#include "core/base/safe_files.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cw {
namespace {

constexpr auto algorithm = QCryptographicHash::Blake2b_160;  // the quickest of Qt's that is free of collisions
constexpr qsizetype idLength = 24;                           // hex digits; short, for Windows' limit on paths

QString idOf(const QByteArray& digest) {
    return QString::fromLatin1(digest.toHex().left(idLength));
}

}  // namespace

QString contentId(const QByteArray& bytes) {
    return idOf(QCryptographicHash::hash(bytes, algorithm));
}

QString contentIdOfFiles(const QStringList& paths, const Job& job) {
    QCryptographicHash hash(algorithm);
    const auto count = double(paths.size());
    for (int index = 0; index < paths.size(); ++index)
        readInPieces(paths[index], job.part(index / count, (index + 1) / count),
                     [&](const QByteArray& piece) { hash.addData(piece); });
    return idOf(hash.result());
}

bool isPlainId(const QString& id) {
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_-]{1,64}\z)");
    return plain.match(id).hasMatch();
}

bool isContentId(const QString& text) {
    return text.size() == idLength && std::all_of(text.begin(), text.end(), [](QChar digit) {
               return (digit >= u'0' && digit <= u'9') || (digit >= u'a' && digit <= u'f');
           });
}

QSet<QString> contentIdsIn(const QByteArray& text) {
    QSet<QString> ids;
    // Without its zero bytes, a file that was saved again as UTF-16 shows its ids too.
    for (const QByteArray& piece : QByteArray(text).replace('\0', QByteArray()).split('"'))
        if (piece.size() == idLength && isContentId(QString::fromLatin1(piece))) ids.insert(QString::fromLatin1(piece));
    return ids;
}

}  // namespace cw
