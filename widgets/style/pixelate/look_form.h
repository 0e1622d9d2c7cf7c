#pragma once

#include "core/pixel/palette/palette.h"

#include <QWidget>

class QAbstractButton;
class QLabel;

namespace cw {

class Form;
class PaletteEditor;
class PixelStudio;
class Session;
class StyleForm;

/// All but the size: the backdrop, and the palette and outline from the bible or set here.
class PixelLookForm : public QWidget {
    Q_OBJECT
public:
    PixelLookForm(PixelStudio& studio, Session& session);

signals:
    /// See Form::entered().
    void entered();

private:
    QWidget* makeChoice();
    QWidget* addField(Form& form, const char* key);
    void connectEditors();
    void takePalette(const Palette& palette, const QString& label, int gesture);
    [[nodiscard]] QString bibleWords() const;
    void follow();

    PixelStudio& m_studio;
    Session& m_session;
    QAbstractButton *m_bible = nullptr, *m_own = nullptr;
    QLabel* m_bibleWords;
    StyleForm* m_style;
    PaletteEditor* m_palette;
    Form *m_backdrop, *m_holes, *m_finish, *m_limit;
    QWidget *m_dither = nullptr, *m_shotPalettes = nullptr;
};

}  // namespace cw
