#include "widgets/rig/view/paint_hand.h"

#include "widgets/common/viewport/tools/surface_brush.h"
#include "widgets/common/viewport/viewport.h"

namespace cw {
namespace {

using Tool = WeightStroke::Tool;
constexpr float mostRadius = 0.25F;  // of the character's longest side

/// As in Blender: Shift smooths, and Ctrl swaps adding and subtracting.
Tool toolUnder(Qt::KeyboardModifiers modifiers, Tool chosen) {
    if (modifiers.testFlag(Qt::ShiftModifier)) return Tool::Smooth;
    if (!modifiers.testFlag(Qt::ControlModifier)) return chosen;
    return chosen == Tool::Add ? Tool::Subtract : chosen == Tool::Subtract ? Tool::Add : chosen;
}

QString undoLabelOf(const WeightStroke& stroke) {
    switch (stroke.tool) {
    case Tool::Add:
        return PaintHand::tr("Add weight to %1").arg(stroke.bone);
    case Tool::Subtract:
        return PaintHand::tr("Subtract weight from %1").arg(stroke.bone);
    case Tool::Smooth:
        return PaintHand::tr("Smooth the weights");
    default:
        return PaintHand::tr("Make rigid on %1").arg(stroke.bone);
    }
}

}  // namespace

PaintHand::PaintHand(RigEditor& editor, RigKit& kit, Viewport& viewport)
    : QObject(&viewport), m_editor(editor), m_kit(kit), m_brush(new SurfaceBrush(viewport)) {
    connect(m_brush, &SurfaceBrush::began, this, &PaintHand::begin);
    connect(m_brush, &SurfaceBrush::moved, this, [this](const QList<QVector3D>& places) {
        if (!m_stroke) return;
        m_stroke->path += places;
        layFrom(int(m_stroke->path.size() - places.size()));
    });
    connect(m_brush, &SurfaceBrush::ended, this, &PaintHand::end);
    connect(m_brush, &SurfaceBrush::cancelled, this, &PaintHand::drop);
    connect(m_brush, &SurfaceBrush::radiusChanged, this,
            [this](float radius) { m_kit.set(&RigChoices::size, radius / unit()); });
    connect(m_brush, &SurfaceBrush::bonePicked, this, [this](int index) {
        const Bone bone = m_editor.result()->content.skeleton.bones.value(index, {.deforms = false});
        if (bone.deforms) m_kit.set(&RigChoices::bone, bone.name);
    });

    const auto showSize = [this] {
        if (!m_editor.result()) return;
        m_brush->setRadiusRange(unit(), unit() * RigChoices::mostSize);
        m_brush->setRadius(unit() * m_kit->size);
    };
    connect(&kit, &RigKit::changed, this, showSize);
    connect(&kit, &RigKit::changed, this, &PaintHand::stockSheets);
    connect(&editor, &RigEditor::overtaken, this, &PaintHand::drop);
    connect(&editor, &RigEditor::resultChanged, this, [this, showSize] {
        showSize();
        stockSheets();
        if (!m_stroke) return;
        if (!tool() || m_skin.size() != m_editor.result()->content.skin.size()) return drop();
        m_skin = m_editor.result()->content.skin;
        layFrom(0);
    });
}

ViewTool* PaintHand::tool() const {
    return m_editor.isEditable() && m_editor.isInStep() && m_editor.result()->brush ? m_brush : nullptr;
}

float PaintHand::unit() const {
    const QVector3D size = m_editor.result()->bounds.size();
    return std::max({size.x(), size.y(), size.z()}) * mostRadius / RigChoices::mostSize;
}

void PaintHand::stockSheets() {
    constexpr int inUse = 4;  // one each is kept from the last stroke, drawn, waiting to be drawn and painted
    const SolvedRig* result = m_editor.result();
    // They are made while the brush is, so the first stroke finds them.
    const qsizetype size = result && m_kit->step == RigStep::Weights ? result->content.skin.size() : 0;
    std::erase_if(m_sheets, [size](const Skin& sheet) { return sheet.size() != size; });
    if (size == 0 || !m_sheets.empty() || m_stocker.isBusy()) return;
    const auto make = [size](const Job&) {
        std::vector<Skin> sheets(inUse);
        for (Skin& sheet : sheets) sheet.resize(size);
        return sheets;
    };
    m_stocker.start({}, make, [this](const std::vector<Skin>& sheets) { m_sheets = sheets; });
}

Skin& PaintHand::freeSheet() {
    const auto isFree = [this](const Skin& sheet) { return sheet.isDetached() && sheet.size() == m_skin.size(); };
    const auto sheet = std::ranges::find_if(m_sheets, isFree);
    if (sheet == m_sheets.end()) return m_sheets.emplace_back(m_skin.cbegin(), m_skin.cend());
    std::ranges::copy(std::as_const(m_skin), sheet->begin());
    return *sheet;
}

void PaintHand::begin(Qt::KeyboardModifiers modifiers) {
    m_stroke = WeightStroke{toolUnder(modifiers, m_kit->tool), m_kit->bone, m_brush->radius(),
                            float(m_kit->strength) / 100, m_kit->mirrorsPaint};
    m_skin = m_editor.result()->content.skin;
    m_hasChanged = false;
}

void PaintHand::layFrom(int point) {
    const SolvedRig& result = *m_editor.result();
    Skin& sheet = freeSheet();
    if (!result.brush->lay(sheet, result.content.skeleton, *m_stroke, point).isEmpty()) {
        m_hasChanged = true;
        m_skin = sheet;
    }
    emit skinChanged();
}

void PaintHand::end() {
    if (m_stroke && m_hasChanged) m_editor.addStroke(undoLabelOf(*m_stroke), *m_stroke, m_skin);
    m_stroke.reset();
    m_skin.clear();
}

void PaintHand::drop() {
    m_skin.clear();
    if (std::exchange(m_stroke, std::nullopt)) emit skinChanged();
}

}  // namespace cw
