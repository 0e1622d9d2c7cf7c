#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

/// HTTP, with nothing of Cyclewright in it. It is a module of its own, loaded by `serve`, since cpp-httplib and the TLS
/// library that it brings would add a fifth to every other command's start.
namespace cw::http {

struct Call {
    /// Returns false to stop.
    using Receiver = std::function<bool(std::string_view piece)>;

    std::string method;
    std::string path;  ///< decoded
    std::multimap<std::string, std::string> query;
    std::function<std::optional<std::string>(const char* name)> header;
    /// Hands over the body, once. Returns false if it was stopped, cut off or could not be decoded.
    std::function<bool(const Receiver&)> read;
};

struct Reply {
    int status = 200;
    std::string type{};
    std::string body{};
    std::map<std::string, std::string> headers{};
    /// In place of `body`: its length, and a part of it from any offset, which is empty if it cannot be had.
    std::size_t length = 0;
    std::function<std::string(std::size_t offset, std::size_t most)> piece{};
};

class Listener {
public:
    /// Called on many threads at once. It throws nothing.
    using Handler = std::function<Reply(const Call&)>;
    /// The reply to what is not HTTP as the library takes it, by its status.
    using Explainer = std::function<Reply(int status)>;

    virtual ~Listener() = default;
    /// On 127.0.0.1; 0 picks a free one. Returns the port, or -1.
    [[nodiscard]] virtual int bind(int port) = 0;
    /// Until `shouldStop`, which is asked several times a second.
    virtual void run(const Handler& handler, const Explainer& explainer, const std::function<bool()>& shouldStop) = 0;
};

/// The type of the module's one function, `cyclewrightListener`. The caller deletes what it returns.
using MakeListener = Listener* (*)();

}  // namespace cw::http
