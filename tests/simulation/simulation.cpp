// The facts of every tick are noted as it runs. After a crash the database must hold exactly those of one tick, and
// that tick must be no earlier than any action that was acknowledged.
#include "simulation/simulation.hpp"

#include "simulation/checks.hpp"
#include "simulation/disk.hpp"
#include "simulation/editions.hpp"
#include "simulation/players.hpp"
#include "simulation/rule_checks.hpp"
#include "support/dealings.hpp"
#include "support/game.hpp"
#include "wildkeep/host/backend.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

#include <array>
#include <span>

namespace wildkeep::test {

namespace {

constexpr int turns_in_a_life = 400;

/// Salts and tokens decide where rows lie in the database, and so which write a fault falls on.
void seed_secrets(std::uint64_t seed) {
    static Random secrets;
    static randombytes_implementation source{.implementation_name = [] { return "seeded"; },
                                             .random = [] { return static_cast<std::uint32_t>(secrets.next()); },
                                             .buf =
                                                 [](void* bytes, std::size_t size) {
                                                     for (unsigned char& byte :
                                                          std::span{static_cast<unsigned char*>(bytes), size}) {
                                                         byte = static_cast<unsigned char>(secrets.next());
                                                     }
                                                 }};
    randombytes_set_implementation(&source);
    if (sodium_init() < 0) {
        throw Broken{"libsodium did not start"};
    }
    secrets = Random::for_purpose(seed, "secrets");
}

class Simulation {
public:
    Simulation(std::uint64_t seed, Sabotage sabotage, Life& life)
        : seed_(seed),
          sabotage_(sabotage),
          life_(life),
          random_(Random::for_purpose(seed, "life")),
          rule_checks_(life.counts),
          disk_(seed) {
        retention_.entries = random_.below(2) == 0 ? random_.between(5, 80) : retention_.entries;
    }

    void live() {
        begin();
        disk_.ignores_syncs = sabotage_ == Sabotage::no_syncs;
        for (int turn = 0; turn < turns_in_a_life; ++turn) {
            std::ranges::for_each(seats_, [&](Seat& seat) { play(seat); });
            if (one_in(12)) {
                administer();
            }
            if (one_in(10)) {
                act_as_backend();
            }
            make_trouble();
            disturb_clock();
            tick();
            if (disk_.is_dead()) {
                crash();
            }
        }
        end();
    }

    [[nodiscard]] std::int64_t now() const { return host_ ? tick_number(host_->now()) : stored_tick_; }

private:
    struct Seat {
        std::string name;
        std::optional<Client> client;
        std::string token;
        bool kicked = false; ///< Its connection may outlast its character, while it is owed replies.
        /// For each request that awaits its reply, the first tick that can have applied it; 0 if it need not last.
        std::map<std::int64_t, std::int64_t> awaited;
    };

    bool one_in(std::uint64_t odds) { return random_.below(odds) == 0; }

    template <typename Range>
    const auto& pick(const Range& range) {
        return range[random_.below(range.size())];
    }

    // Starting and stopping.

    void begin() {
        seed_secrets(seed_);
        boot();
        for (const std::string_view name : player_names) {
            const Role role = seats_.size() < 2 ? Role::admin : Role::player;
            host_->add_account(std::string{name}, std::string{Headless::password}, role,
                               [](const Result<std::string>&) {});
            seats_.push_back({std::string{name}});
        }
        // Up to the regions' first check.
        while (now() < Ticks{10s}.count() - 10) {
            tick();
        }
    }

    void end() {
        heal();
        const auto is_settled = [&] {
            return !host_->saving_paused() && unanswered_ == 0 &&
                   std::ranges::all_of(seats_, [](const Seat& seat) { return seat.awaited.empty(); });
        };
        for (int waited = 0; !is_settled(); ++waited) {
            if (waited > Ticks{10s}.count()) {
                throw Broken{"the disk is well again, but saving has not resumed or a reply has not come"};
            }
            tick();
        }
        if (!stop()) {
            throw Broken{"a stop on a sound disk did not save"};
        }
    }

