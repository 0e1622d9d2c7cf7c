#pragma once

#include "core/generate/queue/order.h"

#include <QSet>

class QWidget;

namespace cw {

class Commands;
class Editor;
class Outfitter;

/// Frame-pick's paid help: a clip cut out, or a frame drawn again, by a model.
class Mender : public QObject {
    Q_OBJECT
public:
    /// Dialogs open over `owner`.
    Mender(Editor& editor, const Commands& commands, QWidget& owner);

    [[nodiscard]] Editor& editor() const { return m_editor; }
    /// For the animation in view, but for a cut-out that is being applied.
    [[nodiscard]] const QList<Order>& news() const { return m_news; }

    /// The cut-out will be used as soon as it arrives, if its clip is then in view.
    void await(const QStringList& orders);
    /// Applies a cut-out as a job, and then as one edit.
    void useCutOut(const Order& order);
    void openCutOut();
    void openRedraw(int frame);

signals:
    void changed();

private:
    [[nodiscard]] Outfitter* outfitter() const;
    void refresh();
    void followJobs();
    void takeArrival(const Order& order);

    Editor& m_editor;
    const Commands& m_commands;
    QWidget& m_owner;
    QList<Order> m_news;
    QSet<QString> m_awaited;
    QMap<int, QString> m_applying;  // orders' ids, by job
};

}  // namespace cw
