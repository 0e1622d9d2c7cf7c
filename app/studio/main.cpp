#include "app/studio/main_window.h"
#include "core/base/memory.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    cw::keepHeapWarm();
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Cyclewright");
    QApplication::setApplicationDisplayName("Cyclewright");
    QApplication::setApplicationVersion(CYCLEWRIGHT_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Turns generated clips into sprite sheets."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("CLIP", QObject::tr("A clip, a picture, or a folder of numbered pictures"), "[CLIP]");
    parser.process(application);

    cw::applyTheme();
    cw::MainWindow window;
    window.show();
    window.open(parser.positionalArguments());
    return QApplication::exec();
}