    /// Returns whether it saved. If it says so, all must be there.
    bool stop() {
        ++life_.counts["stops"];
        executor_->stall(JobQueue::storage, false);
        host_->stop();
        while (!host_->stopped()) {
            tick();
        }
        const bool saved = host_->stopped()->has_value();
        acknowledged_ = saved ? now() : acknowledged_;
        go_down();
        return saved;
    }

    void crash() {
        ++life_.counts["crashes"];
        life_.counts["crashes with instances"] += host_ && !host_->world().tables.instances.empty() ? 1 : 0;
        disk_.faults.dies_in = 0;
        go_down();
        boot();
    }

    void go_down() {
        host_.reset();
        executor_.reset();
        store_.reset();
        for (Seat& seat : seats_) {
            seat.client.reset();
            seat.awaited.clear();
        }
        unanswered_ = 0;
        if (!one_in(3)) {
            life_.counts["writes lost"] += disk_.cut_power();
        }
        heal();
        real_time_ += pick(std::array<Ticks, 5>{1s, 20s, 3min, 1h, 72h});
        open_store();
        check_what_was_stored();
    }

    void open_store() {
        store_ = must(sqlite::open_in_vfs(Disk::vfs_name), "opening the database");
        store_->keep_ledger(retention_);
    }

    void boot() {
        if (!store_) {
            open_store();
        } else if (one_in(3)) {
            edition_ = random_.below(editions().size() - 1);
        }
        edition_ = editions()[edition_].catalog ? edition_ : 0;
        const HostOptions options{.seed = seed_,
                                  .quick_passwords = true,
                                  .load_content = [this] { return editions()[edition_]; },
                                  .real_time = [this] { return real_seconds(); }};
        executor_ = std::make_unique<InlineExecutor>();
        disk_.faults.dies_in = !seats_.empty() && one_in(6) ? std::optional{random_.between(1, 20)} : std::nullopt;
        Result<std::unique_ptr<Host>> started = Host::start(options, editions()[edition_].catalog, *store_, *executor_);
        if (!started && disk_.is_dead()) {
            // Its first commit, which fits the world to the content, may be there or not, and we never saw its facts.
            ++life_.counts["crashes in start-up"];
            history_.clear();
            crash();
            return;
        }
        host_ = must(std::move(started), "starting");
        history_.clear();
        observe();
        rule_checks_.observe_start(host_->world(), away_);
    }

    void check_what_was_stored() {
        check_audit(*store_);
        const Snapshot stored = must(store_->load_world(), "loading").value_or(Snapshot{});
        stored_tick_ = tick_number(stored.globals.clock.now);
        if (stored_tick_ < acknowledged_) {
            throw Broken{fmt::format("an action of tick {} was acknowledged, but the database is at tick {}",
                                     acknowledged_, stored_tick_)};
        }
        Facts facts;
        std::ranges::for_each(stored.npcs, [&](const Npc& npc) { facts.add(npc); });
        std::ranges::for_each(stored.drops, [&](const GroundDrop& drop) { facts.add(drop); });
        facts.add(stored.tables);
        stored_items_.begin(stored.drops);
        away_.clear();
        for (const Character& character : must(store_->find_carriers(std::nullopt, {}), "reading packs").characters) {
            facts.add(character);
            away_[character.account] = character;
        }
        facts.check_rewards();
        rule_checks_.check_stored(stored, away_);
        if (!history_.empty() && (!history_.contains(stored_tick_) || history_[stored_tick_] != facts)) {
            throw Broken{fmt::format("the database does not hold the facts of its tick, {}", stored_tick_)};
        }
        std::erase_if(reissued_, [&](const auto& reissue) { return reissue.second > stored_tick_; });
        std::erase_if(granted_, [&](const auto& grant) { return grant.second > stored_tick_; });
    }

