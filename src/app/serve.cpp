// The daemon: gives the host its threads, sockets, signals and clock.
#include "app/console_listener.hpp"
#include "app/daemon_commands.hpp"
#include "app/signals.hpp"
#include "app/terminal.hpp"
#include "wildkeep/app/config.hpp"
#include "wildkeep/app/load_content.hpp"
#include "wildkeep/app/routes.hpp"
#include "wildkeep/app/threaded_workers.hpp"
#include "wildkeep/app/tick_schedule.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/server.hpp"

#include <spdlog/spdlog.h>

#include <cstdlib>
#include <thread>

namespace wildkeep::app {

namespace {

namespace fs = std::filesystem;
using Clock = TickSchedule::Clock;

constexpr std::chrono::seconds stop_time{60};

Result<WebFiles> load_client(const Config& config) {
    if (config.web) {
        return read_web_files(*config.web);
    }
    std::error_code error;
    const fs::path program = fs::read_symlink("/proc/self/exe", error);
    const fs::path installed = program.parent_path().parent_path() / "share/wildkeep/web";
    if (!fs::is_directory(installed, error)) {
        spdlog::warn("there is no browser client in {}", plain_text(installed.string()));
        return WebFiles{};
    }
    return read_web_files(installed);
}

/// Moves a result's value into `target`, or passes its failure on.
template <typename T>
Result<> keep(T& target, Result<T> result) {
    if (!result) {
        return std::unexpected{std::move(result.error())};
    }
    target = std::move(*result);
    return {};
}

class Daemon {
public:
    Daemon() = default;
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;

    ~Daemon() { workers_.stop(); }

    /// Whatever can fail without the data folder comes first, so that a bad start leaves no trace in it.
    Result<> start(const Config& config) {
        const std::shared_ptr<const Catalog> catalog = load_or_report(config.content);
        if (!catalog) {
            return fail(Code::bad_request, "the world in {} has errors, so the server did not start",
                        config.content.string());
        }
        if (Result<> listening = take_port(config); !listening) {
            return listening;
        }
        if (Result<> opened = keep(store_, Store::open(config.data)); !opened) {
            return opened;
        }
        if (Result<> opened = keep(console_, ConsoleListener::open(config.data)); !opened) {
            return opened;
        }
        HostOptions options{
            .guests = config.guests,
            .limits = config.host_limits,
            .load_content = [folder = config.content] { return content::load_world(folder); },
        };
        if (Result<> started = keep(host_, Host::start(std::move(options), catalog, *store_, workers_)); !started) {
            return started;
        }
        publish_pulse();
        server_->start();
        return {};
    }

    [[nodiscard]] const net::Address& address() const { return server_->address(); }

    /// Ticks until the host has stopped, and says whether its last save worked.
    Result<> run() {
        TickSchedule schedule{Clock::now()};
        while (!host_->stopped()) {
            std::this_thread::sleep_until(schedule.next_due());
            tick();
            note_lost_time(schedule.advance(Clock::now()));
            give_up_if_stuck_stopping();
        }
        return *host_->stopped();
    }

private:
    Result<> take_port(const Config& config) {
        Result<WebFiles> client = load_client(config);
        if (!client) {
            return std::unexpected{client.error()};
        }
        routes_.emplace(std::move(*client));
        return keep(server_, net::Server::listen(config.listen, config.net_limits, *routes_));
    }

    void tick() {
        for (net::Arrival& arrival : server_->take_arrivals()) {
            pass_to_host(arrival);
        }
        console_->take_requests(*host_);
        obey_signals();

        std::vector<protocol::Delivery> deliveries = host_->tick();

        publish_pulse(); // First, so that whoever hears of a reload then gets the new sprites.
        server_->send(std::move(deliveries));
        console_->send_answers();
    }

    void pass_to_host(net::Arrival& arrival) {
        const ConnectionId id = arrival.connection;
        const Overloaded pass{
            [&](const net::Opened& opened) { host_->connect(id, {opened.origin.address, opened.origin.loopback}); },
            [&](protocol::Request& request) { host_->receive(id, std::move(request)); },
            [&](net::Closed) { host_->disconnect(id); },
        };
        std::visit(pass, arrival.what);
    }

    void obey_signals() {
        const std::optional<Signal> signal = take_signal();
        if (host_->stopping()) {
            return;
        }
        if (signal == Signal::stop) {
            host_->stop();
        } else if (signal == Signal::reload) {
            host_->reload();
        }
    }

    void publish_pulse() {
        routes_->publish({.taken = Clock::now(),
                          .tick = host_->now(),
                          .players = host_->players_online(),
                          .saving = !host_->saving_paused(),
                          .catalog = host_->catalog()});
    }

    void note_lost_time(Ticks lost) {
        unreported_loss_ += lost;
        if (unreported_loss_ > Ticks{0} && Clock::now() >= next_loss_report_) {
            spdlog::warn("the tick could not keep up: game time fell {:.2f} s behind",
                         std::chrono::duration<double>{unreported_loss_}.count());
            unreported_loss_ = {};
            next_loss_report_ = Clock::now() + std::chrono::seconds{10};
        }
    }

    void give_up_if_stuck_stopping() {
        if (host_->stopping() && ++spent_stopping_ > stop_time) {
            spdlog::error("the last save has not finished in {} s; the world stays as of the one before",
                          stop_time.count());
            std::_Exit(exit_failure); // The storage thread is stuck, so it cannot be joined.
        }
    }

    // Destroyed from the bottom up: the goodbyes leave first, and the folder stays locked until its socket is gone.
    std::unique_ptr<Store> store_;
    ThreadedWorkers workers_;
    std::unique_ptr<Host> host_;
    std::unique_ptr<ConsoleListener> console_;
    std::optional<Routes> routes_;
    std::unique_ptr<net::Server> server_;

    Ticks unreported_loss_{0};
    Clock::time_point next_loss_report_;
    Ticks spent_stopping_{0};
};

} // namespace

int run_serve(const Config& config) {
    hold_signals();
    Daemon daemon;
    if (const Result<> started = daemon.start(config); !started) {
        return report_failure(started.error().message);
    }
    print_plainly(stdout, fmt::format("listening on http://{}", net::describe(daemon.address())));
    if (const Result<> saved = daemon.run(); !saved) {
        return report_failure(saved.error().message);
    }
    return exit_success;
}

} // namespace wildkeep::app
