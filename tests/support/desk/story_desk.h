#pragma once

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "tests/support/desk/desk.h"
#include "tests/support/fakes/fake_provider.h"
#include "widgets/storyboard/plan/board_view.h"
#include "widgets/storyboard/storyboard_workspace.h"

#include <QSettings>

namespace cw::test {

inline constexpr auto millScript = R"(Title: The Lantern

EXT. OLD MILL - NIGHT #1#

= The fox comes for a light.

Fog lies on the pond. One window of the mill is lit.

The fox trots in along the bank. PAN LEFT.

FOX
Is anyone there?

INT. MILL - NIGHT #2#

Sacks of flour stand in rows under a swinging lantern.

CLOSE ON the miller, asleep in his chair.
)";

/// A base, so that the fakes are there before the window reads its keys, and until the window has gone.
struct WithStoryProviders {
    WithStoryProviders() {
        fal.enterEnvironment();
        ollama.enterEnvironment();
    }

    FakeProvider fal, ollama{"ollama"};
};

/// A desk on the start page, with fakes for pictures, clips and words. Link cw_fakes with it.
class StoryDesk : public WithStoryProviders, public Desk {
public:
    StoryDesk() { QSettings().setValue("uploadsAgreed/fal", true); }

    [[nodiscard]] Director& director() const { return window->storyboardWorkspace().director(); }
    [[nodiscard]] const Storyboard& board() const { return director().board(); }
    [[nodiscard]] ShotBoard& view() const { return named<ShotBoard>("Shots"); }

    [[nodiscard]] QString written(const QString& name, const QByteArray& bytes) const {
        QFile file(folder.filePath(name));
        REQUIRE((file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size()));
        return file.fileName();
    }
    /// Drops the mill's script, which has five shots in two scenes, and gives their ids.
    QStringList begin() const {
        open(written("The mill é.FOUNTAIN", millScript));
        waitUntil([this] { return shown<ShotBoard>() && !session().accounts().isLoading(); });
        REQUIRE(board().shots.size() == 5);
        return order();
    }
    [[nodiscard]] QStringList order() const {
        QStringList ids;
        for (const StoryShot& shot : board().shots) ids.append(shot.id);
        return ids;
    }
    void clickShot(int index, Qt::KeyboardModifiers modifiers = {}) const {
        clickAt(*view().viewport(), view().tileOf(index).center(), modifiers);
    }
    void clickWhenReady(const QString& text) const {
        waitUntil([&] { return button(text) && button(text)->isEnabled(); });
        click(text);
    }
    void useModels() const {
        Project next = project();
        for (const char* task : {"script", "rewrite"}) next.generating.models[task] = {"ollama:gemma3"};
        next.generating.models["panel"] = {"fal:fal-ai/nano-banana-2"};
        next.generating.models["take"] = {"fal:fal-ai/bytedance/seedance/v1.5/pro/image-to-video"};
        session().apply("Choose models", next);
    }
};

}  // namespace cw::test
