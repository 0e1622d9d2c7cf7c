#pragma once

#include <QWidget>

class QComboBox;
class QLabel;

namespace cw {

class Session;

/// The bible's adapter, chosen among those that the project has trained.
class AdapterBox : public QWidget {
    Q_OBJECT
public:
    explicit AdapterBox(Session& session);

    void follow();

signals:
    void trainingWanted();

private:
    void choose(const QString& weights);
    [[nodiscard]] QString note() const;

    Session& m_session;
    QComboBox* m_choice;
    QLabel* m_note;
};

}  // namespace cw
