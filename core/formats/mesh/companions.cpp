#include "core/formats/mesh/companions.h"

#include "core/base/fence.h"
#include "core/base/safe_files.h"
#include "core/formats/mesh/texture_file.h"
#include "core/media/png.h"

#include <QUrl>

#include <algorithm>

namespace cw::scene {
namespace {

constexpr qint64 mostTextureBytes = qint64(1) << 30;

/// macOS stores an accent apart from its letter, and Windows ignores case.
QString folded(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QStringList stepsOf(QString written) {
    return written.remove('"').trimmed().replace('\\', '/').split('/', Qt::SkipEmptyParts);
}

/// Paint programs give a picture an alpha channel whether it uses one or not.
bool isSolid(const QImage& picture) {
    const QImage alpha = picture.convertToFormat(QImage::Format_Alpha8);
    for (int y = 0; y < alpha.height(); ++y)
        if (std::count(alpha.constScanLine(y), alpha.constScanLine(y) + alpha.width(), 255) != alpha.width())
            return false;
    return true;
}

}  // namespace

Companions::Companions(const QString& path)
    : m_folder(QFileInfo(path).absoluteDir()), m_stem(QFileInfo(path).completeBaseName()) {}

QString Companions::follow(QString folder, const QStringList& steps) {
    for (const QString& step : steps) {
        if (!isWithinFence(folder)) return {};
        if (QFileInfo::exists(folder + '/' + step)) {
            folder += '/' + step;
            continue;
        }
        if (!m_listings.contains(folder)) {
            QHash<QString, QString>& listing = m_listings[folder];
            for (const QString& entry : QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name))
                listing.insert(folded(entry), entry);
        }
        const QString entry = m_listings[folder].value(folded(step));
        if (entry.isEmpty()) return {};
        folder += '/' + entry;
    }
    return isWithinFence(folder) && QFileInfo(folder).isFile() ? QDir::cleanPath(folder) : QString();
}

QString Companions::search(const QString& written, bool isPicture) {
    const QString home = m_folder.absolutePath();
    QStringList steps = stepsOf(written);
    if (steps.isEmpty()) return {};
    // The path as written, and then ever less of it, since it may be a whole path on another machine. Only a picture
    // is looked for outside the folder: any bytes would pass for a buffer, and end up in the artist's game.
    for (qsizetype first = 0; first < steps.size(); ++first)
        if (isPicture || !steps.mid(first).contains(".."))
            if (QString found = follow(home, steps.mid(first)); !found.isEmpty()) return found;
    if (!isPicture) return {};
    const QString whole = QDir::fromNativeSeparators(written);
    if (QDir::isAbsolutePath(whole) && !whole.startsWith("//") && !whole.startsWith(':') && isWithinFence(whole) &&
        QFileInfo(whole).isFile())
        return whole;

    QStringList names{steps.last()};
    // Shops and engines convert textures, and leave the old names in the mesh.
    for (const char* suffix : {".png", ".jpg", ".jpeg", ".tga", ".webp", ".bmp"})
        names.append(QFileInfo(steps.last()).completeBaseName() + suffix);
    const QStringList folders{".",      "textures",  "texture",       "tex",  "maps",
                              "images", "materials", m_stem + ".fbm", m_stem, "../textures"};
    for (const QString& name : names)
        for (const QString& folder : folders)
            if (QString found = follow(home, folder.split('/') << name); !found.isEmpty()) return found;
    return {};
}

QString Companions::find(const QString& written) {
    QString found = search(written, false);
    if (found.isEmpty()) found = search(QUrl::fromPercentEncoding(written.toUtf8()), false);
    if (!found.isEmpty() && !m_paths.contains(found)) m_paths.append(found);
    return found;
}

int Companions::textureFrom(const QString& written) {
    const QString decoded = written.startsWith("file:", Qt::CaseInsensitive)
                                ? QUrl(written).toLocalFile()
                                : QUrl::fromPercentEncoding(written.toUtf8());
    QString path = search(written, true);
    if (path.isEmpty() && decoded != written) path = search(decoded, true);
    if (path.isEmpty()) {
        const QStringList steps = stepsOf(decoded.contains(QChar::ReplacementCharacter) ? written : decoded);
        note(QObject::tr("The texture %1 is missing.").arg(steps.value(steps.size() - 1)));
        return -1;
    }
    if (!m_textureOfPath.contains(path)) {
        QByteArray file;
        try {
            file = readWhole(path, mostTextureBytes);
            m_paths.append(path);
        } catch (const Error&) {  // no bytes make no picture, which is noted below
        }
        m_textureOfPath.insert(path, textureOf(QFileInfo(path).fileName(), file));
    }
    return m_textureOfPath.value(path);
}

int Companions::textureOf(const QString& name, const QByteArray& file) {
    const QByteArray usable = asPngOrJpeg(file);
    if (usable.isEmpty()) {
        note(
            QObject::tr("The texture %1 is damaged, or not a PNG, JPEG, TGA, BMP or WebP, and is left out.").arg(name));
        return -1;
    }
    m_textures.append({name, usable});
    return int(m_textures.size()) - 1;
}

int Companions::withOpacity(int texture, int opacity) {
    if (texture == opacity || opacity < 0) return texture;
    QImage mask = QImage::fromData(m_textures[opacity].file);
    if (mask.isNull()) return texture;
    QImage picture = QImage::fromData(m_textures.value(texture).file).convertToFormat(QImage::Format_RGB32);
    if (picture.isNull()) {
        picture = QImage(mask.size(), QImage::Format_RGB32);
        picture.fill(Qt::white);
    }
    mask.convertTo(isSolid(mask) ? QImage::Format_Grayscale8 : QImage::Format_Alpha8);
    mask.reinterpretAsFormat(QImage::Format_Grayscale8);
    mask = mask.scaled(picture.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
               .convertToFormat(QImage::Format_Grayscale8);
    picture.convertTo(QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(picture.scanLine(y));
        for (int x = 0; x < picture.width(); ++x) row[x] = (row[x] & RGB_MASK) | QRgb(mask.constScanLine(y)[x]) << 24;
    }
    m_textures.append({m_textures[texture < 0 ? opacity : texture].name, encodePng(picture, PngEffort::Fast)});
    return int(m_textures.size()) - 1;
}

int Companions::sampled(int texture, TextureSampling sampling) {
    if (texture < 0) return texture;
    if (!m_sampled.contains(texture)) m_textures[texture].sampling = sampling;
    m_sampled.insert(texture);
    if (m_textures[texture].sampling == sampling) return texture;
    const Texture copy{m_textures[texture].name, m_textures[texture].file, sampling};
    if (!m_textures.contains(copy)) m_textures.append(copy);
    return int(m_textures.indexOf(copy));
}

void Companions::note(const QString& sentence) {
    if (!m_notes.contains(sentence)) m_notes.append(sentence);
}

}  // namespace cw::scene
