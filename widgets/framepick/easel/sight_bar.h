#pragma once

#include <QWidget>

class QSettings;

namespace cw {

class Sight;

/// Chooses the view, the size, the onion skin and the guides.
class SightBar : public QWidget {
    Q_OBJECT
public:
    explicit SightBar(Sight& sight);

    /// Null is a separator.
    [[nodiscard]] const QList<QAction*>& menuActions() const { return m_actions; }
    void save(QSettings& settings) const;
    void restore(const QSettings& settings);

private:
    Sight& m_sight;
    QList<QAction*> m_actions;
};

}  // namespace cw
