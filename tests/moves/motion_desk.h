#pragma once

#include "tests/briefs/fox_films.h"
#include "tests/support/desk/generate_desk.h"

#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QScrollArea>

namespace cw::test {

/// A desk whose character has the fox as its approved picture, and whose fal films it.
class MotionDesk : public GenerateDesk {
public:
    explicit MotionDesk(Atelier::Step step, Start start = Start::Ready) : GenerateDesk(start) {
        fal.serveWith(filmByPrompt());
        const QString path = folder.filePath("fox.png");
        REQUIRE(Stage({.move = Move::Idle}).cutOut(0).save(path));
        atelier().takeFile(path, [this](const Asset& asset) {
            atelier().edit("Approve", [&](Design& design) { design.guise = {.picture = asset.id, .seed = 9}; });
        });
        settle();
        show(step);
    }

    [[nodiscard]] Brief brief() const { return atelier().design().brief; }
    [[nodiscard]] QString prompt() const { return named<QPlainTextEdit>("Prompt").toPlainText(); }

    /// Scrolls the side panel to a control, as the artist would before using it.
    QWidget& reach(QWidget& control) const {
        QCoreApplication::processEvents();
        for (QWidget* holder = &control; holder; holder = holder->parentWidget())
            if (auto* area = qobject_cast<QScrollArea*>(holder)) area->ensureWidgetVisible(&control);
        return control;
    }
    void reachAndClick(const QString& text) const {
        waitUntil([&] { return button(text) && button(text)->isEnabled(); });
        reach(*button(text));
        click(text);
    }
};

}  // namespace cw::test
