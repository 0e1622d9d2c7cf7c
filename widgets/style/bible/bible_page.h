#pragma once

namespace cw {

class Session;
class StylePage;

[[nodiscard]] StylePage* makeBiblePage(Session& session);

}  // namespace cw
