#pragma once

#include "core/sprite/matte/backdrop.h"
#include "core/sprite/slice/checker.h"

#include <optional>
#include <vector>

namespace cw {

/// A sheet told apart into what is drawn and what it is drawn on.
struct Page {
    cv::Mat4b picture;
    bool isTransparent = false;
    std::optional<Checker> checker;
    std::vector<Backdrop> panels;  ///< nothing outside their areas is used
    cv::Mat1b ink;                 ///< what plainly stands out, less the rules
    cv::Mat1b unwanted;            ///< grid lines, ground lines, and all outside the panels
    std::vector<cv::Rect> cells;   ///< the spaces that the unwanted parts leave
};

/// `sheet` is BGRA. Empty if it is a busy scene.
[[nodiscard]] std::optional<Page> readPage(const cv::Mat4b& sheet);

/// The backdrop's colours over the part `area` of the sheet.
[[nodiscard]] cv::Mat4b paintedField(const Backdrop& backdrop, const cv::Rect& area);

}  // namespace cw
