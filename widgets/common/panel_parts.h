#pragma once

#include <QWidget>

#include <functional>

class QComboBox;
class QLabel;
class QListWidget;

/// Small parts that the steps' panels share.
namespace cw {

class Form;
struct FieldInfo;

/// Buttons of one width, with the actions' short texts.
[[nodiscard]] QWidget* makeActionRow(const QList<QAction*>& actions);
/// A check box that stands for a checkable action.
[[nodiscard]] QWidget* makeActionSwitch(QAction* action);
[[nodiscard]] QComboBox* makeNamedChooser(const QString& name);
[[nodiscard]] QListWidget* makeNamedList(const QString& name);
/// Plain text that wraps, and never widens the panel.
[[nodiscard]] QLabel* makeParagraph(const QString& text, const char* role);

/// A drag catches at the usual value, which one px of a slider would otherwise step over.
[[nodiscard]] double caught(const QVariant& value, double usual, const FieldInfo& field, int gesture);
/// A factor within the field's range, in per cent.
QWidget* addPercentSlider(Form& form, FieldInfo field, const char* label, const std::function<double()>& get,
                          const std::function<void(double, int gesture)>& set);

/// Opens a dialog for files of one `kind`, in the folder where that kind was last found. `endings` have no dot.
void askForFiles(QWidget& owner, const QString& title, const QString& kind, const QStringList& endings,
                 const std::function<void(const QStringList&)>& take);

/// Replaces the rows only if their texts differ, and returns whether it did.
bool showRows(QListWidget& list, const QStringList& texts);

}  // namespace cw
