// project_writer FOLDER FIRST COUNT [ROOM | --guest]
// Makes the edits FIRST, FIRST + 1... to a project, each of which turns it into madeUpProject() of that number, and
// saves every third. It prints "kept N" or "saved N" once the disk has one, and "refused N" if a problem stands.
// ROOM is the size in bytes past which a file cannot grow. A guest has no right to write in another's folder.

#include "core/project/keeper.h"
#include "tests/project/made_up.h"

#include <QCoreApplication>

#include <iostream>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
#ifdef Q_OS_UNIX
    constexpr uid_t nobody = 65534;
    if (arguments.value(4) == "--guest" && geteuid() == 0 && setuid(nobody) != 0) return 1;
    if (const rlim_t room = arguments.value(4).toUInt(); room > 0) {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit limit{room, room};
        if (setrlimit(RLIMIT_FSIZE, &limit) != 0) return 1;
    }
#endif
    cw::JobQueue jobs;
    cw::Keeper keeper(jobs);
    keeper.open(arguments.value(1), cw::Opening::Recovered);
    keeper.wait();
    if (!keeper.store()) return 1;
    const std::optional<cw::Error> refusal = keeper.store()->whyReadOnly();
    std::cout << (refusal ? refusal->cause.toStdString() : "open") << std::endl;

    const unsigned first = arguments.value(2).toUInt(), count = refusal ? 0 : arguments.value(3).toUInt();
    for (unsigned edit = first; edit < first + count; ++edit) {
        const bool saves = edit % 3 == 0;
        keeper.follow(cw::test::madeUpProject(edit));
        if (saves) keeper.save();
        keeper.wait();
        const char* outcome = !keeper.problems().isEmpty() ? "refused " : saves ? "saved " : "kept ";
        std::cout << outcome + std::to_string(edit) + '\n' << std::flush;
    }
}
