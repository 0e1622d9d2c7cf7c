// film_bench FOLDER CLIP STILL
//     saves three projects in FOLDER, and prints the frames at which the sounds of the second start:
//     "pixel" holds the sample's cutscene; "steps" the same with its footsteps alone; "filmed" a take, a still and a
//     card

#include "core/ops/film/projector.h"
#include "core/ops/sample/sample_film.h"
#include "core/project/store.h"

#include <QCoreApplication>

#include <iostream>

using namespace cw;

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() != 4) return 2;
    try {
        const auto store = std::make_shared<Store>();
        store->saveAs(arguments[1] + "/pixel", {}, Job());
        Project project = withSampleFilm({}, *store, Job());
        store->save(project);

        Storyboard board = *project.storyboard;
        board.sound.tracks.clear();
        project.storyboard = board;
        store->saveAs(arguments[1] + "/steps", project, Job());
        for (const FilmEvent& event : Projector(store).film(project).events()) std::cout << event.frame << '\n';

        const auto add = [&](const QString& path) { return store->addAsset({.name = path}, {path}, Job()).asset.id; };
        board = {.title = board.title};
        board.shots.append({.id = "take", .take = add(arguments[2]), .title = board.title});
        board.shots.append({.id = "still",
                            .frames = 36,
                            .dialogue = {{"Fox", "We have walked a long way, and it is getting dark."}},
                            .cameraMove = StoryShot::CameraMove::PushIn,
                            .panel = add(arguments[3]),
                            .fadeIn = 12});
        board.shots.append({.id = "card", .frames = 12, .action = "The fox looks up at the lantern."});
        project.storyboard = board;
        store->saveAs(arguments[1] + "/filmed", project, Job());
    } catch (const Error& error) {
        std::cerr << error.message().toStdString() << '\n';
        return 1;
    }
    return 0;
}
