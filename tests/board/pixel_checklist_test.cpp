#include "core/ops/check.h"
#include "core/recipe/edits.h"
#include "tests/check/planting.h"
#include "tests/dressing/styled.h"

using namespace cw;
using namespace cw::test;

namespace {

std::string findingsOn(const Troupe& troupe) {
    const MoveSet set = setOf(troupe);
    return findingsIn(checkSet(set, troupe.plan(), Job()), set);
}

}  // namespace

TEST_CASE("Sound clips pass the whole checklist as true pixel art, at any height and under any outline rule") {
    Troupe troupe({"walk_e", "attack", "jump"});
    for (const char* outline : {"none", "dark", "selective"})
        for (const int height : {16, 24, 33, 48}) {
            restyle(troupe, {.isPixelArt = true, .light = "top-right", .outline = outline});
            troupe.project = withCharacterHeight(troupe.project, heroOf(troupe), height);
            INFO(outline << " at " << height << " px");
            CHECK(findingsOn(troupe) == "");
        }
}

TEST_CASE("The checklist's fixes leave pixel art hard and in its palette") {
    Troupe troupe({"walk_e", "attack"});
    restyle(troupe, {.isPixelArt = true, .outline = "dark"});
    const Colours palette = paletteInUse(troupe.project, heroOf(troupe)).colours;
    const SetPlan plan = troupe.plan({.cell = "40x40"});
    const MoveSet set = assemble(plan, *troupe.renderer, Job());
    using Kind = Fix::Kind;
    for (const Kind kind : {Kind::DropRepeat, Kind::CloseSeam, Kind::PingPong, Kind::Nudge, Kind::DropCells,
                            Kind::Mirror, Kind::TightenEdge, Kind::WidenCell}) {
        Fix fix{kind, QList<QPoint>(set[0].cells.size())};
        fix.shifts[2] = {3, -1};
        INFO(fix.label().toStdString());
        const SetPlan fixed = withFix(plan, set, {0, {int(set[0].cells.size()) - 1}, {}, fix}, *troupe.renderer, Job());
        CHECK(fixed != plan);
        CHECK(holds(palette, coloursIn(assemble(fixed, *troupe.renderer, Job()))));
    }
}
