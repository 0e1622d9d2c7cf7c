#include "widgets/generate/puppet/puppet_parts.h"

#include "core/generate/prompts/motion_words.h"
#include "core/motion/presets/presets.h"
#include "core/ops/animate/import_motion.h"
#include "core/project/clip_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/wordsmith.h"
#include "widgets/common/panel_parts.h"
#include "widgets/generate/puppet/puppet_editor.h"
#include "widgets/generate/puppet/puppet_intake.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QListWidget>
#include <QMenu>

namespace cw {
namespace {

class PuppetWordsmith : public Wordsmith {
public:
    PuppetWordsmith(PuppetEditor& editor, QObject* owner) : Wordsmith(editor.session, owner), m_editor(editor) {
        connect(&editor, &PuppetEditor::changed, this, [this, last = QString()]() mutable {
            if (std::exchange(last, actor()) != actor()) emit actorChanged();
        });
    }

    [[nodiscard]] QString actor() const override { return m_editor.entry().id; }

    [[nodiscard]] std::optional<QString> nameOf(const QString& actorId) const override {
        const PuppetEntry* entry = session.project().puppets->find(actorId);
        return entry ? std::optional(session.project().character(entry->character)->name) : std::nullopt;
    }

    [[nodiscard]] QString obstacle() const override {
        return movesAsAWhole(m_editor.entry().recipe)
                   ? tr("The model moves a person's limbs, and this puppet has none that is free.")
                   : QString();
    }

    [[nodiscard]] Audition audition() const override {
        if (!m_editor.shown()) return {};
        return [ready = m_editor.shown()->ready, recipe = m_editor.entry().recipe](Store& store, const Job& job) {
            std::ignore = ready.act(recipe, builtInMove("idle").value(), store.assets(), job);
        };
    }

protected:
    [[nodiscard]] bool isInView() const override { return m_editor.isActive(); }

    [[nodiscard]] bool hasClip(const QString& actorId, const QString& clipId) const override {
        return session.project().puppets->find(actorId)->clip(clipId) != nullptr;
    }

    void give(const QString& actorId, const RigClip& clip) override { m_editor.add(actorId, {puppetClipOf(clip)}); }

private:
    PuppetEditor& m_editor;
};

void offer(QMenu& menu, PuppetEditor& editor, const QStringList& words) {
    for (const QString& word : words)
        menu.addAction(newClip({MotionSource::Kind::Preset, word}).name, &editor,
                       [&editor, word] { editor.add(editor.entry().id, {newPuppetClip(builtInMove(word).value())}); });
}

class PuppetMotions : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::PuppetMotions)
public:
    PuppetMotions(PuppetEditor& editor, PuppetIntake& intake, Wordsmith& wordsmith)
        : m_editor(editor), m_intake(intake), m_wordsmith(wordsmith) {
        constexpr int rows = 5, rowPadding = 7, frame = 4;
        m_list->setFixedHeight(rows * (fontMetrics().height() + rowPadding) + frame);
        m_list->setTextElideMode(Qt::ElideRight);
        QWidget* buttons = makeActionRow({m_add, m_remove});
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(makeLabel(tr("Motions"), "heading"));
        column->addWidget(m_list);
        column->addWidget(makeAwaitedMotions(wordsmith));
        column->addWidget(buttons);
        addLocalActions(*m_list, {m_remove});

        connect(m_add, &QAction::triggered, this,
                [this, buttons] { showMenu(buttons->mapToGlobal(buttons->rect().bottomLeft())); });
        connect(m_remove, &QAction::triggered, this, [this] {
            const Project& project = m_editor.session.project();
            m_editor.session.apply(tr("Delete %1").arg(puppetClipName(project, m_editor.clip())),
                                   withoutPuppetClip(project, m_editor.clip().id));
        });
        connect(m_list, &QListWidget::currentRowChanged, this,
                [this](int row) { m_editor.setClip(m_editor.entry().clips.value(row).id); });
        connect(&editor, &PuppetEditor::changed, this, &PuppetMotions::refresh);
    }

private:
    void showMenu(QPoint place) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        // Without free legs, most of a person's motions would show little.
        if (m_editor.entry().recipe.areLegsFree) {
            offer(*menu, m_editor, presetNames());
            menu->addSeparator();
            offerWholeMoves(*menu->addMenu(tr("Moves of the &whole picture")), m_editor);
        } else {
            offerWholeMoves(*menu, m_editor);
            menu->addSeparator();
            offer(*menu->addMenu(tr("Motions of the &limbs")), m_editor, presetNames());
        }
        menu->addAction(tr("&Posed by hand"), this, [this] {
            constexpr int frames = 8;
            m_editor.add(m_editor.entry().id, {newPuppetClip({.kind = PuppetMove::Kind::Rest, .frames = frames})});
            m_editor.setTab(PuppetTab::Pose);
        });
        menu->addAction(tr("From a &file…"), this, [this] {
            askForFiles(*this, tr("Add motions from a file"), tr("Motions"), motionSuffixes(),
                        [this](const QStringList& paths) { m_intake.takeMotions(m_editor.entry().id, paths); });
        });
        menu->addAction(tr("From wor&ds…"), this, [this] { askForMotion(m_wordsmith, *window()); });
        offerGenerated(*menu);
        menu->popup(place);
    }

    void offerGenerated(QMenu& menu) {
        QMenu* generated = nullptr;
        for (const Asset& asset : m_editor.session.assets()) {
            if (asset.origin != Asset::Origin::Generated || !mayHoldMotion(m_editor.session.pathOf(asset.id)) ||
                asset.making["medium"] != "motion")
                continue;
            if (!generated) generated = menu.addMenu(tr("&Generated before"));
            const MotionSource source{MotionSource::Kind::File, clipNameFor(asset.making["prompt"].toString()),
                                      asset.id};
            generated->addAction(QString(source.name).replace('&', "&&"), this, [this, source] {
                m_editor.add(m_editor.entry().id, {puppetClipOf(newClip(source))});
            });
        }
    }

    void refresh() {
        const QList<PuppetClip>& clips = m_editor.entry().clips;
        QStringList names;
        for (const PuppetClip& clip : clips) names.append(puppetClipName(m_editor.session.project(), clip));
        const QSignalBlocker quiet(m_list);
        showRows(*m_list, names);
        m_list->setCurrentRow(int(clips.indexOf(m_editor.clip())));
        m_add->setEnabled(!m_editor.session.isReadOnly());
        m_remove->setEnabled(m_add->isEnabled() && !clips.isEmpty());
    }

    PuppetEditor& m_editor;
    PuppetIntake& m_intake;
    Wordsmith& m_wordsmith;
    QListWidget* m_list = makeNamedList(tr("Motions"));
    QAction* m_add = makeAction("", tr("Add a motion"), {}, {}, this);
    QAction* m_remove = makeAction("", tr("Delete"), {}, {Qt::Key_Delete}, this);
};

}  // namespace

Wordsmith* makePuppetWordsmith(PuppetEditor& editor, QObject* owner) {
    return new PuppetWordsmith(editor, owner);
}

QWidget* makePuppetMotions(PuppetEditor& editor, PuppetIntake& intake, Wordsmith& wordsmith) {
    return new PuppetMotions(editor, intake, wordsmith);
}

void offerWholeMoves(QMenu& menu, PuppetEditor& editor) {
    offer(menu, editor, wholeMoveNames());
}

}  // namespace cw
