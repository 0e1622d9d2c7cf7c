#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.h"

#include <QApplication>
#include <QProcessEnvironment>
#include <QRegularExpression>

CATCH_TRANSLATE_EXCEPTION(const cw::Error& error) {
    return error.message().toStdString();
}

namespace {

/// No test may come upon a real key, server, keyring or catalogue of whoever runs it.
void hideAccounts() {
    const QRegularExpression secret("(_KEY|_TOKEN|_SECRET)$|^CYCLEWRIGHT_(.+_URL|CATALOGUE)$");
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys())
        if (name.contains(secret)) qunsetenv(qPrintable(name));
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
}

}  // namespace

int main(int argc, char** argv) {
    hideAccounts();
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return Catch::Session().run(argc, argv);
}
