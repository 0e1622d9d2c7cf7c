#include "app/studio/device/sound_device.h"
#include "app/studio/main_window.h"
#include "app/studio/preferences/preferences_dialog.h"
#include "core/base/memory.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    cw::keepHeapWarm();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Cyclewright");
    QApplication::setApplicationName("Cyclewright");
    QApplication::setApplicationDisplayName("Cyclewright");
    QApplication::setApplicationVersion(CYCLEWRIGHT_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Turns generated clips into sprite sheets."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "PATH", QObject::tr("A project to open, or clips, pictures, folders of frames and meshes to import"),
        "[PATH...]");
    parser.process(application);

    cw::applyChosenTheme();
    cw::Loudspeaker::maker = cw::makeSoundDevice;
    cw::MainWindow window;
    window.show();
    window.open(parser.positionalArguments());
    return QApplication::exec();
}
