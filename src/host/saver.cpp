#include "host/saver.hpp"

#include "host/log.hpp"
#include "host/off_tick.hpp"

namespace wildkeep::host {

namespace {

constexpr Ticks commit_interval = std::chrono::seconds{1};
constexpr Ticks stall_limit = std::chrono::seconds{3};
constexpr Ticks finish_limit = std::chrono::seconds{30};
constexpr int most_final_attempts = 3;

} // namespace

Result<> Saver::commit_now() {
    committed_ = world_.now();
    return store_.commit(take_unsaved(world_, Drift::all));
}

void Saver::after_commit(Tick tick, Completion then) {
    if (tick <= committed_) {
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

void Saver::tick() {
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

void Saver::take_snapshot() {
    hurried_ = false;
    Snapshot snapshot = take_unsaved(world_, std::exchange(drift_, Drift::when_due));
    for (auto& [account, departed] : departed_) {
        snapshot.characters.push_back(*departed.character);
        departed.in_pending = true;
    }
    pending_ = std::make_shared<Snapshot>(std::move(snapshot));
}

void Saver::write_pending() {
    writing_ = true;
    written_at_ = world_.now();
    off_tick(
        workers_, Lane::storage, [&store = store_, snapshot = pending_] { return store.commit(*snapshot); },
        [this](const Result<>& result) { on_written(result); });
}

void Saver::on_written(const Result<>& result) {
    writing_ = false;
    if (!result) {
        if (!failure_) {
            log(Severity::error, "Cannot save, and will keep trying: {}", result.error().message);
        }
        failure_ = result.error();
        return;
    }
    failure_.reset();
    committed_ = std::exchange(pending_, nullptr)->clockwork.now;
    std::erase_if(departed_, [](const auto& entry) { return entry.second.in_pending; });
    while (!held_.empty() && held_.begin()->first <= committed_) {
        held_.extract(held_.begin()).mapped()();
    }
}

} // namespace wildkeep::host
