// The Unix socket in the data folder through which `wildkeep console` and `wildkeep account` reach a daemon.
//
// A connection carries one request and its answer. The request is a line of tab-separated fields: "command", TEXT;
// "account", ROLE, NAME, PASSWORD; or "password", NAME, PASSWORD. The answer is "+" or "-" for success or failure, the
// text, and a zero byte.
#pragma once

#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/role.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

namespace wildkeep::daemon {

inline constexpr std::size_t console_request_bytes = std::size_t{64} * 1024;

struct RunCommand {
    std::string text;
};

struct AddAccount {
    Role role = Role::player;
    std::string name;
    std::string password; ///< Holds no line break.
};

struct SetPassword {
    std::string name;
    std::string password; ///< Holds no line break.
};

using ConsoleRequest = std::variant<RunCommand, AddAccount, SetPassword>;

std::filesystem::path console_socket_path(const std::filesystem::path& data);

/// The caller holds the folder's lock, so a socket that is there already is a dead daemon's.
Result<Descriptor> listen_for_console(const std::filesystem::path& data);

Result<ConsoleRequest> decode_console_request(std::string_view line);
std::string encode_console_answer(const Result<std::string>& answer);

/// Fails with Code::not_found when no daemon is there.
Result<Descriptor> connect_to_daemon(const std::filesystem::path& data);

/// Waits for the answer, however long the daemon takes.
Result<std::string> ask_daemon(const Descriptor& daemon, const ConsoleRequest& request);

} // namespace wildkeep::daemon