    // One tick.

    void tick() {
        const std::int64_t before = now();
        ++real_time_;
        for (const protocol::Delivery& delivery : host_->tick()) {
            for (Seat& seat : seats_) {
                if (seat.client && seat.client->connection == delivery.connection) {
                    deliver(seat, delivery);
                }
            }
        }
        if (now() == before) {
            return; // It is saving for the last time.
        }
        observe();
        rule_checks_.observe_tick(host_->world(), away_, real_seconds());
        for (const Seat& seat : seats_) {
            if (seat.client && seat.client->self != EntityId::none && !seat.kicked && !host_->stopping()) {
                check_view(host_->world(), *seat.client);
            }
        }
    }

    void deliver(Seat& seat, const protocol::Delivery& delivery) {
        Client& client = *seat.client;
        for (const std::string_view bytes : delivery.messages) {
            const std::string message{bytes};
            client.receive(message);
        }
        seat.token = client.token.empty() ? seat.token : client.token;
        for (const auto& [id, reply] : std::exchange(client.replies, {})) {
            const auto request = seat.awaited.extract(id);
            if (!request) {
                throw Broken{"a request was answered twice: " + reply.json};
            }
            if (reply.ok && request.mapped() > 0) {
                acknowledge(request.mapped());
            }
        }
        if (delivery.close || (client.self == EntityId::none && seat.awaited.empty())) {
            seat.token = client.token;
            hang_up(seat);
        }
    }

    void acknowledge(std::int64_t tick) {
        ++life_.counts["acknowledged"];
        acknowledged_ = std::max(acknowledged_, tick);
    }

    void observe() {
        const World& world = host_->world();
        for (const Event& event : world.events) {
            if (const auto* departed = std::get_if<event::Departed>(&event)) {
                away_[departed->character.account] = departed->character;
            } else if (const auto* erased = std::get_if<event::Erased>(&event)) {
                std::erase_if(away_, [&](const auto& away) { return away.second.id == erased->character; });
            } else if (const auto* entry = std::get_if<LedgerEntry>(&event)) {
                observe(*entry);
            } else if (const std::string_view what = name_of_note(event); !what.empty()) {
                ++life_.counts[std::string{what}];
            }
        }
        check_caps(world);
        check_belongings(world);
        check_instances(world);
        count_states(world, life_.counts);
        const Facts facts = history_[now()] = facts_of(world, away_);
        facts.check_rewards();
        life_.counts["ticks with a medal"] += facts.medals > 0 ? 1 : 0;
        life_.transcript = mix_bits(life_.transcript + facts.digest + disk_.operations());
        life_.counts["ticks paused"] += world.saving_paused ? 1 : 0;
    }

    void observe(const LedgerEntry& entry) {
        ++life_.counts[std::string{name_of(entry.why.cause)}];
        applied_at_[entry.why.actor] = now();
        stored_items_.observe(entry);
        if (!entry.to.exists()) {
            ended_.push_back(entry.from.stack);
        }
        if (entry.why.cause == Cause::reissue &&
            reissued_.try_emplace(entry.from.stack, now()).first->second != now()) {
            throw Broken{fmt::format("item {} was reissued twice", std::to_underlying(entry.from.stack))};
        }
        if (entry.why.cause == Cause::service && granted_.try_emplace(entry.why.actor, now()).first->second != now()) {
            throw Broken{fmt::format("the grant by {} was given twice", entry.why.actor)};
        }
        if (sabotage_ == Sabotage::early_replies && entry.why.cause == Cause::drop) {
            acknowledge(now());
        }
    }

    // Players and staff.

    void send(Seat& seat, std::string_view text, bool lasts) {
        protocol::Request request = protocol::decode_request(text);
        request.id = protocol::RequestId{++last_request_};
        seat.awaited[last_request_] = lasts ? now() + 1 : 0;
        host_->receive(seat.client->connection, std::move(request));
    }

