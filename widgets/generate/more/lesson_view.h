#pragma once

#include "core/ops/generate/style.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace cw {

class Atelier;

/// The pictures that a style is to be learnt from: all of the project's, to be ticked and given captions.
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
    void browse();

    Atelier& m_atelier;
    QStringList m_ticked;
    QMap<QString, QString> m_captions;
    QTreeWidget* m_list;
    QLabel* m_count;
};

}  // namespace cw
