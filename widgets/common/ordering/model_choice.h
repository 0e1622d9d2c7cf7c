#pragma once

#include "core/generate/catalogue/wish.h"

#include <QWidget>

namespace cw {

class Outfitter;

/// The choice of a model for one task, or of several, with a form of each one's own controls. The choice and the
/// settings are kept in the project, as edits.
class ModelChoice : public QWidget {
    Q_OBJECT
public:
    struct Task {
        QString key;                              ///< in Generating::models
        std::function<bool(const Model&)> suits;  ///< which are offered
        std::function<Wish(const Model&)> wish;   ///< as it now stands, without settings: the form shows its values
        bool allowsSeveral = false;
    };

    ModelChoice(Outfitter& outfitter, Task task);

    /// Until the artist chooses, the first that suits and whose provider is ready. Empty only if none suits.
    [[nodiscard]] QList<Model> models() const;
    /// The task's, with the artist's settings.
    [[nodiscard]] Wish wishFor(const Model& model) const;
    /// What suits or what is wished has changed.
    void refresh();

signals:
    /// models(), or their settings.
    void changed();

private:
    struct Parts;
    Outfitter& m_outfitter;
    Task m_task;
    std::shared_ptr<Parts> m_parts;
};

}  // namespace cw