    void hang_up(Seat& seat) {
        host_->disconnect(seat.client->connection);
        seat.client.reset();
        seat.awaited.clear();
    }

    void play(Seat& seat) {
        if (!seat.client && one_in(6)) {
            seat.client = Client{.connection = static_cast<ConnectionId>(++last_request_)};
            seat.kicked = false;
            host_->connect(seat.client->connection, {"127.0.0.1", true});
            send(seat,
                 seat.token.empty() ? fmt::format(R"({{"op": "login", "name": "{}", "password": "{}"}})", seat.name,
                                                  Headless::password)
                                    : fmt::format(R"({{"op": "resume", "token": "{}"}})", seat.token),
                 false);
        } else if (seat.client && one_in(90)) {
            if (seat.client->self != EntityId::none) {
                send(seat, R"({"op": "pickup"})", true);
            }
            hang_up(seat);
        } else if (seat.client && seat.client->self != EntityId::none && one_in(4)) {
            const std::string request = choose_request(random_, *seat.client);
            send(seat, request, must_last(request));
        } else if (seat.client && seat.client->self != EntityId::none && one_in(8)) {
            const std::string request = choose_rule_request(random_, *seat.client);
            send(seat, request, must_last(request));
        } else if (seat.client && seat.client->self != EntityId::none && one_in(5)) {
            const std::string request = choose_dealing(random_, *seat.client, player_names);
            send(seat, request, must_last(request));
        }
    }

    void administer() {
        constexpr std::array items{"plum", "gold", "bone", "sword", "pear", "prune"};
        const std::string name{pick(player_names)};
        const char* item = pick(items);
        const auto lost =
            ended_.empty() ? 1
                           : std::to_underlying(pick(std::span{ended_}.last(std::min<std::size_t>(ended_.size(), 4))));
        switch (random_.below(10)) {
        case 0:
            edition_ = random_.below(editions().size());
            command(one_in(4) ? ".reload" : ".reload --force");
            break;
        case 1:
        case 2:
            command(fmt::format(".give {} 2 {}", item, name));
            break;
        case 3:
            command(fmt::format(".take {} {} {}", item, one_in(2) ? "1" : "all", name));
            break;
        case 4:
            command(fmt::format(".reissue {} {}", lost, pick(player_names)));
            [[fallthrough]]; // Two of the staff answer one complaint.
        case 5:
            command(fmt::format(".reissue {} {}", lost, name));
            break;
        case 6:
            command(one_in(2) ? fmt::format(".trace {}", lost) : fmt::format(".trace {} {}", name, item));
            break;
        case 7: {
            Seat& seat = seats_[random_.below(seats_.size())];
            seat.kicked = true;
            command(".kick " + seat.name);
            break;
        }
        case 8:
            command(choose_dungeon_command(random_, host_->world()));
            break;
        default:
            command(pick(std::array{".save", ".initial_spawn", ".reset box", ".reset crypt::urn"}));
        }
    }

    /// Each comes from a member of staff of its own, so that the ledger's entries show when it was applied.
    void command(const std::string& text) {
        const std::string who = fmt::format("gm{}", ++last_request_);
        ++unanswered_;
        host_->run_console_command(
            who, text, [this, who, verb = text.substr(0, text.find(' '))](const Result<std::string>& answer) {
                --unanswered_;
                life_.counts[verb] += answer ? 1 : 0;
                if (answer && applied_at_.contains(who)) {
                    acknowledge(applied_at_[who]);
                }
            });
    }

