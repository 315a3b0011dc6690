// `grants`: a studio's site grants items over HTTP, half to players on the field and half to accounts that are away.
#include "wildkeep/core/text.hpp"
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <future>
#include <thread>

namespace wildkeep::bench {

namespace {

constexpr int site_connections = 256;

/// Posts over many connections that stay open, one request at a time on each.
class Site {
public:
    struct Post {
        std::string_view route;
        std::string body;
    };

    struct Tally {
        std::vector<double> milliseconds; ///< From when each was due, so that a backlog counts.
        std::int64_t refused = 0;
    };

    Site(const Endpoint& server, std::string key, int connections) : host_(server.name), key_(std::move(key)) {
        for (int i = 0; i < connections; ++i) {
            lines_.push_back({server.connect()});
            polled_.push_back({lines_.back().socket.get(), POLLIN});
        }
    }

    /// Sends what `make` gives for each number below `count`, at that rate, and waits for the last answer.
    Tally run(std::int64_t count, double per_second, const std::function<Post(std::int64_t)>& make) {
        constexpr int patience_ms = 30'000;
        const Clock::time_point began = Clock::now();
        const auto due = [&](std::int64_t number) {
            return began + std::chrono::ceil<Clock::duration>(Seconds{static_cast<double>(number) / per_second});
        };
        Tally tally;
        for (std::int64_t sent = 0; std::ssize(tally.milliseconds) < count;) {
            // They take turns, since the server closes one that is idle.
            for (std::size_t tried = 0; tried < lines_.size() && sent < count && due(sent) <= Clock::now(); ++tried) {
                if (Line& line = lines_[turn_++ % lines_.size()]; !line.due) {
                    line.due = due(sent);
                    post(line, make(sent++));
                }
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
            const bool all_busy = sent - std::ssize(tally.milliseconds) == std::ssize(lines_) || sent == count;
            if (poll(polled_.data(), polled_.size(), all_busy ? patience_ms : 0) == 0 && all_busy) {
                throw std::runtime_error{"the server does not answer the site"};
            }
            for (std::size_t i = 0; i < lines_.size(); ++i) {
                if (polled_[i].revents != 0) {
                    read(lines_[i], tally);
                }
            }
        }
        return tally;
    }

private:
    struct Line {
        Descriptor socket;
        std::optional<Clock::time_point> due; ///< Of the request that it is waiting on.
        std::string unread;
    };

    void post(const Line& line, const Post& what) const {
        const std::string bytes = fmt::format("POST /api/{} HTTP/1.1\r\nHost: {}\r\nAuthorization: Bearer {}\r\n"
                                              "Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
                                              what.route, host_, key_, what.body.size(), what.body);
        send(line.socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }

    static void read(Line& line, Tally& tally) {
        std::array<char, 4096> chunk{};
        const ssize_t size = recv(line.socket.get(), chunk.data(), chunk.size(), 0);
        if (size <= 0 || !line.due) {
            throw std::runtime_error{"the server has closed a connection of the site's"};
        }
        line.unread.append(chunk.data(), size);
        std::string_view rest = line.unread;
        std::string_view head = take_until(rest, "\r\n\r\n");
        take_until(head, "Content-Length: ");
        if (rest.empty() || std::ssize(rest) < parse_integer(take_until(head, "\r\n")).value_or(0)) {
            return;
        }
        tally.refused += line.unread.starts_with("HTTP/1.1 200") ? 0 : 1;
        tally.milliseconds.push_back(1000 * seconds_since(*line.due));
        line.due.reset();
        line.unread.clear();
    }

    std::string host_;
    std::string key_;
    std::vector<Line> lines_;
    std::vector<pollfd> polled_;
    std::size_t turn_ = 0;
};

/// How many coins the audit finds, if it passes.
std::int64_t audited_coins(const Options& options, const Scratch& scratch) {
    Process audit{{options.program, "audit", "--json", "--data", scratch / "data"}};
    audit.finish(Seconds{120});
    const Report verdict = Report::parse(audit.output());
    for (const Report& balance : verdict.at("templates")) {
        if (balance.at("id") == "coin") {
            return balance.at("existing");
        }
    }
    return 0;
}

} // namespace

int run_grants(const Options& options) {
    const Scratch scratch;
    write_world(scratch / "world", field_for(options.players));
    fill_regions(scratch);
    Daemon daemon{options, scratch};
    const std::string key{trimmed(daemon.ask(".add_key bench"))};
    allow_sockets(options.players + site_connections);

    Trial trial{"grants", options, &daemon};
    trial.gather();
    const auto beside_the_bots = [&](const std::function<Site::Tally(Site&)>& work) {
        return std::async(std::launch::async, [&, work] {
            Site site{daemon.endpoint(), key, std::min(site_connections, static_cast<int>(options.grants_per_second))};
            return work(site);
        });
    };
    const auto await = [&](std::future<Site::Tally>& result) {
        const auto is_done = [&] { return result.wait_for(Seconds{0}) == std::future_status::ready; };
        wait_for("the site to finish", Seconds{300}, is_done, trial.swarm.running());
        return result.get();
    };
    std::future<Site::Tally> signing_in = beside_the_bots([&](Site& site) {
        return site.run(options.players, options.grants_per_second, [](std::int64_t number) {
            return Site::Post{"sessions", fmt::format(R"({{"external_id": "{0}", "name": "away-{0}"}})", number + 1)};
        });
    });
    const Site::Tally sign_ins = await(signing_in);
    trial.warm_up(steering_period);

    const auto count = static_cast<std::int64_t>(options.grants_per_second * options.seconds);
    double seconds = 0;
    std::future<Site::Tally> granting = beside_the_bots([&](Site& site) {
        const Clock::time_point began = Clock::now();
        Site::Tally tally = site.run(count, options.grants_per_second, [&](std::int64_t number) {
            return Site::Post{"grants", fmt::format(R"({{"key": "{:x}", "player": "{}-{}", )"
                                                    R"("items": [{{"template_id": "coin", "quantity": 1}}]}})",
                                                    mix_bits(number), number % 2 == 0 ? "guest" : "away",
                                                    number / 2 % options.players + 1)};
        });
        seconds = seconds_since(began);
        return tally;
    });
    trial.measure();
    const Site::Tally grants = await(granting);
    trial.judge();
    daemon.stop();

    trial.report["grants"] = count;
    trial.report["grants_per_second"] = static_cast<double>(count) / seconds;
    add_times(trial.report, "grant", grants.milliseconds);
    add_times(trial.report, "sign_in", sign_ins.milliseconds);
    Faults faults;
    if (const std::int64_t coins = audited_coins(options, scratch);
        coins != count || sign_ins.refused + grants.refused > 0) {
        faults.add(fmt::format("{} grants made {} coins, and {} requests were refused", count, coins,
                               sign_ins.refused + grants.refused));
    }
    trial.add_faults(faults);
    return print_report(trial.report, options.json);
}

} // namespace wildkeep::bench
