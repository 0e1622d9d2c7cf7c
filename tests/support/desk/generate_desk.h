#pragma once

#include "core/generate/queue/order_queue.h"
#include "tests/support/desk/desk.h"
#include "tests/support/fakes/fake_provider.h"
#include "widgets/generate/generate_workspace.h"

#include <QSettings>

namespace cw::test {

/// A base, so that the fake is there before the window reads its key, and until the window has gone.
struct WithFal {
    explicit WithFal(bool hasKey) {
        if (hasKey) fal.enterEnvironment();
    }

    FakeProvider fal;
};

/// A desk with an empty project in the Generate workspace, and a fake in place of fal. Link cw_fakes with it.
class GenerateDesk : public WithFal, public Desk {
public:
    enum class Start : std::uint8_t {
        Ready,    ///< with a key, and uploads agreed to
        Unasked,  ///< with a key, before the first upload
        NoKey,
    };

    explicit GenerateDesk(Start start = Start::Ready) : WithFal(start != Start::NoKey) {
        if (start == Start::Ready) QSettings().setValue("uploadsAgreed/fal", true);
        click("Generate a character");
        waitUntil(
            [this] { return workspace().isVisible() && !session().accounts().isLoading() && orders().isReady(); });
    }

    [[nodiscard]] GenerateWorkspace& workspace() const { return window->generateWorkspace(); }
    [[nodiscard]] Atelier& atelier() const { return workspace().atelier(); }
    [[nodiscard]] OrderQueue& orders() const { return session().orders(); }

    void show(Atelier::Step step) const {
        const QStringList ids{"character", "still", "clips", "moves", "more", "queue", "puppet"};
        action("workspace.generate").trigger();
        action("generate.step." + ids[int(step)]).trigger();
    }
    /// Waits until the project has at least that many orders, and none is on its way.
    void waitForOrders(qsizetype count) const {
        waitUntil([&] { return orders().orders().size() >= count && !orders().isBusy(); });
        settle();
    }
};

}  // namespace cw::test
