#pragma once

#include "core/base/error.h"

#include <QWidget>

namespace cw {

/// Messages in the lower left corner of a widget. They block nothing. An error stays until it is dismissed, and good
/// news goes by itself.
class Notices : public QWidget {
    Q_OBJECT
public:
    Notices(QWidget& host, int width);

    void showError(const Error& error);
    /// With a `folder`, a button opens it.
    void showNews(const QString& headline, const QString& folder);
    void clear();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* present(const QString& icon, const QString& headline, const QString& detail, const QString& folder);
    void dismiss(QWidget* card);
    void arrange();

    QList<QWidget*> m_cards;  // oldest first
};

/// The file's own name, where the subject is a whole path.
[[nodiscard]] QString shortSubject(const Error& error);

/// Lets a line break inside a long file name, which a label would otherwise cut off.
[[nodiscard]] QString breakable(QString text);

}  // namespace cw
