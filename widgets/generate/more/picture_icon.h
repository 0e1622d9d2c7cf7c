#pragma once

#include <QIcon>

namespace cw {

/// It keeps its colours in a selected row. Null for a null picture.
[[nodiscard]] inline QIcon pictureIcon(const QImage& picture) {
    QIcon icon;
    for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected}) icon.addPixmap(QPixmap::fromImage(picture), mode);
    return icon;
}

}  // namespace cw
