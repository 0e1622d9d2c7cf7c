#include "widgets/generate/choices_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"

#include <QBoxLayout>

namespace cw {

ChoicesPage::ChoicesPage() {
    constexpr int widest = 1080, cardHeight = 290;
    setProperty("role", "well");
    setAccessibleName(tr("Ways to generate"));
    auto* cards = new QHBoxLayout;
    cards->setSpacing(14);
    const auto addCard = [&](const char* icon, const QString& title, const QString& price, const QString& text,
                             const QString& command, void (ChoicesPage::*signal)()) {
        QAction* action = makeAction("", command, {}, {}, this);
        connect(action, &QAction::triggered, this, signal);
        QLabel* words = makeLabel(text, "muted");
        words->setWordWrap(true);
        words->setAlignment(Qt::AlignTop);
        QFrame* card = makeFrame("card");
        card->setMinimumHeight(cardHeight);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* column = new QVBoxLayout(card);
        column->setContentsMargins(18, 18, 18, 18);
        column->setSpacing(6);
        column->addWidget(makeEmblem(icon, 32));
        column->addSpacing(4);
        column->addWidget(makeLabel(title, "strong"));
        column->addWidget(makeParagraph(price, "good"));
        column->addWidget(words, 1);
        QPushButton* button = makeButton(action);
        button->setMinimumHeight(34);
        column->addWidget(button);
        cards->addWidget(card, 1);
    };
    addCard("rig", tr("Puppet"), tr("No account, and at once"),
            tr("Bring one drawing. Its joints are found, and it walks, runs and jumps on this computer. It is exact "
               "and repeatable, but shows only what the drawing does."),
            tr("Make a puppet"), &ChoicesPage::puppetChosen);
    addCard("open", tr("Your own files"), tr("No account"),
            tr("Bring a picture. Cyclewright prepares the still and writes the prompt for any video site. Drop the "
               "clips that you get back, and they are cut out and scored."),
            tr("Use my own files"), &ChoicesPage::ownFilesChosen);
    addCard(
        "key", tr("A provider's key"), tr("You pay the provider for each run"),
        tr("fal has the most models. Replicate, OpenAI, Gemini, Runway and RunPod work too. You see the cost first, "
           "and a budget holds it. Your pictures go to that provider."),
        tr("Enter a key…"), &ChoicesPage::keyChosen);
    addCard("generate", tr("ComfyUI"), tr("Free, on your graphics card"),
            tr("Export a workflow in API format and add it as a model. Your prompts and stills go into its nodes, and "
               "nothing leaves your own computer."),
            tr("Add a workflow…"), &ChoicesPage::ownServerChosen);

    QLabel* headline = makeLabel(tr("Four ways to get clips"));
    enlarge(*headline);
    auto* sheet = new QWidget;
    sheet->setMaximumWidth(widest);
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addStretch(4);
    column->addWidget(headline);
    column->addWidget(
        makeLabel(tr("Cyclewright has no account or service of its own. You can mix all four."), "muted"));
    column->addSpacing(14);
    column->addLayout(cards);
    column->addStretch(5);
    auto* centre = new QHBoxLayout(this);
    centre->setContentsMargins(28, 12, 28, 12);
    centre->addWidget(sheet);
}

}  // namespace cw
