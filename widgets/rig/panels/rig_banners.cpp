#include "widgets/rig/panels/rig_panels.h"

#include "widgets/common/controls.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_parts.h"
#include "widgets/rig/rig_commands.h"
#include "widgets/rig/rig_files.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace cw {
namespace {

/// It shows while it has words, until it is dismissed for the character in hand.
class RigBanner : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(cw::RigBanner)
public:
    RigBanner(const RigParts& parts, const std::function<QString()>& words, QAction* offer, const QString& refusal) {
        setProperty("role", "banner");
        RigEditor& editor = parts.editor;
        QLabel* label = makeParagraph({}, "");
        QAction* dismiss = makeAction("", refusal, {}, {}, this);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 5, 10, 6);
        row->setSpacing(9);
        row->addWidget(makeEmblem("note", 18));
        row->addWidget(label, 1);
        QPushButton* button = makeButton(offer);
        row->addWidget(button);
        row->addWidget(makeButton(dismiss));

        const auto refresh = [this, &editor, words, label, offer, button] {
            label->setText(m_dismissed.contains(editor.current()) ? QString() : words());
            button->setVisible(offer->isEnabled());
            setAccessibleName(label->text());
            setHidden(label->text().isEmpty());
        };
        connect(dismiss, &QAction::triggered, this, [this, &editor, refresh] {
            m_dismissed.append(editor.current());
            refresh();
        });
        connect(&editor, &RigEditor::changed, this, refresh);
        connect(&parts.kit, &RigKit::changed, this, refresh);
        hide();
    }

private:
    QStringList m_dismissed;
};

}  // namespace

QWidget* makeRigBanners(const RigParts& parts) {
    auto* banners = new QWidget;
    const auto notes = [parts] {
        constexpr int mostNotes = 3;  // the Mesh step has them all
        const QStringList all = parts.kit->step == RigStep::Mesh ? QStringList() : parts.files.notes();
        const QString more = all.size() > mostNotes ? RigBanner::tr(" The Mesh step lists more.") : QString();
        return breakable(all.mid(0, mostNotes).join(' ')) + more;
    };
    QAction* reduce = makeAction("", {}, {}, {}, banners);
    QObject::connect(reduce, &QAction::triggered, banners, [parts] {
        parts.kit.set(&RigChoices::step, RigStep::Mesh);
        parts.commands.reduce->trigger();
    });
    const auto weight = [parts, reduce] {
        const RigEditor& editor = parts.editor;
        if (!editor.isEditable() || parts.commands.reduce->isChecked()) return QString();
        const qsizetype triangles = editor.rigger()->file().content.mesh.triangles.size();
        reduce->setText(RigBanner::tr("Reduce to %L1").arg(usualBudgetFor(triangles)));
        return isHeavyMesh(triangles) ? RigBanner::tr("At %L1 triangles, this mesh is heavy for a game.").arg(triangles)
                                      : QString();
    };
    auto* column = new QVBoxLayout(banners);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new RigBanner(parts, notes, parts.files.reload, RigBanner::tr("Dismiss")));
    column->addWidget(new RigBanner(parts, weight, reduce, RigBanner::tr("Not now")));
    return banners;
}

}  // namespace cw
