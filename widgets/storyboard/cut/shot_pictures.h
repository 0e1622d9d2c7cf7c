#pragma once

#include "core/story/story.h"
#include "widgets/common/job_runner.h"

#include <QCache>
#include <QImage>

namespace cw::cutting {

class Cutter;
class FilmPlayer;

/// Small pictures of shots, drawn on another thread for as long as they are in view.
class ShotPictures : public QObject {
    Q_OBJECT
public:
    ShotPictures(Cutter& cutter, const FilmPlayer& player);

    /// A painting begins: what the last one lacked is no longer wanted.
    void begin();
    /// The shot at a frame from its start, in screen px. Until changed() it may be another of the shot's, or null.
    [[nodiscard]] QImage picture(int shot, int frame, QSize size);
    [[nodiscard]] bool isSettled() const { return m_wanted.isEmpty() && !m_drawer.isBusy(); }

signals:
    void changed();

private:
    struct Wanted {
        QString key, shot;
        int frame;
        QSize size;
    };
    struct Look {
        StoryShot shot;
        int edition = 0;
    };

    void drawNext();

    Cutter& m_cutter;
    const FilmPlayer& m_player;
    QCache<QString, QImage> m_pictures;  // under a Wanted's key, and each shot's latest under its id
    QHash<QString, Look> m_looks;        // by shot
    int m_lastEdition = 0;
    QList<Wanted> m_wanted;
    JobRunner m_drawer;
};

}  // namespace cw::cutting
