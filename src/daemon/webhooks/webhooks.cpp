#include "wildkeep/daemon/webhooks.hpp"

#include "daemon/webhooks/receiver.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"
#include "wildkeep/host/executor.hpp"
#include "wildkeep/storage/store.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <thread>

namespace wildkeep::daemon {

namespace {

constexpr std::chrono::milliseconds first_pause{250};
constexpr std::chrono::milliseconds longest_pause = std::chrono::minutes{1};

/// Each save of a position waits for the disk. A crash sends again what was delivered since the last.
constexpr std::chrono::milliseconds between_position_saves{250};
constexpr std::chrono::seconds patience_with_store{2};

/// The database does not hold the URL itself, which may have a secret in it.
std::string reader_id_of(const Webhook& webhook) {
    return fmt::format("{:016x}", stable_hash(webhook.url));
}

} // namespace

class Webhooks::Sender {
public:
    Sender(std::size_t number, Webhook webhook, std::string secret, std::int64_t position, Store& store,
           Executor& executor)
        : webhook_(std::move(webhook)),
          receiver_(webhook_, std::move(secret)),
          title_(fmt::format("Webhook {} ({})", number, receiver_.host())),
          store_(store),
          executor_(executor),
          position_(position),
          saved_position_(position),
          thread_([this](const std::stop_token& stop) { run(stop); }) {}

    void follow(std::int64_t newest) {
        if (newest != newest_) {
            const std::scoped_lock lock{mutex_};
            newest_ = newest;
            news_.notify_one();
        }
    }

    void request_stop() { thread_.request_stop(); }

    [[nodiscard]] WebhookStatus status() const {
        return {std::max<std::int64_t>(0, newest_ - position_), delivered_, failures_, dropped_};
    }

private:
    using Clock = std::chrono::steady_clock;

    void run(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (!wait(stop, between_position_saves, [&] { return newest_ > position_; })) {
                save_position(stop);
            } else if (const Result<> sent = send_page(stop); !sent && !stop.stop_requested()) {
                save_position(stop);
                back_off(sent.error(), stop);
            }
        }
        save_position(stop);
    }

    bool wait(const std::stop_token& stop, std::chrono::milliseconds longest, auto until) {
        std::unique_lock lock{mutex_};
        return news_.wait_for(lock, stop, longest, until);
    }

    /// Runs `work` on the storage queue. A stop does not wait long for a disk that has stalled.
    template <typename Value>
    Result<Value> with_store(const std::stop_token& stop, std::function<Result<Value>(Store&)> work) {
        std::packaged_task<Result<Value>(Store&)> task{std::move(work)};
        std::future<Result<Value>> result = task.get_future();
        executor_.post(JobQueue::storage, [task = std::move(task), &store = store_]() mutable -> Completion {
            task(store);
            return [] {};
        });
        while (result.wait_for(patience_with_store) != std::future_status::ready) {
            if (stop.stop_requested()) {
                return fail(Code::unavailable, "the disk does not answer");
            }
        }
        return result.get();
    }

    /// After a failure the page is read again, since the outbox may have dropped its first events meanwhile.
    Result<> send_page(const std::stop_token& stop) {
        const std::int64_t known_newest = newest_;
        const std::vector<OutboxEvent> page = TRY(with_store<std::vector<OutboxEvent>>(
            stop, [after = position_.load()](Store& store) { return store.read_outbox(after); }));
        skip_to(page.empty() ? known_newest : page.front().seq - 1);
        for (const OutboxEvent& event : page) {
            if (stop.stop_requested()) {
                break;
            }
            TRY(webhook_.wants(event.name) ? deliver(event, stop) : Result<>{});
            position_ = event.seq;
            if (Clock::now() >= next_save_) {
                save_position(stop);
            }
        }
        return {};
    }

    void skip_to(std::int64_t position) {
        if (const std::int64_t missed = position - position_; missed > 0) {
            spdlog::error("{} has lost {} events, since the outbox is full", title_, missed);
            dropped_ += missed;
            position_ = position;
        }
    }

    Result<> deliver(const OutboxEvent& event, const std::stop_token& stop) {
        TRY(receiver_.post(event.body, stop));
        ++delivered_;
        pause_ = first_pause;
        if (!std::exchange(trouble_, {}).empty()) {
            spdlog::info("{} takes events again", title_);
        }
        return {};
    }

