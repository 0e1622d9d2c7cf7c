#pragma once

#include "core/project/project.h"
#include "core/story/story.h"
#include "widgets/common/job_runner.h"

#include <QCache>
#include <QImage>
#include <QTimer>

namespace cw {

class Director;

/// Thumbnails of shots, drawn on another thread for as long as they are asked for. Each view has its own, since
/// a picture is kept at one size.
class ShotThumbnails : public QObject {
    Q_OBJECT
public:
    explicit ShotThumbnails(Director& director);

    /// Within `size`. It never waits: until changed() it gives the last that it has, which may be null, and is then
    /// asked again. A shot with no scene, take or panel has none.
    [[nodiscard]] QImage pictureOf(const StoryShot& shot, QSize size);
    [[nodiscard]] bool isBusy() const { return m_runner.isBusy() || m_soon.isActive(); }

signals:
    void changed();

private:
    struct Thumbnail {
        StoryShot shot;  // only what decides its picture
        QSize size;
        int era = 0;
        QImage picture{};
    };

    void follow();
    void draw();

    Director& m_director;
    QCache<QString, Thumbnail> m_kept;
    QList<Thumbnail> m_wanted;
    Project m_rest;  // all but its shots, as in this era
    int m_era = 0;
    QTimer m_soon;
    JobRunner m_runner;
};

}  // namespace cw
