#pragma once

#include <QObject>

#include <functional>
#include <optional>

class QImage;

namespace cw {

class Atelier;
class Job;
class PuppetFollower;
class PuppetRack;
class Session;
class Store;
struct NewPuppet;

/// Brings pictures into the project as puppets, and files to a puppet as motions. Each is a job, which ends in one
/// undoable edit.
class PuppetIntake : public QObject {
    Q_OBJECT
public:
    PuppetIntake(Atelier& atelier, PuppetFollower& follower);

    /// In lower case, without the dot.
    [[nodiscard]] static QStringList drawingEndings();
    /// Whether the file is a picture, by its name.
    [[nodiscard]] static bool mayBeDrawing(const QString& path);

    /// It goes to the character in hand, or to a new one if that has a puppet. What is no lone picture is declined, and
    /// so is one in which no figure is found, unless the artist `insists`.
    void takeFile(const QString& path, bool insists);
    void takePicture(const QImage& picture, bool insists);
    /// A picture that the project has. An empty `character` asks for a new one. See puppetOfAsset() for
    /// `motions`. The animation `replaced` goes.
    void takeAsset(const QString& assetId, const QString& character, const QStringList& motions = {},
                   const QString& replaced = {});
    /// The picture of an animation of one frame, whose place the puppet takes unless it has been painted on.
    void takeStill(const QString& animationId);
    /// The other way: the puppet and its animations go, and its picture is cut out as it is.
    void keepAsStill(const QString& puppetId);

    /// A file that holds no motion is declined if it could be a mesh.
    void takeMotions(const QString& puppetId, const QStringList& paths);
    /// A clip, to stand behind the motion `clipId`.
    void takeGhost(const QString& clipId, const QString& path);

signals:
    /// The character in hand has got a puppet, which should come into view.
    void made();
    /// For the usual import.
    void filesDeclined(const QStringList& paths);
    void pictureDeclined(const QImage& picture);

private:
    using Making = std::function<std::optional<NewPuppet>(PuppetRack&, Store&, const Job&)>;

    [[nodiscard]] bool isEditable() const;
    void start(const QString& name, const Making& making, const QString& character,
               const std::function<void()>& decline, const QString& replaced = {});

    Atelier& m_atelier;
    Session& m_session;
    PuppetFollower& m_follower;
};

}  // namespace cw
