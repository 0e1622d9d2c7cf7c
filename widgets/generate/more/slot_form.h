#pragma once

#include "core/ops/generate/sundry.h"

#include <QWidget>

class QComboBox;
class QGridLayout;

namespace cw {

class Atelier;

/// A choice among the project's assets, or of a new file, for each file that a model takes.
class SlotForm : public QWidget {
    Q_OBJECT
public:
    explicit SlotForm(Atelier& atelier);

    /// With the character's own pictures where the artist has not chosen.
    [[nodiscard]] SlotFiles filesOf(const Model& model) const;
    /// The weights for a picture model, where the character has none.
    void setAdapter(const QString& assetId) { m_adapter = assetId; }
    void present(const Model& model);
    /// Puts the file in the first slot. False if there is none.
    bool takeFile(const QString& path);
    /// Back to the character's own pictures.
    void forget();

signals:
    void changed();

private:
    void addRow(const FileSlot& slot);
    void fill(QComboBox& box, const FileSlot& slot, const QString& chosen) const;
    void browse(const FileSlot& slot);
    void takeInto(const FileSlot& slot, const QString& path);

    Atelier& m_atelier;
    SlotFiles m_chosen;
    QString m_adapter;
    bool m_areListsStale = true;
    QList<FileSlot> m_slots;
    QList<QComboBox*> m_boxes;
    QGridLayout* m_grid;
};

}  // namespace cw
