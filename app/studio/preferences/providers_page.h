#pragma once

#include <QWidget>

namespace cw {

class Accounts;

/// A row for each provider, in which its key or address is entered and tested.
[[nodiscard]] QWidget* makeProvidersPage(Accounts& accounts);

}  // namespace cw
