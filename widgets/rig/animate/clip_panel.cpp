#include "widgets/rig/animate/clip_parts.h"

#include "core/project/clip_edits.h"
#include "core/project/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/theme.h"
#include "widgets/rig/animate/clip_commands.h"
#include "widgets/rig/words/rig_words.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QListWidget>
#include <QMenu>

namespace cw {
namespace {

/// The character's clips, or an invitation to its first.
class ClipPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::ClipPanel)
public:
    explicit ClipPanel(const RigParts& parts) : m_parts(parts), m_editor(parts.clips) {
        makeActions();
        auto* column = new QVBoxLayout(this);
        column->addWidget(makeAwaitedMotions(*parts.clipCommands.wordsmith));
        column->addWidget(m_invitation = makeInvitation());
        column->addWidget(m_bench = makeBench());

        connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row >= 0) m_editor.setCurrent(m_editor.clips().at(row).id);
        });
        // The list is not rebuilt from within its own signal.
        connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            RigClip named = m_editor.clips().at(m_list->row(item));
            const QString label = tr("Rename %1").arg(std::exchange(named.name, item->text()));
            const auto rename = [this, label, named] {
                m_editor.change(label, named);
                refresh();
            };
            QMetaObject::invokeMethod(this, rename, Qt::QueuedConnection);
        });
        connect(&m_editor, &ClipEditor::changed, this, &ClipPanel::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    void resizeEvent(QResizeEvent*) override { refresh(); }

private:
    void makeActions() {
        const auto offer = [this](const QString& text, const QString& icon, const QKeySequence& key, auto work) {
            QAction* action = makeAction("", text, icon, {key}, this);
            action->setAutoRepeat(false);
            connect(action, &QAction::triggered, this, work);
            m_actions.append(action);
            return action;
        };
        Session& session = m_editor.rig.session;
        const auto shift = [this, &session](int by) {
            const RigClip clip = m_editor.clip();
            session.apply(tr("Move %1").arg(clip.name), withClipMoved(session.project(), m_editor.rig.current(),
                                                                      clip.id, m_editor.clips().indexOf(clip) + by));
        };
        offer(tr("&Rename"), "tool-pencil", Qt::Key_F2, [this] { m_list->editItem(m_list->currentItem()); });
        offer(tr("D&uplicate"), "duplicate", Qt::CTRL | Qt::Key_D, [this, &session] {
            const RigClip clip = m_editor.clip();
            session.apply(tr("Duplicate %1").arg(clip.name),
                          withClipCopy(session.project(), m_editor.rig.current(), clip.id, newId()));
        });
        offer(tr("&Delete"), "close", Qt::Key_Delete, [this] { deleteChosen(); });
        offer(tr("Move u&p"), {}, Qt::ALT | Qt::Key_Up, [shift] { shift(-1); });
        offer(tr("Move do&wn"), {}, Qt::ALT | Qt::Key_Down, [shift] { shift(1); });
        addLocalActions(*m_list, m_actions);
    }

    void deleteChosen() {
        QList<RigClip> chosen;
        for (const QListWidgetItem* item : m_list->selectedItems())
            chosen.append(m_editor.clips().at(m_list->row(item)));
        if (chosen.isEmpty()) chosen.append(m_editor.clip());
        Session& session = m_editor.rig.session;
        Project next = session.project();
        for (const RigClip& clip : chosen) next = withoutClip(next, m_editor.rig.current(), clip.id);
        session.apply(chosen.size() == 1 ? tr("Delete %1").arg(chosen.first().name)
                                         : tr("Delete %1 clips").arg(chosen.size()),
                      next);
    }

    [[nodiscard]] QWidget* makeInvitation() {
        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        column->setContentsMargins({});
        column->setSpacing(8);
        column->addWidget(makeLabel(tr("Choose a first clip"), "heading"));
        m_offers->setSpacing(4);
        column->addLayout(m_offers);
        column->addSpacing(6);
        column->addWidget(makeParagraph(
            tr("Or bring your own, as BVH, FBX or GLB, or describe one. A drop on the window works too."), "muted"));
        for (QAction* source : std::as_const(m_parts.clipCommands.sources)) column->addWidget(makeButton(source));
        m_more->setFocusPolicy(Qt::TabFocus);
        m_more->setToolTip(tr("With the clips of the project's other characters"));
        popsUpSources(*m_more);
        column->addWidget(m_more);
        column->addStretch();
        return page;
    }

    void popsUpSources(QPushButton& button) {
        connect(&button, &QPushButton::clicked, this, [this, &button] {
            m_parts.clipCommands.addMenu->popup(button.mapToGlobal(button.rect().bottomLeft()));
        });
    }

    [[nodiscard]] QWidget* makeBench() {
        constexpr int buttons = 3;  // the other actions are in the list's menu
        m_add->setProperty("role", "small");
        m_add->setFocusPolicy(Qt::TabFocus);
        m_add->setToolTip(tr("A built-in motion, or one from a file or from words"));
        popsUpSources(*m_add);
        auto* head = new QHBoxLayout;
        head->setSpacing(2);
        head->addWidget(m_add);
        head->addStretch();
        for (QAction* action : m_actions.first(buttons)) {
            QToolButton* button = makeToolButton(action);
            button->setIconSize({16, 16});
            head->addWidget(button);
        }
        m_list->setFocusPolicy(Qt::StrongFocus);
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setTextElideMode(Qt::ElideRight);
        m_list->setIconSize({16, 16});
        m_list->setEditTriggers(QAbstractItemView::DoubleClicked);
        m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        column->setContentsMargins({});
        column->addLayout(head);
        column->addWidget(m_list);
        column->addWidget(m_failure);
        column->addWidget(m_notes);
        column->addWidget(makeClipSettings(m_parts), 1);
        return page;
    }

    void showOffers() {
        constexpr int columns = 3;
        if (std::exchange(m_offered, m_editor.offers()) == m_editor.offers()) return;
        clearLayout(*m_offers);
        for (int place = 0; place < m_offered.size(); ++place) {
            auto* button = new QPushButton(newClip(m_offered[place]).name.replace('&', "&&"));
            button->setFocusPolicy(Qt::TabFocus);
            button->setAutoDefault(true);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            connect(button, &QPushButton::clicked, this, [this, source = m_offered[place]] {
                m_parts.view.setFocus();
                m_parts.clipCommands.add(source);
            });
            m_offers->addWidget(button, place / columns, place % columns);
        }
    }

    void showClips() {
        constexpr qsizetype fewestRows = 3;
        constexpr int heightForEachRow = 90;  // px of the window; the settings need the rest
        const QList<RigClip>& clips = m_editor.clips();
        QStringList names;
        for (const RigClip& clip : clips) names.append(clip.name);
        const QSignalBlocker quiet(m_list);
        showRows(*m_list, names);
        for (int row = 0; row < clips.size(); ++row) {
            const ShownClip* shown = m_editor.shown(clips[row].id);
            const QString icon = !shown              ? "not-checked"
                                 : shown->failure    ? "error"
                                 : shown->clip.loops ? "loop"
                                                     : "once";
            QListWidgetItem& item = *m_list->item(row);
            const Qt::ItemFlags flags = item.flags().setFlag(Qt::ItemIsEditable, m_editor.isEditable());
            if (flags != item.flags()) item.setFlags(flags);
            if (item.data(Qt::UserRole) != icon) item.setIcon(themeIcon(icon));
            item.setData(Qt::UserRole, icon);
            item.setToolTip(plainTip(originOf(clips[row].source)));
        }
        if (const auto row = int(clips.indexOf(m_editor.clip())); row != m_list->currentRow())
            m_list->setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
        const qsizetype mostRows = std::max<qsizetype>(fewestRows, window()->height() / heightForEachRow);
        m_list->setFixedHeight(m_list->sizeHintForRow(0) * int(std::clamp(clips.size(), fewestRows, mostRows)) +
                               2 * m_list->frameWidth() + 2);
    }

    [[nodiscard]] QString originOf(const MotionSource& source) const {
        if (source.kind == MotionSource::Kind::Own) return tr("%1, from the character's own file").arg(source.name);
        if (source.kind != MotionSource::Kind::File) return tr("Built in: %1").arg(newClip(source).name);
        const QList<Asset> assets = m_editor.rig.session.assets();
        const auto found = std::ranges::find(assets, source.asset, &Asset::id);
        return found == assets.end() ? tr("Its file is missing") : tr("From %1").arg(found->name);
    }

    void refresh() {
        if (!isVisible()) return;
        const bool isEmpty = m_editor.clips().isEmpty();
        (isEmpty ? m_bench : m_invitation)->hide();
        (isEmpty ? m_invitation : m_bench)->show();
        m_invitation->setEnabled(m_editor.isEditable());
        m_more->setVisible(m_editor.rig.session.project().rigs.size() > 1);
        if (isEmpty) return showOffers();
        showClips();
        m_add->setEnabled(m_editor.isEditable());
        for (QAction* action : std::as_const(m_actions)) action->setEnabled(m_editor.isEditable());
        const ShownClip* shown = m_editor.shown();
        const std::optional<Error> failure = shown ? shown->failure : std::nullopt;
        m_failure->setText(failure ? breakable(failure->cause + ' ' + failure->remedy) : QString());
        m_notes->setText(shown ? breakable(shown->notes.join(' ')) : QString());
        for (QLabel* label : {m_failure, m_notes}) label->setHidden(label->text().isEmpty());
    }

    RigParts m_parts;
    ClipEditor& m_editor;
    QListWidget* m_list = makeNamedList(tr("Clips"));
    QPushButton *m_add = new QPushButton(tr("+ Add a clip")), *m_more = new QPushButton(tr("All sources…"));
    QLabel *m_failure = makeParagraph({}, "danger"), *m_notes = makeParagraph({}, "caution");
    QGridLayout* m_offers = new QGridLayout;
    QWidget *m_invitation = nullptr, *m_bench = nullptr;
    QList<QAction*> m_actions;
    QList<MotionSource> m_offered;
};

}  // namespace

QWidget* makeClipPanel(const RigParts& parts) {
    return new ClipPanel(parts);
}

}  // namespace cw
