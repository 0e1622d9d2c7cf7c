#include "app/studio/preferences/shortcut_editor.h"

#include "app/studio/search_field.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QTreeWidget>

namespace cw {
namespace {

constexpr int commandRole = Qt::UserRole;  // index into Keymap::commands(); a group has none

QString textOf(const QKeySequence& key) {
    return key.toString(QKeySequence::NativeText);
}

/// Takes one key at once, where Qt's own field waits a second for more. Tab and Escape still work the dialog.
class KeyRecorder : public QKeySequenceEdit {
public:
    explicit KeyRecorder(std::function<void(const QKeySequence&)> take) : m_take(std::move(take)) { invite(); }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape) return event->ignore();
        QKeySequenceEdit::keyPressEvent(event);
        const QKeySequence key = keySequence();
        invite();
        if (!key.isEmpty()) m_take(key);
    }

private:
    void invite() {
        clear();
        auto* field = findChild<QLineEdit*>();
        field->setPlaceholderText(ShortcutEditor::tr("Click, then press a key"));
        field->setAccessibleName(ShortcutEditor::tr("New key"));
    }

    std::function<void(const QKeySequence&)> m_take;
};

}  // namespace

ShortcutEditor::ShortcutEditor(Keymap& keymap) : m_keymap(keymap), m_list(new QTreeWidget) {
    QLineEdit* search = makeSearchField(tr("Search commands and keys"));
    m_list->setProperty("role", "well");
    m_list->setAccessibleName(tr("Commands"));
    m_list->setHeaderLabels({tr("Command"), tr("Keys")});
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_list->setUniformRowHeights(true);
    m_list->ensurePolished();  // or the rows keep the height that they have without the theme
    fillList();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(search);
    column->addWidget(m_list, 1);
    column->addLayout(makeKeyRow());
    column->addWidget(makeClashCard());

    connect(search, &QLineEdit::textChanged, this, &ShortcutEditor::filter);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ShortcutEditor::refresh);
    connect(m_list, &QTreeWidget::itemActivated, m_recorder, qOverload<>(&QWidget::setFocus));
    connect(&keymap, &Keymap::changed, this, &ShortcutEditor::refresh);
    m_list->setCurrentItem(m_list->topLevelItem(0)->child(0));
}

void ShortcutEditor::fillList() {
    QFont bold = font();
    bold.setBold(true);
    QMap<QString, QTreeWidgetItem*> groups;
    for (int index = 0; index < m_keymap.commands().size(); ++index) {
        const Keymap::Command& command = m_keymap.commands()[index];
        QTreeWidgetItem*& group = groups[command.group];
        if (!group) {
            group = new QTreeWidgetItem(m_list, {command.group});
            group->setFont(0, bold);
        }
        (new QTreeWidgetItem(group, {command.title}))->setData(0, commandRole, index);
    }
    m_list->expandAll();
}

QLayout* ShortcutEditor::makeKeyRow() {
    m_recorder = new KeyRecorder([this](const QKeySequence& key) {
        const QList<QKeySequence> keys = chosen()->action->shortcuts();
        if (!keys.contains(key)) propose(keys + QList{key});
    });
    m_recorder->setAccessibleName(tr("New key"));
    m_recorder->setFixedWidth(180);
    m_reset = makeAction("", tr("Reset"), {}, {}, this);
    connect(m_reset, &QAction::triggered, this, [this] { propose(chosen()->defaults); });

    m_chips = new QHBoxLayout;
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addLayout(m_chips);
    row->addWidget(m_recorder);
    row->addStretch();
    row->addWidget(makeButton(m_reset, "small"));
    return row;
}

QWidget* ShortcutEditor::makeClashCard() {
    m_clash = makeFrame("card");
    m_clashWords = makeLabel({});
    m_clashWords->setWordWrap(true);
    m_take = makeAction("", tr("Move it here"), {}, {}, this);
    QAction* leave = makeAction("", tr("Leave it"), {}, {}, this);
    connect(m_take, &QAction::triggered, this, [this] { m_keymap.assign(*chosen(), m_proposed); });
    connect(leave, &QAction::triggered, m_clash, &QWidget::hide);

    auto* row = new QHBoxLayout(m_clash);
    row->addWidget(makeEmblem("note", 18));
    row->addWidget(m_clashWords, 1);
    for (QAction* action : {m_take, leave}) row->addWidget(makeButton(action));
    return m_clash;
}

const Keymap::Command* ShortcutEditor::chosen() const {
    const QTreeWidgetItem* item = m_list->currentItem();
    return item && item->parent() ? &m_keymap.commands()[item->data(0, commandRole).toInt()] : nullptr;
}

void ShortcutEditor::filter(const QString& words) {
    filterTree(*m_list, words, [](const QTreeWidgetItem& item) { return item.text(0) + ' ' + item.text(1); });
}

void ShortcutEditor::refresh() {
    for (QTreeWidgetItemIterator each(m_list, QTreeWidgetItemIterator::NoChildren); *each; ++each) {
        const Keymap::Command& command = m_keymap.commands()[(*each)->data(0, commandRole).toInt()];
        QStringList keys;
        for (const QKeySequence& key : command.action->shortcuts()) keys.append(textOf(key));
        (*each)->setText(1, keys.join("    "));
    }

    const Keymap::Command* command = chosen();
    m_clash->hide();
    m_recorder->setEnabled(command != nullptr);
    m_reset->setEnabled(command && command->action->shortcuts() != command->defaults);
    clearLayout(*m_chips);
    if (!command) return;
    for (const QKeySequence& key : command->action->shortcuts()) {
        auto* chip = new QPushButton(themeIcon("close"), textOf(key).replace('&', "&&"));
        chip->setProperty("role", "small");
        chip->setIconSize({12, 12});
        chip->setAutoDefault(false);
        chip->setAccessibleName(tr("Remove %1").arg(textOf(key)));
        chip->setToolTip(plainTip(chip->accessibleName()));
        m_chips->addWidget(chip);
        connect(chip, &QPushButton::clicked, this, [this, command, key] {
            QList<QKeySequence> left = command->action->shortcuts();
            left.removeAll(key);
            m_keymap.assign(*command, left);
        });
    }
}

void ShortcutEditor::propose(const QList<QKeySequence>& keys) {
    QStringList clashes;
    m_take->setEnabled(true);
    for (const QKeySequence& key : keys) {
        if (const Keymap::Command* rival = m_keymap.rivalOf(*chosen(), key))
            clashes.append(tr("%1 belongs to “%2”.").arg(textOf(key), rival->title));
        if (const QString menu = m_keymap.menuOpenedBy(key); !menu.isEmpty()) {
            clashes.append(tr("%1 opens the %2 menu.").arg(textOf(key), menu));
            m_take->setEnabled(false);
        }
    }
    if (clashes.isEmpty()) return m_keymap.assign(*chosen(), keys);
    m_proposed = keys;
    m_clashWords->setText(clashes.join(' '));
    m_clash->show();
}

}  // namespace cw
