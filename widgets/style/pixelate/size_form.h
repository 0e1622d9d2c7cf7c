#pragma once

#include <QWidget>

class QListWidget;

namespace cw {

class Form;
class PixelStudio;

/// The grid that was found and its runners-up, a typed size, or a height to reduce to.
class CellSizeForm : public QWidget {
    Q_OBJECT
public:
    explicit CellSizeForm(PixelStudio& studio);

signals:
    /// See Form::entered().
    void entered();

private:
    void follow();
    void listChoices();
    [[nodiscard]] QSize shownSize() const;
    void pick(const QString& size);
    void typeCells(bool isAcross, int count, int gesture);
    void typeHeight(int height, int gesture);
    void skipGrid(bool skips);

    PixelStudio& m_studio;
    QListWidget* m_choices;
    Form *m_cells, *m_height, *m_skipping;
    QString m_automatic;  // the words for what the search gave
    QList<QSize> m_candidates;
};

}  // namespace cw
