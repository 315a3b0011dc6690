#include "wildkeep/daemon/serve.hpp"

#include "daemon/console_listener.hpp"
#include "daemon/notifier.hpp"
#include "daemon/preparation.hpp"
#include "daemon/signals.hpp"
#include "wildkeep/content/folder.hpp"
#include "wildkeep/core/exit_status.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/config.hpp"
#include "wildkeep/daemon/logging.hpp"
#include "wildkeep/daemon/ownership.hpp"
#include "wildkeep/daemon/routes.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/daemon/threaded_executor.hpp"
#include "wildkeep/daemon/tick_schedule.hpp"
#include "wildkeep/host/load_governor.hpp"
#include "wildkeep/net/server.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace wildkeep::daemon {

namespace {

using Clock = TickSchedule::Clock;

constexpr std::chrono::seconds stop_time{60};

class Daemon {
public:
    explicit Daemon(Config config) : config_(std::move(config)) {}
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;

    ~Daemon() {
        webhooks_.reset(); // They save how far they have come.
        executor_.stop();
    }

    /// Whatever can fail without the data folder comes first, so that a bad start leaves no trace in it.
    Result<> start() {
        notifier_.status("Loading the content");
        const std::shared_ptr<const Catalog> catalog = TRY(prepare_content(config_));
        const std::vector<std::string> secrets = TRY(read_webhook_secrets(config_.webhooks));
        TRY(take_port());
        notifier_.status("Loading the saved world");
        TRY(open_data());
        webhooks_ = TRY(Webhooks::start(config_.webhooks, secrets, std::int64_t{config_.outbox_megabytes} << 20,
                                        *store_, executor_));
        TRY(start_host(catalog));
        backups_ = start_backups(config_);
        publish_pulse();
        server_->start();

        // In one write, so that whoever has read the first line has them all.
        std::string ready = fmt::format("listening on {}", url());
        for (const std::string& telnet_url : telnet_urls_) {
            ready += fmt::format("\nlistening on {}", telnet_url);
        }
        print_plainly(stdout, ready);
        report_status();
        notifier_.ready();
        return {};
    }

    /// Ticks until the host has stopped, and says whether its last save worked.
    Result<> run() {
        TickSchedule schedule{Clock::now()};
        while (!host_->stopped()) {
            wait_until(schedule.next_due());
            const bool still_sending = server_->backlog() > 1;
            profile_.begin_tick();
            tick();
            profile_.end_tick();
            const Ticks lost = schedule.advance(Clock::now());
            note_lost_time(lost);
            host_->shed(governor_.observe(still_sending || schedule.next_due() < Clock::now()));
            meter_.time_tick(profile_, lost);
            notifier_.feed_watchdog(Clock::now());
            report_status();
            give_up_if_stuck_stopping();
        }
        if (recorder_) {
            recorder_->finish(host_->world());
        }
        return *host_->stopped();
    }

    /// Leaves the reason where `systemctl status` shows it.
    int give_up(const Failure& failure) {
        notifier_.status("Failed: " + failure.message);
        return log_failure(failure.message);
    }

private:
    [[nodiscard]] std::string url() const {
        return fmt::format("{}://{}", config_.security.has_tls() ? "https" : "http", net::describe(server_->address()));
    }

    Result<> take_port() {
        routes_ = TRY(prepare_routes(config_));
        server_ = TRY(net::Server::listen(config_.listen, config_.net_limits, *routes_, config_.security));
        log_exposure(*server_, config_.security);
        telnet_urls_ = TRY(open_telnet(*server_, config_));
        return {};
    }

    Result<> open_data() {
        store_ = TRY(open_store(config_, [this] { folder_repaired_ = true; }));
        console_ = TRY(ConsoleListener::open(config_.data));
        recorder_ = TRY(start_recording(config_));
        return {};
    }

    Result<> start_host(const std::shared_ptr<const Catalog>& catalog) {
        HostOptions options{
            .guests = config_.guests,
            .limits = config_.host_limits,
            .load_content = [this] { return read_again(); },
            .frame_rate = config_.frame_rate,
            .profile = &profile_,
            .observer = recorder_.get(),
            .registration = config_.registration,
            .folder = content::folder_on_disk(config_.content),
            .real_time =
                [] { return std::int64_t{std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())}; },
            .passwords = config_.passwords,
            .wants_event =
                [this](std::string_view name) {
                    return std::ranges::any_of(config_.webhooks, [&](const Webhook& one) { return one.wants(name); });
                },
        };
        host_ = TRY(Host::start(std::move(options), catalog, *store_, executor_));
        return {};
    }

    /// Runs on the content queue for every reload, whoever asked for it.
    content::LoadResult read_again() {
        notifier_.reloading();
        content::LoadResult loaded = content::load_world(config_.content);
        renew_certificate(*server_, config_.security, loaded);
        notifier_.ready();
        return loaded;
    }

