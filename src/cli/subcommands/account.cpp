// Accounts and service keys, whether or not the daemon runs.
#include "cli/subcommands/server_data.hpp"
#include "wildkeep/daemon/console_socket.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/host/backend.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <fmt/ranges.h>

#include <chrono>
#include <thread>

namespace wildkeep::cli {

namespace {

using namespace std::chrono_literals;

/// Does it `directly` if the store is free, and otherwise sends `request` to the daemon that has it.
Result<std::string> wherever_the_store_is(const std::filesystem::path& data, const daemon::ConsoleRequest& request,
                                          const std::function<Result<std::string>(Store&)>& directly) {
    // The folder is locked with no socket while a daemon starts or stops, and while another `account` runs.
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (true) {
        const Result<std::unique_ptr<Store>> store =
            sqlite::open(data, [](const std::string& what) { daemon::print_plainly(stderr, "Warning: " + what); });
        if (store) {
            return directly(**store);
        }
        if (store.error().code != Code::locked || std::chrono::steady_clock::now() > deadline) {
            return std::unexpected{store.error()};
        }
        const Result<Descriptor> daemon = daemon::connect_to_daemon(data);
        if (daemon) {
            return daemon::ask_daemon(*daemon, request);
        }
        if (daemon.error().code != Code::not_found) {
            return std::unexpected{daemon.error()};
        }
        std::this_thread::sleep_for(100ms);
    }
}

/// Opening the store would make one, and a mistyped folder should be named as the mistake.
Result<> check_world_exists(const std::filesystem::path& data) {
    if (std::error_code error; !std::filesystem::exists(data / sqlite::file_name, error) && !error) {
        return fail(Code::not_found, "there is no world in the data folder {}", data.string());
    }
    return {};
}

Result<int> run_key_command(const std::filesystem::path& data, const std::string& command,
                            const std::function<Result<std::string>(Store&)>& directly) {
    const std::string output = TRY(wherever_the_store_is(data, daemon::RunCommand{command}, directly));
    daemon::print_plainly(stdout, output);
    return exit_success;
}

} // namespace

Result<int> run_account_add(const std::filesystem::path& data, const std::string& name, Role role) {
    const std::string password = TRY(daemon::read_password());
    const auto directly = [&](Store& store) -> Result<std::string> {
        TRY(add_account(store, name, password, role));
        return {};
    };
    std::ignore = TRY(wherever_the_store_is(data, daemon::AddAccount{role, name, password}, directly));
    daemon::print_plainly(stdout, fmt::format("Added {} as {} in {}.", name, name_of(role), data.string()));
    return exit_success;
}

Result<int> run_account_password(const std::filesystem::path& data, const std::string& name) {
    TRY(check_world_exists(data));
    const std::string password = TRY(daemon::read_password());
    const auto directly = [&](Store& store) -> Result<std::string> {
        TRY(set_password(store, name, password));
        return {};
    };
    std::ignore = TRY(wherever_the_store_is(data, daemon::SetPassword{name, password}, directly));
    daemon::print_plainly(stdout, fmt::format("{} has a new password, and must log in again.", name));
    return exit_success;
}

Result<int> run_key_add(const std::filesystem::path& data, const std::string& name,
                        const std::vector<std::string>& scopes) {
    std::ignore = TRY(plan_service_key(name, scopes));
    return run_key_command(data, fmt::format(".add_key {} {}", name, fmt::join(scopes, " ")),
                           [&](Store& store) { return add_service_key(store, name, scopes); });
}

Result<int> run_key_list(const std::filesystem::path& data) {
    TRY(check_world_exists(data));
    return run_key_command(data, ".keys", list_service_keys);
}

Result<int> run_key_revoke(const std::filesystem::path& data, const std::string& name) {
    TRY(check_world_exists(data));
    std::ignore = TRY(plan_service_key(name, {}));
    return run_key_command(data, ".revoke_key " + name, [&](Store& store) { return revoke_service_key(store, name); });
}

} // namespace wildkeep::cli
