#include "widgets/storyboard/cut/shot_pictures.h"

#include "widgets/common/session.h"
#include "widgets/storyboard/cut/cutter.h"
#include "widgets/storyboard/cut/film_player.h"

namespace cw::cutting {
namespace {

constexpr qsizetype keptBytes = 48 << 20;

bool isStill(const StoryShot& shot) {
    return !shot.isComposed && shot.take.isEmpty();
}

bool looksAlike(const StoryShot& one, const StoryShot& other) {
    return one.isComposed == other.isComposed && one.take == other.take && one.panel == other.panel &&
           one.pixels == other.pixels &&
           (!isStill(one) || (one.cameraMove == other.cameraMove && one.frames == other.frames));
}

}  // namespace

ShotPictures::ShotPictures(Cutter& cutter, const FilmPlayer& player)
    : m_cutter(cutter), m_player(player), m_pictures(keptBytes) {
    // Sprites, palettes and lost files change the look of shots that are themselves the same.
    const auto last = std::make_shared<Project>(cutter.session.project());
    connect(&cutter.session, &Session::changed, this, [this, last] {
        const Project& project = m_cutter.session.project();
        const bool hasSameRate = last->storyboard->rate == project.storyboard->rate;
        last->storyboard = project.storyboard;
        if (std::exchange(*last, project) != project || !hasSameRate) m_looks.clear();
    });
    connect(&cutter.session, &Session::assetsChanged, this, [this] { m_looks.clear(); });
    connect(&cutter.session, &Session::projectReplaced, this, [this] {
        m_wanted.clear();
        m_drawer.abandon();
        m_pictures.clear();
    });
    connect(&m_drawer, &JobRunner::finished, this, &ShotPictures::drawNext);
    connect(&player, &FilmPlayer::changed, this, &ShotPictures::changed);
}

void ShotPictures::begin() {
    m_wanted.clear();
}

QImage ShotPictures::picture(int shot, int frame, QSize size) {
    const StoryShot& shown = m_cutter.board().shots[shot];
    Look& look = m_looks[shown.id];
    if (look.edition == 0 || !looksAlike(look.shot, shown)) look = {shown, ++m_lastEdition};
    const bool moves = !isStill(shown) || shown.cameraMove != StoryShot::CameraMove::Still;
    const int moment = moves ? frame + (isStill(shown) ? 0 : shown.skipped) : 0;
    const QString key = QString("%1 %2 %3 %4").arg(look.edition).arg(moment).arg(size.width()).arg(size.height());
    if (const QImage* kept = m_pictures.object(key)) return *kept;
    // A take has one decoder, which the film needs while it plays.
    if (m_player.speed() == 0 || shown.isComposed || isStill(shown)) {
        m_wanted.append({key, shown.id, frame, size});
        if (m_wanted.size() == 1) QMetaObject::invokeMethod(this, &ShotPictures::drawNext, Qt::QueuedConnection);
    }
    const QImage* latest = m_pictures.object(shown.id);
    return latest ? *latest : QImage();
}

void ShotPictures::drawNext() {
    if (m_drawer.isBusy()) return;
    m_wanted.removeIf([this](const Wanted& each) { return m_pictures.contains(each.key) || !m_cutter.isActive(); });
    if (m_wanted.isEmpty()) return;
    // Each shot gets one before any gets more.
    const auto bare = std::ranges::find_if(m_wanted, [this](auto& each) { return !m_pictures.contains(each.shot); });
    const Wanted next = m_wanted.takeAt(bare == m_wanted.end() ? 0 : bare - m_wanted.begin());
    const int index = m_cutter.board().indexOf(next.shot);
    const StoryShot shot = m_cutter.board().shots.value(index);
    if (index < 0 || !looksAlike(shot, m_looks.value(next.shot).shot)) return emit changed();
    const auto work = [film = m_cutter.director.film(), index, next](const Job& job) {
        return film.shotPicture(index, next.frame, next.size, job).convertToFormat(QImage::Format_RGB32);
    };
    m_drawer.start(tr("A shot"), work, [this, next](const QImage& drawn) {
        for (const QString& key : {next.key, next.shot}) m_pictures.insert(key, new QImage(drawn), drawn.sizeInBytes());
        emit changed();
    });
}

}  // namespace cw::cutting
