// A whole server with no sockets, threads or clock. The daemon and the headless runners all drive this.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/host/executor.hpp"
#include "wildkeep/host/tick_profile.hpp"
#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/request.hpp"
#include "wildkeep/storage/store.hpp"
#include "wildkeep/views/shedding.hpp"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep {

class Backend;
class StaffAuth;
namespace commands {
struct Caller;
} // namespace commands
namespace content {
class WorldFolder;
} // namespace content

namespace authoring {
class Publishing;
}
class StepObserver;
class World;

struct HostLimits {
    int requests_per_second = 100;    ///< For each connection, over time.
    int request_burst = 400;          ///< How many may come at once, as after lag.
    int failed_logins_per_minute = 5; ///< For one name from one address; five times that for all names.
    int logins_per_minute = 60;       ///< With a password, right or wrong, from one address other than loopback.
    int new_accounts_per_minute = 10; ///< Guests included, from one address other than loopback.
    int pending_logins = 256;         ///< Password checks that may wait at once.
    int login_seconds = 60;           ///< A connection that has not logged in by then is closed.
    int token_days = 30;              ///< Since the token was last used.
    int says_per_minute = 120;        ///< For each player.
};

struct HostOptions {
    bool guests = false;
    HostLimits limits;
    std::optional<std::uint64_t> seed;                 ///< For a new world, in place of the content's.
    bool quick_passwords = false;                      ///< Hash with the least work allowed, for headless runs.
    std::function<content::LoadResult()> load_content; ///< For reloads; runs on JobQueue::content.
    int frame_rate = ticks_per_second;                 ///< One of `frame_rates`.
    TickProfile* profile = nullptr;                    ///< Gets the phases of each tick, and outlives the host.
    StepObserver* observer = nullptr;                  ///< Sees every step, and outlives the host.
    bool registration = true;                          ///< Whether the register op makes accounts.
    std::shared_ptr<content::WorldFolder> folder;      ///< What builders edit; null if they cannot.
    std::function<std::int64_t()> real_time;           ///< In Unix seconds. With none, it counts the ticks from 0.
    bool passwords = true;                             ///< Whether players may have them. Staff always do.
    std::function<bool(std::string_view)> wants_event; ///< Which of the scripts' events go to the outbox, by name.
};

struct Peer {
    std::string address; ///< Without the port.
    bool loopback = false;
    protocol::Encoding encoding = protocol::Encoding::json;
    bool text = false; ///< It sends lines as commands, and gets words in place of frames.
    bool in_the_clear = false;
};

/// Totals since the host started.
struct HostCounters {
    std::uint64_t requests = 0;
    std::map<Code, std::uint64_t> refusals;
    std::uint64_t commits = 0;
    Tick committed;                  ///< The last tick that is on disk.
    Ticks last_commit_took{};        ///< From the tick that it saved to the one that heard of it.
    std::int64_t events_saved = 0;   ///< In the outbox.
    std::int64_t events_dropped = 0; ///< Before they got there.
};

/// Gets the outcome of a console request, on the tick's thread, once its effects are saved.
using Answer = std::move_only_function<void(Result<std::string>)>;

/// Every call comes from one thread. `store` and `workers` outlive the host, and no job may be running when it is
/// destroyed.
class Host {
public:
    /// Loads the saved world, fits it to `catalog` and commits the result, all before it returns.
    static Result<std::unique_ptr<Host>> start(HostOptions options, std::shared_ptr<const Catalog> catalog,
                                               Store& store, Executor& executor);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    /// Calls about a connection that the host has closed are ignored.
    void connect(ConnectionId connection, Peer peer);
    void receive(ConnectionId connection, protocol::Request request);
    void disconnect(ConnectionId connection);

    /// Runs a typed command as an administrator who has no character. `who` goes in the staff log.
    void run_console_command(std::string who, const std::string& text, Answer answer);
    void run_staff_command(const commands::Caller& caller, const std::string& text, Answer answer);
    void add_account(std::string name, std::string password, Role role, Answer answer);
    void set_password(std::string who, std::string name, std::string password, Answer answer);

    [[nodiscard]] StaffAuth& staff_auth();
    [[nodiscard]] Backend& backend();

    /// Loads the content again off the tick and logs how that went.
    void reload();

    [[nodiscard]] authoring::Publishing& publishing();

    /// Tells staff and the log when the level changes.
    void shed(Shedding level);

    /// Takes up the work that other threads have finished. `tick` begins with this. Called between ticks too, it lets
    /// answers over HTTP leave sooner.
    void finish_jobs();

    /// Advances one tick and returns what is to be sent.
    std::vector<protocol::Delivery> tick();

    /// Begins a clean stop: the world stands still, is saved, and every connection is answered and closed. Go on
    /// calling `tick` until `stopped` has a value. The `.shutdown` command leads here too.
    void stop();

    /// Empty while running or still saving; then whether the last save worked.
    [[nodiscard]] std::optional<Result<>> stopped() const;

    /// True from the start of a clean stop, whoever asked for it.
    [[nodiscard]] bool stopping() const;

    [[nodiscard]] const World& world() const;
    [[nodiscard]] std::shared_ptr<const Catalog> catalog() const;
    [[nodiscard]] Tick now() const;
    [[nodiscard]] std::size_t players_online() const;
    [[nodiscard]] bool saving_paused() const;
    [[nodiscard]] Shedding shedding() const;
    [[nodiscard]] const TickProfile* profile() const; ///< Null when headless.
    [[nodiscard]] HostCounters counters() const;

private:
    struct Parts;
    explicit Host(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// Make an account or reset its password directly, for when no host has the store.
Result<> add_account(Store& store, const std::string& name, const std::string& password, Role role);
Result<> set_password(Store& store, const std::string& name, const std::string& password);

} // namespace wildkeep
