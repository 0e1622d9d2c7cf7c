#pragma once

#include "core/recipe/evaluate.h"
#include "core/recipe/touch_up_places.h"
#include "widgets/common/job_runner.h"

#include <QCache>

namespace cw {

class Editor;

/// Frames as they are below the paint of one space, drawn in the background and kept. With them at hand, a stroke
/// shows without waiting for any job.
class Proofs : public QObject {
    Q_OBJECT
public:
    struct Proof {
        Unpainted drawn;
        bool isExact = false;  ///< or else from before the last edit
    };

    explicit Proofs(const Editor& editor);

    /// Never waits. If the exact one is missing and nothing else is being drawn, it is begun.
    [[nodiscard]] std::optional<Proof> of(Layer::Space space, int frame);

signals:
    /// Ask again.
    void drawn();

private:
    /// All but the cut-out that decides a proof.
    struct Inputs {
        TouchUp below;
        FrameRange range;
        QList<Placement> track;
        Footing footing;
        double height = 0;
        Style style{};
        // Pixel art is styled over time, and lit as it is shown.
        QList<int> company{};
        Playback playback{};
        bool isMirrored = false;

        bool operator==(const Inputs&) const = default;
    };
    struct Entry {
        Unpainted drawn;
        Inputs inputs;
        std::weak_ptr<const Cutouts> cutouts;
    };

    [[nodiscard]] Inputs inputsOf(Layer::Space space, int frame) const;

    const Editor& m_editor;
    QCache<int, Entry> m_kept;
    std::shared_ptr<Evaluator> m_evaluator = std::make_shared<Evaluator>();
    JobRunner m_runner;
};

}  // namespace cw
