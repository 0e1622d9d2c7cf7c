#pragma once

#include "core/rig/mesh.h"

#include <QDir>
#include <QHash>
#include <QSet>

namespace cw::scene {

/// The files that a 3D file names, and the textures gathered from them and from within it.
class Companions {
public:
    explicit Companions(const QString& path);

    /// The file that `written` means, beside or under the 3D file's folder; empty if there is none.
    [[nodiscard]] QString find(const QString& written);
    /// Each gives a place in textures(), or -1 with a note.
    [[nodiscard]] int textureFrom(const QString& written);
    [[nodiscard]] int textureOf(const QString& name, const QByteArray& file);
    /// A texture whose alpha is how light the texture `opacity` is, or that one's alpha if it has any.
    [[nodiscard]] int withOpacity(int texture, int opacity);
    /// The texture with that sampling: itself when first asked for, and a copy for each other sampling.
    [[nodiscard]] int sampled(int texture, TextureSampling sampling);

    void note(const QString& sentence);

    [[nodiscard]] const QList<Texture>& textures() const { return m_textures; }
    [[nodiscard]] const QStringList& notes() const { return m_notes; }
    [[nodiscard]] const QStringList& paths() const { return m_paths; }

private:
    [[nodiscard]] QString follow(QString folder, const QStringList& steps);
    [[nodiscard]] QString search(const QString& written, bool isPicture);

    QDir m_folder;
    QString m_stem;
    QHash<QString, QHash<QString, QString>> m_listings;  ///< for each folder, its entries by their folded names
    QHash<QString, int> m_textureOfPath;
    QList<Texture> m_textures;
    QSet<int> m_sampled;  ///< the textures whose sampling is settled
    QStringList m_notes, m_paths;
};

}  // namespace cw::scene
