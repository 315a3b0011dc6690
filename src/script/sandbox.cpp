#include "script/sandbox.hpp"

#include "script/limits.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace wildkeep::script {

namespace {

constexpr int instructions_per_check = 100;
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
    box.spent_ += is_string ? static_cast<std::int64_t>(size / bytes_per_work) : 0;
    Arena& arena = loading ? box.image_ : box.scratch_;
    void* resized = too_long ? nullptr : arena.resize(block, is_new ? 0 : old_size, size);

    if (resized == nullptr && !box.halted_) {
        std::string reason = too_long
                                 ? fmt::format("made a string of more than {} bytes", limits::string_bytes)
                                 : fmt::format("ran past its budget of {} MiB of memory",
                                               (loading ? limits::memory_to_load : limits::memory_per_call) >> 20U);
        // A block that is being resized may be the stack, which cannot be read until it has moved.
        box.halted_ = is_new ? box.here(std::move(reason)) : box.last_seen(std::move(reason));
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

Problem Sandbox::last_seen(std::string message) const {
    return sampled_.currentline > 0 ? Problem{sampled_.source + 1, sampled_.currentline, std::move(message)}
                                    : Problem{file_, 1, std::move(message)};
}

int Sandbox::note_error(lua_State* lua) {
    Sandbox& box = of(lua);
    std::string message = lua_isstring(lua, 1) != 0 ? std::string{check_text(lua, 1).substr(0, limits::text_bytes)}
                                                    : fmt::format("raised a {} as an error", luaL_typename(lua, 1));
    box.error_ = with_own_position(box.here(std::move(message)));
    return 1;
}

std::optional<Problem> Sandbox::run(const Job& job) {
    job_ = &job;
    spent_ = instructions_per_check;
    sampled_.currentline = 0;
    halted_.reset();
    error_.reset();

    const auto count = [](lua_State* lua, lua_Debug* frame) {
        Sandbox& box = of(lua);
        lua_getinfo(lua, "Sl", frame);
        box.sampled_ = *frame;
        box.charge(instructions_per_check);
    };
    lua_sethook(lua_, count, LUA_MASKCOUNT, instructions_per_check);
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
    std::optional<Problem> problem = run(job);
    pristine_.assign(image_.used().begin(), image_.used().end());
    return problem;
}

std::optional<Problem> Sandbox::call(Scene& scene, const Job& job) {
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
    if (spent_ > limits::work_per_call) {
        halt(fmt::format("ran past its budget of {} instructions", limits::work_per_call));
    }
    unwind_if_halted();
}

void Sandbox::halt(std::string reason) {
    if (!halted_) {
        halted_ = here(std::move(reason));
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
