#pragma once

#include <QMenu>

class QSettings;

namespace cw {

class FieldSpinBox;
class Editor;
class ToolBox;
struct FieldInfo;

/// The few settings of the chosen tool, in a row.
class ToolOptions : public QWidget {
    Q_OBJECT
public:
    ToolOptions(ToolBox& tools, Editor& editor);

    [[nodiscard]] QAction* menuAction() const { return m_menu.menuAction(); }
    void save(QSettings& settings) const;
    void restore(const QSettings& settings);

signals:
    /// The artist is done with a field.
    void entered();

private:
    FieldSpinBox* makeField(const FieldInfo& field, const QString& name, int& value);
    void showNextHint();
    void offerPalette(QWidget& under);
    void askForColour();
    void refresh();

    ToolBox& m_tools;
    Editor& m_editor;
    QMenu m_menu{tr("Tool &options"), this};
    QList<FieldSpinBox*> m_fields;
    QList<std::function<void()>> m_refreshers;
};

}  // namespace cw
