#include "core/sprite/slice/page.h"

#include "core/sprite/slice/checker_cut.h"
#include "core/sprite/slice/panels.h"
#include "core/sprite/slice/planes.h"
#include "core/sprite/slice/rules.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

Backdrop backdropOf(const cv::Mat4b& sheet, const cv::Rect& area) {
    constexpr int side = 128;  // px; ample for a smooth field
    cv::Mat4b small;
    cv::resize(sheet(area), small, {std::min(side, area.width), std::min(side, area.height)}, 0, 0, cv::INTER_NEAREST);
    cv::medianBlur(small.clone(), small, 3);  // takes out the lines of squared paper
    return fitBackdrop(small, area);
}

cv::Mat1b inkOn(const cv::Mat4b& sheet, const Backdrop& backdrop) {
    constexpr int leastInk = 14;    // levels; less is mottle or the ripples of JPEG, which would join neighbours
    constexpr int inkInGrain = 6;   // times the level that the quietest part of the panel stays within
    constexpr int rippleShare = 6;  // beside a strong edge, ripples reach this part of its strength
    cv::Mat4b difference = paintedField(backdrop, backdrop.area);
    cv::absdiff(sheet(backdrop.area), difference, difference);
    const cv::Mat1b distance = strongestChannel(difference);
    const int least = std::max(leastInk, inkInGrain * sampledQuantile(distance, 0.2));
    return (distance > least) & (distance > grown(distance, 2) / rippleShare);
}

/// Sets all that depends on the backdrop of a solid sheet.
void readPanels(Page& page) {
    constexpr float leastPlainRim = 0.5F;  // poses may reach the edges of a tight sheet
    page.checker = findChecker(page.picture);
    cv::Mat4b plain = page.picture;
    cv::Mat1b drawn;
    if (page.checker) {
        drawn = ~bareChecker(page.picture, *page.checker);
        plain = cv::Mat4b(plain.size(), page.checker->middle());
        page.picture.copyTo(plain, drawn);
    }
    page.ink = 0;
    page.unwanted = 255;
    for (const cv::Rect& area : findPanels(plain)) {
        const Backdrop backdrop = backdropOf(plain, area);
        if (!page.checker && backdrop.plainShare < leastPlainRim) continue;
        page.panels.push_back(backdrop);
        (page.checker ? drawn(area) : inkOn(plain, backdrop)).copyTo(page.ink(area));
        page.unwanted(area) = 0;
    }
}

}  // namespace

cv::Mat4b paintedField(const Backdrop& backdrop, const cv::Rect& area) {
    constexpr int nodes = 16;  // a side
    cv::Mat4b coarse(nodes, nodes), field;
    for (int row = 0; row < nodes; ++row)
        for (int column = 0; column < nodes; ++column)
            coarse(row, column) = backdrop
                                      .at({float(area.x) + (float(column) + 0.5F) * float(area.width) / nodes,
                                           float(area.y) + (float(row) + 0.5F) * float(area.height) / nodes})
                                      .bgra(1);
    cv::resize(coarse, field, area.size());
    return field;
}

std::optional<Page> readPage(const cv::Mat4b& sheet) {
    constexpr double leastClearShare = 0.05;
    constexpr int leastInkAlpha = 64;  // a glow that is fainter would join neighbours
    const cv::Rect whole({}, sheet.size());
    Page page{sheet.clone(), false, {}, {}, alphaOf(sheet) >= leastInkAlpha, cv::Mat1b(sheet.size(), 0), {}};
    page.isTransparent = cv::countNonZero(page.ink) < (1 - leastClearShare) * whole.area();
    if (page.isTransparent) {
        page.panels = {Backdrop{whole}};
    } else {
        readPanels(page);
        if (page.panels.empty()) return {};
    }
    cv::Mat1b walls = page.unwanted.clone();
    const cv::Mat1b before = page.ink.clone();
    for (const cv::Rect& rule : eraseRules(page.picture, page.ink)) walls(rule) = 255;
    page.unwanted |= before & ~page.ink;
    for (const Region& cell : regionsOf(~walls)) page.cells.push_back(cell.box);
    return page;
}

}  // namespace cw
