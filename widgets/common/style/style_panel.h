#pragma once

#include "core/project/project.h"

#include <QWidget>

class QCheckBox;

namespace cw {

class NativeHeightForm;
class PaletteEditor;
class Session;
class StyleForm;
class VariantEditor;

/// All that styles the current character, beside any view of its frames. Each edit is one undo step.
class StylePanel : public QWidget {
    Q_OBJECT
public:
    explicit StylePanel(Session& session);

    /// It is still looking for a grid, or reading or writing a palette.
    [[nodiscard]] bool isBusy() const;

signals:
    /// The frames should be shown with these, which is no edit. There are none while the panel is out of view.
    void swapsShown(const QMap<QRgb, QRgb>& swaps);
    /// The artist is done with a field.
    void entered();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] const Character* character() const;
    QWidget* makePixelParts();
    QWidget* makeUnfinishedNote();
    void follow();
    void showSwaps();
    void sharePalette(bool isShared);

    Session& m_session;
    StyleForm* m_form;
    NativeHeightForm* m_height;
    PaletteEditor* m_palette;
    QCheckBox* m_isShared;
    VariantEditor* m_variants;
    QWidget *m_pixelParts, *m_unfinished;
    QString m_character;
    QMap<QRgb, QRgb> m_swaps;
};

}  // namespace cw
