#pragma once

#include "core/ops/generate/stills.h"

#include <QWidget>

class QLabel;

namespace cw {

struct Lens;
class PictureView;

/// A prepared still, with the action's room, the ground line and the places of its warnings drawn over it.
class StillView : public QWidget {
    Q_OBJECT
public:
    StillView();

    void present(const PreparedStill& still, const QString& title);
    void showWords(const QString& words);
    [[nodiscard]] const PreparedStill& still() const { return m_still; }

private:
    void drawGuides(QPainter& painter, const Lens& lens, const QTransform& toArt) const;

    PreparedStill m_still;
    PictureView* m_view;
    QLabel* m_title;
    QAction* m_guides;
};

}  // namespace cw
