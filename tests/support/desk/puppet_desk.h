#pragma once

#include "tests/support/desk/desk.h"
#include "tests/support/painted_toy.h"
#include "widgets/generate/generate_workspace.h"
#include "widgets/generate/puppet/figure_canvas.h"
#include "widgets/generate/puppet/puppet_editor.h"

namespace cw::test {

/// A desk for the Puppet step.
class PuppetDesk : public Desk {
public:
    [[nodiscard]] PuppetEditor& puppets() const { return window->generateWorkspace().puppets(); }
    [[nodiscard]] PuppetEntry puppet() const { return puppets().entry(); }
    [[nodiscard]] const FigureCanvas& picture() const { return named<FigureCanvas>("Picture"); }
    [[nodiscard]] const FigureCanvas& preview() const { return named<FigureCanvas>("Preview"); }
    /// Where that is on the picture's canvas.
    [[nodiscard]] QPoint joint(const QString& name) const {
        return picture().shownAt(puppet().recipe.markers[name].toPointF()).toPoint();
    }

    /// Gives its path.
    [[nodiscard]] QString saved(const QString& name, const QImage& drawing = paintedToy()) const {
        REQUIRE(drawing.save(folder.filePath(name)));
        return folder.filePath(name);
    }
    /// Until the preview and the animations have followed.
    void catchUp() const {
        settle();
        waitUntil([this] { return puppets().isSettled(); });
        settle();
    }
    void begin(const QString& path) const {
        drop(path);
        catchUp();
        REQUIRE(puppets().shown());
    }
};

}  // namespace cw::test
