#include "cli/subcommands/server_data.hpp"
#include "wildkeep/daemon/console_socket.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <chrono>
#include <thread>

namespace wildkeep::cli {

namespace {

using namespace std::chrono_literals;

/// Does it `directly` if the store is free, and otherwise sends `request` to the daemon that has it.
Result<> wherever_the_store_is(const std::filesystem::path& data, const daemon::ConsoleRequest& request,
                               const std::function<Result<>(Store&)>& directly) {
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
            TRY(daemon::ask_daemon(*daemon, request));
            return {};
        }
        if (daemon.error().code != Code::not_found) {
            return std::unexpected{daemon.error()};
        }
        std::this_thread::sleep_for(100ms);
    }
}

} // namespace

Result<int> run_account_add(const std::filesystem::path& data, const std::string& name, Role role) {
    const std::string password = TRY(daemon::read_password());
    const auto directly = [&](Store& store) { return add_account(store, name, password, role); };
    TRY(wherever_the_store_is(data, daemon::AddAccount{role, name, password}, directly));
    daemon::print_plainly(stdout, fmt::format("Added {} as {} in {}.", name, name_of(role), data.string()));
    return exit_success;
}

Result<int> run_account_password(const std::filesystem::path& data, const std::string& name) {
    // Opening the store would make one, and a mistyped folder should be named as the mistake.
    if (std::error_code error; !std::filesystem::exists(data / sqlite::file_name, error) && !error) {
        return fail(Code::not_found, "there is no world in the data folder {}", data.string());
    }
    const std::string password = TRY(daemon::read_password());
    const auto directly = [&](Store& store) { return set_password(store, name, password); };
    TRY(wherever_the_store_is(data, daemon::SetPassword{name, password}, directly));
    daemon::print_plainly(stdout, fmt::format("{} has a new password, and must log in again.", name));
    return exit_success;
}

} // namespace wildkeep::cli
