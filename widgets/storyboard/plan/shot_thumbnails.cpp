#include "widgets/storyboard/plan/shot_thumbnails.h"

#include "core/ops/film/projector.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"

namespace cw {
namespace {

constexpr qsizetype keptBytes = 128 << 20;  // several screens full, at any display ratio
constexpr qsizetype mostAtOnce = 3;         // so that little is drawn for what has scrolled away

/// Its id is the thumbnail's key, which shots with the same file share. That is empty if it has no picture.
StoryShot lookOf(const StoryShot& shot) {
    if (shot.isComposed) return {.id = shot.id, .isComposed = true, .pixels = shot.pixels, .skipped = shot.skipped};
    if (shot.take.isEmpty()) return {.id = shot.panel, .panel = shot.panel};
    return {.id = shot.take + QString::number(shot.skipped), .take = shot.take, .skipped = shot.skipped};
}

}  // namespace

ShotThumbnails::ShotThumbnails(Director& director) : m_director(director), m_kept(keptBytes) {
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout(this, &ShotThumbnails::draw);
    connect(&m_runner, &JobRunner::finished, this, [this] {
        m_wanted.clear();
        emit changed();
    });
    connect(&director.session, &Session::changed, this, &ShotThumbnails::follow);
    connect(&director.session, &Session::assetsChanged, this, [this] { ++m_era; });
    connect(&director.session, &Session::projectReplaced, this, [this] {
        m_runner.abandon();
        m_kept.clear();
        m_wanted.clear();
    });
}

void ShotThumbnails::follow() {
    Project rest = m_director.session.project();
    rest.storyboard = Storyboard{.rate = rest.storyboard->rate, .nativeSize = rest.storyboard->nativeSize};
    if (std::exchange(m_rest, rest) != rest) ++m_era;
}

QImage ShotThumbnails::pictureOf(const StoryShot& shot, QSize size) {
    const StoryShot look = lookOf(shot);
    if (look.id.isEmpty() || size.isEmpty()) return {};
    const Thumbnail* kept = m_kept.object(look.id);
    const bool isFresh = kept && kept->era == m_era && kept->size == size && kept->shot == look;
    const auto isSame = [&](const Thumbnail& each) { return each.shot.id == look.id; };
    if (!isFresh && !m_runner.isBusy() && m_wanted.size() < mostAtOnce && std::ranges::none_of(m_wanted, isSame)) {
        m_wanted.append({look, size, m_era});
        m_soon.start(0);
    }
    return kept ? kept->picture : QImage();
}

void ShotThumbnails::draw() {
    const std::shared_ptr<Projector> projector = m_director.projector();
    if (!projector || m_wanted.isEmpty()) return;
    Project project = m_director.session.project();
    Storyboard board{.rate = project.storyboard->rate, .nativeSize = project.storyboard->nativeSize};
    const auto keep = [this](const QList<Thumbnail>& thumbnails) {
        for (const Thumbnail& each : thumbnails)
            m_kept.insert(each.shot.id, new Thumbnail(each), each.picture.sizeInBytes() + qsizetype(sizeof each));
    };
    for (Thumbnail& each : m_wanted) {
        board.shots.append(each.shot);
        if (const Thumbnail* kept = m_kept.object(each.shot.id)) each.picture = kept->picture;
    }
    keep(m_wanted);  // so that one which fails is not tried for ever
    project.storyboard = board;
    const auto work = [film = projector->film(project).forgiving(), wanted = m_wanted](const Job& job) {
        QList<Thumbnail> drawn = wanted;
        for (int index = 0; index < drawn.size(); ++index)
            drawn[index].picture =
                film.shotPicture(index, 0, drawn[index].size, job).convertToFormat(QImage::Format_RGB32);
        return drawn;
    };
    m_runner.start({}, work, keep);
}

}  // namespace cw
