#pragma once

#include <QWidget>

class QSettings;

namespace cw {

class FieldSpinBox;
class Editor;
class ToolBox;
struct FieldInfo;

/// The few settings of the chosen tool, in a row. Its actions() suit a menu.
class ToolOptions : public QWidget {
    Q_OBJECT
public:
    ToolOptions(ToolBox& tools, Editor& editor);

    void save(QSettings& settings) const;
    void restore(const QSettings& settings);

signals:
    /// The artist is done with a field.
    void entered();

private:
    FieldSpinBox* makeField(const FieldInfo& field, const QString& name, int& value);
    void showNextHint();
    void askForColour();
    void refresh();

    ToolBox& m_tools;
    Editor& m_editor;
    QList<FieldSpinBox*> m_fields;
    QList<std::function<void()>> m_refreshers;
};

}  // namespace cw
