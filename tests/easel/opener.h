#pragma once

#include <QDesktopServices>
#include <QObject>
#include <QUrl>

namespace cw::test {

/// Stands in for the system's choice of program.
class Opener : public QObject {
    Q_OBJECT
public:
    Opener() { QDesktopServices::setUrlHandler("file", this, "open"); }
    ~Opener() override { QDesktopServices::unsetUrlHandler("file"); }

    QString path;

public slots:
    void open(const QUrl& url) { path = url.toLocalFile(); }
};

}  // namespace cw::test
