#include "widgets/storyboard/cut/film_screen.h"

#include "core/story/film/fitting.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/cut/cutter.h"
#include "widgets/storyboard/cut/film_player.h"

#include <QElapsedTimer>

namespace cw::cutting {
namespace {

constexpr int framesAhead = 8;              // enough to ride out the opening of the next take
constexpr qsizetype keptBytes = 160 << 20;  // over twice as many frames of the largest size
constexpr QSize largestDrawn(1920, 1080);   // a larger view enlarges them

}  // namespace

FilmScreen::FilmScreen(Cutter& cutter, FilmPlayer& player) : m_cutter(cutter), m_player(player), m_frames(keptBytes) {
    setAccessibleName(tr("Film"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 90);
    connect(&cutter.director, &Director::changed, this, [this] {
        forget();
        follow();
    });
    connect(&cutter.session, &Session::projectReplaced, this, [this] {
        m_drawer.abandon();
        m_shown = {};
    });
    connect(&cutter, &Cutter::changed, this, [this] { m_cutter.isActive() ? follow() : forget(); });
    connect(&cutter.director, &Director::playheadChanged, this, &FilmScreen::follow);
    connect(&player, &FilmPlayer::changed, this, [this] {
        follow();
        update();
    });
    connect(&m_drawer, &JobRunner::finished, this, &FilmScreen::follow);
}

bool FilmScreen::isSettled() const {
    return m_shownFrame == m_cutter.director.playhead() && m_size == drawnSize();
}

QSize FilmScreen::shownSize() const {
    const Storyboard& board = m_cutter.board();
    const QSize room(int(width() * devicePixelRatioF()), int(height() * devicePixelRatioF()));
    const bool fits = board.nativeSize.boundedTo(room) == board.nativeSize;
    if (fits && std::ranges::any_of(board.shots, &StoryShot::isComposed))
        return filming::wholeMultipleIn(board.nativeSize, room).size();
    return m_cutter.director.film().sizeWithin(room);
}

QSize FilmScreen::drawnSize() const {
    const Storyboard& board = m_cutter.board();
    if (m_cutter.director.film().isPixelFilm()) return board.nativeSize;
    const QSize shown = shownSize();
    if (shown.width() * shown.height() <= largestDrawn.width() * largestDrawn.height()) return shown;
    if (std::ranges::none_of(board.shots, &StoryShot::isComposed))
        return shown.scaled(largestDrawn, Qt::KeepAspectRatio);
    // The greatest zoom within the limit that divides the one shown, so that pixels stay even.
    const int zoom = shown.width() / board.nativeSize.width();
    int drawn = std::max(1, largestDrawn.width() / board.nativeSize.width());
    while (drawn > 1 && zoom % drawn != 0) --drawn;
    return drawn == 1 ? shown : board.nativeSize * drawn;
}

void FilmScreen::forget() {
    m_frames.clear();
    m_shownFrame = -1;
    ++m_edition;
}

void FilmScreen::put(int frame, const QImage& picture) {
    m_shown = picture;
    m_shownFrame = frame;
    update();
}

void FilmScreen::follow() {
    if (!m_cutter.isActive() || m_cutter.board().shots.isEmpty()) return;
    if (const QSize size = drawnSize(); std::exchange(m_size, size) != size) forget();
    const int frame = m_cutter.director.playhead();
    if (const QImage* kept = m_frames.object(frame); kept && m_shownFrame != frame) put(frame, *kept);
    if (!m_drawer.isBusy()) drawNext();
}

/// -1 if all that is about to be needed is there.
int FilmScreen::nextToDraw() const {
    const int speed = m_player.speed(), count = m_cutter.director.film().frameCount();
    // Where drawing is slower than the film, it aims at the frame that will be due when it is done.
    const int late = speed == 0 ? 0 : std::min(int(m_drawSeconds * m_cutter.board().rate), framesAhead);
    const int reach = std::min<int>(framesAhead, keptBytes / 2 / (4 * qsizetype(m_size.width()) * m_size.height() + 1));
    for (int step = late; step <= late + reach; ++step) {
        const int frame = ((m_cutter.director.playhead() + step * (speed == 0 ? 1 : speed)) % count + count) % count;
        if (!m_frames.contains(frame)) return frame;
    }
    return -1;
}

void FilmScreen::drawNext() {
    const int frame = nextToDraw();
    if (frame < 0) return;
    const auto work = [film = m_cutter.director.film(), frame, size = m_size](const Job& job) {
        QElapsedTimer clock;
        clock.start();
        QImage picture = film.frame(frame, size, job);
        picture.reinterpretAsFormat(QImage::Format_RGB32);  // it is opaque, and so is copied to the screen as it is
        return std::pair(picture, double(clock.nsecsElapsed()) / 1e9);
    };
    const bool wasDue = frame == m_cutter.director.playhead();
    const auto done = [this, frame, wasDue, edition = m_edition](const std::pair<QImage, double>& drawn) {
        const auto& [picture, seconds] = drawn;
        m_drawSeconds = seconds;
        const bool isFresh = edition == m_edition;
        if (isFresh) m_frames.insert(frame, new QImage(picture), std::min(picture.sizeInBytes(), keptBytes / 2));
        // In a quick drag or a slow film, each frame is out of date when it comes, but less so than the one shown.
        const int playhead = m_cutter.director.playhead();
        const bool isPast = (playhead - frame) * m_player.speed() > 0;
        if ((wasDue || isPast) && m_shownFrame != playhead) put(isFresh ? frame : -1, picture);
    };
    // A frame that fails in some unforeseen way must not be asked for again and again.
    const auto safely = [work](const Job& job) {
        try {
            return work(job);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception&) {
            return std::pair(QImage(), 0.0);
        }
    };
    m_drawer.start(tr("The film"), safely, done);
}

void FilmScreen::resizeEvent(QResizeEvent*) {
    follow();
}

void FilmScreen::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().well);
    if (m_shown.isNull()) {
        painter.setPen(colours().muted);
        return painter.drawText(rect(), Qt::AlignCenter, tr("Drawing the film…"));
    }
    if (m_size != drawnSize()) QMetaObject::invokeMethod(this, &FilmScreen::follow, Qt::QueuedConnection);
    const QSize shown = shownSize(), spare = size() * devicePixelRatioF() - shown;
    const QRect place({spare.width() / 2, spare.height() / 2}, shown);
    useScreenPixels(painter);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, shown.width() % m_shown.width() != 0);
    painter.drawImage(place, m_shown);
    // Or the first sight of many a film would be a black screen.
    if (m_shownFrame != 0 || m_player.speed() != 0 || m_cutter.board().shots.value(0).fadeIn == 0) return;
    painter.resetTransform();
    painter.setPen(ThemeColours().muted);
    painter.drawText(rect(), Qt::AlignCenter, tr("The film fades in from black.\nSpace plays it."));
}

}  // namespace cw::cutting
