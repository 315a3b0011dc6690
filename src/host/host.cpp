#include "wildkeep/host/host.hpp"

#include "host/auth/credentials.hpp"
#include "host/backend/backend.hpp"
#include "host/chat_relay.hpp"
#include "host/commands/groups.hpp"
#include "host/log.hpp"
#include "host/lost_and_found.hpp"
#include "host/panels.hpp"
#include "host/reload/publisher.hpp"
#include "host/reports.hpp"
#include "host/requests.hpp"
#include "host/text/text_clients.hpp"
#include "host/timekeeper.hpp"
#include "wildkeep/script/scripted_content.hpp"

namespace wildkeep {

using namespace host;

namespace {

/// More ids than can be handed out between two commits. Clients may have seen those, so a restart passes over them.
constexpr std::uint64_t ids_skipped = 10'000'000;

constexpr std::string_view stopping_text = "The server is shutting down.";

std::string describe_new(const Account& account) {
    return fmt::format("Added the account {} with the role {}.", account.name, name_of(account.role));
}

} // namespace

struct Host::Parts {
    enum class Stage : std::uint8_t { running, last_tick, saving };

    HostOptions options;
    Store& store;
    Executor& executor;
    World world{};
    Views views{options.frame_rate};
    InputQueue inputs{};
    Saver saver{store, executor, world, options.wants_event};
    Sessions sessions{world, views};
    WorkShares shares{};
    Services services{options, world, store, executor, inputs, saver, sessions, views, shares};
    Authenticator authenticator{services};
    ServiceBackend backend{services, authenticator};
    LostAndFoundDelivery lost_and_found{services, authenticator};
    Reloader reloader{services};
    Publisher publisher{services, reloader};
    Countdown countdown{world, sessions};
    Timekeeper timekeeper{services};
    ChatRelay chat{world, sessions, views};
    commands::Table table{};
    Requests requests{services, authenticator, table};
    TextClients text_clients{services, authenticator, requests, table};
    Stage stage = Stage::running;
    std::optional<Result<>> stopped{};
    Shedding shedding = Shedding::none;
    std::uint64_t requests_received = 0;

