#include "wildkeep/replay/playback.hpp"

#include "replay/files.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/replay/state.hpp"
#include "wildkeep/sim/step.hpp"

#include <algorithm>

namespace wildkeep::replay {

namespace {

/// A server reloads once in a tick at most, and each load takes time and memory.
constexpr std::size_t most_contents_in_a_tick = 4;
constexpr Ticks tidy_interval = std::chrono::seconds{10};

std::unexpected<Failure> out_of_order() {
    return fail(Code::bad_request, "its entries are out of order");
}

} // namespace

Result<std::unique_ptr<Playback>> Playback::open(const std::filesystem::path& file, LoadedCatalog& loaded) {
    std::unique_ptr<Playback> playback{new Playback{file, loaded}};
    TRY(playback->read_to_next_step());
    if (!playback->world_.catalog) {
        return std::unexpected{playback->obstacle_.value_or(
            Failure{Code::not_found, "it was cut short before the end of its starting state"})};
    }
    return playback;
}

Result<bool> Playback::advance() {
    if (obstacle_) {
        return std::unexpected{*obstacle_};
    }
    if (!next_inputs_) {
        return false;
    }
    const Result<std::vector<Input>> inputs = unpack_inputs(*std::exchange(next_inputs_, {}), contents_);
    if (!inputs) {
        return fail(Code::bad_request, "at tick {}, {}", tick_number(world_.now()) + 1, inputs.error().message);
    }
    contents_.clear();
    world_.finish_tick();
    if (world_.now().time_since_epoch() % tidy_interval == Ticks{}) {
        world_.unsaved = {}; // Nothing is ever saved.
        for_each_table(world_.tables, [](auto& table) { table.take_unsaved(); });
    }
    tick_hash_ = tick_hash(world_, *inputs, step(world_, *inputs));
    TRY(read_to_next_step());
    return true;
}

/// The checks of a tick lie between its inputs and those of the next.
Result<> Playback::read_to_next_step() {
    while (!next_inputs_ && !obstacle_) {
        Result<std::optional<Entry>> next = reader_.next();
        if (!next) {
            obstacle_ = next.error();
        } else if (!*next) {
            break;
        } else {
            TRY(take(**next));
        }
    }
    return {};
}

Result<> Playback::take(Entry& entry) {
    if (const auto* content = std::get_if<entry::Content>(&entry)) {
        if (const Result<> loaded = load(content->digest); !loaded) {
            obstacle_ = loaded.error();
        }
        return {};
    }
    if (!world_.catalog) {
        const auto* state = std::get_if<entry::State>(&entry);
        const bool is_opening = std::holds_alternative<entry::Opening>(entry);
        return state != nullptr ? begin(*state) : is_opening ? Result<>{} : out_of_order();
    }
    const Overloaded take_one{
        [&](entry::Step& next) -> Result<> {
            next_inputs_ = std::move(next.inputs);
            return {};
        },
        [&](entry::TickHash& recorded) -> Result<> {
            if (recorded.hash != tick_hash_) {
                return fail(Code::bad_request, "tick {} differs from the recording", tick_number(world_.now()));
            }
            return {};
        },
        [&](entry::WorldHash& recorded) { return check_world(recorded.hash); },
        [&](entry::Closing& closing) {
            if (closing.goes_on) {
                forget_searches(world_);
            }
            return check_world(closing.hash);
        },
        [](entry::Clock& /*clock*/) { return Result<>{}; },
        [](auto& /*a second beginning*/) -> Result<> { return out_of_order(); },
    };
    return std::visit(take_one, entry);
}

Result<> Playback::load(const std::string& digest) {
    if (contents_.size() == most_contents_in_a_tick) {
        return out_of_order();
    }
    content::LoadResult result{loaded_.catalog};
    if (!loaded_.catalog || loaded_.digest != digest) {
        const content::SourceFiles files = TRY(read_content(folder_, digest));
        result = content::load_world(files);
    }
    ScriptedContent scripted = with_scripts(std::move(result));
    if (!scripted.catalog) {
        const auto error =
            std::ranges::find(scripted.diagnostics, document::Severity::error, &document::Diagnostic::severity);
        return fail(Code::bad_request, "its content does not load: {}",
                    error != scripted.diagnostics.end() ? document::describe(*error) : "");
    }
    loaded_ = {digest, scripted.catalog};
    contents_.push_back(std::move(scripted));
    return {};
}

Result<> Playback::begin(const entry::State& state) {
    if (contents_.size() != 1) {
        return out_of_order();
    }
    TRY(unpack_state(world_, state.bytes, contents_.front()));
    contents_.clear();
    world_checked_ = world_.now();
    if (world_hash(world_) != state.hash) {
        return fail(Code::bad_request, "the starting state, of tick {}, differs from its hash",
                    tick_number(world_.now()));
    }
    return {};
}

Result<> Playback::check_world(std::uint64_t recorded) {
    if (world_hash(world_) != recorded) {
        return fail(Code::bad_request,
                    "tick {} differs from the recording; the whole world was last the same at tick {}",
                    tick_number(world_.now()), tick_number(world_checked_));
    }
    world_checked_ = world_.now();
    return {};
}

} // namespace wildkeep::replay
