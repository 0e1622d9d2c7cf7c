#pragma once

#include "widgets/common/job_runner.h"

#include <QCache>
#include <QImage>
#include <QWidget>

namespace cw::cutting {

class Cutter;
class FilmPlayer;

/// Shows the film at the playhead. Frames are drawn ahead on another thread, and the last one stays up meanwhile.
class FilmScreen : public QWidget {
    Q_OBJECT
public:
    FilmScreen(Cutter& cutter, FilmPlayer& player);

    /// It shows the playhead's frame of the film as it now is.
    [[nodiscard]] bool isSettled() const;
    /// In screen px. A film with pixel scenes is a whole multiple of their size, if there is room for one.
    [[nodiscard]] QSize shownSize() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QSize drawnSize() const;
    void forget();
    void follow();
    [[nodiscard]] int nextToDraw() const;
    void drawNext();
    void put(int frame, const QImage& picture);

    Cutter& m_cutter;
    FilmPlayer& m_player;
    QCache<int, QImage> m_frames;
    QSize m_size;       // of those
    int m_edition = 0;  // rises when they are forgotten
    QImage m_shown;
    int m_shownFrame = -1;     // -1 if it is of an earlier edition
    double m_drawSeconds = 0;  // that the last frame took
    JobRunner m_drawer;
};

}  // namespace cw::cutting
