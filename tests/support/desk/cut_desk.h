#pragma once

#include "core/ops/sample/sample_film.h"
#include "core/sound/feed.h"
#include "tests/support/desk/desk.h"
#include "widgets/storyboard/cut/cut_page.h"
#include "widgets/storyboard/cut/film_screen.h"
#include "widgets/storyboard/cut/lane_view.h"
#include "widgets/storyboard/cut/loudspeaker.h"
#include "widgets/storyboard/storyboard_workspace.h"

namespace cw::test {

/// A desk in the Cut step, with a loudspeaker whose feed the test listens to.
class CutDesk : public Desk {
public:
    CutDesk() {
        struct Earphone : Loudspeaker {
            void wake() override {}
            [[nodiscard]] bool isMissing() const override { return false; }
        };
        Loudspeaker::maker = [this](std::shared_ptr<SoundFeed> given) {
            feed = std::move(given);
            return std::make_unique<Earphone>();
        };
        window->resize(1366, 768);
        session().createUntitled();
    }
    ~CutDesk() { Loudspeaker::maker = {}; }
    Q_DISABLE_COPY_MOVE(CutDesk)

    /// Three pixel shots, a loop on one track and two effects on another.
    void beginWithSample() const {
        const Project next = withSampleFilm(project(), *session().store(), Job());
        session().refreshAssets();
        session().apply("Sample", next);
        showCut();
    }
    /// Cards of a second each, whose ids are their numbers from "0".
    void beginWithCards(int count) const {
        Storyboard next;
        for (int index = 0; index < count; ++index)
            next.shots.append({.id = QString::number(index), .frames = 24, .action = "The fox waits."});
        director().apply("Cards", next);
        showCut();
    }

    [[nodiscard]] Director& director() const { return window->storyboardWorkspace().director(); }
    [[nodiscard]] const Storyboard& board() const { return director().board(); }
    [[nodiscard]] cutting::Cutter& cutter() const { return window->findChild<CutPage*>()->cutter(); }
    [[nodiscard]] cutting::LaneView& timeline() const { return named<cutting::LaneView>("Timeline"); }
    [[nodiscard]] const cutting::Lanes& lanes() const { return timeline().lanes(); }
    [[nodiscard]] cutting::FilmScreen& screen() const { return named<cutting::FilmScreen>("Film"); }
    /// The one in hand.
    [[nodiscard]] CueSpan cue() const {
        REQUIRE(cutter().cue());
        return *cutter().cue();
    }

    /// Until the sounds, the screen and the thumbnails have followed.
    void rest() const {
        settle();
        waitUntil([this] {
            timeline().viewport()->repaint();
            return cutter().isSettled() && screen().isSettled() && timeline().isSettled();
        });
    }
    void clickLane(QPointF place) const { clickAt(*timeline().viewport(), place.toPoint()); }
    /// By a number of frames to the right, and of px down.
    void pull(QPointF from, double frames, int down = 0, Qt::KeyboardModifiers modifiers = {}) const {
        drag(*timeline().viewport(), {from.toPoint(), (from + QPointF(frames * lanes().pitch, down)).toPoint()},
             modifiers);
        rest();
    }
    void undo() const { press(Qt::Key_Z, Qt::ControlModifier); }

    std::shared_ptr<SoundFeed> feed;

private:
    void showCut() const {
        director().showStep(Director::Step::Cut);
        rest();
        waitForKeyboard();
    }
};

}  // namespace cw::test
