#pragma once

#include "widgets/common/job_runner.h"

#include <QAbstractButton>

class QMimeData;

namespace cw {

class Session;

/// One of the bible's references. It takes a drop or a paste, and a click offers the other ways.
class ReferenceCard : public QAbstractButton {
    Q_OBJECT
public:
    /// `kind` is one of referenceKinds. `further` is one more entry for its menu, and may be null.
    ReferenceCard(Session& session, QString kind, QAction* further);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] QString asset() const;
    void follow();
    void showMenu();
    void browse();
    bool takeContent(const QMimeData& content);
    /// A path or a picture.
    template <class Source> void takeIn(const Source& source);
    void choose(const QString& assetId);
    void drawPicture(QPainter& painter, const QRect& area);

    Session& m_session;
    QString m_kind;
    QAction *m_browse, *m_paste, *m_remove, *m_further;
    QString m_path;  // of what is shown, or is being read
    QImage m_picture, m_fitted;
    bool m_isUnreadable = false, m_isAimedAt = false;
    JobRunner m_reader;
};

}  // namespace cw
