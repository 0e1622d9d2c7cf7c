#pragma once

#include <QFrame>

namespace cw {

/// What an artist with no key sees first: the four ways to come by clips, and what each costs.
class ChoicesPage : public QFrame {
    Q_OBJECT
public:
    ChoicesPage();

signals:
    void puppetChosen();
    void ownFilesChosen();
    void keyChosen();
    void ownServerChosen();
};

}  // namespace cw
