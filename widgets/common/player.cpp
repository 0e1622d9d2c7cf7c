#include "widgets/common/player.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

Time periodOf(const Animation& animation) {
    return std::max(Time(1), animation.length() + (animation.loops ? Time() : oneShotRest));
}

Time startOf(const Animation& animation, int cell) {
    Time start{};
    for (int index = 0; index < cell; ++index) start += animation.cells[index].duration;
    return start;
}

}  // namespace

PlayPosition positionAt(const Animation& animation, Time elapsed) {
    const Time period = periodOf(animation), within = elapsed % period;
    const int last = int(animation.cells.size()) - 1;
    Time end{};
    for (int cell = 0; cell < last; ++cell) {
        end += animation.cells[cell].duration;
        if (within < end) return {cell, end - within};
    }
    return {last, period - within};
}

Player::Player() {
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Player::tick);
}

void Player::setAnimation(const Animation& animation) {
    const Time within = now() % periodOf(m_animation), before = periodOf(m_animation), after = periodOf(animation);
    m_animation = animation;
    m_cell = 0;
    emit animationChanged();
    moveTo(Time(std::llround(double(within.count()) / double(before.count()) * double(after.count()))));
    emit cellChanged(m_cell);
}

void Player::setPlaying(bool playing) {
    if (playing == m_playing) return;
    m_playing = playing;
    moveTo(startOf(m_animation, m_cell));
    emit playingChanged(playing);
}

void Player::showCell(int cell) {
    const int count = int(m_animation.cells.size());
    if (count == 0) return;
    setPlaying(false);
    moveTo(startOf(m_animation, (cell % count + count) % count));
}

Time Player::now() const {
    return m_playing ? m_origin + fromSeconds(double(m_clock.nsecsElapsed()) / 1e9) : m_origin;
}

void Player::moveTo(Time position) {
    m_origin = position;
    m_clock.start();
    tick();
}

void Player::tick() {
    m_timer.stop();
    if (m_animation.cells.isEmpty()) return;
    const PlayPosition position = positionAt(m_animation, now());
    if (m_playing) m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(position.left));
    if (std::exchange(m_cell, position.cell) != position.cell) emit cellChanged(m_cell);
}

}  // namespace cw
