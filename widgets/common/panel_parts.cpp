#include "widgets/common/panel_parts.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QListWidget>
#include <QSettings>

namespace cw {

QWidget* makeActionRow(const QList<QAction*>& actions) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->iconText());
        button->setProperty("role", "small");
        button->setAccessibleName(action->text().remove('&'));
        button->setFocusPolicy(Qt::TabFocus);
        button->setAutoDefault(true);
        button->setCheckable(action->isCheckable());
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setStyleSheet("padding-left: 0; padding-right: 0");
        const auto follow = [action, button] {
            button->setToolTip(action->toolTip());
            button->setEnabled(action->isEnabled());
            button->setChecked(action->isChecked());
        };
        follow();
        QObject::connect(action, &QAction::changed, button, follow);
        QObject::connect(button, &QPushButton::clicked, action, [action, follow] {
            action->trigger();
            follow();
        });
        row->addWidget(button, 1);
    }
    return holder;
}

QWidget* makeActionSwitch(QAction* action) {
    auto* box = new QCheckBox(action->text().remove('&'));
    box->setFocusPolicy(Qt::TabFocus);
    const auto follow = [action, box] {
        box->setToolTip(action->toolTip());
        box->setEnabled(action->isEnabled());
        box->setChecked(action->isChecked());
    };
    follow();
    QObject::connect(action, &QAction::changed, box, follow);
    QObject::connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    return box;
}

QComboBox* makeNamedChooser(const QString& name) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setMaxVisibleItems(20);
    guardWheel(*box);
    return box;
}

QListWidget* makeNamedList(const QString& name) {
    auto* list = new QListWidget;
    list->setAccessibleName(name);
    list->setProperty("role", "well");
    list->setFocusPolicy(Qt::TabFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideLeft);  // bones' names differ at the end
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return list;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

double caught(const QVariant& value, double usual, const FieldInfo& field, int gesture) {
    constexpr double pull = 0.012;  // of the range
    const bool isNear = std::abs(value.toDouble() - usual) <= pull * (field.most - field.least);
    return gesture >= 0 && isNear ? usual : value.toDouble();
}

QWidget* addPercentSlider(Form& form, FieldInfo field, const char* label, const std::function<double()>& get,
                          const std::function<void(double, int gesture)>& set) {
    constexpr double whole = 100;
    field.least = std::round(field.least * whole);
    field.most = std::round(field.most * whole);
    field.label = label;
    return form.addSlider(
        field, [get] { return qRound(get() * whole); },
        [set, field](const QVariant& value, int gesture) {
            set(caught(value, whole, field, gesture) / whole, gesture);
        });
}

void askForFiles(QWidget& owner, const QString& title, const QString& kind, const QStringList& endings,
                 const std::function<void(const QStringList&)>& take) {
    const QString setting = "folders/" + endings.first();
    auto* dialog = new QFileDialog(owner.window(), title, QSettings().value(setting, QDir::homePath()).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setNameFilters({QString("%1 (*.%2)").arg(kind, endings.join(" *.")), QFileDialog::tr("All files (*)")});
    QObject::connect(dialog, &QFileDialog::filesSelected, &owner, [setting, take](const QStringList& paths) {
        if (paths.isEmpty()) return;
        QSettings().setValue(setting, QFileInfo(paths.first()).path());
        take(paths);
    });
    dialog->open();
}

bool showRows(QListWidget& list, const QStringList& texts) {
    QStringList shown;
    for (int row = 0; row < list.count(); ++row) shown.append(list.item(row)->text());
    if (shown == texts) return false;
    list.clear();
    list.addItems(texts);
    const QSize line(1, list.fontMetrics().height() + 7);
    for (int row = 0; row < list.count(); ++row) list.item(row)->setSizeHint(line);
    return true;
}

}  // namespace cw
