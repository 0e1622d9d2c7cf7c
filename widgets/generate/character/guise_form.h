#pragma once

#include "widgets/common/form.h"

class QAbstractButton;
class QComboBox;
class QPlainTextEdit;

namespace cw {

class Atelier;
class TileList;

/// What the character is to look like: its version, description, framing and references.
class GuiseForm : public Form {
    Q_OBJECT
public:
    explicit GuiseForm(Atelier& atelier);

    /// Shows the project's values.
    void follow();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addVersions();
    void addDescription();
    void addReferences();

    Atelier& m_atelier;
    QComboBox* m_versions;
    QPlainTextEdit* m_description;
    TileList* m_references;
    QAction* m_forget;
    QAbstractButton* m_pixel = nullptr;
    int m_typing = -1;  // the gesture of this visit to the description
};

/// The way that the approved picture faces.
[[nodiscard]] Form* makeFacingForm(Atelier& atelier);

}  // namespace cw
