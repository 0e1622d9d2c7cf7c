#pragma once

#include "core/sprite/check/checklist.h"

#include <QFrame>

class QPushButton;
class QTabWidget;

namespace cw {

class Assembly;
class Exporter;
class SetCommands;

/// The settings and the checklist, above the button that exports.
class ExportPanel : public QFrame {
    Q_OBJECT
public:
    ExportPanel(Assembly& assembly, const SetCommands& commands, Exporter& exporter, QAction* checkSheet);

    [[nodiscard]] QTabWidget& tabs() const { return *m_tabs; }

signals:
    /// The artist is done with a field.
    void entered();
    void findingChosen(const cw::Finding& finding);
    /// See StylePanel.
    void swapsShown(const QMap<QRgb, QRgb>& swaps);

private:
    QWidget* makeFoot(Exporter& exporter);
    QPushButton* makeStatus(const QString& name, int tab);
    void showVerdict();
    void showDestination();

    Assembly& m_assembly;
    QTabWidget* m_tabs;
    QPushButton *m_verdict, *m_destination;
    QString m_visited;
};

}  // namespace cw
