#include "wildkeep/daemon/console_socket.hpp"

#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/text.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view socket_name = "console.sock";

/// Calls `bind` or `connect` with the socket's address, and returns the error if there is one.
std::error_code call_with_address(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket,
                                  const fs::path& data) {
    if (!socket.is_open()) {
        return std::make_error_code(std::errc::too_many_files_open);
    }
    sockaddr_un address{.sun_family = AF_UNIX};
    std::string path = console_socket_path(data).string();
    Descriptor folder;
    if (path.size() >= sizeof address.sun_path) {
        // An address holds about a hundred bytes, but an open folder has a short name under /proc.
        folder = Descriptor{open(data.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
        if (!folder.is_open()) {
            return {errno, std::generic_category()};
        }
        path = fmt::format("/proc/self/fd/{}/{}", folder.get(), socket_name);
    }
    path.copy(address.sun_path, path.size());
    const bool worked = call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    return {worked ? 0 : errno, std::generic_category()};
}

std::string encode(const ConsoleRequest& request) {
    // plain_text takes out tabs and line breaks; the password comes last so that it may keep its tabs.
    const Overloaded fields{
        [](const RunCommand& command) { return fmt::format("command\t{}\n", plain_text(command.text)); },
        [](const AddAccount& account) {
            return fmt::format("account\t{}\t{}\t{}\n", name_of(account.role), plain_text(account.name),
                               account.password);
        },
        [](const SetPassword& reset) {
            return fmt::format("password\t{}\t{}\n", plain_text(reset.name), reset.password);
        },
    };
    return std::visit(fields, request);
}

} // namespace

fs::path console_socket_path(const fs::path& data) {
    return data / socket_name;
}

Result<Descriptor> listen_for_console(const fs::path& data) {
    Descriptor listener{socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    unlink(console_socket_path(data).c_str());

    // Whoever can open the socket is an administrator, so it must never exist with a wider mode than 0600.
    // Linux gives the file the mode that the socket has when it is bound.
    fchmod(listener.get(), S_IRUSR | S_IWUSR);
    std::error_code error = call_with_address(bind, listener, data);
    if (!error && listen(listener.get(), SOMAXCONN) != 0) {
        error = {errno, std::generic_category()};
    }
    if (error) {
        return fail(Code::unavailable, "cannot make the console's socket {}: {}", console_socket_path(data).string(),
                    error.message());
    }
    return listener;
}

Result<ConsoleRequest> decode_console_request(std::string_view line) {
    const std::string_view kind = take_until(line, "\t");
    if (kind == "command") {
        return RunCommand{std::string{line}};
    }
    if (kind == "password") {
        const std::string_view name = take_until(line, "\t");
        return SetPassword{std::string{name}, std::string{line}};
    }
    const std::optional<Role> role = enum_named<Role>(take_until(line, "\t"));
    if (kind != "account" || !role) {
        return fail(Code::bad_request, "This daemon does not know that request. Is it another version?");
    }
    const std::string_view name = take_until(line, "\t");
    return AddAccount{*role, std::string{name}, std::string{line}};
}

std::string encode_console_answer(const Result<std::string>& answer) {
    return (answer ? '+' + *answer : '-' + answer.error().message) + '\0';
}

Result<Descriptor> connect_to_daemon(const fs::path& data) {
    Descriptor daemon{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    const std::error_code error = call_with_address(connect, daemon, data);
    if (error == std::errc::no_such_file_or_directory || error == std::errc::connection_refused) {
        return fail(Code::not_found, "no daemon is running on the data folder {}", data.string());
    }
    if (error) {
        return fail(Code::unavailable, "cannot open {}: {}{}", console_socket_path(data).string(), error.message(),
                    error == std::errc::permission_denied ? "; only the daemon's own user may" : "");
    }
    return daemon;
}

Result<std::string> ask_daemon(const Descriptor& daemon, const ConsoleRequest& request) {
    const std::string line = encode(request);
    if (line.size() > console_request_bytes) {
        return fail(Code::bad_request, "that is longer than the {} bytes that a daemon reads", console_request_bytes);
    }
    std::string answer;
    if (std::cmp_equal(send(daemon.get(), line.data(), line.size(), MSG_NOSIGNAL), line.size())) {
        std::array<char, 4096> chunk{};
        for (ssize_t size = 0; (size = recv(daemon.get(), chunk.data(), chunk.size(), 0)) > 0;) {
            answer.append(chunk.data(), size);
        }
    }
    if (answer.size() < 2 || !answer.ends_with('\0')) {
        return fail(Code::unavailable, "the daemon went away before it answered");
    }
    std::string text = answer.substr(1, answer.size() - 2);
    if (!answer.starts_with('+')) {
        return std::unexpected{Failure{Code::bad_request, std::move(text)}};
    }
    return text;
}

} // namespace wildkeep::daemon
