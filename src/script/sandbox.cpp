#include "script/sandbox.hpp"

#include "script/limits.hpp"
#include "script/prices.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace wildkeep::script {

namespace {

/// What a call costs before its first instruction.
constexpr std::int64_t work_to_call = 100;
constexpr int samples_per_interval = 32;
constexpr std::size_t long_string = 2048;
constexpr std::size_t large_block = 16384;
constexpr std::size_t bytes_per_work = 256;

constexpr std::size_t aligned(std::size_t size) {
    constexpr std::size_t alignment = alignof(std::max_align_t);
    return (size + alignment - 1) / alignment * alignment;
}

/// Lua puts "file:line: " before most messages, with a long path cut to "...tail".
Problem with_own_position(Problem problem) {
    constexpr std::string_view extension = ".lua:";
    const std::string text = problem.message;
    const std::size_t mark = text.find(extension);
    const std::size_t end = text.find(": ", mark);
    if (mark > LUA_IDSIZE || end == std::string::npos) {
        return problem;
    }
    const std::size_t digits = mark + extension.size();
    if (const auto line = parse_integer(text.substr(digits, end - digits)); line && *line > 0 && *line <= INT32_MAX) {
        problem.file = text.starts_with("...") ? problem.file : text.substr(0, digits - 1);
        problem.line = static_cast<int>(*line);
        problem.message = text.substr(end + 2);
    }
    return problem;
}

/// An arena is large and mostly untouched. In the heap, each reload's would dirty other pages, which stay resident.
std::byte* map_pages(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        throw std::bad_alloc{};
    }
    return static_cast<std::byte*>(pages);
}

} // namespace

void Arena::Unmap::operator()(std::byte* bytes) const {
    munmap(bytes, size);
}

Arena::Arena(std::size_t capacity) : bytes_(map_pages(capacity), Unmap{capacity}), capacity_(capacity) {}

void* Arena::resize(void* block, std::size_t old_size, std::size_t size) {
    if (size <= old_size) {
        return block;
    }
    const bool is_last = old_size > 0 && aligned(old_size) <= used_ && block == &bytes_[used_ - aligned(old_size)];
    const std::size_t start = is_last ? used_ - aligned(old_size) : used_;
    if (size > capacity_ - start) {
        return nullptr;
    }
    if (!is_last && old_size > 0) {
        std::memcpy(&bytes_[start], block, old_size);
    }
    used_ = start + aligned(size);
    return &bytes_[start];
}

Sandbox::Sandbox(std::string file, Arena& scratch)
    : file_(std::move(file)), image_(limits::memory_to_load), scratch_(scratch) {
    lua_ = lua_newstate(allocate, this);
    lua_gc(lua_, LUA_GCSTOP);
}

Sandbox& Sandbox::of(lua_State* lua) {
    void* self = nullptr;
    lua_getallocf(lua, &self);
    return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    if (size == 0) {
        return nullptr;
    }
    Sandbox& box = *static_cast<Sandbox*>(self);
    const bool loading = box.scene_ == nullptr;

    // For a new block, Lua passes the type of the object in place of the old size.
    constexpr std::size_t string_header = 32;
    const bool is_new = block == nullptr;
    const bool is_string = is_new && old_size == LUA_TSTRING;
    const bool too_long = is_string && size > limits::string_bytes + string_header;
    // A table counts its whole array each time that it is resized, even to the size that it has.
    box.spent_ += static_cast<std::int64_t>(is_string             ? size / bytes_per_work
                                            : size >= large_block ? 4 * size / bytes_per_work
                                                                  : 0);
    if (is_string && size >= long_string && !std::exchange(box.has_long_string_, true)) {
        box.choose_interval();
    }
    Arena& arena = loading ? box.image_ : box.scratch_;
    void* resized = too_long ? nullptr : arena.resize(block, is_new ? 0 : old_size, size);

    if (resized == nullptr && !box.halted_) {
        std::string reason = too_long
                                 ? fmt::format("made a string of more than {} bytes", limits::string_bytes)
                                 : fmt::format("ran past its budget of {} MiB of memory",
                                               (loading ? limits::memory_to_load : limits::memory_per_call) >> 20U);
        // A block that is being resized may be the stack, which cannot be read until it has moved.
        box.halted_ = is_new ? box.traced(box.here(std::move(reason))) : box.last_seen(std::move(reason));
        box.halted_->over_budget = !too_long;
    }
    return resized;
}

Problem Sandbox::here(std::string message) const {
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
        lua_getinfo(lua_, "Sl", &frame);
        if (frame.currentline > 0) {
            return {frame.source + 1, frame.currentline, std::move(message)};
        }
    }
    return {file_, 1, std::move(message)};
}

