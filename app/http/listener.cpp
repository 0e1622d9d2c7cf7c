#include "app/http/listener.h"

#include <httplib.h>

#include <atomic>
#include <limits>
#include <thread>
#include <utility>

namespace cw::http {
namespace {

using httplib::Request;
using httplib::Response;

constexpr std::size_t threads = 128;  // each open connection holds one; further ones wait their turn
constexpr std::size_t callsAConnection = 100;
constexpr std::size_t longestPath = 1024;  // bytes; the library's patterns take stack for each
constexpr std::size_t pieceBytes = 256 << 10;
// A caller that is still sending hears no answer unless the rest is taken. More than this is cut off.
constexpr std::uint64_t mostDrained = 256 << 20;

std::uint64_t declaredLength(const Request& request) {
    return std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10);
}

/// Without either header, the library would wait for the connection to close.
bool hasBody(const Request& request) {
    return declaredLength(request) > 0 || request.has_header("Transfer-Encoding");
}

/// Cuts the ranges to a file's length. Returns false if some were asked for, and it has none of them.
bool fit(httplib::Ranges& ranges, std::size_t length) {
    if (ranges.empty()) return true;
    const auto last = httplib::Range::first_type(length) - 1;
    for (auto& [from, to] : ranges) {
        if (from < 0) from = std::max<decltype(from)>(0, last + 1 - std::exchange(to, last));  // so many from the end
        if (to < 0 || to > last) to = last;
    }
    std::erase_if(ranges, [](const httplib::Range& range) { return range.first > range.second; });
    return !ranges.empty();
}

void send(Reply reply, Response& response) {
    response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name.c_str(), value);
    if (reply.type.empty()) return;  // the explainer gives it a body
    if (!reply.piece || reply.length == 0) return response.set_content(reply.body, reply.type.c_str());
    response.status = -1;  // the library chooses between all and a range
    response.set_content_provider(
        reply.length, reply.type.c_str(),
        [piece = reply.piece](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            const std::string bytes = piece(offset, std::min(length, pieceBytes));
            return !bytes.empty() && sink.write(bytes.data(), bytes.size());
        });
}

/// A request's body, of which the handler takes as much as it likes.
class Body {
public:
    Body(const Request& request, const httplib::ContentReader* reader)
        : m_request(request), m_reader(hasBody(request) ? reader : nullptr) {}

    bool read(const Call::Receiver& receive) {
        const httplib::ContentReader* reader = std::exchange(m_reader, nullptr);
        if (!reader) return true;
        bool isWanted = !m_request.is_multipart_form_data();
        std::uint64_t drained = 0;
        const auto take = [&](const char* bytes, std::size_t size) {
            isWanted = isWanted && receive({bytes, size});
            return isWanted || (drained += size) <= mostDrained;
        };
        m_isSpent =
            m_request.is_multipart_form_data() ? (*reader)([](const auto&) { return true; }, take) : (*reader)(take);
        return m_isSpent && isWanted;
    }

    /// Returns whether the connection is ready for another request.
    bool drain() {
        if (m_reader && declaredLength(m_request) > mostDrained) return false;
        read([](std::string_view) { return false; });
        return m_isSpent;
    }

private:
    const Request& m_request;
    const httplib::ContentReader* m_reader;
    bool m_isSpent = true;
};

void answer(const Listener::Handler& handler, const Request& request, Response& response,
            const httplib::ContentReader* reader) {
    Body body(request, reader);
    const auto header = [&](const char* name) {
        return request.has_header(name) ? std::optional(request.get_header_value(name)) : std::nullopt;
    };
    Reply reply = handler({request.method, request.path, request.params, header,
                           [&](const Call::Receiver& receive) { return body.read(receive); }});
    if (!body.drain()) reply.headers["Connection"] = "close";
    // The library would cut any answer to the range, and its older versions promise bytes past the end.
    auto& ranges = const_cast<httplib::Ranges&>(request.ranges);
    if (!reply.piece || reply.length == 0) ranges.clear();
    if (!fit(ranges, reply.length))
        reply = {.status = 416, .headers = {{"Content-Range", "bytes */" + std::to_string(reply.length)}}};
    send(std::move(reply), response);
}

class Httplib : public Listener {
public:
    Httplib() {
        m_server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
        m_server.set_tcp_nodelay(true);
        m_server.set_payload_max_length(std::numeric_limits<std::size_t>::max());  // the handler has its own limits
        m_server.set_keep_alive_max_count(callsAConnection);
        m_server.set_keep_alive_timeout(1);  // s, for which an idle connection also holds up a stop
        // The library's own options would let another program listen on the same port.
        m_server.set_socket_options([this](auto socket) {
            const int yes = 1;
#ifdef _WIN32
            setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof(yes));
#else
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
#endif
            m_socket = socket;
        });
    }

    int bind(int port) override {
        constexpr auto loopback = "127.0.0.1";
        if (port == 0)
            port = m_server.bind_to_any_port(loopback);
        else if (!m_server.bind_to_port(loopback, port))
            port = -1;
        // The library is built with room for five callers, and a sixth would be kept waiting for a second.
        if (port > 0) ::listen(m_socket, SOMAXCONN);
        return port;
    }

    void run(const Handler& handler, const Explainer& explainer, const std::function<bool()>& shouldStop) override {
        using Verdict = httplib::Server::HandlerResponse;
        const auto plain = [&](const Request& request, Response& response) {
            answer(handler, request, response, nullptr);
        };
        const auto withBody = [&](const Request& request, Response& response, const httplib::ContentReader& reader) {
            answer(handler, request, response, &reader);
        };
        m_server.set_pre_routing_handler([&](const Request& request, Response& response) {
            if (request.path.size() > longestPath)
                response.status = 414;
            else if (!hasBody(request))
                plain(request, response);
            else
                return Verdict::Unhandled;
            return Verdict::Handled;
        });
        const std::string any = "[\\s\\S]*";
        m_server.Get(any, plain)
            .Options(any, plain)
            .Post(any, withBody)
            .Put(any, withBody)
            .Patch(any, withBody)
            .Delete(any, withBody);
        m_server.set_error_handler([&](const Request&, Response& response) {
            if (response.body.empty()) send(explainer(response.status), response);
        });

        std::atomic<bool> hasEnded = false;
        std::thread listening([&] {
            m_server.listen_after_bind();
            hasEnded = true;
        });
        for (bool isStopped = false; !hasEnded; std::this_thread::sleep_for(std::chrono::milliseconds(50)))
            if (!isStopped && m_server.is_running() && shouldStop()) {
                m_server.stop();
                isStopped = true;
            }
        listening.join();
    }

private:
    httplib::Server m_server;
    decltype(::socket(0, 0, 0)) m_socket{};
};

}  // namespace
}  // namespace cw::http

#ifdef _WIN32
#define CW_EXPORTED __declspec(dllexport)
#else
#define CW_EXPORTED __attribute__((visibility("default")))
#endif

extern "C" CW_EXPORTED cw::http::Listener* cyclewrightListener() {
    return new cw::http::Httplib;
}
