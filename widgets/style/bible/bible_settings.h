#pragma once

#include "core/base/job.h"
#include "core/project/bible.h"

#include <QWidget>

class QLabel;

namespace cw {

class AdapterBox;
class Form;
class PaletteEditor;
class Session;
class StyleForm;

/// The side of the Bible page: the kind of art and its rules, the sizes, the palette, the adapter, and all that
/// in a model's words.
class BibleSettings : public QWidget {
    Q_OBJECT
public:
    explicit BibleSettings(Session& session);

    void follow();
    /// Makes the palette from the palette reference.
    [[nodiscard]] QAction* takePalette() const { return m_takePalette; }

signals:
    void trainingWanted();
    /// See Form::entered().
    void entered();

private:
    void makeSizes();
    void connectPalette();
    void changeOptions(const BibleOptions& next, const QString& label, int gesture);
    /// As a job, whose result is one edit.
    void makePalette(const QString& label, const std::function<Palette(const Job&)>& work);

    Session& m_session;
    StyleForm* m_style;
    Form *m_screen, *m_height;
    PaletteEditor* m_palette;
    QAction* m_takePalette;
    QWidget* m_takeButton;
    AdapterBox* m_adapter;
    QLabel* m_told;
    QWidget* m_resizeButton = nullptr;
};

}  // namespace cw