    void follow_the_disk();
    void gather_inputs();
    void note_what_to_save();
    void advance();
};

/// Pauses and resumes the making and moving of items as the disk stalls and recovers.
void Host::Parts::follow_the_disk() {
    const bool stalled = saver.is_stalled();
    if (stalled != world.saving_paused) {
        const std::string_view text =
            stalled ? "Saving is paused: no item can be made or moved until the disk answers." : "Saving has resumed.";
        write_log(stalled ? Severity::error : Severity::info, text);
        sessions.tell(Role::gm, protocol::Channel::staff, text);
        inputs.submit(order::PauseSaving{stalled});
    }
}

void Host::Parts::gather_inputs() {
    const Tick too_early = world.now() - std::chrono::seconds{options.limits.login_seconds};
    timekeeper.tick();
    requests.command_queue().advance();
    for (Session* active : shares.in_turn(sessions.active())) {
        Session& session = *active;
        session.text ? text_clients.serve(session) : requests.serve(session);
        if (session.gone) {
            sessions.release(session);
        } else if (session.account == AccountId::none && !session.entering && session.connected_at < too_early) {
            sessions.end(session, protocol::Closing::timeout, "You did not log in, so this connection ends.");
        }
    }
    shares.finish_tick();
    for (const order::Leave& leave : sessions.take_departures()) {
        inputs.submit(leave);
    }
    if (stage == Stage::last_tick) {
        for (const auto& [character, left_at] : world.activity.lingering) {
            inputs.submit(order::Leave{world.entities.find<Character>(character)->account, /*at_once=*/true});
        }
    }
}

void Host::Parts::note_what_to_save() {
    for (const Event& event : world.events) {
        if (const auto* departed = std::get_if<event::Departed>(&event)) {
            saver.keep_departed(departed->character);
            reloader.note_departed(departed->character);
        } else if (std::holds_alternative<event::QuestChanged>(event) ||
                   std::holds_alternative<event::LevelGained>(event)) {
            saver.hurry(); // The player has been told, and no reply waits for it.
        }
    }
    for (const Change& change : world.entities.changes()) {
        if (Session* session = (change.aspects & Change::pack) != 0 ? sessions.of_character(change.id) : nullptr) {
            session->pack_changed_at = world.now();
            saver.hurry(); // A harvest, a worker or a script may have done it, with no reply waiting.
        }
    }
}

void Host::Parts::advance() {
    world.finish_tick();
    follow_the_disk();
    gather_inputs();
    lap(options.profile, "requests");
    inputs.run(world, options.profile, options.observer);
    lap(options.profile, "replies");
    views.update(world, shedding);
    report_events(world, sessions);
    report_panels(world, sessions);
    chat.tick();
    lap(options.profile, "views");
    note_what_to_save();
    saver.tick();
    authenticator.remove_lapsed_guests();
    lost_and_found.tick();
    lap(options.profile, "saving");
}

Host::Host(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Host::~Host() = default;

Result<std::unique_ptr<Host>> Host::start(HostOptions options, std::shared_ptr<const Catalog> catalog, Store& store,
                                          Executor& executor) {
    const ScriptedContent scripted = with_scripts({catalog});
    if (!scripted.scripts) {
        return fail(Code::bad_request, "The content has errors:\n{}", document::describe_all(scripted.diagnostics));
    }
    std::optional<Snapshot> saved = TRY(store.load_world());
    if (saved) {
        saved->globals.ids.next += ids_skipped;
    } else {
        saved = Snapshot{Globals::seeded(options.seed.value_or(catalog->rules.seed))};
        saved->globals.ids.next = store.first_id();
    }

    auto parts = std::make_unique<Parts>(std::move(options), store, executor);
    TRY(parts->authenticator.load_policy());
    TRY(parts->backend.load_keys());
    const std::vector<std::string> numeric_names = TRY(store.numeric_names());
    parts->table.roster.numeric_names = {numeric_names.begin(), numeric_names.end()};
    add_server_commands(parts->table, parts->services, parts->authenticator, parts->reloader, parts->countdown);
    authoring::add_builder_commands(parts->table, parts->publisher);
    add_trace_command(parts->table, parts->services);
    parts->backend.add_commands(parts->table);
    add_perf_command(parts->table, parts->options.profile, parts->shedding);
    begin_world(parts->world, std::move(catalog), std::move(*saved), scripted.scripts);
    report_events(parts->world, parts->sessions);
    TRY(parts->saver.commit_now());
    return std::unique_ptr<Host>{new Host{std::move(parts)}};
}

void Host::connect(ConnectionId connection, Peer peer) {
    Session& session = parts_->sessions.open(connection, std::move(peer));
    session.work = parts_->shares.open_account();
    if (stopping()) {
        parts_->sessions.end(session, protocol::Closing::shutdown, std::string{stopping_text});
    }
}

void Host::receive(ConnectionId connection, protocol::Request request) {
    if (Session* session = parts_->sessions.live(connection)) {
        ++parts_->requests_received;
        parts_->requests.receive(*session, std::move(request));
    }
}

void Host::disconnect(ConnectionId connection) {
    parts_->sessions.hang_up(connection);
}

void Host::run_console_command(std::string who, const std::string& text, Answer answer) {
    run_staff_command({.name = std::move(who), .role = Role::admin}, text, std::move(answer));
}

void Host::run_staff_command(const commands::Caller& caller, const std::string& text, Answer answer) {
    if (stopping()) {
        answer(fail(Code::unavailable, "{}", stopping_text));
        return;
    }
    parts_->requests.run_command(caller, text, std::move(answer));
}

void Host::add_account(std::string name, std::string password, Role role, Answer answer) {
    if (const Result<> valid = check_credentials(name, password); !valid) {
        answer(std::unexpected{valid.error()});
        return;
    }
    parts_->authenticator.add_account(std::move(name), std::move(password), role,
                                      [answer = std::move(answer)](const Result<Account>& account) mutable {
                                          if (!account) {
                                              answer(std::unexpected{account.error()});
                                              return;
                                          }
                                          log(Severity::info, "Staff: console: {}", describe_new(*account));
                                          answer(describe_new(*account));
                                      });
}

void Host::set_password(std::string who, std::string name, std::string password, Answer answer) {
    parts_->authenticator.reset_password(std::move(who), std::move(name), std::move(password), std::move(answer));
}

StaffAuth& Host::staff_auth() {
    return parts_->authenticator;
}

Backend& Host::backend() {
    return parts_->backend;
}

void Host::reload() {
    parts_->reloader.reload(Reloader::Force::no, [](const Result<std::string>& /*already logged*/) {});
}

authoring::Publishing& Host::publishing() {
    return parts_->publisher;
}

void Host::shed(Shedding level) {
    if (const Shedding before = std::exchange(parts_->shedding, level); before != level) {
        const std::string text =
            fmt::format("The server {}: {}.", level > before ? "is overloaded" : "is recovering", describe(level));
        write_log(level > before ? Severity::warning : Severity::info, text);
        parts_->sessions.tell(Role::gm, protocol::Channel::staff, text);
    }
}

void Host::finish_jobs() {
    for (Completion& completion : parts_->executor.take_finished()) {
        completion();
    }
}

std::vector<protocol::Delivery> Host::tick() {
    Parts& parts = *parts_;
    finish_jobs();
    if (parts.stage == Parts::Stage::saving) {
        parts.inputs.refuse_all({Code::unavailable, std::string{stopping_text}});
        parts.requests.command_queue().abandon_all();
        parts.stopped = parts.stopped ? parts.stopped : parts.saver.finish();
    } else {
        parts.advance();
        if (parts.stage == Parts::Stage::last_tick) {
            parts.stage = Parts::Stage::saving;
        }
    }
    parts.text_clients.speak();
    std::vector<protocol::Delivery> deliveries = parts.sessions.deliver(parts.stopped.has_value());
    if (!stopping() && parts.countdown.tick()) {
        stop();
    }
    lap(parts.options.profile, "sending");
    return deliveries;
}

void Host::stop() {
    if (stopping()) {
        return;
    }
    parts_->stage = Parts::Stage::last_tick;
    for (auto& [id, session] : parts_->sessions.all()) {
        parts_->sessions.end(session, protocol::Closing::shutdown, std::string{stopping_text});
    }
}

std::optional<Result<>> Host::stopped() const {
    return parts_->stopped;
}

bool Host::stopping() const {
    return parts_->stage != Parts::Stage::running;
}

const World& Host::world() const {
    return parts_->world;
}

std::shared_ptr<const Catalog> Host::catalog() const {
    return parts_->world.catalog;
}

Tick Host::now() const {
    return parts_->world.now();
}

std::size_t Host::players_online() const {
    return parts_->world.players.size();
}

bool Host::saving_paused() const {
    return parts_->world.saving_paused;
}

Shedding Host::shedding() const {
    return parts_->shedding;
}

const TickProfile* Host::profile() const {
    return parts_->options.profile;
}

HostCounters Host::counters() const {
    const Saver::Progress& saved = parts_->saver.progress();
    return {parts_->requests_received,
            parts_->sessions.refusals(),
            saved.commits,
            saved.committed,
            saved.last_took,
            saved.events,
            saved.events_dropped};
}

Result<> add_account(Store& store, const std::string& name, const std::string& password, Role role) {
    TRY(check_credentials(name, password));
    const std::string hash = TRY(hash_password(password, false));
    TRY(store.add_account(name, hash, role));
    return {};
}

Result<> set_password(Store& store, const std::string& name, const std::string& password) {
    TRY(check_password(password));
    const std::string hash = TRY(hash_password(password, false));
    TRY(store.set_password(name, hash));
    return {};
}

} // namespace wildkeep