    /// A grant is read, carried out and saved. Looking in between ticks lets it do all that in one tick and not three.
    void wait_until(Clock::time_point due) {
        constexpr std::chrono::milliseconds between_looks{2};
        while (routes_->api().is_backend_busy(host_->now()) && Clock::now() + 2 * between_looks < due) {
            std::this_thread::sleep_for(between_looks);
            host_->finish_jobs();
            routes_->api().serve(*host_);
        }
        std::this_thread::sleep_until(due);
    }

    void tick() {
        for (net::Arrival& arrival : server_->take_arrivals()) {
            pass_to_host(arrival);
        }
        if (folder_repaired_.exchange(false)) {
            if (const Result<> reopened = console_->reopen_if_gone(); !reopened) {
                spdlog::error("{}", plain_text(reopened.error().message));
            }
        }
        console_->take_requests(*host_);
        routes_->api().serve(*host_);
        obey_signals();

        std::vector<protocol::Delivery> deliveries = host_->tick();

        publish_pulse(); // First, so that whoever hears of a reload then gets the new sprites.
        server_->send(std::move(deliveries));
        console_->send_answers();
    }

    void pass_to_host(net::Arrival& arrival) {
        const ConnectionId id = arrival.connection;
        const Overloaded pass{
            [&](const net::Opened& opened) {
                warn_if_in_the_clear(opened.origin);
                host_->connect(id, {opened.origin.address, opened.origin.loopback, opened.encoding, opened.text,
                                    opened.origin.in_the_clear()});
            },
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

    void warn_if_in_the_clear(const net::Origin& origin) {
        if (origin.in_the_clear() && Clock::now() >= next_clear_warning_) {
            spdlog::warn("{} has connected without TLS, so its password and token cross the network in the clear{}",
                         origin.address,
                         origin.forwarded ? "; if the proxy has TLS, put it in trusted_proxies and have it send "
                                            "X-Forwarded-Proto"
                                          : "");
            next_clear_warning_ = Clock::now() + std::chrono::hours{1};
        }
    }

    void publish_pulse() {
        meter_.read(*host_);
        webhooks_->follow(meter_.tick_metrics().host.events_saved);
        const std::optional<net::CertificateFacts> certificate = server_->certificate();
        routes_->publish({.taken = Clock::now(),
                          .tick = host_->now(),
                          .players = host_->players_online(),
                          .saving = !host_->saving_paused(),
                          .catalog = host_->catalog(),
                          .tick_metrics = meter_.tick_metrics(),
                          .traffic = server_->counters(),
                          .most_connections = server_->most_connections(),
                          .certificate_expires = certificate ? std::optional{certificate->expires} : std::nullopt,
                          .recording_gap = recorder_ && !recorder_->is_recording(),
                          .backup_interval = config_.backup.every,
                          .backups = backups_ ? backups_->status() : BackupSchedule::Status{},
                          .webhooks = webhooks_->status()});
    }

    void report_status() {
        if (host_->stopping()) {
            notifier_.stopping();
            notifier_.status("Saving and stopping");
        } else if (Clock::now() >= next_status_) {
            next_status_ = Clock::now() + std::chrono::seconds{1};
            const std::size_t players = host_->players_online();
            notifier_.status(fmt::format("{} on {}: {} player{}{}{}", host_->catalog()->rules.name, url(), players,
                                         players == 1 ? "" : "s", host_->saving_paused() ? ", SAVING IS PAUSED" : "",
                                         host_->shedding() != Shedding::none ? ", overloaded" : ""));
        }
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
    const Config config_;
    Notifier notifier_;
    TickProfile profile_;
    LoadGovernor governor_;
    Meter meter_;
    std::atomic<bool> folder_repaired_ = false;
    std::unique_ptr<Store> store_;
    std::unique_ptr<BackupSchedule> backups_;
    std::unique_ptr<replay::Recorder> recorder_;
    ThreadedExecutor executor_;
    std::unique_ptr<Webhooks> webhooks_;
    std::unique_ptr<Host> host_;
    std::unique_ptr<ConsoleListener> console_;
    std::unique_ptr<Routes> routes_;
    std::unique_ptr<net::Server> server_;

    std::vector<std::string> telnet_urls_;
    Ticks unreported_loss_{0};
    Clock::time_point next_loss_report_;
    Clock::time_point next_clear_warning_;
    Clock::time_point next_status_;
    Ticks spent_stopping_{0};
};

} // namespace

int run_serve(const Config& config) {
    hold_signals();
    if (const Result<> switched = become_service_user_for(config.data); !switched) {
        return log_failure(switched.error().message);
    }
    Daemon daemon{config};
    Result<> outcome = daemon.start();
    if (outcome) {
        outcome = daemon.run();
    }
    return outcome ? exit_success : daemon.give_up(outcome.error());
}

} // namespace wildkeep::daemon
