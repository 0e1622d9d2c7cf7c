#pragma once

#include "tests/support/desk/generate_desk.h"
#include "tests/support/files.h"
#include "tests/support/filmed.h"
#include "widgets/generate/wall/wall.h"
#include "widgets/generate/wall/wall_view.h"

#include <QTest>

namespace cw::test {

/// Walks of the fox, from the best to the worst, filmed once for the whole run.
enum class Take : std::uint8_t { Clean, Unclosed, CutOff };

inline const Filmed& filmedTake(Take take) {
    const auto shot = [](int frames, double cycle, double ground) {
        return Shot{.size = {200, 160},
                    .frameCount = frames,
                    .cycleFrames = cycle,
                    .height = 100,
                    .ground = QPointF(100, ground)};
    };
    static const std::array takes{Filmed(shot(32, 16, 140), "clean.mp4"), Filmed(shot(44, 20, 140), "unclosed.mp4"),
                                  Filmed(shot(32, 16, 75), "cut-off.mp4")};
    return takes.at(size_t(take));
}

/// At the Clips step, with a character whose brief is a walk to the east.
class WallDesk : public GenerateDesk {
public:
    explicit WallDesk(Start start = Start::Ready) : GenerateDesk(start) {
        show(Atelier::Step::Clips);
        pointAway();
    }

    [[nodiscard]] WallView& view() const { return named<WallView>("Clips"); }
    [[nodiscard]] QList<WallTile> tiles() const {
        const WallView* tiles = shown<WallView>();
        return tiles ? static_cast<const WallModel*>(tiles->model())->tiles() : QList<WallTile>();
    }
    [[nodiscard]] QStringList titles() const {
        QStringList all;
        for (const WallTile& tile : tiles()) all.append(tile.title);
        return all;
    }
    [[nodiscard]] QStringList shippedNames() const {
        QStringList names;
        for (const AnimationEntry& entry : project().animations)
            if (entry.isShipped) names.append(entry.name + ' ' + session().store()->assets().find(entry.source)->name);
        return names;
    }

    void waitForScores(qsizetype count) const {
        waitUntil([&] { return std::ranges::count_if(tiles(), &WallTile::isScored) == count; });
        settle();
    }
    void dropTakes(const QList<Take>& takes) const {
        const qsizetype before = tiles().size();
        for (const Take take : takes) drop(filmedTake(take).path);
        waitForScores(before + takes.size());
    }
    void place(int count, const QString& action = "walk") const {
        const Draft draft{{.provider = "fal",
                           .model = "maker/clips",
                           .medium = Medium::Video,
                           .input = {{"prompt", "A fox"}},
                           .cost = {0.05}},
                          {"clip", atelier().needCharacter(), action, "e", "batch", {{"loops", true}}}};
        orders().place(QList<Draft>(count, draft), largestBudget);
    }

    [[nodiscard]] QPoint middleOf(int row) const { return view().visualRect(view().model()->index(row, 0)).center(); }
    void clickTile(int row, Qt::KeyboardModifiers modifiers = {}) const {
        clickAt(*view().viewport(), middleOf(row), modifiers);
    }
    void pointAway() const { QTest::mouseMove(window->windowHandle(), {2, 2}); }
};

}  // namespace cw::test
