#pragma once

#include "core/pixel/palette/palette.h"
#include "widgets/common/job_runner.h"

#include <QWidget>

class QLabel;

namespace cw {

class ColourMixer;
class SwatchGrid;

/// A palette with all that is done to it by hand, and its files. It shows what it is given, and emits what the artist
/// wants instead: nothing changes on screen until that is given back to showPalette().
class PaletteEditor : public QWidget {
    Q_OBJECT
public:
    explicit PaletteEditor(std::function<int()> newGesture);

    void showPalette(const Palette& shown);
    [[nodiscard]] const Palette& shownPalette() const { return m_shown; }
    /// What stands in place of the swatches while there are none.
    void setEmptyWords(const QString& words);
    /// Its owner does the work when it is triggered, and disables or hides it where there is nothing to make one from.
    [[nodiscard]] QAction& makeAnew() const { return *m_makeAnew; }

    /// As a drop does. edited() or failed() follows.
    void load(const QString& path);
    /// saved() or failed() follows.
    void save(const QString& path);
    [[nodiscard]] bool isBusy() const { return m_reader.isBusy() || m_writer.isBusy(); }

signals:
    /// `label` names the undo step. `gesture` is as in Session::apply().
    void edited(const cw::Palette& next, const QString& label, int gesture);
    void saved(const QString& path);
    void failed(const cw::Error& error);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeTools();
    QWidget* makeFileButton();
    void offer(const Palette& next, const QString& label, int gesture = -1);
    void change(QRgb colour, int gesture);
    void add();
    void showChoice();
    void askForFile(bool isToSave);

    Palette m_shown;
    SwatchGrid* m_swatches;
    ColourMixer* m_mixer;
    QLabel *m_empty, *m_count;
    QAction *m_add, *m_remove, *m_lock, *m_sort, *m_makeAnew, *m_save, *m_clear;
    JobRunner m_reader, m_writer{AtExit::Finish};
};

}  // namespace cw
