#include "bots/swarm.hpp"

#include "system/scratch.hpp"

#include <fmt/format.h>
#include <sys/epoll.h>

#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace wildkeep::bench {

Swarm::Swarm(bool prompt) : prompt_(prompt), poll_(epoll_create1(EPOLL_CLOEXEC)) {
    if (!poll_.is_open()) {
        throw_errno("epoll_create1");
    }
}

void Swarm::gather(int count, const std::function<std::unique_ptr<Bot>(int)>& make) {
    constexpr int most_joining = 48;
    constexpr Seconds limit{180};
    int made = 0;
    const auto connect_more = [&] {
        for (; made < count && joining_ < most_joining; ++made, ++joining_) {
            Bot& bot = *bots_.emplace_back(make(made));
            epoll_event readable{.events = EPOLLIN, .data = {.ptr = &bot}};
            if (epoll_ctl(poll_.get(), EPOLL_CTL_ADD, bot.link.socket(), &readable) != 0) {
                throw_errno("epoll_ctl");
            }
        }
        run();
    };
    wait_for(
        fmt::format("{} bots to join", count), limit, [&] { return made == count && joining_ == 0; }, connect_more);
}

void Swarm::act_every(Seconds period) {
    turns_ = {.period = period};
}

void Swarm::advance(Round& round, auto visit) {
    if (round.period <= Seconds{0}) {
        return;
    }
    // After a stall, each bot makes up for one turn at most.
    const auto count = static_cast<double>(bots_.size());
    round.due += count * ((woke_ - std::exchange(round.counted, woke_)) / round.period);
    if (round.due > count) {
        round.missed += static_cast<std::int64_t>(std::exchange(round.due, count) - count);
    }
    while (round.due >= 1) {
        round.due -= 1;
        Bot& bot = *bots_[round.next++ % bots_.size()];
        if (!bot.link.ending()) {
            visit(bot);
        }
    }
}

void Swarm::run() {
    pause_until(woke_ + std::chrono::milliseconds{prompt_ ? 2 : 5});
    woke_ = Clock::now();

    std::array<epoll_event, 1024> ready;
    const int count = prompt_ || joining_ > 0 ? epoll_wait(poll_.get(), ready.data(), ready.size(), 0) : 0;
    for (const epoll_event& event : std::span{ready}.first(std::max(count, 0))) {
        read(*static_cast<Bot*>(event.data.ptr));
    }
    if (!prompt_) {
        advance(reads_, [&](Bot& bot) { read(bot); });
    }
    advance(turns_, [](Bot& bot) { bot.act(); });
}

void Swarm::read(Bot& bot) {
    const bool was_joining = !bot.joined;
    bot.link.read(bot);
    if (was_joining && bot.joined) {
        --joining_;
        if (!prompt_) {
            epoll_ctl(poll_.get(), EPOLL_CTL_DEL, bot.link.socket(), nullptr);
        }
    } else if (was_joining && bot.link.ending()) {
        throw std::runtime_error{
            fmt::format("a bot could not join, after {} had: {}", std::ssize(bots_) - joining_, *bot.link.ending())};
    }
}

Traffic Swarm::traffic() const {
    Traffic total{.missed_turns = turns_.missed};
    for (const std::unique_ptr<Bot>& bot : bots_) {
        total.frames += bot->frames;
        if (bot->typical) {
            total.typical_bytes += bot->link.bytes();
            ++total.typical_bots;
        }
        if (bot->link.ending() && total.dropped++ == 0) {
            total.first_ending = *bot->link.ending();
        }
    }
    return total;
}

Heading Heading::pick(Random& random) {
    constexpr int steps = 3600;
    const double angle = static_cast<double>(random.below(steps)) * 2 * std::numbers::pi / steps;
    return {std::cos(angle), std::sin(angle)};
}

} // namespace wildkeep::bench
