#pragma once

#include <QJsonValue>
#include <QSize>

#include <optional>

/// What the many spellings of lengths, shapes and sizes mean.
namespace cw {

/// A value as one would type it.
[[nodiscard]] QString spellingOf(const QJsonValue& value);

/// Of 5, "5" and "5s" alike; none for "auto".
[[nodiscard]] std::optional<double> amountIn(const QJsonValue& value);

/// Of "square_hd", "1024x1536", "720:1280" or {width, height}. Empty for anything else, such as "3:4".
[[nodiscard]] QSize pixelsIn(const QJsonValue& value);

/// Width over height of those, and of "3:4"; 0 for anything else.
[[nodiscard]] double ratioIn(const QJsonValue& value);

/// "auto" and its like, which follow the picture that the model is given.
[[nodiscard]] bool followsPicture(const QJsonValue& value);

/// A canvas of `ratio` at a resolution such as "720p" or "1K". Empty if it is none.
[[nodiscard]] QSize canvasAt(const QJsonValue& resolution, double ratio, bool isVideo);

/// A canvas of `ratio` and about `pixels`, with sides that are multiples of `step`.
[[nodiscard]] QSize canvasWith(double pixels, double ratio, int step);

}  // namespace cw
