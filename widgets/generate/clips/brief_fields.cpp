#include "widgets/generate/clips/brief_fields.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/generate/atelier.h"

#include <QCoreApplication>

namespace cw {
namespace {

const Field<Brief>& fieldOf(std::string_view key) {
    return *std::ranges::find_if(Brief::fields(), [&](const Field<Brief>& field) { return key == field.info.key; });
}

}  // namespace

const FieldInfo& briefField(std::string_view key) {
    return fieldOf(key).info;
}

QWidget* addBriefField(Form& form, Atelier& atelier, std::string_view key, const QString& suffix) {
    const auto set = [&atelier](const Brief& brief, const FieldInfo& field, int gesture) {
        const QString label = QObject::tr("Change the brief: %1").arg(labelOf(field));
        atelier.edit(label, [&](Design& design) { design.brief = brief; }, gesture);
    };
    return form.addControl<Brief>(fieldOf(key), [&atelier] { return atelier.design().brief; }, set, suffix);
}

void addBriefRow(Form& form, std::string_view key, QWidget* control) {
    control->setAccessibleName(labelOf(briefField(key)));
    control->setToolTip(QCoreApplication::translate("Options", briefField(key).help));
    control->setFocusPolicy(Qt::StrongFocus);
    guardWheel(*control);
    form.addRow(labelOf(briefField(key)), control);
}

}  // namespace cw
