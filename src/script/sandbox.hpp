// One script's Lua state, and the budgets that it runs under.
//
// The whole state lives in one block of memory. Once the script has loaded, a copy of that block is kept, and it is
// copied back after every call. So each call starts from the same bytes, whatever earlier ones did, and the collector
// never has to run: what a call allocates comes from a scratch block that the next call overwrites.
#pragma once

#include "wildkeep/script/compile.hpp"
#include "wildkeep/world/event.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <functional>
#include <optional>

namespace wildkeep::script {

struct Scene;

/// Memory that is handed out in order, and taken back only all at once.
class Arena {
public:
    explicit Arena(std::size_t capacity);

    /// Null if there is no room. `block` may be from another arena.
    void* resize(void* block, std::size_t old_size, std::size_t size);
    void clear() { used_ = 0; }
    [[nodiscard]] std::span<std::byte> used() const { return {bytes_.get(), used_}; }

private:
    struct Unmap {
        std::size_t size;
        void operator()(std::byte* bytes) const;
    };

    std::unique_ptr<std::byte[], Unmap> bytes_;
    std::size_t capacity_;
    std::size_t used_ = 0;
};

class Sandbox {
public:
    /// Runs protected, so it may raise Lua errors.
    using Job = std::function<void(lua_State*)>;

    Sandbox(std::string file, Arena& scratch);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua);

    /// Called once. What `job` leaves behind is what every call starts from.
    std::optional<Problem> load(const Job& job);
    std::optional<Problem> call(Scene& scene, std::int64_t budget, const Job& job);

    /// Has each instruction priced before it runs, and not a sample. That is several times as slow.
    void price_every_instruction();

    /// Ends the call if this takes it past its budget.
    void charge(std::int64_t work);

    /// Ends the call with an error that the script cannot catch.
    [[noreturn]] void halt(std::string reason);
    void unwind_if_halted();

    /// The work of the last call.
    [[nodiscard]] std::int64_t spent() const { return spent_; }

    /// The file and line that the script has got to.
    [[nodiscard]] Problem here(std::string message) const;

    /// What `log` and `print` have been given since this was last emptied.
    std::vector<event::ScriptLogged> log_lines;

    /// Null while the script loads.
    [[nodiscard]] Scene* scene() const { return scene_; }

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static int note_error(lua_State* lua);
    std::optional<Problem> run(const Job& job);
    static void sample(lua_State* lua, lua_Debug* frame);
    void choose_interval();
    [[nodiscard]] Problem traced(Problem problem) const;
    [[nodiscard]] Problem last_seen(std::string message) const;

    std::string file_;
    Arena image_;
    Arena& scratch_;
    std::vector<std::byte> pristine_;
    lua_State* lua_ = nullptr; ///< Never closed: all that it owns is in the arenas.
    Scene* scene_ = nullptr;
    const Job* job_ = nullptr;
    std::int64_t spent_ = 0;
    std::int64_t budget_ = 0;
    int interval_ = 0; ///< How many instructions each that the hook prices stands for.
    int samples_ = 0;
    bool has_long_string_ = false;
    bool loaded_long_string_ = false;
    bool prices_all_ = false;
    lua_Debug sampled_{}; ///< Where the instruction hook last found the script.
    std::optional<Problem> halted_;
    std::optional<Problem> error_;
};

inline void charge(lua_State* lua, std::int64_t work) {
    Sandbox::of(lua).charge(work);
}

/// A Lua error at the script's current line. It unwinds as a C++ exception, so destructors run.
[[noreturn]] void raise_text(lua_State* lua, std::string_view message);

template <typename... Args>
[[noreturn]] void raise_error(lua_State* lua, fmt::format_string<Args...> format, Args&&... args) {
    raise_text(lua, fmt::format(format, std::forward<Args>(args)...));
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

inline std::string_view check_text(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

} // namespace wildkeep::script
