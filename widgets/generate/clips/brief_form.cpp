#include "widgets/generate/clips/brief_form.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/campaign_moves.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/clips/brief_fields.h"
#include "widgets/generate/clips/picture_button.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>

namespace cw {
namespace {

constexpr QSize pictureSize(66, 66);

QStringList wordsIn(const QComboBox& box) {
    QStringList words;
    for (int row = 0; row < box.count(); ++row) words.append(box.itemData(row).toString());
    return words;
}

}  // namespace

BriefForm::BriefForm(Atelier& atelier)
    : m_atelier(atelier), m_subject(new Form([&atelier] { return atelier.session.newGesture(); })),
      m_manner(new Form([&atelier] { return atelier.session.newGesture(); })),
      m_still(new PictureButton(tr("Still in use"), tr("The still that the model is given. Click to change it."),
                                pictureSize)) {
    auto* top = new QHBoxLayout;
    top->setSpacing(8);
    top->addWidget(m_subject, 1);
    top->addWidget(m_still);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addLayout(top);
    column->addWidget(m_manner);

    addBriefRow(*m_subject, "action", makeActionBox());
    m_subject->addChoice(
        briefField("facing"), [this] { return m_atelier.design().brief.facing; },
        [this](const QVariant& word, int) {
            turnTo(m_atelier.design().brief.action, directionNamed(word.toString()).value_or(Direction::East));
        });
    addBriefRow(*m_manner, "details", makeDetails());
    m_playback = static_cast<QComboBox*>(addBriefField(*m_manner, atelier, "playback"));
    m_tempo = addBriefField(*m_manner, atelier, "tempo");
    m_amount = addBriefField(*m_manner, atelier, "motion");
    addBriefField(*m_manner, atelier, "camera");
    m_road = static_cast<QComboBox*>(addBriefField(*m_manner, atelier, "road"));
    m_manner->addRow({}, makeGuideRow());
    addBriefField(*m_manner, atelier, "count");
    // The two forms read as one.
    const int labelWidth = fontMetrics().horizontalAdvance(labelOf(briefField("count")));
    static_cast<QGridLayout*>(m_subject->layout())->setColumnMinimumWidth(0, labelWidth);

    m_still->setText(tr("No still"));
    connect(m_still, &PictureButton::clicked, this, [this] {
        emit m_atelier.stepWanted(m_still->picture().isNull() ? Atelier::Step::Picture : Atelier::Step::Still);
    });
}

QWidget* BriefForm::makeActionBox() {
    m_action = new QComboBox;
    m_action->setEditable(true);
    m_action->setInsertPolicy(QComboBox::NoInsert);
    m_action->setMaxVisibleItems(24);
    m_action->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const auto take = [this] {
        const Design design = m_atelier.design();
        m_action->lineEdit()->setModified(false);
        if (!presetFor(m_action->currentText()).word.isEmpty()) turnTo(m_action->currentText(), facingOf(design.brief));
        listActions(m_atelier.design());
    };
    connect(m_action, &QComboBox::activated, this, take);
    connect(m_action->lineEdit(), &QLineEdit::editingFinished, this, take);
    return m_action;
}

QWidget* BriefForm::makeDetails() {
    m_details = new QLineEdit;
    m_details->setPlaceholderText(tr("Such as: with a heavy limp"));
    connect(m_details, &QLineEdit::editingFinished, this, [this] { m_typing = -1; });
    connect(m_details, &QLineEdit::textEdited, this, [this](const QString& text) {
        if (m_typing < 0) m_typing = m_atelier.session.newGesture();
        m_atelier.edit(tr("Describe the action"), [&](Design& design) { design.brief.details = text; }, m_typing);
    });
    return m_details;
}

QWidget* BriefForm::makeGuideRow() {
    m_guide = new PictureButton({}, tr("Click to choose a file"), pictureSize);
    m_guide->setText(tr("Choose…"));
    m_guideNote = makeLabel({}, "muted");
    m_guideNote->setWordWrap(true);
    m_guideRow = new QWidget;
    auto* row = new QHBoxLayout(m_guideRow);
    row->setContentsMargins({});
    row->addWidget(m_guide);
    row->addWidget(m_guideNote, 1);
    connect(m_guide, &PictureButton::clicked, this, [this] {
        auto* dialog = new QFileDialog(this, m_guide->accessibleName());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, &BriefForm::takeGuide);
        dialog->open();
    });
    return m_guideRow;
}

