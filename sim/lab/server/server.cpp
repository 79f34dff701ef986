#include "sim/lab/server/server.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <map>
#include <thread>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/lab/limits.hpp"
#include "sim/lab/server/access.hpp"
#include "sim/lab/server/job_queue.hpp"
#include "sim/lab/server/launcher.hpp"
#include "sim/os/files.hpp"
#include "sim/os/process.hpp"
#include "sim/os/temporary_folder.hpp"
#include "sim/report/phrases.hpp"

namespace loadstone {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t connection_threads = 256;
constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The page's files by their routes. They are read once, so no request ever names a file.
std::map<std::string, LabReply> page_files(const std::filesystem::path& folder) {
    const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                   {".css", "text/css"},
                                                   {".js", "text/javascript"},
                                                   {".svg", "image/svg+xml"}};
    std::map<std::string, LabReply> files;
    for (const std::filesystem::path& file : list_files(folder, {"loadstone serve"})) {
        if (const auto type = types.find(file.extension()); type != types.end())
            files[file.filename() == "index.html" ? "/" : "/" + file.filename().string()] = {read_file(file, {file}),
                                                                                             type->second};
    }
    return files;
}

/// Calls `visit(descriptor, address, port)` for each of the process's sockets that has a peer on the network.
template <class Visit>
void for_each_connection(Visit visit) {
    for (int descriptor = 3; descriptor < static_cast<int>(4 * connection_threads); ++descriptor) {
        sockaddr_storage peer{};
        socklen_t length = sizeof peer;
        auto* const address = reinterpret_cast<sockaddr*>(&peer);
        if (::getpeername(descriptor, address, &length) != 0 || peer.ss_family == AF_UNIX) continue;
        std::array<char, NI_MAXHOST> host{};
        std::array<char, NI_MAXSERV> port{};
        ::getnameinfo(address, length, host.data(), host.size(), port.data(), port.size(),
                      NI_NUMERICHOST | NI_NUMERICSERV);
        visit(descriptor, std::string_view(host.data()), std::string_view(port.data()));
    }
}

/// The library does not tell a handler its socket, which alone shows that the client has gone.
int socket_of(const httplib::Request& request) {
    int found = -1;
    for_each_connection([&](int descriptor, std::string_view address, std::string_view port) {
        if (address == request.remote_addr && port == std::to_string(request.remote_port)) found = descriptor;
    });
    return found;
}

void send_reply(const LabReply& reply, httplib::Response& response) {
    response.status = reply.status;
    response.set_content(reply.body, reply.type);
}

class LabServer {
public:
    LabServer(const LabSettings& settings, const JobLauncher& launcher)
        : access_(settings.host),
          launcher_(launcher),
          queue_(allowed_cores() + 1),
          files_(page_files(settings.folders.bundled / "lab/page")) {
        configure();
        route();
        port_ = settings.port == 0 ? http_.bind_to_any_port(settings.host) : settings.port;
        if (port_ < 0 || (settings.port != 0 && !http_.bind_to_port(settings.host, port_)))
            throw InputError(
                {"loadstone serve"},
                fmt::format("cannot listen on port {} of {}: it is in use, is not allowed, or the address is not "
                            "this machine's; --port 0 picks a free port",
                            settings.port, in_quotes(settings.host)));
        // The library leaves room for five connections, and a class arrives at once.
        ::listen(listener_, SOMAXCONN);
    }

    [[nodiscard]] std::string url() const { return access_.url(port_); }
    void listen() { http_.listen_after_bind(); }

    /// From another thread. It may have to be called again if `listen` had not yet begun.
    void stop() {
        is_stopping_ = true;
        if (http_.is_running() && !std::exchange(was_stopped_, true)) http_.stop();
        for_each_connection(
            [](int descriptor, std::string_view, std::string_view) { ::shutdown(descriptor, SHUT_RD); });
    }

private:
    void configure() {
        http_.new_task_queue = [] { return new httplib::ThreadPool(connection_threads); };
        // An idle connection would hold a thread.
        http_.set_keep_alive_max_count(1);
        http_.set_tcp_nodelay(true);
        http_.set_payload_max_length(lab_limit::request_bytes);
        // By default a second server could share the port, and take half of the requests.
        http_.set_socket_options([this](socket_t socket) {
            const int yes = 1;
            ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
            listener_ = socket;
        });
        http_.set_default_headers({{"Content-Security-Policy", content_policy},
                                   {"X-Content-Type-Options", "nosniff"},
                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                   {"Referrer-Policy", "same-origin"},
                                   {"Cache-Control", "no-store"}});
    }

