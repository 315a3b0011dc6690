// The daemon's end of the console socket. It is polled from the tick and never waits, so it needs no thread.
#pragma once

#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/host/host.hpp"

#include <filesystem>
#include <memory>
#include <vector>

namespace wildkeep::daemon {

class ConsoleListener {
public:
    /// See `listen_for_console` for when this may be called.
    static Result<std::unique_ptr<ConsoleListener>> open(const std::filesystem::path& data);
    ConsoleListener(const ConsoleListener&) = delete;
    ConsoleListener& operator=(const ConsoleListener&) = delete;

    /// Removes the socket.
    ~ConsoleListener();

    /// For when the data folder has been emptied or made anew, and is still ours.
    Result<> reopen_if_gone();

    /// Hands the host every request that has come in whole.
    void take_requests(Host& host);

    void send_answers();

private:
    struct Caller;

    explicit ConsoleListener(std::filesystem::path data) : data_(std::move(data)) {}

    [[nodiscard]] bool is_in_place() const;

    std::filesystem::path data_;
    Descriptor socket_;
    std::uint64_t inode_ = 0;                      ///< Of the socket's file.
    std::vector<std::shared_ptr<Caller>> callers_; ///< Shared with the host while it works on the answer.
};

} // namespace wildkeep::daemon