void BriefForm::takeGuide(const QString& path) {
    const bool isEnd = m_atelier.design().brief.road == "end";
    m_atelier.takeFile(path, [this, isEnd, character = m_atelier.character()](const Asset& asset) {
        m_atelier.setCharacter(character);
        m_atelier.edit(isEnd ? tr("Choose the end frame") : tr("Choose the driving clip"),
                       [&](Design& design) { (isEnd ? design.endFrame : design.drivingClip) = asset.id; });
    });
}

void BriefForm::turnTo(const QString& action, Direction facing) {
    m_atelier.edit(tr("Choose %1").arg(labelOf(SetMove{action, facing})),
                   [&](Design& design) { design.brief = briefFor(design.brief, action, facing); });
}

void BriefForm::listActions(const Design& design) {
    const ActionPreset current = presetFor(design.brief.action);
    QStringList words;
    for (const ActionPreset& preset : actionPresets(moverOf(design.guise.options.framing))) words.append(preset.word);
    words += setActionsOf(design);
    for (const Order& order : m_atelier.ordersOf(clipKind)) words.append(order.purpose.action);
    words.append(current.word);
    words.removeDuplicates();
    if (m_action->hasFocus() && m_action->lineEdit()->isModified()) return;
    if (words != wordsIn(*m_action)) {
        m_action->clear();
        for (const QString& word : std::as_const(words)) m_action->addItem(presetFor(word).label, word);
    }
    if (m_action->currentData() == current.word && m_action->currentText() == current.label) return;
    m_action->setCurrentIndex(m_action->findData(current.word));
    m_action->setEditText(current.label);
    m_action->lineEdit()->setCursorPosition(0);
}

void BriefForm::listRoads(const QString& road) {
    const QList<Model>& models = m_atelier.outfitter.catalogue().models;
    QList<Choice> open;
    for (const Choice& choice : briefField("road").choices)
        if (road == choice.word ||
            std::ranges::any_of(models, [&](auto& model) { return suitsRoad(model, choice.word); }))
            open.append(choice);
    if (std::ranges::equal(wordsIn(*m_road), open, [](auto& word, auto& choice) { return word == choice.word; }))
        return;
    m_road->clear();
    for (const Choice& choice : std::as_const(open))
        m_road->addItem(QCoreApplication::translate("Options", choice.label), QString(choice.word));
}

void BriefForm::showGuide(const Design& design, const ClipStills& stills) {
    const bool isEnd = design.brief.road == "end", isDriven = design.brief.road == "drive";
    m_guideRow->setVisible(isEnd || isDriven);
    m_guide->setAccessibleName(isEnd ? tr("End frame") : tr("Driving clip"));
    m_guide->setPicture(isEnd ? stills.last : isDriven ? m_atelier.picture(design.drivingClip) : QImage());
    m_guideNote->setText(isEnd ? tr("The picture that it ends on, facing the same way. It is sized to match the still.")
                               : tr("A video of the motion to copy, with one whole figure in view."));
}

void BriefForm::refresh(const ClipStills& stills) {
    const Design design = m_atelier.design();
    const Brief& brief = design.brief;
    listActions(design);
    listRoads(brief.road);
    m_playback->setItemText(0, presetFor(brief.action).loops ? tr("As is usual: in a loop") : tr("As is usual: once"));
    m_subject->refresh();
    m_manner->refresh();
    if (m_details->text() != brief.details) m_details->setText(brief.details);
    m_still->setVisible(brief.road != "text");
    m_still->setPicture(stills.first);
    showGuide(design, stills);

    // These reach the model only through the composed prompt.
    const bool isComposed = !editedWords(brief).prompt;
    m_details->setEnabled(isComposed);
    for (QWidget* control : {m_tempo, m_amount}) control->setEnabled(isComposed && brief.road != "drive");
}

}  // namespace cw