    /// It has few keys, so that it often repeats one. Its customer never plays, and is sometimes erased.
    void act_as_backend() {
        const ServiceKey site{.name = "site"};
        Backend& backend = host_->backend();
        const std::uint64_t order = random_.below(24);
        if (one_in(5)) {
            backend.sign_in(site, {.external_id = "1", .name = "customer"}, [](const auto& /*answer*/) {});
        } else if (one_in(8)) {
            backend.erase_account(site, {"customer"}, [](const auto& /*answer*/) {});
        } else {
            const std::string name{order % 2 == 0 ? "customer" : player_names.at(order / 2 % player_names.size())};
            backend.grant(site, {std::to_string(order), {name}, {{"sword", 3}}},
                          [this, order](const Result<std::string>& answer) {
                              if (answer) {
                                  acknowledge(granted_.at(fmt::format("the service site, key {}", order)));
                              }
                          });
        }
    }

    // The real clock.

    [[nodiscard]] std::int64_t real_seconds() const {
        return std::chrono::floor<std::chrono::seconds>(real_time_).count();
    }

    /// It never goes back by days, after which a schedule is meant to start afresh.
    void disturb_clock() {
        if (one_in(20)) {
            real_time_ += std::chrono::seconds{random_.between(-240, 300)};
        }
    }

    // The disk.

    void heal() {
        disk_.faults = {};
        heals_in_ = 0;
        if (executor_) {
            executor_->stall(JobQueue::storage, false);
        }
    }

    void make_trouble() {
        if (std::exchange(heals_in_, std::max(heals_in_ - 1, 0)) == 1) {
            heal();
        }
        if (!one_in(45)) {
            return;
        }
        heals_in_ = random_.between(1, 40);
        switch (random_.below(10)) {
        case 0:
            ++life_.counts["spells of errors"];
            disk_.faults.errors_in_1000 = pick(std::array{20, 200, 1000});
            break;
        case 1:
            ++life_.counts["full disks"];
            disk_.faults.room = random_.between(0, 60'000);
            break;
        case 2:
            ++life_.counts["stalls"];
            executor_->stall(JobQueue::storage, true);
            heals_in_ *= 3;
            break;
        case 3:
            disk_.faults.dies_in = one_in(2) ? std::optional{random_.between(1, 80)} : std::nullopt;
            stop();
            boot();
            break;
        case 4:
        case 5:
            crash();
            break;
        case 6:
            ++life_.counts["vanishings"];
            disk_.faults.vanishes_in = random_.between(1, 60);
            break;
        default:
            disk_.faults.dies_in = random_.between(1, 60);
        }
    }

    std::uint64_t seed_;
    Sabotage sabotage_;
    Life& life_;
    Random random_;
    LedgerRetention retention_;
    std::size_t edition_ = 0;
    int heals_in_ = 0;
    Ticks real_time_ = std::chrono::seconds{Headless::usual_real_time}; ///< Since 1970.

    std::vector<Seat> seats_;
    std::int64_t last_request_ = 0;
    int unanswered_ = 0;

    std::map<std::int64_t, Facts> history_; ///< Since the last start.
    std::map<AccountId, Character> away_;
    std::int64_t acknowledged_ = 0; ///< The database must never be earlier than this tick.
    std::int64_t stored_tick_ = 0;
    std::map<std::string, std::int64_t> applied_at_;
    std::vector<ItemId> ended_;
    StoredItems stored_items_;
    std::map<ItemId, std::int64_t> reissued_;
    std::map<std::string, std::int64_t> granted_;
    RuleChecks rule_checks_;

    Disk disk_;
    std::unique_ptr<Store> store_;
    std::unique_ptr<InlineExecutor> executor_;
    std::unique_ptr<Host> host_;
};

} // namespace

Life simulate(std::uint64_t seed, Sabotage sabotage) {
    spdlog::set_level(spdlog::level::off);
    Life life;
    Simulation simulation{seed, sabotage, life};
    try {
        simulation.live();
    } catch (const Broken& broken) {
        life.failure = fmt::format("at tick {}, {}", simulation.now(), broken.what());
    }
    return life;
}

} // namespace wildkeep::test
