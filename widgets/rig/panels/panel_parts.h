#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;

/// Small parts that the steps' panels share.
namespace cw {

/// Buttons of one width, with the actions' short texts.
[[nodiscard]] QWidget* makeActionRow(const QList<QAction*>& actions);
/// A check box that stands for a checkable action.
[[nodiscard]] QWidget* makeActionSwitch(QAction* action);
[[nodiscard]] QComboBox* makeNamedChooser(const QString& name);
[[nodiscard]] QListWidget* makeNamedList(const QString& name);
/// Plain text that wraps, and never widens the panel.
[[nodiscard]] QLabel* makeParagraph(const QString& text, const char* role);

/// Replaces the rows only if their texts differ, and returns whether it did.
bool showRows(QListWidget& list, const QStringList& texts);

}  // namespace cw
