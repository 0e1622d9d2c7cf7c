#pragma once

#include "core/sound/feed.h"
#include "widgets/storyboard/cut/loudspeaker.h"

#include <QTimer>

namespace cw::cutting {

class Cutter;

/// Moves the playhead by the clock, so that a late frame or a missing sound device never slows the film.
class FilmPlayer : public QObject {
    Q_OBJECT
public:
    explicit FilmPlayer(Cutter& cutter);
    ~FilmPlayer() override;

    /// Times the film's own; below 0 it runs backwards, and at 0 it stands. Only 1 has sound.
    [[nodiscard]] int speed() const { return m_speed; }
    void setSpeed(int speed);
    /// Plays in that direction, twice as fast as before if it did already.
    void shuttle(int direction);
    [[nodiscard]] bool loops() const { return m_loops; }
    void setLooping(bool loops);
    /// Pauses there.
    void showFrame(int frame);
    [[nodiscard]] bool lacksDevice() const { return m_speaker && m_speaker->isMissing(); }

signals:
    /// speed().
    void changed();

private:
    void follow();
    void start();
    void tick();
    void wakeSpeaker();

    Cutter& m_cutter;
    std::shared_ptr<SoundFeed> m_feed = std::make_shared<SoundFeed>();
    std::unique_ptr<Loudspeaker> m_speaker;
    QTimer m_timer;
    SoundFeed::Moment m_due{};  // when m_origin is shown
    int m_speed = 0, m_origin = 0, m_reached = 0;
    int m_frameCount = 0, m_rate = 0;  // of the film that was started
    bool m_loops = true, m_wasActive = false;
};

}  // namespace cw::cutting
