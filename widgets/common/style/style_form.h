#pragma once

#include "core/pixel/style.h"

#include <QWidget>

#include <functional>

class QAbstractButton;

namespace cw {

class Form;
class LightPicker;

/// StyleOptions, with only the fields that apply to pixel art or to painted art. It shows what it is given, and emits
/// what the artist wants instead.
class StyleForm : public QWidget {
    Q_OBJECT
public:
    enum class Scope : quint8 {
        Bible,     ///< the light shows for painted art too, since prompts and the board use it
        Frames,    ///< only what changes frames
        PixelArt,  ///< there is no choice of painted art
    };

    explicit StyleForm(std::function<int()> newGesture, Scope scope = Scope::Bible);

    void showOptions(const StyleOptions& shown);
    /// Puts it above the fields of pixel art. It shows only with them.
    void addForPixelArt(QWidget* widget);
    /// Whether to show the fields that say how a palette is made.
    void setPaletteFieldsShown(bool areShown);

signals:
    /// `label` names the undo step. `gesture` is as in Session::apply().
    void edited(const cw::StyleOptions& next, const QString& label, int gesture);
    /// See Form::entered().
    void entered();

private:
    QWidget* makeKinds();
    Form* makeForm();
    QWidget* addField(Form& form, const char* key);
    void addColourCount(Form& form);
    void addLineWeight(Form& form);
    void offer(const StyleOptions& next, const char* key, int gesture);

    std::function<int()> m_newGesture;
    Scope m_scope;
    StyleOptions m_shown;
    bool m_arePaletteFieldsShown = true;
    QAbstractButton *m_painted = nullptr, *m_pixel = nullptr;
    QWidget* m_additions;
    Form *m_outline, *m_light, *m_palette, *m_paint;
    LightPicker* m_lightPicker;
    std::function<void()> m_showLineWeight;
};

}  // namespace cw
