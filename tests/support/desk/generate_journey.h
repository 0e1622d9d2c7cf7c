#pragma once

#include "core/media/png.h"
#include "tests/support/desk/generate_desk.h"
#include "tests/support/files.h"
#include "tests/support/stage/stage.h"

#include <QAbstractButton>

namespace cw::test {

/// The steps from a description to clips, through a fal that draws the fox and returns the sample clip.
class JourneyDesk : public GenerateDesk {
public:
    explicit JourneyDesk(Start start) : GenerateDesk(start) {
        fal.serveWith([clip = bytesOf(sample)](const FakeSubmit& submit) {
            // A box that players skip makes each clip a file of its own.
            if (submit.model.contains("video"))
                return QList<FakeFile>{
                    {clip + QByteArray::fromHex("0000000c") + "free" + QByteArray::number(1000 + submit.index)}};
            const Shot shot{.size = {768, 768}, .height = 560.0 - submit.index, .backdrop = Qt::magenta};
            return QList<FakeFile>{{encodePng(Stage(shot).picture(0), PngEffort::Fast)}};
        });
    }

    void clickWhenReady(const QString& text) const {
        waitUntil([&] { return button(text) && button(text)->isEnabled(); });
        click(text);
    }
    void makeCharacter() const {
        click("Describe one");
        write("A fox knight with a sword and a blue scarf");
        clickWhenReady("Make 4 pictures");
        waitForOrders(4);
        clickWhenReady("Approve");
        waitUntil([&] { return !atelier().design().guise.picture.isEmpty(); });
    }

    const QString sample = CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4";
};

}  // namespace cw::test
