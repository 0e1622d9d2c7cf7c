#pragma once

#include "core/base/error.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace cw {

/// One message inside a workspace, which blocks nothing and stays until it is dismissed or replaced.
class Notice : public QFrame {
    Q_OBJECT
public:
    Notice();

    void showError(const Error& error);
    /// Says that files were written, with a button that opens their folder.
    void showWritten(const QString& headline, const QString& folder);

private:
    void present(const QString& headline, const QString& detail, const QString& folder);

    QWidget* m_errorEmblem;
    QWidget* m_doneEmblem;
    QLabel* m_headline;
    QLabel* m_detail;
    QPushButton* m_showFolder;
    QString m_folder;
};

}  // namespace cw
