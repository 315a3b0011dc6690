#include "wildkeep/replay/segment.hpp"

#include "replay/chunks.hpp"
#include "replay/codec.hpp"
#include "replay/files.hpp"
#include "wildkeep/core/overloaded.hpp"

#include <algorithm>

namespace wildkeep::replay {

namespace {

/// Far beyond any real one, and small enough that no sum or change of unit overflows.
bool is_plausible(const entry::Clock& clock) {
    constexpr std::int64_t limit = std::int64_t{1} << 53U;
    const auto fits = [](std::int64_t count) { return count >= 0 && count < limit; };
    return fits(tick_number(clock.tick)) && fits(clock.time.time_since_epoch().count());
}

/// False if the entry has no place there.
bool note_entry(SegmentSummary& found, const Entry& next) {
    if (found.clocks.empty() != std::holds_alternative<entry::Opening>(next) || found.ending != Ending::cut) {
        return false;
    }
    const Overloaded note{
        [&](const entry::Opening& opening) {
            found.new_process = opening.new_process;
            found.clocks.push_back(opening.clock);
            found.last = opening.clock.tick;
            return true;
        },
        [&](const entry::Clock& clock) {
            const bool is_next = clock.tick == found.last + Ticks{1} && clock.tick > found.clocks.back().tick;
            if (is_next) {
                found.clocks.push_back(clock);
            }
            return is_next;
        },
        [&](const entry::State& /*state*/) { return !std::exchange(found.has_state, true); },
        [&](const entry::Step& /*step*/) {
            found.last += Ticks{1};
            return found.has_state;
        },
        [&](const entry::Closing& closing) {
            found.ending = closing.goes_on ? Ending::goes_on : Ending::stopped;
            return true;
        },
        [](const auto& /*a hash or content*/) { return true; },
    };
    return std::visit(note, next);
}

} // namespace

SegmentMaker::SegmentMaker(std::string_view build) : chunks_(std::make_unique<ChunkMaker>(build)) {}

SegmentMaker::~SegmentMaker() = default;

Result<std::string> SegmentMaker::add(std::span<const Entry> entries) {
    return chunks_->add(packed(entries));
}

SegmentReader::SegmentReader(const std::filesystem::path& file) : chunks_(std::make_unique<ChunkReader>(file)) {}

SegmentReader::~SegmentReader() = default;

Result<std::optional<Entry>> SegmentReader::next() {
    while (taken_ == entries_.size()) {
        const std::optional<std::string> chunk = TRY(chunks_->next());
        if (!chunk) {
            return std::nullopt;
        }
        taken_ = 0;
        if (const Result<> read = unpack("a chunk", *chunk, [&](Unpacker& from) { from.get(entries_); }); !read) {
            entries_.clear();
            return std::unexpected{read.error()};
        }
    }
    Entry& next = entries_[taken_++];
    const auto* opening = std::get_if<entry::Opening>(&next);
    const auto* clock = opening != nullptr ? &opening->clock : std::get_if<entry::Clock>(&next);
    if (clock != nullptr && !is_plausible(*clock)) {
        return fail(Code::bad_request, "a tick or a time is out of range");
    }
    return std::move(next);
}

const std::string& SegmentReader::build() const {
    return chunks_->label();
}

Result<std::vector<Segment>> list_segments(const std::filesystem::path& folder) {
    const std::vector<StoredFile> files = TRY(list_files(folder));
    std::vector<Segment> segments;
    for (const StoredFile& file : files) {
        if (file.digest.empty()) {
            segments.push_back({file.number, folder / file.name()});
        }
    }
    return segments;
}

WallTime SegmentSummary::time_at(Tick tick) const {
    const auto after = std::ranges::upper_bound(clocks, tick, {}, &entry::Clock::tick);
    const entry::Clock& clock = after == clocks.begin() ? *after : *std::prev(after);
    return clock.time + std::chrono::floor<std::chrono::milliseconds>(tick - clock.tick);
}

std::optional<Tick> SegmentSummary::tick_at_time(WallTime time) const {
    // Times are shown and typed in whole seconds, so the second in which it begins counts as its own.
    if (time < std::chrono::floor<std::chrono::seconds>(clocks.front().time)) {
        return std::nullopt;
    }
    for (Tick tick = first(); tick <= last; tick += Ticks{1}) {
        if (time_at(tick) >= time) {
            return tick;
        }
    }
    return std::nullopt;
}

SegmentSummary survey(const std::filesystem::path& file, Reading reading) {
    SegmentSummary found;
    SegmentReader reader{file};
    while (reading == Reading::whole || found.clocks.empty()) {
        const Result<std::optional<Entry>> next = reader.next();
        if (!next) {
            found.damage = next.error();
        } else if (*next && !note_entry(found, **next)) {
            found.damage = Failure{Code::bad_request, "its entries are out of order"};
        }
        if (found.damage || !*next) {
            break;
        }
    }
    found.build = reader.build();
    return found;
}

} // namespace wildkeep::replay
