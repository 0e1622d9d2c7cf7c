#pragma once

#include "core/recipe/proxies.h"
#include "widgets/common/job_runner.h"

#include <QTimer>

class QPainter;

namespace cw {

/// Gives the best picture of any frame that is at hand, at once, and fetches the exact one in the background.
class Reel : public QObject {
    Q_OBJECT
public:
    Reel();

    /// Either may be null. `first` is the frame from which the artist is likely to look on.
    void show(const std::shared_ptr<const Clip>& clip, const std::shared_ptr<const Cutouts>& cutouts, int first);

    [[nodiscard]] Still source(int frame);
    /// With no touch-up. After a change of matte it is the older cut-out, until the new one is made.
    [[nodiscard]] Still cutout(int frame);
    /// The character at one scale and level for the whole clip, or all of the frame if it is not cut out.
    void paintThumbnail(QPainter& painter, const QRect& room, int frame) const;
    /// Whether every frame has its small copies.
    [[nodiscard]] bool isFilled() const { return !m_fillDelay.isActive() && !m_filler.isBusy(); }

signals:
    /// The exact picture has come: ask again.
    void sharpened(int frame);
    /// More frames have thumbnails.
    void filled();

private:
    struct Wish {
        int frame = -1;
        bool isCutout = false;

        bool operator==(const Wish&) const = default;
    };

    void fetch(Wish wish);
    void fill();
    void frameThumbnails();

    std::shared_ptr<const Clip> m_clip;
    std::shared_ptr<const Cutouts> m_cutouts;
    std::shared_ptr<Proxies> m_proxies;
    int m_first = 0;
    QRectF m_thumbnailView;  // source px, about the character's middle from left to right
    Wish m_fetching, m_next, m_failed;
    int m_sourceFrame = -1, m_cutoutFrame = -1;  // of the two below
    Still m_source, m_cutout;
    QTimer m_fillDelay;
    JobRunner m_fetcher, m_filler;
};

}  // namespace cw
