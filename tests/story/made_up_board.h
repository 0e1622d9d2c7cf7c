#pragma once

#include "core/story/story.h"

#include <QRandomGenerator>

namespace cw::test {

/// A board in which every member has been drawn by lot.
inline Storyboard madeUpBoard(unsigned seed) {
    QRandomGenerator dice(seed);
    int serial = 0;
    const auto upTo = [&](int most) { return dice.bounded(most + 1); };
    const auto coin = [&] { return upTo(1) == 1; };
    const auto id = [&] { return QString("id%1").arg(++serial); };
    const auto idOrNone = [&] { return coin() ? id() : QString(); };
    const auto text = [&] { return QStringList{"", "Zoë \"runs\"\n\t\\", "狐が走る", "a, b"}.value(upTo(3)); };
    const auto source = [&] {
        return SoundSource{idOrNone(), {"blip", upTo(24) - 12, 0.5 + upTo(6) / 4.0, 1 + upTo(98)}};
    };
    const auto keys = [&] {
        QList<SceneKey> made;
        for (int frame = upTo(3), left = upTo(3); left >= 0; --left, frame += 1 + upTo(20))
            made.append({frame, {upTo(900) - 300, upTo(900) - 300}, coin(), upTo(3), coin(), idOrNone()});
        return made;
    };

    Storyboard board{
        .title = text(), .script = text(), .rate = 8 + upTo(52), .nativeSize{1 + upTo(640), 1 + upTo(360)}};
    board.font = idOrNone();
    board.showsSubtitles = coin();
    board.comparedShots = upTo(30);
    for (int left = upTo(2); left >= 0; --left) board.scenes.append({id(), text(), text(), text()});
    for (int left = 1 + upTo(7); left >= 0; --left) {
        StoryShot shot{id(), board.scenes[upTo(int(board.scenes.size()) - 1)].id, StoryShot::Beat(upTo(3))};
        shot.frames = 12 + upTo(200);
        shot.action = text();
        for (int lines = upTo(2); lines > 0; --lines) shot.dialogue.append({text(), text()});
        shot.framing = StoryShot::Framing(upTo(4));
        shot.cameraMove = StoryShot::CameraMove(upTo(7));
        shot.cast = {text()};
        shot.notes = text();
        shot.isComposed = coin();
        if (coin()) shot.pixels = {dice.generate(), {}, keys()};
        for (int layers = upTo(2); layers > 0; --layers) {
            const TileGrid grid{{1 + upTo(31), 1 + upTo(31)}, 2, {upTo(9), -1, 0, upTo(400)}};
            shot.pixels.layers.append({id(), text(), SceneLayer::Kind(upTo(2)), idOrNone(), coin() ? grid : TileGrid(),
                                       coin(), dice.bounded(2.0), coin(), dice.bounded(1.0), keys()});
        }
        shot.panel = idOrNone();
        shot.take = idOrNone();
        shot.endsOnNextPanel = coin();
        shot.skipped = upTo(9);
        shot.fadeIn = upTo(6);
        shot.fadeOut = upTo(6);
        shot.title = text();
        shot.takeVolume = dice.bounded(2.0);
        shot.origin = idOrNone();
        shot.hasLeftScript = coin();
        if (coin()) shot.kin = {id(), id()};
        board.shots.append(shot);
    }
    for (int tracks = upTo(3); tracks > 0; --tracks) {
        SoundTrack track{id(), text(), dice.bounded(2.0), coin()};
        for (int cues = upTo(4); cues > 0; --cues)
            track.cues.append({id(), text(), source(), board.shots.value(upTo(int(board.shots.size()))).id, upTo(11),
                               upTo(90), upTo(9), coin(), dice.bounded(2.0), upTo(9), upTo(9)});
        board.sound.tracks.append(track);
    }
    if (coin()) board.sound.events.clear();
    if (coin()) board.sound.events.append({text(), source(), dice.bounded(2.0)});
    return board;
}

}  // namespace cw::test
