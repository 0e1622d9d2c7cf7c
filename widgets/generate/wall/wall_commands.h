#pragma once

#include "widgets/generate/wall/wall_view.h"

#include <QAction>

namespace cw {

/// What can be done with the chosen tiles.
class WallCommands : public QObject {
    Q_OBJECT
public:
    WallCommands(Atelier& atelier, WallView& view);

    QAction* const keep;
    QAction* const reject;
    QAction* const edit;
    QAction* const cancel;
    QAction* const remedy;

signals:
    void remedyWanted(cw::Remedy remedy);

private:
    void refresh();
    void cast(bool keeps);
    void rejectChosen();

    Atelier& m_atelier;
    WallView& m_view;
};

}  // namespace cw
