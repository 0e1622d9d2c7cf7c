#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.h"

#include <QApplication>

CATCH_TRANSLATE_EXCEPTION(const cw::Error& error) {
    return error.message().toStdString();
}

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return Catch::Session().run(argc, argv);
}
