#pragma once

#include "core/ops/story/story_orders.h"
#include "core/project/asset.h"

#include <QAction>

namespace cw {

class Director;

/// What can be done to the board and its selected shots, from a menu, a key or a button.
class ShotCommands : public QObject {
    Q_OBJECT
public:
    /// Dialogs open over `owner`.
    ShotCommands(Director& given, QWidget& owner);

    Director& director;
    QAction *premise, *openScript, *add, *addPictures, *duplicate, *remove, *earlier, *later, *selectAll;
    QAction *open, *sketch, *importPanel, *importTake, *compare, *rewrite, *compose, *compareStyle;
    QAction* followTyping;  ///< checked if the board follows the script as it is typed
    int tileWidth = 190;    ///< px, as the artist last had it

    /// Null stands for a separator.
    [[nodiscard]] QList<QAction*> shotMenu() const;

    /// It takes the place of the script, in a new project if there is none.
    void takeScriptFile(const QString& path);
    void takeScript(const QString& text);
    /// Each picture or clip becomes a shot after the current one.
    void takePictures(const QStringList& paths);
    void takePicture(const QImage& picture);
    /// Applies an edit that adds shots, and selects those.
    void applyAdding(const QString& label, const Storyboard& next);

signals:
    /// The consistency board.
    void comparisonWanted();

private:
    struct Arrival;

    void refresh();
    void readScript(const QString& name, const std::function<QString()>& read);
    void addShots(const std::function<QList<Arrival>(Store&, const Job&)>& bring);
    void importInto(StoryTask task);
    void give(const QString& label, const std::function<Asset(Store&, const Job&)>& bring, const QString& shotId);
    void sketchPanel();
    void composeScene();

    QWidget& m_owner;
};

[[nodiscard]] bool isScriptPath(const QString& path);
/// As "2.5 s", or "1:05" from a minute on.
[[nodiscard]] QString storyLengthOf(int frames, int rate);

}  // namespace cw
