#include "app/studio/banners.h"
#include "app/studio/import_commands.h"
#include "app/studio/library/library_panel.h"
#include "app/studio/main_window.h"
#include "core/project/puppet_entry.h"
#include "widgets/export/export_workspace.h"
#include "widgets/framepick/framepick_workspace.h"
#include "widgets/generate/generate_workspace.h"
#include "widgets/generate/puppet/puppet_intake.h"

namespace cw {

void MainWindow::joinPuppets(QAction* begin, const Banners& banners) {
    PuppetIntake* intake = &m_generate->puppetIntake();
    const auto showPuppet = [this] {
        emit m_generate->atelier().stepWanted(Atelier::Step::Puppet);
        showWorkspace(m_generate);
    };
    connect(begin, &QAction::triggered, this, [this, showPuppet] {
        m_session.createUntitled();
        showPuppet();
    });
    connect(intake, &PuppetIntake::made, this, showPuppet);
    connect(m_generate, &GenerateWorkspace::exportWanted, this, [this] { showWorkspace(m_export); });

    connect(m_imports, &ImportCommands::firstFileGiven, intake,
            [intake](const QString& path) { intake->takeFile(path, false); });
    connect(m_imports, &ImportCommands::firstPictureGiven, intake,
            [intake](const QImage& picture) { intake->takePicture(picture, false); });
    connect(intake, &PuppetIntake::filesDeclined, m_imports, &ImportCommands::importFiles);
    connect(intake, &PuppetIntake::pictureDeclined, m_imports, &ImportCommands::importPicture);
    connect(m_imports, &ImportCommands::clipsGiven, this, [this] {
        if (m_generate->showsPuppet()) showWorkspace(m_framePick);
    });

    connect(&banners, &Banners::puppetWanted, intake, &PuppetIntake::takeStill);
    connect(m_library, &LibraryPanel::puppetWanted, intake, [this, intake, showPuppet](const QString& id) {
        if (m_session.project().puppets->ofAnimation(id)) return showPuppet();
        m_session.project().animation(id) ? intake->takeStill(id) : intake->takeAsset(id, {});
    });
}

}  // namespace cw
