#include "widgets/framepick/playhead.h"

namespace cw {

Playhead::Playhead() {
    constexpr int screenFrame = 16;  // ms
    m_shuttleTimer.setInterval(screenFrame);
    connect(&m_shuttleTimer, &QTimer::timeout, this, &Playhead::tickShuttle);
    connect(&m_player, &Player::cellChanged, this, &Playhead::followPlayer);
}

void Playhead::setClip(int frameCount, Time length) {
    m_frameCount = frameCount;
    m_framesPerSecond = frameCount > 0 ? frameCount / toSeconds(length) : 0;
    if (frameCount == 0) pause();
    moveTo(m_frame, m_pick);
}

void Playhead::setRecipe(const Recipe& recipe) {
    m_picks = recipe.picks;
    Animation timing{.loops = recipe.action.playback != Playback::Once};
    for (const Pick& pick : recipe.picks) timing.cells.append({{}, recipe.played(pick.duration), pick.sourceFrame});
    if (m_picks.isEmpty() && m_player.isPlaying()) pause();
    {
        const QSignalBlocker quiet(m_player);
        m_player.setAnimation(timing);
    }
    if (m_player.isPlaying()) return moveTo(m_picks[m_player.cell()].sourceFrame, m_player.cell());
    const bool stays = m_pick >= 0 && m_pick < m_picks.size() && m_picks[m_pick].sourceFrame == m_frame;
    moveTo(m_frame, stays ? m_pick : pickOf(m_frame),
           stays && m_selection.end <= m_picks.size() ? m_selection : PickRange());
}

PickRange Playhead::selection() const {
    if (m_selection.length() > 0 || m_pick < 0) return m_selection;
    return {m_pick, m_pick + 1};
}

int Playhead::pickOf(int frame) const {
    const auto found = std::ranges::find(m_picks, frame, &Pick::sourceFrame);
    return found == m_picks.end() ? -1 : int(found - m_picks.begin());
}

void Playhead::moveTo(int frame, int pick, PickRange selection) {
    frame = std::clamp(frame, 0, std::max(0, m_frameCount - 1));
    if (std::tie(frame, pick, selection) == std::tie(m_frame, m_pick, m_selection)) return;
    std::tie(m_frame, m_pick, m_selection) = std::tie(frame, pick, selection);
    emit moved();
}

void Playhead::followPlayer(int cell) {
    if (!m_player.isPlaying()) return;
    if (!m_looping && cell < m_pick) return showPick(int(m_picks.size()) - 1);
    moveTo(m_picks[cell].sourceFrame, cell);
}

void Playhead::play() {
    if (m_picks.isEmpty()) return shuttle(1);
    showPick(m_pick < 0 || m_pick + 1 == m_picks.size() ? 0 : m_pick);
    m_player.showCell(m_pick);
    m_player.setPlaying(true);
    emit playingChanged(true);
}

void Playhead::pause() {
    if (!isPlaying()) return;
    m_player.setPlaying(false);
    m_shuttleRate = 0;
    m_shuttleTimer.stop();
    emit playingChanged(false);
}

void Playhead::shuttle(int direction) {
    constexpr int fastest = 8;
    if (m_frameCount == 0) return;
    m_player.setPlaying(false);
    m_shuttleRate = m_shuttleRate * direction > 0 ? std::clamp(2 * m_shuttleRate, -fastest, fastest) : direction;
    m_shuttleOrigin = m_frame;
    m_shuttleClock.start();
    m_shuttleTimer.start();
    emit playingChanged(true);
}

void Playhead::tickShuttle() {
    const int reached =
        m_shuttleOrigin + int(double(m_shuttleClock.elapsed()) / 1000 * m_framesPerSecond * m_shuttleRate);
    const int frame = (reached % m_frameCount + m_frameCount) % m_frameCount;
    if (frame != reached && !m_looping) return showFrame(reached);
    moveTo(frame, pickOf(frame));
}

void Playhead::showFrame(int frame) {
    pause();
    frame = std::clamp(frame, 0, std::max(0, m_frameCount - 1));
    moveTo(frame, frame == m_frame ? m_pick : pickOf(frame));
}

void Playhead::showPick(int index) {
    select({}, index);
}

void Playhead::stepPick(int direction) {
    const int count = int(m_picks.size());
    if (count == 0) return;
    if (m_pick >= 0) return showPick((m_pick + direction + count) % count);
    const auto way = [&](const Pick& pick) {
        return ((pick.sourceFrame - m_frame) * direction + m_frameCount) % m_frameCount;
    };
    showPick(int(std::ranges::min_element(std::as_const(m_picks), {}, way) - m_picks.cbegin()));
}

void Playhead::select(PickRange picks, int shown) {
    pause();
    if (shown >= 0 && shown < m_picks.size() && picks.end <= m_picks.size())
        moveTo(m_picks[shown].sourceFrame, shown, picks);
}

}  // namespace cw
