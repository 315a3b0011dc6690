#include "daemon/console_listener.hpp"

#include "wildkeep/daemon/console_socket.hpp"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>

namespace wildkeep::daemon {

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_callers = 16; // More wait in the kernel's queue.
constexpr std::chrono::seconds patience{10};

std::string name_of_caller(const Descriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    const bool known = getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
    return known ? fmt::format("console (uid {})", peer.uid) : "console";
}

/// 0 if there is no such file.
std::uint64_t inode_of(const std::filesystem::path& file) {
    struct stat status{};
    return lstat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

} // namespace

struct ConsoleListener::Caller : std::enable_shared_from_this<Caller> {
    enum class Stage : std::uint8_t { asking, waiting, answered, done };

    Descriptor socket;
    Stage stage = Stage::asking;
    Clock::time_point deadline = Clock::now() + patience; ///< The time that the host takes does not count.
    std::string bytes;                                    ///< The request so far, and later what is left to send.

    void read(Host& host) {
        std::array<char, 4096> chunk{};
        while (!bytes.contains('\n')) {
            const ssize_t size = recv(socket.get(), chunk.data(), chunk.size(), 0);
            if (size < 0 && errno == EAGAIN && Clock::now() < deadline) {
                return;
            }
            if (size <= 0 || bytes.size() > console_request_bytes) {
                stage = Stage::done;
                return;
            }
            bytes.append(chunk.data(), size);
        }
        ask(host, decode_console_request(std::string_view{bytes}.substr(0, bytes.find('\n'))));
    }

    void ask(Host& host, Result<ConsoleRequest> request) {
        stage = Stage::waiting;
        Answer answer = [self = shared_from_this()](const Result<std::string>& outcome) {
            self->stage = Stage::answered;
            self->deadline = Clock::now() + patience;
            self->bytes = encode_console_answer(outcome);
        };
        if (!request) {
            answer(std::unexpected{request.error()});
        } else if (auto* command = std::get_if<RunCommand>(&*request)) {
            host.run_console_command(name_of_caller(socket), command->text, std::move(answer));
        } else if (auto* reset = std::get_if<SetPassword>(&*request)) {
            host.set_password(name_of_caller(socket), std::move(reset->name), std::move(reset->password),
                              std::move(answer));
        } else {
            auto& account = std::get<AddAccount>(*request);
            host.add_account(std::move(account.name), std::move(account.password), account.role, std::move(answer));
        }
    }

    void write() {
        const ssize_t size = send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        const bool broken = size < 0 && errno != EAGAIN;
        bytes.erase(0, std::max<ssize_t>(size, 0));
        if (broken || bytes.empty() || Clock::now() > deadline) {
            stage = Stage::done;
        }
    }
};

Result<std::unique_ptr<ConsoleListener>> ConsoleListener::open(const std::filesystem::path& data) {
    std::unique_ptr<ConsoleListener> listener{new ConsoleListener{data}};
    TRY(listener->reopen_if_gone());
    return listener;
}

ConsoleListener::~ConsoleListener() {
    // If the folder has been moved, the name may be another daemon's by now.
    if (is_in_place()) {
        unlink(console_socket_path(data_).c_str());
    }
}

Result<> ConsoleListener::reopen_if_gone() {
    if (is_in_place()) {
        return {};
    }
    Descriptor socket = TRY(listen_for_console(data_));
    socket_ = std::move(socket);
    inode_ = inode_of(console_socket_path(data_));
    return {};
}

bool ConsoleListener::is_in_place() const {
    return inode_ != 0 && inode_of(console_socket_path(data_)) == inode_;
}

void ConsoleListener::take_requests(Host& host) {
    while (callers_.size() < most_callers) {
        Descriptor accepted{accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)};
        if (!accepted.is_open()) {
            break;
        }
        callers_.push_back(std::make_shared<Caller>());
        callers_.back()->socket = std::move(accepted);
    }
    for (const std::shared_ptr<Caller>& caller : callers_) {
        if (caller->stage == Caller::Stage::asking) {
            caller->read(host);
        }
    }
}

void ConsoleListener::send_answers() {
    for (const std::shared_ptr<Caller>& caller : callers_) {
        if (caller->stage == Caller::Stage::answered) {
            caller->write();
        }
        if (caller->stage == Caller::Stage::done) {
            caller->socket = Descriptor{};
        }
    }
    std::erase_if(callers_, [](const auto& caller) { return caller->stage == Caller::Stage::done; });
}

} // namespace wildkeep::daemon
