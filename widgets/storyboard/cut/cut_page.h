#pragma once

#include "widgets/storyboard/story_page.h"

#include <memory>

namespace cw {

class Director;

namespace cutting {
class Cutter;
}

/// The Cut step: the film playing above its timeline, beside the settings of what is in hand.
class CutPage : public StoryPage {
    Q_OBJECT
public:
    explicit CutPage(Director& director);
    ~CutPage() override;

    void build() override;
    [[nodiscard]] Workspace::Menu menu() const override;
    bool takeFiles(const QStringList& paths) override;

    [[nodiscard]] cutting::Cutter& cutter() const;
    /// It works in every step.
    [[nodiscard]] QAction* exportAction() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
