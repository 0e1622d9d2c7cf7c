#pragma once

#include <QLabel>

class QMimeData;

namespace cw {

/// Takes files and pictures that are dropped anywhere on a window, even on a text field, and veils it meanwhile.
class DropZone : public QLabel {
    Q_OBJECT
public:
    explicit DropZone(QWidget& window);

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void dropped(const QMimeData& content);
};

[[nodiscard]] QStringList localPaths(const QMimeData& content);

}  // namespace cw
