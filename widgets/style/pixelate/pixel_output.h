#pragma once

#include <QFrame>

namespace cw {

class Form;
class PixelStudio;
class Session;

/// The foot of the page: saves the result, or adds it to the project. Both are jobs of the session.
class PixelOutput : public QFrame {
    Q_OBJECT
public:
    PixelOutput(PixelStudio& studio, Session& session);

signals:
    /// See Form::entered().
    void entered();

private:
    void follow();
    [[nodiscard]] QString resultName() const;
    void askWhere();
    void confirm(const QString& path);
    void save(const QString& path);
    void addToProject();

    PixelStudio& m_studio;
    Session& m_session;
    Form* m_form;
    QAction *m_save, *m_add;
    QString m_folder;  // last saved to
};

}  // namespace cw
