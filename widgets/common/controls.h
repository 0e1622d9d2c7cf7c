#pragma once

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

/// Makers of the small parts that every workspace uses. A `role` picks a look from resources/theme/studio.qss.
namespace cw {

/// Of the cards that float over a picture: at 1366 px they stay clear of a character in the middle.
constexpr int cardWidth = 340;

/// An action whose tool tip shows its first key. `id`, such as "play.next", is its object name, under which the
/// artist's own keys are kept; one with none cannot be given keys. `icon` may be empty.
[[nodiscard]] QAction* makeAction(const char* id, const QString& text, const QString& icon,
                                  const QList<QKeySequence>& keys, QObject* owner);

/// The action as an icon. A click does not give it the keyboard, so Space goes on playing and pausing.
[[nodiscard]] QToolButton* makeToolButton(QAction* action);

/// The action as a button with its text, enabled whenever the action is.
[[nodiscard]] QPushButton* makeButton(QAction* action, const char* role = "");

/// Plain text, so that a file's name is never read as markup.
[[nodiscard]] QLabel* makeLabel(const QString& text, const char* role = "");

/// An icon of `side` px that is sharp at every display ratio.
[[nodiscard]] QWidget* makeEmblem(const QString& icon, int side);

[[nodiscard]] QFrame* makeFrame(const char* role);

/// Sets the label's font to the size of a page's one headline.
void enlarge(QLabel& label);

}  // namespace cw
