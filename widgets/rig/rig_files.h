#pragma once

#include "widgets/rig/rig_editor.h"

class QAction;

namespace cw {

struct ImportedMesh;

/// The way in for a mesh, and the way out for a rigged one. Both are jobs.
class RigFiles : public QObject {
    Q_OBJECT
public:
    RigFiles(RigEditor& editor, QWidget& workspace);

    QAction* const save;
    /// Reads the file that the character in hand came from again. It is on only if there is one.
    QAction* const reload;

    /// Starts an untitled project if there is none.
    void importFiles(const QStringList& paths, Asset::Origin origin);
    /// Turns to the asset's character, which is made if there is none.
    void rigAsset(const QString& assetId);
    [[nodiscard]] bool isImporting() const;
    /// On what was left out of the mesh in hand, such as a missing texture.
    [[nodiscard]] QStringList notes() const;

signals:
    /// A new character is in hand.
    void arrived();

private:
    using Import = std::function<ImportedMesh(Store&, const Project&, const Job&)>;

    /// Of the character in hand.
    [[nodiscard]] Asset asset() const;
    void addImport(const QString& title, const Import& work, const std::function<void(const ImportedMesh&)>& then);
    void take(const ImportedMesh& imported);
    void readAgain();
    void takeAgain(const ImportedMesh& imported, const RigEntry& was);
    [[nodiscard]] QString suggestedPath() const;
    void askForName();
    void write(const QString& id, const QString& path);

    RigEditor& m_editor;
    QWidget& m_workspace;
    QList<int> m_imports;                  // the ids of their jobs
    QMap<QString, QStringList> m_notes;    // by asset
    QMap<QString, QString> m_savedPaths;   // by character
    std::function<void()> m_waitingWrite;  // for an edit that is still being worked out
};

}  // namespace cw
