#pragma once

#include "core/ops/generate/redraw.h"

#include <QTimer>
#include <QWidget>

namespace cw {

/// A frame before and after, large, above the same among its neighbours and in motion. All show one area, so that a
/// shift is seen.
class FrameComparison : public QWidget {
    Q_OBJECT
public:
    FrameComparison();

    void setCompany(const FrameInCompany& company, bool isMirrored);
    /// `remark` stands in place of a picture that is null.
    void setAfter(const Patch& after, const QString& remark = {});
    [[nodiscard]] const Patch& after() const { return m_after; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintTile(QPainter& painter, const QRect& tile, const QString& caption, const Patch& patch) const;

    FrameInCompany m_company;
    Patch m_after;
    QString m_remark;
    bool m_isMirrored = false;
    int m_beat = 0;
    QRect m_moving;
    QTimer m_clock;
};

}  // namespace cw
