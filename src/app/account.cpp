#include "app/console_socket.hpp"
#include "app/daemon_commands.hpp"
#include "app/terminal.hpp"
#include "wildkeep/host/host.hpp"

#include <chrono>
#include <thread>

namespace wildkeep::app {

namespace {

using namespace std::chrono_literals;

Result<> add_wherever_the_store_is(const std::filesystem::path& data, const AddAccount& account) {
    // The folder is locked with no socket while a daemon starts or stops, and while another `account add` runs.
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (true) {
        const Result<std::unique_ptr<Store>> store = Store::open(data);
        if (store) {
            return add_account(**store, account.name, account.password, account.role);
        }
        if (store.error().code != Code::locked || std::chrono::steady_clock::now() > deadline) {
            return std::unexpected{store.error()};
        }
        const Result<Descriptor> daemon = connect_to_daemon(data);
        if (daemon) {
            const Result<std::string> answer = ask_daemon(*daemon, account);
            return answer ? Result<>{} : std::unexpected{answer.error()};
        }
        if (daemon.error().code != Code::not_found) {
            return std::unexpected{daemon.error()};
        }
        std::this_thread::sleep_for(100ms);
    }
}

} // namespace

int run_account_add(const std::filesystem::path& data, const std::string& name, Role role) {
    const Result<std::string> password = read_password();
    if (!password) {
        return report_failure(password.error().message);
    }
    if (const Result<> added = add_wherever_the_store_is(data, {role, name, *password}); !added) {
        return report_failure(added.error().message);
    }
    print_plainly(stdout, fmt::format("Added {} as {} in {}.", name, name_of(role), data.string()));
    return exit_success;
}

} // namespace wildkeep::app