/// Lua's own traceback finds the names of functions in hash order, and so differs between runs.
Problem Sandbox::traced(Problem problem) const {
    constexpr int most_levels = 16;
    lua_Debug frame{};
    for (int level = 0; level < most_levels && lua_getstack(lua_, level, &frame) != 0; ++level) {
        lua_getinfo(lua_, "Sln", &frame);
        if (frame.currentline > 0) {
            const std::string function =
                frame.name != nullptr    ? fmt::format("{}", std::string_view{frame.name}.substr(0, limits::name_bytes))
                : frame.linedefined == 0 ? "the top level"
                                         : fmt::format("the function at line {}", frame.linedefined);
            problem.traceback.push_back(
                plain_text(fmt::format("{}:{}: in {}", frame.source + 1, frame.currentline, function)));
        }
    }
    return problem;
}

/// Pricing every instruction would take longer than running it, so one in so many stands for the rest. Long strings
/// make single instructions slow, and have it look more often. The intervals change now and then, or some loop would
/// always be found at the same place.
void Sandbox::choose_interval() {
    constexpr std::array<std::array<int, 2>, 2> intervals{{{101, 103}, {11, 13}}};
    interval_ = prices_all_ ? 1 : intervals.at(has_long_string_ ? 1 : 0).at(samples_ / samples_per_interval % 2);
    lua_sethook(lua_, sample, LUA_MASKCOUNT, interval_);
}

void Sandbox::price_every_instruction() {
    prices_all_ = true;
    choose_interval();
}

void Sandbox::sample(lua_State* lua, lua_Debug* frame) {
    Sandbox& box = of(lua);
    if (!box.prices_all_ || box.samples_ % samples_per_interval == 0) {
        lua_getinfo(lua, "Sl", frame);
        box.sampled_ = *frame;
    }
    box.charge(box.interval_ * (1 + price_of_instruction(lua, *frame)));
    if (++box.samples_ % samples_per_interval == 0 && !box.prices_all_) {
        box.choose_interval();
    }
}

Problem Sandbox::last_seen(std::string message) const {
    return sampled_.currentline > 0 ? Problem{sampled_.source + 1, sampled_.currentline, std::move(message)}
                                    : Problem{file_, 1, std::move(message)};
}

int Sandbox::note_error(lua_State* lua) {
    Sandbox& box = of(lua);
    std::string message = lua_isstring(lua, 1) != 0 ? std::string{check_text(lua, 1).substr(0, limits::text_bytes)}
                                                    : fmt::format("raised a {} as an error", luaL_typename(lua, 1));
    box.error_ = box.traced(with_own_position(box.here(std::move(message))));
    return 1;
}

std::optional<Problem> Sandbox::run(const Job& job) {
    job_ = &job;
    spent_ = work_to_call;
    samples_ = 0;
    has_long_string_ = loaded_long_string_;
    sampled_.currentline = 0;
    halted_.reset();
    error_.reset();

    choose_interval();
    lua_pushcfunction(lua_, note_error);
    lua_pushcfunction(lua_, [](lua_State* lua) {
        (*of(lua).job_)(lua);
        return 0;
    });
    const int status = lua_pcall(lua_, 0, 0, 1);
    lua_settop(lua_, 0);

    if (halted_ || status == LUA_OK) {
        return halted_;
    }
    return error_ ? error_ : last_seen("ran out of stack");
}

std::optional<Problem> Sandbox::load(const Job& job) {
    budget_ = limits::work_per_call;
    std::optional<Problem> problem = run(job);
    loaded_long_string_ = has_long_string_;
    pristine_.assign(image_.used().begin(), image_.used().end());
    return problem;
}

std::optional<Problem> Sandbox::call(Scene& scene, std::int64_t budget, const Job& job) {
    budget_ = budget;
    scene_ = &scene;
    scratch_.clear();
    std::optional<Problem> problem = run(job);
    std::memcpy(image_.used().data(), pristine_.data(), pristine_.size());
    spent_ += static_cast<std::int64_t>(pristine_.size() / bytes_per_work);
    scene_ = nullptr;
    return problem;
}

void Sandbox::charge(std::int64_t work) {
    spent_ += std::clamp<std::int64_t>(work, 0, limits::work_per_call);
    if (spent_ > budget_ && !halted_) {
        halted_ = traced(here(fmt::format("ran past its budget of {} instructions", budget_)));
        halted_->over_budget = true;
    }
    unwind_if_halted();
}

void Sandbox::halt(std::string reason) {
    if (!halted_) {
        halted_ = traced(here(std::move(reason)));
    }
    unwind_if_halted();
    std::unreachable();
}

void Sandbox::unwind_if_halted() {
    if (halted_) {
        lua_pushnil(lua_);
        lua_error(lua_);
    }
}

void raise_text(lua_State* lua, std::string_view message) {
    luaL_where(lua, 1);
    push_text(lua, message.substr(0, limits::text_bytes));
    lua_concat(lua, 2);
    lua_error(lua);
    std::unreachable();
}

} // namespace wildkeep::script
