#pragma once

#include "core/ops/bible/styled_still.h"
#include "widgets/common/job_runner.h"

#include <QFrame>

namespace cw {

class Atelier;

/// A picture as the style bible would have it in the game: enlarged, and at its own size. It hides while the bible
/// leaves frames as they are.
class StyledGlimpse : public QFrame {
    Q_OBJECT
public:
    explicit StyledGlimpse(Atelier& atelier);

    /// `assetId` may be empty.
    void present(const QString& assetId, bool isMirrored);
    /// Null until it is drawn.
    [[nodiscard]] const QImage& picture() const { return m_picture; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Atelier& m_atelier;
    std::tuple<QString, bool, GameLook> m_subject;  // its path, and whether it is an effect
    QImage m_picture;
    QString m_problem;
    bool m_isMirrored = false;
    JobRunner m_drawer;
};

}  // namespace cw
