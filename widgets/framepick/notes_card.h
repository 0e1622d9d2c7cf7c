#pragma once

#include <QFrame>

class QLabel;

namespace cw {

/// What the artist should know about a cut. Once dismissed, it returns only with other notes.
class NotesCard : public QFrame {
    Q_OBJECT
public:
    NotesCard();
    void setNotes(const QStringList& notes);

private:
    QLabel* m_text;
};

}  // namespace cw
