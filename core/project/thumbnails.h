#pragma once

#include "core/project/store.h"

#include <QThreadPool>

namespace cw {

/// Small pictures of one project's assets and animations, kept in its cache folder. No member waits.
class Thumbnails : public QObject {
    Q_OBJECT
public:
    static constexpr int side = 96;  ///< px, at most

    Thumbnails();
    ~Thumbnails() override;

    /// Forgets all, and goes on with `store`, which may be null.
    void reset(std::shared_ptr<const Store> store);
    /// Null until changed(). With nothing kept for `id`, it is the first frame of the asset `source`.
    [[nodiscard]] QImage of(const QString& id, const QString& source);
    void set(const QString& id, const QImage& picture);
    /// Tries again those that could not be made, and writes all to the cache, which may be in another folder now.
    void refresh();

signals:
    void changed();

private:
    void make(const QString& id, std::function<QImage()> work);
    [[nodiscard]] QString cachePath(const QString& id) const;

    std::shared_ptr<const Store> m_store;
    QHash<QString, QImage> m_pictures;
    QThreadPool m_pool;
};

}  // namespace cw
