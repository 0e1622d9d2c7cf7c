#include "widgets/framepick/reel.h"

#include "core/recipe/study.h"
#include "core/sprite/statistics.h"
#include "widgets/common/let_go.h"
#include "widgets/common/shrink.h"

#include <QPainter>
#include <QPixmapCache>

namespace cw {

Reel::Reel() {
    constexpr int quietTime = 250;  // ms; while a slider moves, both cores are for the frame in view
    m_fillDelay.setSingleShot(true);
    m_fillDelay.setInterval(quietTime);
    connect(&m_fillDelay, &QTimer::timeout, this, &Reel::fill);
    connect(&m_filler, &JobRunner::progressed, this, &Reel::filled);
    connect(&m_filler, &JobRunner::finished, this, &Reel::filled);
    // A damaged frame is reported by the job that needs it. Here it only must not be asked for without end.
    connect(&m_fetcher, &JobRunner::failed, this, [this] { m_failed = m_fetching; });
    connect(&m_fetcher, &JobRunner::finished, this, [this] {
        m_fetching = {};
        if (m_next.frame >= 0) fetch(std::exchange(m_next, {}));
    });
}

void Reel::show(const std::shared_ptr<const Clip>& clip, const std::shared_ptr<const Cutouts>& cutouts, int first) {
    if (clip != m_clip) {
        letGo(std::exchange(m_clip, clip));
        letGo(std::exchange(m_proxies, clip ? std::make_shared<Proxies>(clip) : nullptr));
        m_sourceFrame = m_cutoutFrame = -1;
        m_source = m_cutout = {};
        m_next = {};
        m_fetcher.cancel();
    }
    const bool isSameStudy = cutouts && m_cutouts && &cutouts->study() == &m_cutouts->study();
    // Of its own, so that scrubbing does not push the picks' cut-outs out of theirs.
    letGo(std::exchange(m_cutouts, cutouts ? cutouts->withMatte(cutouts->matte()) : nullptr));
    if (!isSameStudy) frameThumbnails();
    m_cutout.isExact = false;
    m_failed = {};
    m_first = first;
    m_filler.cancel();
    m_fillDelay.start();
    emit filled();
}

void Reel::frameThumbnails() {
    if (!m_cutouts) return;
    const Study& study = m_cutouts->study();
    std::vector<double> tops, soles, widths;
    for (const int frame : sampleOf({0, study.clip.frameCount()}, 256))
        if (const Scene& scene = study.survey.scene(frame); scene.hasFigure()) {
            tops.push_back(scene.body.y);
            soles.push_back(scene.body.br().y);
            widths.push_back(scene.body.width);
        }
    constexpr double outliers = 0.03;
    const double top = quantile(tops, outliers), width = quantile(widths, 1 - outliers);
    m_thumbnailView = {-width / 2, top, width, quantile(soles, 1 - outliers) - top};
}

void Reel::fill() {
    if (!m_clip) return;
    const auto work = [proxies = m_proxies, cutouts = m_cutouts,
                       first = std::clamp(m_first, 0, m_clip->frameCount() - 1)](const Job& job) {
        proxies->fill(cutouts.get(), first, job);
        return true;
    };
    m_filler.start(m_clip->path(), work, [](bool) {});
}

void Reel::fetch(Wish wish) {
    if (wish == m_failed || !m_clip || (wish.isCutout && !m_cutouts)) return;
    // One at a time, and then only the latest: a drag asks for far more frames than can be made.
    if (m_fetcher.isBusy()) {
        m_next = wish;
        return;
    }
    const Still& kept = wish.isCutout ? m_cutout : m_source;
    if (kept.isExact && wish.frame == (wish.isCutout ? m_cutoutFrame : m_sourceFrame)) return;
    m_fetching = wish;
    const auto work = [wish, clip = m_clip, cutouts = m_cutouts](const Job& job) {
        return wish.isCutout ? cutouts->at(wish.frame, job) : Patch{clip->frame(wish.frame).picture(), {}};
    };
    m_fetcher.start(m_clip->path(), work,
                    [this, wish, clip = std::weak_ptr(m_clip), cutouts = std::weak_ptr(m_cutouts)](const Patch& patch) {
                        if (!m_clip || clip.lock() != m_clip) return;
                        (wish.isCutout ? m_cutoutFrame : m_sourceFrame) = wish.frame;
                        (wish.isCutout ? m_cutout : m_source) = {patch, 1,
                                                                 !wish.isCutout || cutouts.lock() == m_cutouts};
                        emit sharpened(wish.frame);
                    });
}

Still Reel::source(int frame) {
    if (!m_clip || frame < 0 || frame >= m_clip->frameCount()) return {};
    if (frame != m_sourceFrame) {
        // With nothing at hand, the frame before stays up: a blank would flash.
        const Still still = m_proxies->source(frame);
        m_source = still.patch.picture.isNull() ? Still{m_source.patch, m_source.factor} : still;
        m_sourceFrame = frame;
    }
    if (!m_source.isExact) fetch({frame, false});
    return m_source;
}

Still Reel::cutout(int frame) {
    if (!m_cutouts || frame < 0 || frame >= m_clip->frameCount()) return {};
    if (frame == m_cutoutFrame && m_cutout.isExact) return m_cutout;
    if (const std::optional<Patch> ready = m_cutouts->ready(frame)) return {*ready, 1, true};
    fetch({frame, true});
    const std::optional<Still> proxy = frame == m_cutoutFrame ? std::nullopt : m_proxies->cutout(frame);
    if (proxy) return *proxy;
    // In a long clip the decoder takes a while, and the right frame with its backdrop beats a wrong one without.
    const Still uncut = frame == m_cutoutFrame || m_clip->cachedFrame(frame) ? Still() : m_proxies->source(frame);
    return uncut.patch.picture.isNull() ? Still{m_cutout.patch, m_cutout.factor} : Still{uncut.patch, uncut.factor};
}

void Reel::paintThumbnail(QPainter& painter, const QRect& room, int frame) const {
    if (!m_clip || frame < 0 || frame >= m_clip->frameCount()) return;
    const std::optional<Still> cutout = m_cutouts ? m_proxies->cutout(frame) : std::nullopt;
    const QImage picture = cutout ? cutout->patch.picture : m_proxies->thumbnail(frame);
    if (picture.isNull()) return;
    const QRectF box = cutout ? cutout->box() : QRect({}, m_clip->size());
    QRectF view = box;
    if (cutout) {
        const cv::Rect body = m_cutouts->study().survey.scene(frame).body;
        view = m_thumbnailView.translated(body.x + body.width / 2.0, 0);
    }
    const double ratio = painter.device()->devicePixelRatioF();
    const double scale =
        std::min(room.width() / std::max(1.0, view.width()), room.height() / std::max(1.0, view.height()));
    const QSize size = (box.size() * scale * ratio).toSize();
    const QString key = QString("reel %1 %2").arg(picture.cacheKey()).arg(size.height());
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap))
        QPixmapCache::insert(key, pixmap = QPixmap::fromImage(shrinkForScreen(picture, size)));
    painter.save();
    painter.setClipRect(room, Qt::IntersectClip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawPixmap(
        QRectF(QRectF(room).center() + (box.topLeft() - view.center()) * scale, QSizeF(pixmap.size()) / ratio), pixmap,
        pixmap.rect());
    painter.restore();
}

}  // namespace cw
