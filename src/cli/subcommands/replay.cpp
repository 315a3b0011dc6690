#include "cli/subcommands/replay.hpp"

#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/replay/inspect.hpp"
#include "wildkeep/replay/playback.hpp"
#include "wildkeep/replay/state.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <ranges>

namespace wildkeep::cli {

namespace {

using replay::Segment;
using replay::SegmentSummary;

// For the report of a crash: that of the server may come again, and a forged state can cause one.
std::atomic<std::int64_t> segment_under_way;
std::atomic<std::int64_t> tick_under_way;

void report_replay_crash(int number) {
    std::array<char, 200> line{};
    const auto end =
        fmt::format_to_n(line.data(), line.size(),
                         "wildkeep: segment {}: the simulation crashed at tick {} (signal {}), as the server "
                         "did, or else the recording was altered\n",
                         segment_under_way.load(), tick_under_way.load(), number);
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line.data(), end.out - line.data());
    ::_exit(exit_failure);
}

std::string describe_span(const SegmentSummary& held) {
    return fmt::format("ticks {} to {}, {} to {}", tick_number(held.first()), tick_number(held.last),
                       replay::describe(held.time_at(held.first())), replay::describe(held.time_at(held.last)));
}

std::string describe_segment(const Segment& segment, const SegmentSummary& held) {
    if (!held.has_state) {
        return fmt::format("segment {}: {}", segment.number,
                           held.damage ? "damaged" : "cut short before the end of its starting state");
    }
    constexpr std::array endings{", cut short", "", ", clean stop"};
    return fmt::format("segment {}: {}{}{}", segment.number, describe_span(held),
                       held.new_process ? ", server start" : "",
                       held.damage ? ", then damaged" : endings.at(std::to_underlying(held.ending)));
}

class ReplayRun {
public:
    ReplayRun(const ReplayOptions& options, std::vector<Segment> segments)
        : options_(options), segments_(std::move(segments)) {}

    Result<> list();
    Result<> verify_all();
    Result<> look();

private:
    struct Moment {
        const Segment* segment = nullptr;
        SegmentSummary held;
        Tick tick;
    };

    void show(std::FILE* stream, const Segment& segment, const SegmentSummary& held);
    [[nodiscard]] Result<> check_build(const Segment& segment, const SegmentSummary& held) const;
    Result<std::unique_ptr<replay::Playback>> play(const Segment& segment, const SegmentSummary& held, Tick until);
    [[nodiscard]] Result<Moment> last_moment() const;
    [[nodiscard]] Result<Moment> find_moment(const std::string& until) const;

