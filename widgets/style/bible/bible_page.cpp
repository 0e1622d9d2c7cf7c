#include "widgets/style/bible/bible_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/side_layout.h"
#include "widgets/style/bible/bible_settings.h"
#include "widgets/style/bible/example_view.h"
#include "widgets/style/bible/reference_card.h"
#include "widgets/style/bible/words_box.h"
#include "widgets/style/style_page.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace cw {
namespace {

/// All of the style bible, under a live example of it.
class BiblePage : public StylePage {
    Q_DECLARE_TR_FUNCTIONS(BiblePage)
public:
    explicit BiblePage(Session& session);

protected:
    void showEvent(QShowEvent*) override { follow(); }

private:
    [[nodiscard]] QWidget* makeView();
    void follow();

    Session& m_session;
    ExampleView* m_example;
    WordsBox* m_words;
    BibleSettings* m_settings;
};

BiblePage::BiblePage(Session& session)
    : m_session(session), m_example(new ExampleView(session)), m_words(new WordsBox(session)),
      m_settings(new BibleSettings(session)) {
    setAccessibleName(tr("Style bible"));
    arrangeWithSide(*this, makeView(), m_settings, nullptr);
    connect(m_settings, &BibleSettings::trainingWanted, this, &StylePage::trainingWanted);
    connect(m_settings, &BibleSettings::entered, m_example, qOverload<>(&QWidget::setFocus));
    for (const auto signal : {&Session::changed, &Session::stateChanged, &Session::assetsChanged})
        connect(&session, signal, this, &BiblePage::follow);
}

QWidget* BiblePage::makeView() {
    auto* cards = new QHBoxLayout;
    cards->setSpacing(8);
    for (const QString kind : referenceKinds)
        cards->addWidget(new ReferenceCard(m_session, kind, kind == "palette" ? m_settings->takePalette() : nullptr),
                         1);
    QFrame* lower = makeFrame("bottom");
    auto* parts = new QVBoxLayout(lower);
    parts->setContentsMargins(12, 10, 12, 8);
    parts->setSpacing(8);
    parts->addLayout(cards);
    parts->addWidget(m_words);

    m_example->setObjectName("dropArea");  // so that the cards stay in sight under a drag
    auto* view = new QWidget;
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_example, 1);
    column->addWidget(lower);
    view->setFocusProxy(m_example);
    return view;
}

void BiblePage::follow() {
    if (!isVisible()) return;
    m_words->follow();
    m_settings->follow();
}

}  // namespace

StylePage* makeBiblePage(Session& session) {
    return new BiblePage(session);
}

}  // namespace cw
