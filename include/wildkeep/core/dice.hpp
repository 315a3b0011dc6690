// Dice expressions such as "1d25+95" or "(4d6k3)*2".
#pragma once

#include "wildkeep/core/random.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep {

/// Integers, `NdS`, `NdSkK` (keep the K highest), `+ - * /` and parentheses. `dS` is one die, a sign may lead, and
/// division rounds towards zero. A default Dice is the constant 0.
class Dice {
public:
    static constexpr std::size_t max_text_size = 200;
    static constexpr int max_nesting = 16;
    static constexpr std::int32_t max_dice = 1000; ///< In the whole expression.
    static constexpr std::int32_t max_sides = 1'000'000'000;

    Dice() = default;
    explicit Dice(std::int32_t constant);

    /// Fails with a sentence that names the cause. What parses can neither overflow 32 bits nor divide by zero.
    static std::expected<Dice, std::string> parse(std::string_view text);

    [[nodiscard]] std::int32_t roll(Random& random) const;
    [[nodiscard]] std::int32_t min() const { return min_; }
    [[nodiscard]] std::int32_t max() const { return max_; }

    /// What a roll is worth as a quantity, where a result below 1 gives nothing.
    struct Yield {
        double chance = 0; ///< Of at least 1.
        double mean = 0;
    };

    /// Worked out exactly; empty for an expression with too many outcomes to count.
    [[nodiscard]] std::optional<Yield> yield() const;

    /// One step of the expression in postfix order.
    struct Term {
        enum class Kind : std::uint8_t { constant, dice, add, subtract, multiply, divide };
        Kind kind = Kind::constant;
        std::int32_t count = 0; ///< The constant, or how many dice.
        std::int32_t sides = 0;
        std::int32_t keep = 0;

        /// For the four operators.
        [[nodiscard]] std::int64_t apply(std::int64_t left, std::int64_t right) const;
    };

private:
    std::vector<Term> terms_;
    std::int32_t min_ = 0;
    std::int32_t max_ = 0;
};

} // namespace wildkeep
