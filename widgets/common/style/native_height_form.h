#pragma once

#include "core/ops/set_plan.h"
#include "widgets/common/form.h"
#include "widgets/common/job_runner.h"

class QHBoxLayout;
class QLabel;

namespace cw {

class Session;

/// The one height of the current character's pixel art, with those that the current clip's own grid suggests. It looks
/// for the grid only while it is in view.
class NativeHeightForm : public Form {
    Q_OBJECT
public:
    explicit NativeHeightForm(Session& session);

    [[nodiscard]] bool isBusy() const { return m_finder.isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What the heights depend on.
    struct Question {
        QString animation, path;
        Matte matte;
        QList<Placement> track;

        bool operator==(const Question&) const = default;
    };

    [[nodiscard]] const AnimationEntry* entry() const;
    void follow();
    void offer(const QString& words, const QList<int>& heights);
    void change(int height, int gesture);
    void resizeTo(int height, int gesture);

    Session& m_session;
    QLabel* m_words;
    QHBoxLayout* m_offers;
    Question m_asked;
    Project m_unresized;
    JobRunner m_finder;
};

}  // namespace cw
