#include "host/saver.hpp"

#include "host/log.hpp"
#include "host/off_tick.hpp"
#include "wildkeep/core/json_writer.hpp"

namespace wildkeep::host {

namespace {

constexpr Ticks commit_interval = std::chrono::seconds{1};
constexpr Ticks stall_limit = std::chrono::seconds{3};
constexpr Ticks finish_limit = std::chrono::seconds{30};
constexpr int most_final_attempts = 3;
constexpr std::size_t most_unsaved_event_bytes = std::size_t{128} << 20U;

} // namespace

Result<> Saver::commit_now() {
    progress_.committed = world_.now();
    gather_entries();
    progress_.events += std::ssize(backend_.events);
    return store_.commit(take_unsaved(world_, Drift::all), std::exchange(entries_, {}), std::exchange(backend_, {}));
}

void Saver::after_commit(Tick tick, Completion then) {
    if (tick <= progress_.committed) {
        then();
    } else {
        held_.emplace(tick, std::move(then));
    }
}

void Saver::keep_departed(const Character& character) {
    departed_[character.account] = {std::make_shared<Character>(character)};
}

std::shared_ptr<const Character> Saver::departed(AccountId account) const {
    const auto found = departed_.find(account);
    return found != departed_.end() ? found->second.character : nullptr;
}

void Saver::keep_receipt(Receipt receipt) {
    receipt.time = std::time(nullptr);
    backend_.receipts.push_back(std::move(receipt));
}

void Saver::end_erasure(AccountId account, bool is_done) {
    if (is_done) {
        backend_.erased.push_back(account);
    }
    after_commit(is_done ? world_.now() : Tick{}, [this, account] { erasing_.erase(account); });
}

void Saver::claim_lost(ItemId item, std::move_only_function<void(Result<Stack>)> then) {
    if (!claimed_.insert(item).second) {
        then(fail(Code::forbidden, "Item {} is being reissued already.", std::to_underlying(item)));
        return;
    }
    after_commit(world_.now(), [this, item, then = std::move(then)]() mutable {
        off_tick(
            executor_, JobQueue::storage, [&store = store_, item] { return store.find_lost(item); },
            [this, item, then = std::move(then)](Result<Stack> lost) mutable {
                if (!lost) {
                    claimed_.erase(item);
                }
                then(std::move(lost));
            });
    });
}

void Saver::release_lost(ItemId item) {
    after_commit(world_.now(), [this, item] { claimed_.erase(item); });
}

void Saver::tick() {
    gather_entries();
    gather_drift(world_);
    const bool interval_over = world_.now() >= written_at_ + commit_interval;
    if (pending_) {
        if (!writing_ && interval_over) {
            write_pending();
        }
    } else if (interval_over || hurried_ || !held_.empty() || !departed_.empty()) {
        take_snapshot();
        write_pending();
    }
}

std::optional<Result<>> Saver::finish() {
    if (++finishing_for_ > finish_limit) {
        return fail(Code::unavailable, "The disk did not finish the last save in time.");
    }
    if (writing_) {
        return std::nullopt;
    }
    if (failure_ && ++final_attempts_ > most_final_attempts) {
        return std::unexpected{*failure_};
    }
    if (!pending_) {
        if (std::exchange(took_final_, true)) {
            return Result<>{};
        }
        include_all_drift();
        take_snapshot();
    }
    write_pending();
    return std::nullopt;
}

bool Saver::is_stalled() const {
    return failure_ || (writing_ && world_.now() >= written_at_ + stall_limit);
}

void Saver::gather_entries() {
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    for (const Event& event : world_.events) {
        if (const auto* entry = std::get_if<LedgerEntry>(&event)) {
            entries_.emplace_back(*entry).time = now.time_since_epoch().count();
        } else if (const auto* emitted = std::get_if<event::Emitted>(&event)) {
            gather_event(*emitted, now.time_since_epoch().count());
        }
    }
}

void Saver::gather_event(const event::Emitted& emitted, std::int64_t time) {
    if (!wants_event_ || !wants_event_(emitted.name)) {
        return;
    }
    if (event_bytes_ > most_unsaved_event_bytes) {
        ++progress_.events_dropped;
        return;
    }
    std::string body;
    JsonWriter json{body};
    json.begin_object().field("id", emitted.id).field("name", emitted.name).field("time", time);
    json.key("data").raw(emitted.data.text).end_object();
    event_bytes_ += sizeof(OutboxEvent) + body.size();
    backend_.events.push_back({.name = emitted.name, .body = std::move(body)});
    hurry();
}

void Saver::take_snapshot() {
    hurried_ = false;
    Snapshot snapshot = take_unsaved(world_, std::exchange(drift_, Drift::when_due));
    for (auto& [account, departed] : departed_) {
        snapshot.characters.push_back(*departed.character);
        departed.in_pending = true;
    }
    pending_tick_ = snapshot.globals.clock.now;
    pending_ = std::make_shared<Commit>(std::move(snapshot), std::exchange(entries_, {}), std::exchange(backend_, {}));
    events_in_pending_ = std::ssize(pending_->backend.events);
    event_bytes_ = 0;
}

void Saver::write_pending() {
    writing_ = true;
    written_at_ = world_.now();
    const auto write = [&store = store_, commit = pending_] {
        Result<> result = store.commit(commit->snapshot, commit->entries, commit->backend);
        if (result) {
            *commit = {}; // Freeing thousands of records would hold up the tick.
        }
        return result;
    };
    off_tick(executor_, JobQueue::storage, write, [this](const Result<>& result) { on_written(result); });
}

void Saver::on_written(const Result<>& result) {
    writing_ = false;
    if (!result) {
        if (!failure_ || failure_->message != result.error().message) {
            log(Severity::error, "Cannot save, and will keep trying: {}", result.error().message);
        }
        failure_ = result.error();
        return;
    }
    failure_.reset();
    pending_.reset();
    progress_.committed = pending_tick_;
    progress_.last_took = world_.now() + Ticks{1} - progress_.committed;
    ++progress_.commits;
    progress_.events += events_in_pending_;
    std::erase_if(departed_, [](const auto& entry) { return entry.second.in_pending; });
    while (!held_.empty() && held_.begin()->first <= progress_.committed) {
        held_.extract(held_.begin()).mapped()();
    }
}

} // namespace wildkeep::host