    const ReplayOptions& options_;
    std::vector<Segment> segments_;
    std::string own_build_ = replay::describe_build(WILDKEEP_VERSION);
    std::string shown_build_;
    replay::LoadedCatalog loaded_;
};

void ReplayRun::show(std::FILE* stream, const Segment& segment, const SegmentSummary& held) {
    if (held.has_state && std::exchange(shown_build_, held.build) != held.build) {
        daemon::print_plainly(stream, fmt::format("recorded by {}", held.build));
    }
    daemon::print_plainly(stream, describe_segment(segment, held));
    std::fflush(stream);
}

Result<> ReplayRun::check_build(const Segment& segment, const SegmentSummary& held) const {
    if (held.build == own_build_) {
        return {};
    }
    const std::string reason =
        fmt::format("segment {} needs {}, and this is {}", segment.number, held.build, own_build_);
    if (!options_.any_build) {
        return fail(Code::forbidden, "{}; --any-build tries it all the same", reason);
    }
    daemon::print_plainly(stderr, fmt::format("warning: {}, so it may differ or be unreadable", reason));
    return {};
}

Result<std::unique_ptr<replay::Playback>> ReplayRun::play(const Segment& segment, const SegmentSummary& held,
                                                          Tick until) {
    segment_under_way = segment.number;
    tick_under_way = tick_number(held.first());
    Result<std::unique_ptr<replay::Playback>> playback = replay::Playback::open(segment.file, loaded_);
    if (!playback) {
        return fail(playback.error().code, "segment {}: {}", segment.number, playback.error().message);
    }
    const World& world = (*playback)->world();
    if (world.now() != held.first()) {
        return fail(Code::bad_request, "segment {}: its starting state is of another tick than it says",
                    segment.number);
    }
    Result<bool> advanced = true;
    try {
        while (advanced && *advanced && world.now() < until) {
            tick_under_way = tick_number(world.now()) + 1;
            advanced = (*playback)->advance();
        }
    } catch (const std::exception& thrown) {
        advanced =
            fail(Code::bad_request, "the simulation failed at tick {}: {}", tick_under_way.load(), thrown.what());
    }
    if (!advanced) {
        return fail(Code::bad_request, "segment {}, at {}: {}", segment.number,
                    replay::describe(held.time_at(std::clamp(world.now(), held.first(), held.last))),
                    advanced.error().message);
    }
    return playback;
}

Result<> ReplayRun::list() {
    std::size_t damaged = 0;
    for (const Segment& segment : segments_) {
        const SegmentSummary held = replay::survey(segment.file, replay::Reading::whole);
        show(stdout, segment, held);
        if (held.damage) {
            daemon::report_failure(fmt::format("{}: {}", segment.file.string(), held.damage->message));
            ++damaged;
        }
    }
    if (damaged > 0) {
        return fail(Code::bad_request, "{} of {} segments are damaged", damaged, segments_.size());
    }
    return {};
}

/// A difference ends it. A segment that is damaged or of another build does not keep the others from being checked.
Result<> ReplayRun::verify_all() {
    std::size_t faulty = 0;
    Ticks replayed{};
    std::string ending;
    for (const Segment& segment : segments_) {
        const SegmentSummary held = replay::survey(segment.file, replay::Reading::whole);
        show(stdout, segment, held);
        const Result<> usable = held.has_state ? check_build(segment, held) : Result<>{};
        if (held.has_state && usable) {
            const auto playback = play(segment, held, held.last);
            if (!playback) {
                return std::unexpected{playback.error()};
            }
            replayed += held.last - held.first();
            ending = fmt::format("it ends at tick {} with the state hash {:016x}", tick_number(held.last),
                                 replay::world_hash((*playback)->world()));
        }
        if (!usable || held.damage) {
            daemon::report_failure(!usable ? usable.error().message
                                           : fmt::format("{}: {}", segment.file.string(), held.damage->message));
            ++faulty;
        }
    }
    if (!ending.empty()) {
        daemon::print_plainly(stdout, fmt::format("{} ticks replayed as recorded; {}", replayed.count(), ending));
    }
    if (faulty > 0) {
        return fail(Code::bad_request, "{} of {} segments could not be replayed to their end", faulty,
                    segments_.size());
    }
    return ending.empty() ? fail(Code::not_found, "the recording has no whole starting state") : Result<>{};
}

Result<ReplayRun::Moment> ReplayRun::last_moment() const {
    for (const Segment& segment : segments_ | std::views::reverse) {
        const SegmentSummary held = replay::survey(segment.file, replay::Reading::whole);
        if (held.has_state) {
            return Moment{&segment, held, held.last};
        }
    }
    return fail(Code::not_found, "the recording has no whole starting state; --list says why");
}

/// The newest that fits, since a crash or a restore takes the world back and its ticks then come again.
Result<ReplayRun::Moment> ReplayRun::find_moment(const std::string& until) const {
    const Moment last = TRY(last_moment());
    const std::optional<std::int64_t> number = parse_integer(until);
    const Tick tick = tick_at(number.value_or(0));
    const replay::WallTime time =
        replay::parse_wall_time(until, last.held.time_at(last.tick)).value_or(replay::WallTime{});
    for (const Segment& segment : segments_ | std::views::reverse) {
        const SegmentSummary opening = replay::survey(segment.file, replay::Reading::opening);
        if (opening.clocks.empty() ||
            (number ? opening.first() > tick : opening.clocks.front().time >= time + std::chrono::seconds{1})) {
            continue;
        }
        const SegmentSummary held = replay::survey(segment.file, replay::Reading::whole);
        const std::optional<Tick> found = number ? tick : held.tick_at_time(time);
        if (held.has_state && found && *found <= held.last) {
            return Moment{&segment, held, *found};
        }
    }
    return fail(Code::not_found, "the recording does not hold {}; it ends at tick {}, {}, and --list shows the rest",
                number ? fmt::format("tick {}", *number) : replay::describe(time), tick_number(last.tick),
                replay::describe(last.held.time_at(last.tick)));
}

Result<> ReplayRun::look() {
    const Moment moment = TRY(options_.until ? find_moment(*options_.until) : last_moment());
    // With commands, their output is the only result.
    std::FILE* remarks = options_.commands.empty() ? stdout : stderr;
    show(remarks, *moment.segment, moment.held);
    TRY(check_build(*moment.segment, moment.held));
    const auto playback = TRY(play(*moment.segment, moment.held, moment.tick));
    const World& world = playback->world();
    daemon::print_plainly(remarks,
                          fmt::format("at tick {}, {}, with the state hash {:016x}", tick_number(world.now()),
                                      replay::describe(moment.held.time_at(moment.tick)), replay::world_hash(world)));
    for (const std::string& command : options_.commands) {
        const Result<std::string> output = replay::inspect(world, command, options_.character);
        if (!output) {
            return fail(output.error().code, "{}: {}", command, output.error().message);
        }
        daemon::print_plainly(stdout, *output);
        std::fflush(stdout);
    }
    return {};
}

} // namespace

Result<int> run_replay(const ReplayOptions& options) {
    std::vector<Segment> segments = TRY(replay::list_segments(options.folder));
    if (segments.empty()) {
        return fail(Code::not_found, "there is no recording in {}", options.folder.string());
    }
    std::erase_if(segments, [&](const Segment& one) { return options.segment.value_or(one.number) != one.number; });
    if (segments.empty()) {
        return fail(Code::not_found, "there is no segment {} in {}", *options.segment, options.folder.string());
    }
    for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
        std::signal(number, report_replay_crash);
    }
    ReplayRun run{options, std::move(segments)};
    const bool looks = options.until || !options.commands.empty();
    TRY(options.list ? run.list() : looks ? run.look() : run.verify_all());
    return exit_success;
}

} // namespace wildkeep::cli
