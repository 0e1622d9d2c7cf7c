#pragma once

#include <QWidget>

namespace cw {

class Curator;
struct Exhibit;
struct Remark;

/// The chosen exhibit: what can be told of it, each way in which it strays with the px that do, and its fixes.
class ExhibitPanel : public QWidget {
    Q_OBJECT
public:
    ExhibitPanel(Curator& curator, QAction* open);

private:
    void fill();
    [[nodiscard]] QWidget* makeCard(const Exhibit& exhibit, const Remark& remark);

    Curator& m_curator;
    QAction* m_open;
};

}  // namespace cw
