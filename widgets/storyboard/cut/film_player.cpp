#include "widgets/storyboard/cut/film_player.h"

#include "widgets/common/session.h"
#include "widgets/storyboard/cut/cutter.h"

namespace cw::cutting {

using namespace std::chrono;

FilmPlayer::FilmPlayer(Cutter& cutter) : m_cutter(cutter) {
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &FilmPlayer::tick);
    connect(&cutter, &Cutter::changed, this, &FilmPlayer::follow);
    connect(&cutter.director, &Director::playheadChanged, this, &FilmPlayer::follow);
    connect(&cutter.session, &Session::projectReplaced, this, [this] { setSpeed(0); });
    connect(&cutter, &Cutter::soundsRead, this, [this] { m_feed->setSounds(m_cutter.sounds()); });
    connect(&cutter, &Cutter::auditionReady, this, [this](const PlacedSound& sound) {
        if (m_speed != 0) return;  // it is heard in the film
        m_feed->audition(sound);
        wakeSpeaker();
    });
}

FilmPlayer::~FilmPlayer() = default;

void FilmPlayer::wakeSpeaker() {
    if (!m_speaker && Loudspeaker::maker) m_speaker = Loudspeaker::maker(m_feed);
    if (m_speaker) m_speaker->wake();
}

void FilmPlayer::follow() {
    // A device takes a while to open, and the first sound should not be lost to that.
    if (!std::exchange(m_wasActive, m_cutter.isActive()) && m_wasActive) wakeSpeaker();
    if (!m_cutter.isActive() || m_cutter.board().shots.isEmpty()) return setSpeed(0);
    if (m_speed != 0 && (m_cutter.director.playhead() != m_reached || m_cutter.board().rate != m_rate ||
                         m_cutter.director.film().frameCount() != m_frameCount))
        start();
}

void FilmPlayer::setSpeed(int speed) {
    m_feed->stop();
    m_timer.stop();
    const bool isNew = speed != m_speed;
    m_speed = 0;
    Director& director = m_cutter.director;
    if (speed > 0 && director.playhead() == director.film().frameCount() - 1) director.setPlayhead(0);
    m_speed = speed;
    if (speed != 0) start();
    if (isNew) emit changed();
}

void FilmPlayer::shuttle(int direction) {
    constexpr int fastest = 8;
    setSpeed(m_speed * direction > 0 ? std::clamp(2 * m_speed, -fastest, fastest) : direction);
}

void FilmPlayer::setLooping(bool loops) {
    m_loops = loops;
    if (m_speed != 0) start();
}

void FilmPlayer::showFrame(int frame) {
    setSpeed(0);
    m_cutter.director.setPlayhead(frame);
}

void FilmPlayer::start() {
    constexpr milliseconds lead(70);  // for the sound to get through the device's buffer
    const Storyboard& board = m_cutter.board();
    m_origin = m_reached = m_cutter.director.playhead();
    m_frameCount = m_cutter.director.film().frameCount();
    m_rate = board.rate;
    m_due = steady_clock::now() + (m_speed == 1 ? lead : milliseconds());
    if (m_speed == 1) {
        m_feed->play(tickOfFrame(board, m_origin), tickOfFrame(board, m_frameCount), m_loops, m_due);
        wakeSpeaker();
    }
    m_timer.start(0);
}

void FilmPlayer::tick() {
    // At a higher speed it leaves frames out, and shows no more of them in a second.
    const duration<double> elapsed = steady_clock::now() - m_due, period(1.0 / m_rate);
    const auto steps = std::int64_t(std::max(0.0, elapsed / period));
    const std::int64_t frame = m_origin + steps * m_speed;
    if (!m_loops && (frame < 0 || frame >= m_frameCount)) return showFrame(frame < 0 ? 0 : m_frameCount - 1);
    m_timer.start(ceil<milliseconds>(double(steps + 1) * period - elapsed));
    m_reached = int((frame % m_frameCount + m_frameCount) % m_frameCount);
    m_cutter.director.setPlayhead(m_reached);
}

}  // namespace cw::cutting
