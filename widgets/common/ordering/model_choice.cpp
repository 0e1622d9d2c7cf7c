#include "widgets/common/ordering/model_choice.h"

#include "core/generate/choosing.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/add_model_dialog.h"
#include "widgets/common/ordering/model_row.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QPointer>

namespace cw {

ModelChoice::ModelChoice(Outfitter& outfitter, Task task)
    : m_outfitter(outfitter), m_task(std::move(task)), m_column(new QVBoxLayout),
      m_another(makeAction("", tr("Compare with another model"), {}, {}, this)) {
    m_column->setSpacing(8);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(6);
    m_start->setFocusPolicy(Qt::TabFocus);
    m_start->hide();
    whole->addLayout(m_column);
    if (m_task.allowsSeveral) whole->addWidget(makeButton(m_another, "small"), 0, Qt::AlignLeft);

    connect(m_another, &QAction::triggered, this, [this] {
        QList<Model> others = offered();
        others.removeIf([chosen = models()](const Model& model) { return chosen.contains(model); });
        choose(models().size(), chosenAmong(others, {}, m_outfitter.session().accounts()).value(0).ref());
    });
    connect(&outfitter, &Outfitter::changed, this, &ModelChoice::follow);
    connect(&outfitter.session(), &Session::changed, this, &ModelChoice::follow);
    // The task's functions may belong to a page that is still being made.
    QMetaObject::invokeMethod(this, &ModelChoice::follow, Qt::QueuedConnection);
}

void ModelChoice::showEvent(QShowEvent*) {
    m_outfitter.session().accounts().load();
    follow();
}

QList<Model> ModelChoice::offered() const {
    QList<Model> suiting;
    std::ranges::copy_if(m_outfitter.catalogue().models, std::back_inserter(suiting), m_task.suits);
    return suiting;
}

QList<Model> ModelChoice::models() const {
    const Session& session = m_outfitter.session();
    const QList<Model> chosen =
        chosenAmong(offered(), session.project().generating.models.value(m_task.key), session.accounts());
    return m_task.allowsSeveral ? chosen : chosen.mid(0, 1);
}

Wish ModelChoice::wishFor(const Model& model) const {
    Wish wish = m_task.wish ? m_task.wish(model) : Wish();
    const QJsonObject own = settingsOf(model, m_outfitter.session().project().generating);
    for (const QString& key : own.keys()) wish.settings[key] = own[key];
    return wish;
}

void ModelChoice::follow() {
    refresh();
    QList<std::pair<Model, QJsonObject>> now;
    for (const Model& model : models())
        now.append({model, settingsOf(model, m_outfitter.session().project().generating)});
    if (std::exchange(m_told, now) != now) emit changed();
}

void ModelChoice::refresh() {
    if (!isVisible()) return;
    const QList<Model> all = offered(), chosen = models();
    while (m_rows.size() > chosen.size()) {
        m_rows.last()->hide();
        m_rows.takeLast()->deleteLater();
    }
    while (m_rows.size() < chosen.size()) addRow();
    QList<ModelRow::Offer> offers;
    for (const Model& model : all)
        offers.append({model, costOf(model, wishFor(model)), m_outfitter.session().accounts().isReady(model.provider)});
    for (qsizetype place = 0; place < chosen.size(); ++place)
        m_rows[place]->present(offers, chosen[place], wishFor(chosen[place]), chosen.size() > 1,
                               !settingsOf(chosen[place], m_outfitter.session().project().generating).isEmpty());
    // Rows and forms are made late, and would otherwise be the last that Tab reaches.
    QWidget* before = m_start;
    for (QWidget* control : findChildren<QWidget*>())
        if (control != m_start && (control->focusPolicy() & Qt::TabFocus) && control->window() == window())
            setTabOrder(std::exchange(before, control), control);
    m_another->setEnabled(chosen.size() < all.size());
}

void ModelChoice::addRow() {
    const qsizetype place = m_rows.size();
    auto* row = new ModelRow(place == 0 ? tr("Model") : tr("Model %1").arg(place + 1));
    m_rows.append(row);
    m_column->addWidget(row);
    connect(row, &ModelRow::chosen, this, [this, place](const QString& ref) { choose(place, ref); });
    connect(row, &ModelRow::set, this, [this, place](const QString& key, const QJsonValue& value) {
        const Model model = models().value(place);
        editSettings(model, [&](QJsonObject& settings) {
            settings.insert(key, value.isNull() ? QJsonValue(QJsonValue::Undefined) : value);
        });
    });
    connect(row, &ModelRow::resetWanted, this,
            [this, place] { editSettings(models().value(place), [](QJsonObject& settings) { settings = {}; }); });
    connect(row, &ModelRow::refused, &m_outfitter.session(), &Session::report);
    connect(row, &ModelRow::keyWanted, &m_outfitter, &Outfitter::accountsWanted);
    connect(row, &ModelRow::additionWanted, this, [this, place] { addModel(place); });
}

void ModelChoice::addModel(qsizetype place) {
    const auto take = [self = QPointer(this), place](const Model& model) {
        if (!self) return;
        if (self->m_task.suits(model)) return self->choose(place, model.ref());
        self->m_outfitter.session().tell(tr("%1 is in the catalogue now, but is not for this task.").arg(model.label));
    };
    askToAddModel(m_outfitter, *this, models().value(place).medium, take);
}

void ModelChoice::choose(qsizetype place, const QString& ref) {
    QStringList refs;
    for (const Model& model : models()) refs.append(model.ref());
    refs.resize(std::max(refs.size(), place + 1));
    refs[place] = ref;
    refs.removeAll(QString());
    refs.removeDuplicates();
    Project next = m_outfitter.session().project();
    next.generating.models[m_task.key] = refs;
    m_outfitter.session().apply(tr("Choose a model"), next);
    refresh();
}

void ModelChoice::editSettings(const Model& model, const std::function<void(QJsonObject&)>& change) {
    Project next = m_outfitter.session().project();
    QJsonObject settings = settingsOf(model, next.generating);
    change(settings);
    next.generating.settings[model.ref()] = settings;
    if (settings.isEmpty()) next.generating.settings.remove(model.ref());
    m_outfitter.session().apply(tr("Change %1's settings").arg(model.label), next);
}

}  // namespace cw
