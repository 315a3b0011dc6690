// Operations that are one instruction to Lua, but may take a long time.
#include "script/stage.hpp"

#include <ctime>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr std::string_view dear_values = R"(
local nuls, digits = ("\0"):rep(16000), ("0"):rep(16000) .. "1"
local long, same = ("x"):rep(16000), ("x"):rep(8000) .. ("x"):rep(8000)
local keyed, trail = { [long] = 1 }, "x" .. ("\x80"):rep(16000)
)";

constexpr std::string_view dear_tables = R"(
local chained = {}
for _ = 1, 1900 do
  chained = setmetatable({}, { __index = chained, __newindex = chained })
  end
local huge, tiny = 1e308, 1e-308
local function in_upvalue() return chained.x end
)";

/// Each is the body of a loop whose instructions alone are within the budget.
const std::vector<std::pair<std::string_view, std::string_view>> dear_loops{
    {dear_values, "x = nuls < nuls"},
    {dear_values, "x = long <= same"},
    {dear_values, "x = long == same"},
    {dear_values, "x = keyed[same]"},
    {dear_values, "keyed[same] = 2"},
    {dear_values, "x = rawequal(long, same)"},
    {dear_values, "x = digits + 1"},
    {dear_values, "x = i * digits"},
    {dear_values, "x = -digits"},
    {dear_values, "x = math.floor(digits)"},
    {dear_values, "x = math.max(nuls, nuls, nuls)"},
    {dear_values, "x = math.random(digits)"},
    {dear_values, "x = ('a'):sub(digits)"},
    {dear_values, "x = select(digits, 1)"},
    {dear_values, "x = tonumber(digits)"},
    {dear_values, "x = me:heal(digits)"},
    {dear_values, "table.sort({ nuls, nuls })"},
    {dear_values, "x = pcall(utf8.codes(trail), trail, 1)"},
    {"local few = ('\\0'):rep(39)", "x = few < few"},
    {"", "x = i / 7 .. ''"},
    {"", "x = ('%.99f'):format(1e308)"},
    {dear_tables, "x = chained.x"},
    {dear_tables, "x = chained[i]"},
    {dear_tables, "chained[1] = nil"},
    {dear_tables, "x = in_upvalue()"},
    {dear_tables, "for _ in ipairs(chained) do end"},
    {"local itself = {} setmetatable(itself, { __call = itself })", "x = itself()"},
    {"local itself = {} setmetatable(itself, { __call = itself })", "x = pcall(itself)"},
    {"local plain = setmetatable({}, { __call = type })", "for _ = 1, 20 do x = plain end"},
    {dear_tables, "x = huge % tiny"},
    {dear_tables, "x = 1.5 * i % 1e-308"},
    {dear_tables, "x = math.fmod(huge, tiny)"},
    {"local big = {} for i = 1, 30000 do big[i] = i end for i = 1, 30000 do big[i] = nil end", "x = next(big)"},
    {"local big = {} for i = 1, 30000 do big[i] = i end", "big[-(i - 4) * (i - 4)] = nil big[-i * i] = 1"},
    {"", "x = select('#', ...)"},
    {"local alike = {} for i = 1, 500 do alike[1700000000 + i / 1000] = i end", "x = alike[1700000000.25]"},
    {"local alike = {} for i = 1, 500 do alike[i * 511] = i end", "x = rawget(alike, 511)"},
    {"local strided = {}", "if i < 8000 then strided[i * 16383] = i end"},
    {"local shut = setmetatable({}, { __close = type })", "local _ <close> = shut"},
};

std::string dear_loop(std::string_view preparation, std::string_view body) {
    return fmt::format("{}\nlocal function run(...) local x for i = 1, 30000 do {} end end\n"
                       "run(string.byte(('x'):rep(1000), 1, -1)) return 'done'",
                       preparation, body);
}

} // namespace

TEST_CASE("an operation is charged for what it costs") {
    Stage stage;
    CHECK(stage.run(dear_loop(fmt::format("{}{}", dear_values, dear_tables), "x = i % 7 < #long and keyed.x == i")) ==
          "done");
    for (const auto& [preparation, body] : dear_loops) {
        INFO(body);
        CHECK_THAT(stage.run(dear_loop(preparation, body)), mentions("ran past its budget of 500000 instructions"));
    }
}

TEST_CASE("the time of the dearest calls", "[.measure]") {
    Stage stage;
    for (const auto& [preparation, body] : dear_loops) {
        stage.game.reload({trial(dear_loop(preparation, body))});
        const std::clock_t began = std::clock();
        CHECK_FALSE(stage.game->command(stage.player(), "try").ok);
        fmt::print("{:6.1f} ms  {}\n", 1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC, body);
    }
}
