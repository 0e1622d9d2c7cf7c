#pragma once

#include "core/ops/generate/appraiser.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

namespace cw {

/// What the pages of the Generate workspace share: the character in hand, its design, and the judge of clips.
class Atelier : public QObject {
    Q_OBJECT
public:
    enum class Step : std::uint8_t { Picture, Still, Clips, Moves, More, Queue, Puppet };

    explicit Atelier(Outfitter& supplier);
    ~Atelier() override;

    Outfitter& outfitter;
    Session& session;
    Appraiser appraiser;

    /// An id that the project has; empty if it has no character yet.
    [[nodiscard]] QString character() const { return m_character; }
    void setCharacter(const QString& id);
    /// The same, but one is made, as an edit, if there is none.
    QString needCharacter();
    void addCharacter();

    [[nodiscard]] Design design() const;
    [[nodiscard]] const StyleBible& bible() const { return session.project().bible; }
    /// As one undoable edit, which makes a character if there is none.
    void edit(const QString& label, const std::function<void(Design&)>& change, int gesture = -1);
    /// Those of the character in hand with this Purpose::kind, oldest first.
    [[nodiscard]] QList<Order> ordersOf(const QString& kind) const;

    /// The first frame of an asset, at most 1024 px a side. It never waits, and is null until pictureArrived().
    [[nodiscard]] QImage picture(const QString& assetId);
    /// Copies a file in as an asset with no animation, as a job.
    void takeFile(const QString& path, const std::function<void(const Asset&)>& then);

signals:
    /// The character in hand, or anything in the project.
    void changed();
    void pictureArrived(const QString& assetId);
    /// Pages emit these two.
    void stepWanted(cw::Atelier::Step step);
    void editorWanted();
    /// The character in hand is to play this action as a puppet.
    void puppetWanted(const QString& action);
    /// For the More step, which is in view.
    void trainingWanted();

private:
    struct Pictures;

    [[nodiscard]] Project withNewCharacter(const QString& id) const;
    QString m_character;
    std::shared_ptr<Pictures> m_pictures;
};

}  // namespace cw
