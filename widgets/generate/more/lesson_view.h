#pragma once

#include "core/ops/generate/style.h"
#include "widgets/common/job_runner.h"

#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace cw {

class Atelier;

/// What a style is to be learnt from: the frames of the project's animations and all its pictures, to be ticked and
/// given captions.
class LessonView : public QWidget {
    Q_OBJECT
public:
    explicit LessonView(Atelier& atelier);

    /// Those that are ticked.
    [[nodiscard]] QList<StylePicture> pictures() const;
    void setPictures(const QList<StylePicture>& pictures);
    /// Imports and ticks pictures, and the pictures in folders.
    void takeFiles(const QStringList& paths);
    void refresh();

signals:
    void changed();

private:
    /// The small pictures of an animation's frames.
    struct Glimpses {
        Recipe recipe{};  ///< that they were drawn by
        QMap<int, QImage> byFrame{};
    };

    void browse();
    void takeChange(const QTreeWidgetItem& item, int column);
    void showPicture(QTreeWidgetItem& item, const StylePicture& picture, const QString& name, const QImage& small);
    void showAnimation(QTreeWidgetItem& item, const AnimationEntry& entry);
    void drawFrames();

    Atelier& m_atelier;
    QSet<QString> m_ticked;              // by keyOf()
    QMap<QString, QString> m_captions;   // likewise
    QMap<QString, Glimpses> m_glimpses;  // by animation's id
    QTreeWidget* m_list;
    QLabel* m_count;
    JobRunner m_drawer;
};

}  // namespace cw
