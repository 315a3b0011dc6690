#include "wildkeep/core/dice.hpp"

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/text.hpp"

#include <boost/container/small_vector.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace wildkeep {

namespace {

using Term = Dice::Term;
using Kind = Term::Kind;

constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t smallest = std::numeric_limits<std::int32_t>::min();

/// The least and the most that a part of an expression can give.
struct Bounds {
    std::int64_t min = 0;
    std::int64_t max = 0;
};

using Parsed = std::expected<Bounds, std::string>;

/// Recursive descent. Each rule appends its terms and returns their bounds.
class Parser {
public:
    Parser(std::string_view text, std::vector<Term>& terms) : rest_(text), terms_(&terms) {}

    Parsed whole() {
        Parsed bounds = sum(0);
        if (bounds && !trimmed(rest_).empty()) {
            return expected("+, -, * or /");
        }
        return bounds;
    }

private:
    Parsed sum(int depth) {
        Parsed left = product(depth);
        while (left && next_is("+-")) {
            const Kind kind = take() == '+' ? Kind::add : Kind::subtract;
            left = combine(kind, *left, product(depth));
        }
        return left;
    }

    Parsed product(int depth) {
        Parsed left = factor(depth);
        while (left && next_is("*/")) {
            const Kind kind = take() == '*' ? Kind::multiply : Kind::divide;
            left = combine(kind, *left, factor(depth));
        }
        return left;
    }

    Parsed factor(int depth) {
        if (depth > Dice::max_nesting) {
            return std::unexpected{fmt::format("dice may nest at most {} deep", Dice::max_nesting)};
        }
        if (next_is("+-")) {
            const Kind kind = take() == '+' ? Kind::add : Kind::subtract;
            terms_->emplace_back();
            return combine(kind, {}, factor(depth + 1));
        }
        if (!accept("(")) {
            return number_or_dice();
        }
        Parsed inner = sum(depth + 1);
        if (inner && !accept(")")) {
            return expected("\")\"");
        }
        return inner;
    }

    Parsed number_or_dice() {
        const std::optional<std::int64_t> count = number();
        if (accept("dD")) {
            return dice(count.value_or(1));
        }
        if (!count) {
            return expected("a number or dice such as 2d6");
        }
        return append({.count = static_cast<std::int32_t>(*count)}, {*count, *count});
    }

    Parsed dice(std::int64_t count) {
        const std::optional<std::int64_t> sides = number();
        if (!sides) {
            return expected("the number of sides");
        }
        const std::optional<std::int64_t> keep = accept("kK") ? number() : count;
        if (!keep) {
            return expected("how many dice to keep");
        }
        dice_ += count;
        if (count < 1 || dice_ > Dice::max_dice) {
            return std::unexpected{fmt::format("a roll takes from 1 to {} dice", Dice::max_dice)};
        }
        if (*sides < 1 || *sides > Dice::max_sides) {
            return std::unexpected{fmt::format("a die has from 1 to {} sides", Dice::max_sides)};
        }
        if (*keep < 1 || *keep > count) {
            return std::unexpected{fmt::format("a roll of {0} dice can keep from 1 to {0} of them", count)};
        }
        const Term term{Kind::dice, static_cast<std::int32_t>(count), static_cast<std::int32_t>(*sides),
                        static_cast<std::int32_t>(*keep)};
        return append(term, {*keep, *keep * *sides});
    }

    Parsed combine(Kind kind, Bounds left, const Parsed& right) {
        if (!right) {
            return right;
        }
        if (kind == Kind::divide && right->min <= 0 && right->max >= 0) {
            return std::unexpected{"a divisor must be always above zero or always below it"};
        }
        // Each operator is monotonic in each operand, so the extremes lie at the corners.
        const Term term{.kind = kind};
        const auto [min, max] = std::minmax({term.apply(left.min, right->min), term.apply(left.min, right->max),
                                             term.apply(left.max, right->min), term.apply(left.max, right->max)});
        return append(term, {min, max});
    }

    Parsed append(const Term& term, Bounds bounds) {
        if (bounds.min < smallest || bounds.max > largest) {
            return std::unexpected{fmt::format("every part of a roll must stay between {} and {}", smallest, largest)};
        }
        terms_->push_back(term);
        return bounds;
    }

    /// A number too large for any use is returned as one more than the largest.
    std::optional<std::int64_t> number() {
        if (!next_is("0123456789")) {
            return std::nullopt;
        }
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        rest_.remove_prefix(digits.size());
        return std::min(parse_integer(digits).value_or(largest + 1), largest + 1);
    }

    bool next_is(std::string_view characters) {
        rest_ = trimmed(rest_);
        return !rest_.empty() && characters.contains(rest_.front());
    }

    char take() {
        const char next = rest_.front();
        rest_.remove_prefix(1);
        return next;
    }

    bool accept(std::string_view characters) {
        const bool found = next_is(characters);
        if (found) {
            take();
        }
        return found;
    }

    [[nodiscard]] Parsed expected(std::string_view what) const {
        if (trimmed(rest_).empty()) {
            return std::unexpected{fmt::format("expected {} at the end", what)};
        }
        return std::unexpected{fmt::format("expected {} at \"{}\"", what, plain_text(trimmed(rest_)))};
    }

    std::string_view rest_;
    std::vector<Term>* terms_;
    std::int64_t dice_ = 0;
};

using Values = boost::container::small_vector<std::int64_t, 16>;

std::int64_t roll_dice(const Term& term, Random& random) {
    Values faces;
    for (std::int32_t i = 0; i < term.count; ++i) {
        faces.push_back(random.between(1, term.sides));
    }
    if (term.keep < term.count) {
        std::ranges::nth_element(faces, faces.begin() + term.keep, std::greater{});
    }
    return std::accumulate(faces.begin(), faces.begin() + term.keep, std::int64_t{0});
}

} // namespace

std::int64_t Dice::Term::apply(std::int64_t left, std::int64_t right) const {
    switch (kind) {
    case Kind::subtract:
        return left - right;
    case Kind::multiply:
        return left * right;
    case Kind::divide:
        return left / right;
    default:
        return left + right;
    }
}

Dice::Dice(std::int32_t constant) : min_(constant), max_(constant) {}

std::expected<Dice, std::string> Dice::parse(std::string_view text) {
    if (text.size() > max_text_size) {
        return std::unexpected{fmt::format("dice may be at most {} characters long", max_text_size)};
    }
    Dice dice;
    const auto bounds = TRY(Parser{text, dice.terms_}.whole());
    dice.min_ = static_cast<std::int32_t>(bounds.min);
    dice.max_ = static_cast<std::int32_t>(bounds.max);
    return dice;
}

std::int32_t Dice::roll(Random& random) const {
    if (min_ == max_) {
        return min_;
    }
    Values stack;
    for (const Term& term : terms_) {
        if (term.kind == Kind::constant) {
            stack.push_back(term.count);
        } else if (term.kind == Kind::dice) {
            stack.push_back(roll_dice(term, random));
        } else {
            const std::int64_t right = stack.back();
            stack.pop_back();
            stack.back() = term.apply(stack.back(), right);
        }
    }
    return static_cast<std::int32_t>(stack.back());
}

} // namespace wildkeep