    void back_off(const Failure& failure, const std::stop_token& stop) {
        ++failures_;
        if (std::exchange(trouble_, failure.message) != failure.message) {
            spdlog::warn("{} did not take an event, which will be sent until it does: {}", title_,
                         plain_text(failure.message));
        }
        wait(stop, std::exchange(pause_, std::min(2 * pause_, longest_pause)), [] { return false; });
    }

    void save_position(const std::stop_token& stop) {
        const std::int64_t position = position_;
        const auto save = [id = reader_id_of(webhook_), position](Store& store) {
            return store.advance_outbox(id, position);
        };
        if (position != saved_position_ && with_store<void>(stop, save)) {
            saved_position_ = position;
        }
        next_save_ = Clock::now() + between_position_saves;
    }

    const Webhook webhook_;
    WebhookReceiver receiver_;
    const std::string title_;
    Store& store_;
    Executor& executor_;

    std::mutex mutex_;
    std::condition_variable_any news_;
    std::atomic<std::int64_t> newest_ = 0;
    std::atomic<std::int64_t> position_;
    std::atomic<std::int64_t> delivered_ = 0;
    std::atomic<std::int64_t> failures_ = 0;
    std::atomic<std::int64_t> dropped_ = 0;

    // The thread's own.
    std::int64_t saved_position_;
    Clock::time_point next_save_;
    std::chrono::milliseconds pause_ = first_pause;
    std::string trouble_; ///< As last logged.

    std::jthread thread_;
};

bool Webhook::wants(std::string_view event) const {
    return events.empty() || std::ranges::count(events, event) > 0;
}

Result<std::vector<std::string>> read_webhook_secrets(const std::vector<Webhook>& webhooks) {
    std::vector<std::string> secrets;
    for (const Webhook& webhook : webhooks) {
        const std::string file = webhook.secret_file.string();
        document::Diagnostics found;
        const std::optional<std::string> text = document::read_text_file(webhook.secret_file, {file, found});
        if (!text) {
            return fail(Code::not_found, "cannot read a webhook's secret from {}: {}", file, found.front().message);
        }
        if (secrets.emplace_back(trimmed(*text)).empty()) {
            return fail(Code::bad_request, "{} must hold a webhook's secret, as from `openssl rand -hex 32`", file);
        }
        if (constexpr std::size_t shortest_safe = 16; secrets.back().size() < shortest_safe) {
            spdlog::warn("the webhook secret in {} is short enough to guess; use `openssl rand -hex 32`",
                         plain_text(file));
        }
        if (std::error_code ignored; webhook.ca_file && !is_regular_file(*webhook.ca_file, ignored)) {
            return fail(Code::not_found, "a webhook's ca_file {} is not there", webhook.ca_file->string());
        }
    }
    return secrets;
}

Result<std::unique_ptr<Webhooks>> Webhooks::start(const std::vector<Webhook>& webhooks,
                                                  const std::vector<std::string>& secrets, std::int64_t most_bytes,
                                                  Store& store, Executor& executor) {
    std::unique_ptr<Webhooks> all{new Webhooks};
    if (webhooks.empty()) {
        return all; // The outbox stays as it is, in case the configuration was the wrong one.
    }
    std::vector<std::string> readers(webhooks.size());
    std::ranges::transform(webhooks, readers.begin(), reader_id_of);
    const OutboxState outbox = TRY(store.open_outbox(readers, most_bytes));
    all->newest_at_start_ = outbox.newest;
    for (std::size_t i = 0; i < webhooks.size(); ++i) {
        all->senders_.push_back(
            std::make_unique<Sender>(i + 1, webhooks[i], secrets.at(i), outbox.positions.at(i), store, executor));
    }
    return all;
}

Webhooks::Webhooks() = default;

Webhooks::~Webhooks() {
    for (const std::unique_ptr<Sender>& sender : senders_) {
        sender->request_stop();
    }
}

void Webhooks::follow(std::int64_t events_saved) {
    for (const std::unique_ptr<Sender>& sender : senders_) {
        sender->follow(newest_at_start_ + events_saved);
    }
}

std::vector<WebhookStatus> Webhooks::status() const {
    std::vector<WebhookStatus> all(senders_.size());
    std::ranges::transform(senders_, all.begin(), &Sender::status);
    return all;
}

} // namespace wildkeep::daemon
