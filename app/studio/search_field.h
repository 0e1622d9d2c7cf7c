#pragma once

#include <QLineEdit>

#include <functional>

class QTreeWidget;
class QTreeWidgetItem;

namespace cw {

/// `purpose` is its placeholder and its accessible name.
[[nodiscard]] QLineEdit* makeSearchField(const QString& purpose);

/// Shows the rows of a tree of two levels that have all of `words`, in any letter case, in their own text or their
/// group's. Returns whether any row is left.
bool filterTree(QTreeWidget& tree, const QString& words, const std::function<QString(const QTreeWidgetItem&)>& textOf);

}  // namespace cw
