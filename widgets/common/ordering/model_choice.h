#pragma once

#include "core/generate/catalogue/wish.h"

#include <QWidget>

class QVBoxLayout;

namespace cw {

class ModelRow;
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

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QList<Model> offered() const;
    void follow();
    void addRow();
    void addModel(qsizetype place);
    /// An empty `ref` takes that model away.
    void choose(qsizetype place, const QString& ref);
    void editSettings(const Model& model, const std::function<void(QJsonObject&)>& change);

    Outfitter& m_outfitter;
    Task m_task;
    QVBoxLayout* m_column;
    QAction* m_another;
    QWidget* m_start = new QWidget(this);  // never shown; it keeps the place in the Tab order
    QList<ModelRow*> m_rows;
    QList<std::pair<Model, QJsonObject>> m_told;  // as at the last changed()
};

}  // namespace cw
