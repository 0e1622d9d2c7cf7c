#include "widgets/generate/still/still_form.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/stills.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"

#include <QComboBox>
#include <QCoreApplication>

namespace cw {
namespace {

using Entries = QList<std::pair<QString, QString>>;  // word and label

/// Changes the items in place, so that an open list stays open. A word that is not on offer is added.
void offer(QComboBox& list, Entries entries, const QString& current) {
    if (std::ranges::find(entries, current, &Entries::value_type::first) == entries.end())
        entries.append({current, current});
    while (list.count() > entries.size()) list.removeItem(list.count() - 1);
    for (int index = 0; index < entries.size(); ++index) {
        if (index == list.count()) list.addItem({});
        list.setItemData(index, entries[index].first);
        list.setItemText(index, entries[index].second);
    }
    if (list.currentData() != current) list.setCurrentIndex(list.findData(current));
}

}  // namespace

StillForm::StillForm(Atelier& atelier)
    : Form([&atelier] { return atelier.session.newGesture(); }), m_atelier(atelier), m_fine(makeLabel({}, "good")),
      m_warnings(makeLabel({}, "caution")) {
    addHeading(tr("Room for"));
    m_action = addList(tr("Action"), [this](const QString& action) {
        m_atelier.edit(tr("Action"),
                       [&](Design& design) { design.brief = briefFor(design.brief, action, facingOf(design.brief)); });
    });
    m_facing = addList(tr("Direction"), [this](const QString& word) {
        m_atelier.edit(tr("Direction"), [&](Design& design) {
            design.brief = briefFor(design.brief, design.brief.action, directionNamed(word).value_or(Direction::East));
        });
    });
    addHeading(tr("Layout"));
    m_backdrop = addList(tr("Backdrop"), [this](const QString& key) {
        m_atelier.edit(tr("Backdrop"), [&](Design& design) { design.still.key = key; });
    });
    addControl<StillOptions>(
        StillOptions::fields().back(), [this] { return m_atelier.design().still; },
        [this](const StillOptions& options, const FieldInfo& field, int gesture) {
            m_atelier.edit(labelOf(field), [&](Design& design) { design.still = options; }, gesture);
        });
    for (QLabel* label : {m_fine, m_warnings}) {
        label->setWordWrap(true);
        label->setContentsMargins(0, 10, 0, 0);
        addRow({}, label);
    }
    m_warnings->setAccessibleName(tr("Warnings"));
}

QComboBox* StillForm::addList(const QString& label, const std::function<void(const QString&)>& set) {
    auto* list = new QComboBox;
    list->setAccessibleName(label);
    list->setFocusPolicy(Qt::TabFocus);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    guardWheel(*list);
    connect(list, &QComboBox::activated, this, [list, set] { set(list->currentData().toString()); });
    addRow(label, list);
    return list;
}

void StillForm::follow() {
    const Design design = m_atelier.design();
    Entries actions, facings, backdrops{{"auto", tr("Automatic")}};
    for (const ActionPreset& preset : actionPresets(moverOf(design.guise.options.framing)))
        actions.append({preset.word, preset.label});
    for (const Direction facing : allDirections) {
        const ViewStill still = stillFacing(design.guise, facing);
        const QString pattern = still.asset.isEmpty() ? tr("%1 (no picture)")
                                : still.isMirrored    ? tr("%1 (mirrored)")
                                                      : "%1";
        facings.append({wordOf(facing), pattern.arg(labelOf(facing))});
    }
    for (const KeyColour& key : keyColours() + QList{blackKey()})
        backdrops.append({key.name, QCoreApplication::translate("Options", key.label)});
    offer(*m_action, actions, design.brief.action);
    offer(*m_facing, facings, design.brief.facing);
    offer(*m_backdrop, backdrops, design.still.key);
    refresh();
    setEnabled(!m_atelier.session.isReadOnly());
}

void StillForm::report(const PreparedStill& still) {
    QStringList lines;
    for (const QString& warning : still.warnings) lines.append(QString("%1. ").arg(lines.size() + 1) + warning);
    m_warnings->setText(lines.join("\n\n"));
    m_warnings->setVisible(!lines.isEmpty());
    m_fine->setText(tr("No problems found."));
    m_fine->setVisible(lines.isEmpty() && !still.picture.isNull());
}

}  // namespace cw
