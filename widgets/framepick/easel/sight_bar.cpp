#include "widgets/framepick/easel/sight_bar.h"

#include "widgets/common/controls.h"
#include "widgets/framepick/easel/sight.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QSettings>

namespace cw {

SightBar::SightBar(Sight& sight) : m_sight(sight) {
    using View = Sight::View;
    using Choices = Sight::Choices;
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    const auto offer = [&](QAction* action, auto isOn, auto set) {
        action->setCheckable(true);
        connect(action, &QAction::triggered, &sight, [&sight, set](bool checked) {
            Choices choices = sight.choices();
            set(choices, checked);
            sight.choose(choices);
        });
        const auto follow = [&sight, action, isOn] {
            action->setEnabled(sight.isPlaced());
            action->setChecked(isOn());
        };
        connect(&sight, &Sight::choicesChanged, action, follow);
        for (const auto signal : {&Editor::opened, &Editor::changed}) connect(&sight.editor(), signal, action, follow);
        follow();
        m_actions.append(action);
        QToolButton* button = makeToolButton(action);
        row->addWidget(button);
        return button;
    };

    auto* views = new QActionGroup(this);
    const auto offerView = [&](View view, const char* id, const QString& text, const char* icon, Qt::Key key) {
        offer(
            views->addAction(makeAction(id, text, icon, {key}, this)), [&sight, view] { return sight.view() == view; },
            [view](Choices& choices, bool) { choices.view = view; });
    };
    offerView(View::Source, "view.source", tr("&Source"), "view-source", Qt::Key_F5);
    offerView(View::Cutout, "view.cutout", tr("&Cut-out"), "view-cutout", Qt::Key_F6);
    offerView(View::Alpha, "view.alpha", tr("&Alpha"), "view-alpha", Qt::Key_F7);
    offerView(View::Silhouette, "view.silhouette", tr("Sil&houette"), "view-silhouette", Qt::Key_F8);
    m_actions.append(nullptr);

    const auto offerSwitch = [&](bool Choices::* member, const char* id, const QString& text, const char* icon,
                                 const QKeySequence& key) {
        return offer(
            makeAction(id, text, icon, {key}, this), [&sight, member] { return sight.choices().*member; },
            [member](Choices& choices, bool isOn) { choices.*member = isOn; });
    };
    row->addSpacing(8);
    QToolButton* size = offerSwitch(&Choices::isFinal, "view.final", tr("&Final pixels"), "", Qt::Key_F);
    size->setProperty("role", "toggle");
    row->addSpacing(8);
    offerSwitch(&Choices::showsOnionSkin, "view.onion-skin", tr("&Onion skin"), "onion-skin", Qt::Key_F3);
    offerSwitch(&Choices::showsGuides, "view.guides", tr("Anchor, drift and &ground line"), "guides",
                Qt::SHIFT | Qt::Key_G);
}

void SightBar::save(QSettings& settings) const {
    settings.setValue("finalPixels", m_sight.choices().isFinal);
    settings.setValue("onionSkin", m_sight.choices().showsOnionSkin);
    settings.setValue("guides", m_sight.choices().showsGuides);
}

void SightBar::restore(const QSettings& settings) {
    Sight::Choices choices = m_sight.choices();
    choices.isFinal = settings.value("finalPixels", choices.isFinal).toBool();
    choices.showsOnionSkin = settings.value("onionSkin", choices.showsOnionSkin).toBool();
    choices.showsGuides = settings.value("guides", choices.showsGuides).toBool();
    m_sight.choose(choices);
}

}  // namespace cw
