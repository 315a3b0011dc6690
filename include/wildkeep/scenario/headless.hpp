// The real server with its database in memory, driven a tick at a time with no sockets, threads or waiting.
#pragma once

#include "wildkeep/host/host.hpp"
#include "wildkeep/scenario/client.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace wildkeep::scenario {

class Headless {
public:
    /// Fails with the diagnostics if the files are no world.
    static Result<std::unique_ptr<Headless>> start(content::SourceFiles files, HostOptions options = {},
                                                   std::int64_t real_time = usual_real_time);

    /// Noon on 1 January 2025, in UTC.
    static constexpr std::int64_t usual_real_time = 1'735'732'800;

    /// In Unix seconds. It goes on with the ticks, also through restarts.
    [[nodiscard]] std::int64_t real_time() const { return real_ticks_ / ticks_per_second; }
    void set_real_time(std::int64_t seconds) { real_ticks_ = seconds * ticks_per_second; }

    /// The content's files. A change counts from the next reload or restart.
    content::SourceFiles& files() { return files_; }

    Host& host() { return *host_; }
    InlineExecutor& executor() { return *executor_; }
    Store& store() { return *store_; }
    [[nodiscard]] std::int64_t now() const { return tick_number(host_->now()); }

    /// A client lasts as long as this object, also once it is closed.
    Client& connect(Peer peer = {"127.0.0.1", true});
    void disconnect(Client& client);

    /// Connects and logs in, first making the account if there is none. Its password is `password`.
    Result<Client*> join(const std::string& name, std::optional<Role> role = std::nullopt,
                         protocol::Encoding encoding = protocol::Encoding::json);
    static constexpr std::string_view password = "headless password";

    /// `request` is a JSON object with no id. Returns the id that it was given.
    std::int64_t send(Client& client, std::string_view request);

    /// Sends, and ticks until the reply comes. If none does in ten game seconds, the code is "no_reply".
    Reply ask(Client& client, std::string_view request);
    Reply command(Client& client, std::string_view text);
    Reply console(const std::string& text);

    /// Starts a request that has no connection, and ticks until it is answered.
    Reply await(const std::function<void(Answer)>& begin);

    /// The data of each event that scripts have emitted, by its name. Only the latest of each name are kept.
    [[nodiscard]] const std::map<std::string, std::deque<std::string>>& emitted() const { return emitted_; }

    void tick();
    void run(Ticks ticks);

    /// Ticks until `done` holds, for at most `limit`. Returns whether it does.
    bool run_until(const std::function<bool()>& done, Ticks limit);

    enum class Stop : std::uint8_t { clean, crash };

    /// A crash loses all that was not committed, as SIGKILL would. Either way every client is closed.
    Result<> restart(Stop stop, Ticks down_for = {});

    /// Called after each tick, while the world still holds that tick's events.
    std::function<void()> after_tick;

private:
    Headless() = default;
    Result<> boot();
    void note_emitted();

    content::SourceFiles files_;
    HostOptions options_;
    std::unique_ptr<Store> store_;
    std::unique_ptr<InlineExecutor> executor_;
    std::unique_ptr<Host> host_;
    std::deque<Client> clients_;
    std::map<std::string, std::deque<std::string>> emitted_;
    std::int64_t last_request_ = 0;
    std::int64_t real_ticks_ = 0;
};

using document::describe_all;

/// "ok" or the error code, then the text.
std::string describe(const Reply& reply);

} // namespace wildkeep::scenario
