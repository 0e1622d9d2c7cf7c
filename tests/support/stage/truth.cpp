#include "tests/support/stage/truth.h"

#include "tests/support/stage/chance.h"

#include <algorithm>
#include <cmath>

namespace cw::test {
namespace {

/// Frames' worth of motion that has happened by `frame`.
double clockAt(const Shot& shot, int frame) {
    const Faults& faults = shot.faults;
    const int firstOfTail = shot.frameCount - std::max(faults.stillTailFrames, 1);
    const int lastFrozen = std::max(faults.frozenFrames - 1, 0);
    const double elapsed = std::max(std::min(frame, firstOfTail) - lastFrozen, 0);
    const double ease = faults.easeInFrames;
    return elapsed < ease ? elapsed * elapsed / (2 * ease) : elapsed - ease / 2;
}

/// -1 to 1, with a new aim every second frame: a hand-held camera wanders rather than flickers.
double jolt(unsigned seed, Draw axis, double clock) {
    const int aim = int(clock / 2);
    return 2 * std::lerp(chance(seed, axis, aim), chance(seed, axis, aim + 1), clock / 2 - aim) - 1;
}

/// Character heights to the right of the starting point.
double travelled(const Shot& shot, double clock) {
    const Faults& faults = shot.faults;
    const double forwards = faults.turnFrame ? std::min(clock, clockAt(shot, *faults.turnFrame)) : clock;
    const double net = forwards - (clock - forwards);
    return (shot.facing == Facing::Right ? net : -net) * faults.travel / shot.cycleFrames;
}

}  // namespace

Truth truthAt(const Shot& shot, int frame) {
    const Faults& faults = shot.faults;
    const double clock = clockAt(shot, frame);
    Truth truth;

    if (faults.cut && frame >= faults.cut->frame) {
        truth.move = faults.cut->move;
        truth.cycles = (clock - clockAt(shot, faults.cut->frame)) / faults.cut->cycleFrames;
    } else {
        truth.move = shot.move;
        truth.cycles = shot.startPhase + clock / shot.cycleFrames;
    }
    const bool loops = truth.move == Move::Walk || truth.move == Move::Idle;
    truth.phase = loops ? truth.cycles - std::floor(truth.cycles) : std::clamp(truth.cycles, 0.0, 1.0);

    const bool turned = faults.turnFrame && frame >= *faults.turnFrame;
    truth.facing = (shot.facing == Facing::Right) != turned ? Facing::Right : Facing::Left;

    const double lastClock = clockAt(shot, shot.frameCount - 1);
    const double progress = lastClock > 0 ? clock / lastClock : 0;
    const double magnification = 1 + faults.zoom * progress;
    const QPointF centre(shot.size.width() / 2.0, shot.size.height() / 2.0);
    QPointF place = shot.ground.value_or(QPointF(centre.x(), (2 * shot.size.height() + shot.height) / 3));
    // The journey is centred on the figure's place, so that as much of it as possible stays in the frame.
    place.rx() += (travelled(shot, clock) - travelled(shot, lastClock) / 2) * shot.height;
    const QPointF shake(jolt(shot.seed, Draw::ShakeX, clock), jolt(shot.seed, Draw::ShakeY, clock));
    truth.ground = centre + (place - centre) * magnification + faults.pan * (progress - 0.5) + shake * faults.shake;
    truth.height = shot.height * magnification;
    return truth;
}

}  // namespace cw::test
