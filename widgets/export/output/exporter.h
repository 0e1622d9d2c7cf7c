#pragma once

#include "widgets/export/output/auto_export.h"
#include "widgets/export/output/last_export.h"

#include <QAction>

namespace cw {

/// The ways from any workspace to files on disk. All follow the project's export settings.
class Exporter : public QObject {
    Q_OBJECT
public:
    /// Dialogs open over `window`.
    Exporter(Session& session, QWidget& window);

    QAction* const animation;  ///< the current one, on a sheet of its own, under a name that is asked for
    QAction* const character;  ///< its character's move set, into the project's export folder
    QAction* const all;        ///< each character's
    QAction* const again;      ///< the last of these, to the same files

    /// Asks for the export folder, which goes into the project, and then calls `next` with it.
    void chooseFolder(const std::function<void(const QString&)>& next = {});
    /// Until it is called with null, `animation` and its keys stand for `other`: what the workspace in view exports.
    void yieldTo(QAction* other);
    [[nodiscard]] const AutoExport& automatic() const { return m_automatic; }

private:
    [[nodiscard]] const AnimationEntry* current() const;
    [[nodiscard]] QString suggestedFolder() const;
    [[nodiscard]] QList<SetPlan> plansFor(const ExportWish& wish) const;
    void refresh();
    void askForName();
    void grant(ExportWish wish);
    void send(const ExportOrder& order, bool isOfCharacters);
    void askToReplace(ExportOrder order, const QList<Clash>& clashes, bool isOfCharacters);
    void tell(const ExportOutcome& outcome, const QString& folder);

    Session& m_session;
    QWidget& m_window;
    AutoExport m_automatic;
    QAction* m_standIn = nullptr;
    std::optional<ExportWish> m_last;
    std::optional<ExportWish> m_waiting;  // for an edit that is still being worked out
};

}  // namespace cw
