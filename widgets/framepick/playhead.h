#pragma once

#include "core/recipe/edits.h"
#include "widgets/common/player.h"

namespace cw {

/// The frame in view, and the picks that an edit applies to. Moving it is no edit.
class Playhead : public QObject {
    Q_OBJECT
public:
    Playhead();

    /// `length` is the whole clip's.
    void setClip(int frameCount, Time length);
    /// Stays on its source frame.
    void setRecipe(const Recipe& recipe);

    [[nodiscard]] int frame() const { return m_frame; }
    /// Its place among the picks, or -1 if the frame is not picked.
    [[nodiscard]] int pick() const { return m_pick; }
    /// The pick alone, unless select() has named more.
    [[nodiscard]] PickRange selection() const;
    [[nodiscard]] bool isPlaying() const { return m_player.isPlaying() || m_shuttleRate != 0; }

    /// Plays the picks, or the clip if there are none.
    void play();
    void pause();
    /// Plays the source frames backwards (-1) or forwards (1), and twice as fast each time that it is asked again.
    void shuttle(int direction);
    /// Whether play starts again at the end, as it does by default.
    void setLooping(bool looping) { m_looping = looping; }

    // All of these pause.
    void showFrame(int frame);
    void showPick(int index);
    /// Goes to the next pick that way, round the loop, or to the nearest one that way from a frame that is not picked.
    void stepPick(int direction);
    /// Shows the pick `shown`, which lies in `picks`.
    void select(PickRange picks, int shown);

signals:
    void moved();
    void playingChanged(bool playing);

private:
    void moveTo(int frame, int pick, PickRange selection = {});
    void followPlayer(int cell);
    void tickShuttle();
    [[nodiscard]] int pickOf(int frame) const;

    QList<Pick> m_picks;
    int m_frameCount = 0;
    double m_framesPerSecond = 0;
    int m_frame = 0, m_pick = -1;
    PickRange m_selection;
    bool m_looping = true;
    Player m_player;
    int m_shuttleRate = 0;  // times the clip's speed
    int m_shuttleOrigin = 0;
    QElapsedTimer m_shuttleClock;
    QTimer m_shuttleTimer;
};

}  // namespace cw
