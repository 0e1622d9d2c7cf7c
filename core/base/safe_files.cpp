#include "core/base/safe_files.h"

#include "core/base/fence.h"

#include <QDir>
#include <QSaveFile>

namespace cw {
namespace {

Error cannotRead(const QString& path, const QString& cause) {
    return {QDir::toNativeSeparators(path), QObject::tr("It cannot be read (%1).").arg(cause),
            QObject::tr("Check that it is there and that you may read it.")};
}

class Replacement {
public:
    explicit Replacement(const QString& path) : m_file(path) {
        requireWithinFence(path);
        require(m_file.open(QIODevice::WriteOnly));
    }

    // In Qt 6.4 commit() accepts a write that was cut short, so the count and the flush are checked first.
    void write(const QByteArray& bytes) { require(m_file.write(bytes) == bytes.size() && m_file.flush()); }
    void commit() { require(m_file.commit()); }

private:
    void require(bool succeeded) const {
        if (succeeded) return;
        throw cannotWrite(m_file.fileName(), m_file.error() == QFileDevice::NoError
                                                 ? QObject::tr("the disk did not take the whole file")
                                                 : m_file.errorString());
    }

    QSaveFile m_file;
};

}  // namespace

Error cannotWrite(const QString& path, const QString& cause) {
    return {QDir::toNativeSeparators(path), QObject::tr("It cannot be written (%1).").arg(cause),
            QObject::tr("Check that the folder is there and that its disk has room, or save somewhere else.")};
}

void writeAtomically(const QString& path, const QByteArray& bytes) {
    Replacement file(path);
    file.write(bytes);
    file.commit();
}

void copyAtomically(const QString& from, const QString& to, const Job& job) {
    Replacement file(to);
    readInPieces(from, job, [&](const QByteArray& piece) { file.write(piece); });
    file.commit();
}

void readInPieces(const QString& path, const Job& job, const std::function<void(const QByteArray&)>& take) {
    constexpr qint64 pieceBytes = 1 << 20;  // a few ms between checkpoints
    requireWithinFence(path);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw cannotRead(path, file.errorString());
    const qint64 size = file.size();
    while (file.pos() < size) {
        job.checkpoint(double(file.pos()) / double(size));
        const QByteArray piece = file.read(pieceBytes);
        if (piece.isEmpty()) throw cannotRead(path, file.errorString());
        take(piece);
    }
}

QByteArray readWhole(const QString& path, qint64 mostBytes) {
    if (QFileInfo(path).size() > mostBytes)
        throw Error(QDir::toNativeSeparators(path), QObject::tr("It is larger than %1 MiB.").arg(mostBytes >> 20),
                    QObject::tr("Check that it is the right file."));
    QByteArray bytes;
    readInPieces(path, Job(), [&](const QByteArray& piece) { bytes += piece; });
    return bytes;
}

QStringList missingFolders(const QString& path) {
    QStringList folders;
    for (QFileInfo missing(QDir::cleanPath(QDir(path).absolutePath())); !missing.exists() && !missing.isRoot();
         missing.setFile(missing.path()))
        folders.append(missing.filePath());
    return folders;
}

void makeFolder(const QString& path) {
    if (!QDir().mkdir(path) && !QFileInfo(path).isDir())
        throw cannotWrite(path, QObject::tr("the folder cannot be made"));
}

void removeEntry(const QString& path) {
    const QFileInfo entry(path);
    if (entry.isDir() && !entry.isSymLink())
        QDir(path).removeRecursively();
    else
        QFile::remove(path);
}

}  // namespace cw
