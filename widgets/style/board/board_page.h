#pragma once

#include "widgets/style/board/curator.h"
#include "widgets/style/style_page.h"

class QLabel;
class QListWidget;
class QStackedLayout;

namespace cw {

/// The project's art side by side, with whatever strays from its style flagged.
class BoardPage : public StylePage {
    Q_OBJECT
public:
    explicit BoardPage(Session& session);

    [[nodiscard]] const Curator& curator() const { return m_curator; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeStrayList(QWidget& view);
    void followBoard();
    void followChoice();
    void open();

    Curator m_curator;
    QAction* m_open;
    QStackedLayout* m_stack;
    QLabel* m_headline;
    QListWidget* m_strays;
};

[[nodiscard]] StylePage* makeBoardPage(Session& session);

}  // namespace cw
