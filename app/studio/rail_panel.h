#pragma once

#include <QFrame>

class QBoxLayout;
class QSettings;
class QSplitter;
class QStackedWidget;

namespace cw {

/// A rail of icons, the panel that they open, and beside it the work. The icon of the open panel folds it away.
class RailPanel : public QWidget {
    Q_OBJECT
public:
    static constexpr int railWidth = 38, usualWidth = 218;

    explicit RailPanel(QWidget* work);

    /// `toggle` shows and hides the page and gives it its title. `tools` stand beside that.
    void addPage(QAction* toggle, QWidget* page, const QList<QAction*>& tools = {});
    [[nodiscard]] const QList<QAction*>& toggles() const { return m_toggles; }
    /// Opens the page of `toggle`, or folds the panel away if that is null.
    void showPage(const QAction* toggle);

    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);

private:
    QBoxLayout* m_rail;
    QStackedWidget* m_pages;
    QSplitter* m_splitter;
    QList<QAction*> m_toggles;
    int m_width = usualWidth;
};

}  // namespace cw
