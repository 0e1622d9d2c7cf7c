#pragma once

#include "widgets/common/workspace.h"

#include <QMap>
#include <QUndoStack>

class QActionGroup;
class QStackedWidget;

namespace cw {

class Session;
class StylePage;

/// Where the project's look is set and watched over. Its pages are those of stylePages(), made when first shown.
class StyleWorkspace : public Workspace {
    Q_OBJECT
public:
    explicit StyleWorkspace(Session& session);

    [[nodiscard]] Menus menus() const override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

    /// By its id in stylePages().
    void choosePage(const QString& id);
    /// Offers dropped files to the page in view. False if they are for the usual import.
    bool takeFiles(const QStringList& paths);
    bool takePicture(const QImage& picture);

signals:
    /// Its pages' own.
    void editorWanted();
    void historyWanted(QUndoStack* own);
    void characterWanted(const QString& id);
    void trainingWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void makeBar();
    void showPage();
    [[nodiscard]] StylePage* page();

    Session& m_session;
    QActionGroup* m_choices;
    QStackedWidget* m_stack = nullptr;
    QMap<qsizetype, StylePage*> m_pages;  // by place in stylePages()
};

}  // namespace cw
