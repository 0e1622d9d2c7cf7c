#include "widgets/common/ordering/model_row.h"

#include "core/generate/providers/service.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_form.h"
#include "widgets/common/theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>

namespace cw {
namespace {

constexpr int listWidth = 420, listRows = 18;  // px: room for a name, its provider and its price

QString providerOf(const Model& model) {
    const Service* service = serviceNamed(model.provider);
    return service ? service->label : model.provider;
}

}  // namespace

ModelRow::ModelRow(const QString& name)
    : m_list(new QComboBox), m_note(makeLabel({}, "muted")), m_fold(new QPushButton), m_column(new QVBoxLayout(this)) {
    const auto actionFor = [this](const QString& text, const QString& icon, auto work) {
        QAction* action = makeAction("", text, icon, {}, this);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    m_remove = makeToolButton(actionFor(tr("Leave this model out"), "close", [this] { emit chosen({}); }));
    m_remove->setIconSize({12, 12});
    m_key = makeButton(actionFor({}, {}, &ModelRow::keyWanted), "status");
    m_key->setIcon(themeIcon("key"));
    m_reset = makeButton(actionFor(tr("Back to the settings for sprites"), {}, &ModelRow::resetWanted), "small");
    m_note->setWordWrap(true);

    m_list->setAccessibleName(name);
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_list->setMaxVisibleItems(listRows);
    m_list->view()->setMinimumWidth(listWidth);
    guardWheel(*m_list);
    connect(m_list, &QComboBox::activated, this, [this] {
        const QString ref = m_list->currentData().toString();
        if (!ref.isEmpty()) return emit chosen(ref);
        m_list->setCurrentIndex(m_list->findData(m_model.ref()));
        emit additionWanted();
    });

    m_fold->setProperty("role", "status");
    m_fold->setAccessibleName(tr("Settings of %1").arg(name));
    m_fold->setFocusPolicy(Qt::TabFocus);
    m_fold->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_fold->setAutoDefault(false);
    connect(m_fold, &QPushButton::clicked, this, [this] {
        m_isUnfolded = !m_isUnfolded;
        showSettings();
    });

    auto* top = new QHBoxLayout;
    top->addWidget(m_list, 1);
    top->addWidget(m_remove);
    m_column->setContentsMargins({});
    m_column->setSpacing(3);
    m_column->addLayout(top);
    for (QWidget* part : std::initializer_list<QWidget*>{m_note, m_key, m_fold}) m_column->addWidget(part);
    m_column->addWidget(m_reset, 0, Qt::AlignLeft);
}

void ModelRow::present(const QList<Offer>& offers, const Model& model, const Wish& wish, bool mayGo, bool hasSettings) {
    if (std::exchange(m_model, model) != model) makeForm();
    list(offers);
    m_list->setCurrentIndex(m_list->findData(model.ref()));
    m_list->setToolTip(plainTip(model.id));
    m_remove->setVisible(mayGo);
    m_note->setText(model.note);
    m_note->setVisible(!model.note.isEmpty());
    const auto offer = std::ranges::find(offers, model, &Offer::model);
    m_key->setText(tr("Set up %1…").arg(providerOf(model)));
    m_key->setVisible(offer != offers.end() && !offer->isReady);
    m_form->showWish(wish);
    m_hasSettings = hasSettings;
    showSettings();
}

void ModelRow::list(QList<Offer> offers) {
    std::ranges::stable_partition(offers, &Offer::isReady);
    QStringList texts;
    for (const Offer& offer : std::as_const(offers))
        texts << offer.model.ref()
              << tr("%1 (%2), %3").arg(offer.model.label, providerOf(offer.model), labelOf(offer.cost))
              << QString::number(int(offer.isReady));
    if (std::exchange(m_listed, texts) == texts) return;
    m_list->clear();
    for (qsizetype place = 0; place < offers.size(); ++place) {
        if (place > 0 && offers[place].isReady != offers[place - 1].isReady) m_list->insertSeparator(m_list->count());
        m_list->addItem(texts[3 * place + 1], texts[3 * place]);
    }
    m_list->insertSeparator(m_list->count());
    m_list->addItem(tr("Add a model…"));
}

void ModelRow::makeForm() {
    if (m_form) {
        m_form->hide();
        m_form->deleteLater();
    }
    m_form = new ModelForm(m_model);
    m_column->insertWidget(m_column->indexOf(m_reset), m_form);

    connect(m_form, &ModelForm::set, this, &ModelRow::set);
    connect(m_form, &ModelForm::refused, this, &ModelRow::refused);
}

void ModelRow::showSettings() {
    const QString summary = m_form->summary();
    m_fold->setText(summary.isEmpty() ? tr("Settings") : tr("Settings: %1").arg(summary).replace('&', "&&"));
    m_fold->setIcon(themeIcon(m_isUnfolded ? "down" : "folded"));
    m_fold->setVisible(!m_form->isEmpty());
    m_form->setVisible(m_isUnfolded && !m_form->isEmpty());
    m_reset->setVisible(m_isUnfolded && m_hasSettings);
}

}  // namespace cw
