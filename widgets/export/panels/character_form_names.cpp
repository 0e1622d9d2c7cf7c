#include "core/project/edits.h"
#include "core/sprite/set/naming.h"
#include "widgets/common/controls.h"
#include "widgets/common/notice.h"
#include "widgets/common/text_field.h"
#include "widgets/export/assembly.h"
#include "widgets/export/panels/character_form.h"

#include <QCoreApplication>

namespace cw {

void CharacterForm::addOwnName() {
    auto* field = new TextField(tr("Name"));
    addRow(tr("Name"), field);
    connect(field, &TextField::entered, this, &Form::entered);
    connect(field, &TextField::given, this, [this](const QString& name) {
        assembly.edit(tr("Rename character"), [&](const Project& project) {
            return withCharacterName(project, assembly.character()->id, name);
        });
    });
    follow([this, field] { field->showValue(assembly.character() ? assembly.character()->name : QString()); });
}

void CharacterForm::addNames() {
    addHeading(tr("Names in the export"));
    const auto owner = [this] { return assembly.character() ? assembly.character()->name : QString(); };
    addPattern("pattern",
               {"{name}", "{action}", "{action}_{direction}", "{character}_{action}_{direction}",
                "{character}_v{version}_{action}_{direction}"},
               [this, owner](const SetOptions& tried) {
                   const AnimationEntry entry = assembly.entry() ? *assembly.entry() : AnimationEntry();
                   const auto shown = std::ranges::find(assembly.set(), entry.id, &Animation::id);
                   const auto facing = shown == assembly.set().end() ? statedFacing(entry) : shown->facing;
                   return tagFor({.name = entry.name, .action = actionOf(entry), .facing = facing}, owner(), tried);
               });
    addPattern("file-pattern", {"{character}", "{character}_v{version}"},
               [owner](const SetOptions& tried) { return sheetNameFor(owner(), tried) + ".png"; });
    addField<SetOptions>(
        "version", [this] { return options(); },
        [this](const SetOptions& next, const FieldInfo&, int gesture) { store(tr("Change version"), next, gesture); });
}

void CharacterForm::addPattern(const char* key, const QStringList& presets, const Example& example) {
    const Field<SetOptions>& described = fieldOf<SetOptions>(key);
    const auto member = std::get<QString SetOptions::*>(described.member);
    auto* field = new TextField(labelOf(described.info));
    field->setToolTip(plainTip(QCoreApplication::translate("Options", described.info.help)));
    field->setPresets(presets);
    QLabel *result = makeShortLabel({}, "muted", Qt::ElideMiddle), *fault = makeLabel({}, "danger");
    fault->setWordWrap(true);
    addRow(labelOf(described.info), field);
    addRow(" ", result);
    addRow({}, fault);
    fault->hide();

    // Shows what the text would give, and returns the options with it if it is a sound pattern.
    const auto tryOut = [this, member, example, result, fault](const QString& text) -> std::optional<SetOptions> {
        SetOptions tried = options();
        tried.*member = text;
        try {
            result->setText(example(tried));
            fault->hide();
            return tried;
        } catch (const UsageError& error) {
            fault->setText(breakable(error.cause + ' ' + error.remedy));
            fault->show();
            return {};
        }
    };
    connect(field, &QLineEdit::textEdited, this, tryOut);
    connect(field, &TextField::entered, this, &Form::entered);
    connect(field, &TextField::given, this, [this, tryOut, result, example](const QString& text) {
        if (const std::optional<SetOptions> sound = tryOut(text)) return store(tr("Change names"), *sound);
        result->setText(example(options()));
    });
    connect(field, &TextField::takenBack, this, [field, tryOut] { tryOut(field->text()); });
    follow([this, field, member, tryOut] {
        field->showValue(options().*member);
        tryOut(field->text());
    });
}

}  // namespace cw
