#pragma once

#include "core/ops/story/story_orders.h"

#include <QWidget>

class QLabel;

namespace cw {

class Director;
class ModelChoice;
class OrderBar;

/// The choice of a model for one of the storyboard's tasks, with what to know of it, and the bar that orders.
class StoryOrdering : public QWidget {
    Q_OBJECT
public:
    /// `ask` gives what would be ordered now.
    StoryOrdering(Director& director, StoryTask task, std::function<StoryAsk()> ask);

    /// For the foot of the panel. It is the caller's to place.
    [[nodiscard]] QWidget* bar() const;
    void setVerb(const QString& text);
    /// What is asked has changed.
    void refresh();

signals:
    void placed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void order();

    Director& m_director;
    std::function<StoryAsk()> m_ask;
    QAction* m_order;
    ModelChoice* m_choice;
    QLabel* m_note;
    OrderBar* m_bar;
};

/// Asks for a premise, or for what to change in the current shot, and orders that of a language model.
void askForStoryWords(Director& director, StoryTask task, QWidget& parent);

}  // namespace cw
