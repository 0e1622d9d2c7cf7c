#include "app/studio/search_field.h"

#include "widgets/common/theme.h"

#include <QAction>
#include <QTreeWidget>

namespace cw {

QLineEdit* makeSearchField(const QString& purpose) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(purpose);
    field->setAccessibleName(purpose);
    QAction* clear = field->addAction(themeIcon("close"), QLineEdit::TrailingPosition);
    clear->setText(QObject::tr("Clear the search"));
    clear->setVisible(false);
    QObject::connect(clear, &QAction::triggered, field, &QLineEdit::clear);
    QObject::connect(field, &QLineEdit::textChanged, clear,
                     [clear](const QString& text) { clear->setVisible(!text.isEmpty()); });
    return field;
}

bool filterTree(QTreeWidget& tree, const QString& words, const std::function<QString(const QTreeWidgetItem&)>& textOf) {
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    const auto matches = [&](const QString& text) {
        return std::ranges::all_of(wanted,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    const auto setShown = [](QTreeWidgetItem& item, bool isShown) {
        if (item.isHidden() == isShown) item.setHidden(!isShown);  // each call lays the tree out again
        return isShown;
    };
    bool hasRows = false;
    for (int top = 0; top < tree.topLevelItemCount(); ++top) {
        QTreeWidgetItem& group = *tree.topLevelItem(top);
        const QString groupText = textOf(group);
        bool isShown = matches(groupText);
        for (int row = 0; row < group.childCount(); ++row)
            isShown |=
                setShown(*group.child(row), wanted.isEmpty() || matches(groupText + ' ' + textOf(*group.child(row))));
        if (isShown && !wanted.isEmpty()) group.setExpanded(true);
        hasRows |= setShown(group, isShown);
    }
    return hasRows;
}

}  // namespace cw