    void route() {
        http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            // The library's Brotli takes longer than a simulation.
            const bool takes_gzip = request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos;
            httplib::Headers& headers = const_cast<httplib::Request&>(request).headers;
            headers.erase("Accept-Encoding");
            if (takes_gzip) headers.emplace("Accept-Encoding", "gzip");
            // Whatever a body is called, it is JSON, and the library must not take it apart.
            headers.erase("Content-Type");
            try {
                check_sender(request, response);
                if (request.method == "POST" && is_operation(request.path)) {
                    check_body(request);
                    return httplib::Server::HandlerResponse::Unhandled;
                }
                send_reply(reply_without_body(request), response);
            } catch (const Refusal& refusal) {
                // A person reads what the page's own address gives.
                const LabReply sentence{capitalised(refusal.what()) + ".\n", "text/plain; charset=utf-8",
                                        refusal.status};
                send_reply(request.path == "/" ? sentence : LabReply::error(refusal.status, refusal.what()), response);
            }
            return httplib::Server::HandlerResponse::Handled;
        });
        http_.Post("/api/.*", [this](const httplib::Request& request, httplib::Response& response) {
            try {
                send_reply(run_job(request), response);
            } catch (const Refusal& refusal) {
                send_reply(LabReply::error(refusal.status, refusal.what()), response);
            }
        });
        http_.set_error_handler([](const httplib::Request&, httplib::Response& response) {
            if (!response.body.empty()) return;
            const std::string too_large = fmt::format("the request is past the limit of {} MiB, with its uploads",
                                                      lab_limit::request_bytes >> 20U);
            send_reply(LabReply::error(response.status,
                                       response.status == 413 ? too_large : "the request could not be served"),
                       response);
        });
    }

    static bool is_operation(std::string_view path) {
        return path.starts_with("/api/") && LabOperations::has(path.substr(5));
    }

    void check_sender(const httplib::Request& request, httplib::Response& response) const {
        const std::string host = request.get_header_value("Host");
        access_.check_host(host);
        const std::string site = request.get_header_value("Sec-Fetch-Site");
        const bool is_foreign =
            (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) ||
            (request.path != "/" && (site == "cross-site" || site == "same-site"));
        if (is_foreign) throw Refusal(403, "the lab does not answer another site's page, by its Origin");
        if (access_.token().empty()) return;
        const std::string cookie = fmt::format("loadstone-{}=", port_);
        if (access_.is_token(request.get_param_value("token")))
            return response.set_header("Set-Cookie", cookie + access_.token() + "; Path=/; HttpOnly; SameSite=Strict");
        const std::string given = request.get_header_value("Cookie") + ';' + request.get_header_value("Authorization");
        for (const std::string_view part : split(given, ';')) {
            for (const std::string& lead : {cookie, std::string("Bearer ")}) {
                if (trim(part).starts_with(lead) && access_.is_token(trim(part).substr(lead.size()))) return;
            }
        }
        throw Refusal(
            401,
            "this lab needs its token, which is new at each start; open the whole URL that `loadstone serve` printed");
    }

    /// The library's limit holds only for a plain body of a stated length.
    static void check_body(const httplib::Request& request) {
        if (request.has_header("Transfer-Encoding") || !request.has_header("Content-Length"))
            throw Refusal(411, "send the body with a Content-Length");
        if (request.has_header("Content-Encoding")) throw Refusal(415, "send the body uncompressed");
    }

    LabReply reply_without_body(const httplib::Request& request) {
        const bool is_get = request.method == "GET" || request.method == "HEAD";
        if (is_get && request.path == "/api/scenarios") return run_job(request);
        const auto file = files_.find(request.path);
        if (file != files_.end() && is_get) return file->second;
        if (file != files_.end() || is_operation(request.path))
            throw Refusal(405, is_get ? "this route takes POST" : "this route takes another method");
        throw Refusal(404, "the lab has no such route");
    }

    /// Waits for so many milliseconds for `other`, which may be -1. Throws if nobody waits for the answer any more.
    [[nodiscard]] bool is_readable(int other, int client, int patience) const {
        std::array<pollfd, 2> watched{{{other, POLLIN, 0}, {client, POLLRDHUP, 0}}};
        ::poll(watched.data(), watched.size(), patience);
        if (is_stopping_) throw Refusal(503, "the lab is being stopped");
        if (watched[1].revents != 0) throw Refusal(400, "the connection was closed before the answer was ready");
        return watched[0].revents != 0;
    }

    LabReply run_job(const httplib::Request& request) {
        constexpr int patience = 50;  // In milliseconds
        const int client = socket_of(request);
        const bool in_background = request.get_header_value("X-Priority") == "low";
        JobQueue::Ticket ticket(queue_, request.remote_addr, request.get_header_value("X-Visitor").substr(0, 64),
                                in_background);
        while (!ticket.wait(milliseconds(patience))) (void)is_readable(-1, client, 0);
        LabJob job = launcher_.start(
            {request.path.substr(5), request.body, ticket.is_alone() ? std::min(allowed_cores(), 2U) : 1});
        if (in_background) job.lower_priority();
        const auto began = std::chrono::steady_clock::now();
        for (bool is_slow = in_background;;) {
            if (is_readable(job.descriptor(), client, patience)) {
                if (std::optional<LabReply> reply = job.receive()) return std::move(*reply);
            }
            const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
            if (seconds > lab_limit::seconds)
                throw Refusal(
                    422, fmt::format("the simulation passed the time limit of {} s; try less work or fewer trials, or "
                                     "use the command line",
                                     lab_limit::seconds));
            if (seconds > lab_limit::quick_seconds && !std::exchange(is_slow, true)) {
                ticket.turn_slow();
                job.lower_priority();
            }
        }
    }

    LabAccess access_;
    const JobLauncher& launcher_;
    JobQueue queue_;
    std::map<std::string, LabReply> files_;
    httplib::Server http_;
    int listener_ = -1;
    int port_ = 0;
    bool was_stopped_ = false;
    std::atomic<bool> is_stopping_ = false;
};

}  // namespace

void serve_lab(const LabSettings& settings, const std::function<void(const std::string&)>& ready) {
    sigset_t endings;
    sigemptyset(&endings);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, signal);
    ::pthread_sigmask(SIG_BLOCK, &endings, nullptr);
    const TemporaryFolder scratch;
    const JobLauncher launcher(settings.folders, scratch.path());
    LabServer server(settings, launcher);
    ready(server.url());
    std::atomic<bool> has_ended = false;
    const std::jthread listener([&] {
        server.listen();
        has_ended = true;
    });
    const timespec moment{0, 100'000'000};
    for (bool is_stopping = false; !has_ended;) {
        is_stopping = ::sigtimedwait(&endings, nullptr, &moment) > 0 || is_stopping;
        if (is_stopping) server.stop();
    }
}

}  // namespace loadstone
