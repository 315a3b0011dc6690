// The exact odds of a dice expression: by formula where one exists, else by counting its outcomes.
#include "wildkeep/core/dice.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace wildkeep {

namespace {

using Term = Dice::Term;
using Kind = Term::Kind;

struct Outcome {
    std::int64_t value = 0;
    double chance = 0;
};

using Outcomes = std::vector<Outcome>;

/// Keeps one expression's counting to a fraction of a second and a few tens of megabytes.
class Allowance {
public:
    bool spend_on_arithmetic(double steps) {
        left_ -= steps;
        return left_ >= 0;
    }

    bool spend_on_outcomes(double outcomes) { return spend_on_arithmetic(outcomes * steps_for_an_outcome); }

private:
    static constexpr double steps_for_an_outcome = 50;
    double left_ = 1e8;
};

/// The chance of each number of successes in `trials`.
std::vector<double> binomial(std::int32_t trials, double chance) {
    std::vector<double> chances(trials + 1);
    double ways = 1;
    for (std::int32_t hits = 0; hits <= trials; ++hits) {
        chances[hits] = ways * std::pow(chance, hits) * std::pow(1 - chance, trials - hits);
        ways = ways * (trials - hits) / (hits + 1);
    }
    return chances;
}

/// The chance of each total when every die counts.
std::vector<double> totals_of_all(const Term& term) {
    std::vector<double> totals{1.0};
    for (std::int32_t die = 0; die < term.count; ++die) {
        std::vector<double> next(totals.size() + term.sides);
        double window = 0;
        for (std::int64_t total = 1; total < std::ssize(next); ++total) {
            const std::int64_t leaving = total - 1 - term.sides;
            window += total <= std::ssize(totals) ? totals[total - 1] : 0;
            window -= leaving >= 0 ? totals[leaving] : 0;
            next[total] = std::max(window, 0.0) / term.sides;
        }
        totals = std::move(next);
    }
    return totals;
}

/// The chance of each total of the highest dice. Faces are dealt from the highest down: of the dice not yet seen, each
/// shows `face` with chance 1/face. `kept[n]` holds the totals of the rolls in which n dice have been kept so far.
std::vector<double> totals_of_highest(const Term& term) {
    const std::size_t size = static_cast<std::size_t>(term.keep) * term.sides + 1;
    std::vector<std::vector<double>> kept(term.keep + 1, std::vector<double>(size));
    kept[0][0] = 1;
    for (std::int64_t face = term.sides; face >= 1; --face) {
        for (std::int32_t held = term.keep - 1; held >= 0; --held) {
            const std::vector<double> showing = binomial(term.count - held, 1.0 / static_cast<double>(face));
            const std::int64_t highest_total = std::int64_t{held} * term.sides;
            for (std::int64_t total = held * face; total <= highest_total; ++total) {
                const double chance = kept[held][total];
                for (std::int32_t hits = 1; hits < std::ssize(showing); ++hits) {
                    const std::int32_t taken = std::min(hits, term.keep - held);
                    kept[held + taken][total + taken * face] += chance * showing[hits];
                }
                kept[held][total] = chance * showing[0];
            }
        }
    }
    return kept.back();
}

std::optional<Outcomes> outcomes_of_dice(const Term& term, Allowance& allowance) {
    const bool keeps_all = term.keep == term.count;
    const double range = static_cast<double>(term.keep) * term.sides;
    const double totals_held = (term.keep - 1.0) * term.sides / 4;
    constexpr double steps_for_a_binomial = 40;
    const double steps = range * term.count * (keeps_all ? 1 : totals_held + steps_for_a_binomial);
    if (!allowance.spend_on_arithmetic(steps) || !allowance.spend_on_outcomes(range)) {
        return std::nullopt;
    }
    const std::vector<double> totals = keeps_all ? totals_of_all(term) : totals_of_highest(term);
    Outcomes outcomes;
    for (std::int64_t total = term.keep; total < std::ssize(totals); ++total) {
        outcomes.push_back({total, totals[total]});
    }
    return outcomes;
}

std::optional<Outcomes> combined(const Term& term, const Outcomes& left, const Outcomes& right, Allowance& allowance) {
    if (!allowance.spend_on_outcomes(static_cast<double>(left.size() * right.size()))) {
        return std::nullopt;
    }
    Outcomes pairs;
    pairs.reserve(left.size() * right.size());
    for (const Outcome& first : left) {
        for (const Outcome& second : right) {
            pairs.push_back({term.apply(first.value, second.value), first.chance * second.chance});
        }
    }
    std::ranges::sort(pairs, {}, &Outcome::value);
    Outcomes merged;
    for (const Outcome& outcome : pairs) {
        if (merged.empty() || merged.back().value != outcome.value) {
            merged.push_back({.value = outcome.value});
        }
        merged.back().chance += outcome.chance;
    }
    return merged;
}

std::optional<Outcomes> outcomes_of(std::span<const Term> terms) {
    Allowance allowance;
    std::vector<Outcomes> stack;
    for (const Term& term : terms) {
        std::optional<Outcomes> outcomes;
        if (term.kind == Kind::constant) {
            outcomes = Outcomes{{term.count, 1.0}};
        } else if (term.kind == Kind::dice) {
            outcomes = outcomes_of_dice(term, allowance);
        } else {
            outcomes = combined(term, stack[stack.size() - 2], stack.back(), allowance);
            stack.resize(stack.size() - 2);
        }
        if (!outcomes) {
            return std::nullopt;
        }
        stack.push_back(std::move(*outcomes));
    }
    return std::move(stack.back());
}

/// Operands are independent, so means add and multiply. Empty if the expression divides or drops dice.
std::optional<double> mean_by_formula(std::span<const Term> terms) {
    std::vector<double> stack;
    for (const Term& term : terms) {
        if (term.kind == Kind::divide || (term.kind == Kind::dice && term.keep < term.count)) {
            return std::nullopt;
        }
        if (term.kind == Kind::constant || term.kind == Kind::dice) {
            stack.push_back(term.count * (term.kind == Kind::dice ? (term.sides + 1.0) / 2 : 1));
            continue;
        }
        const double right = stack.back();
        stack.pop_back();
        if (term.kind == Kind::multiply) {
            stack.back() *= right;
        } else {
            stack.back() += term.kind == Kind::add ? right : -right;
        }
    }
    return stack.back();
}

} // namespace

std::optional<Dice::Yield> Dice::yield() const {
    if (max_ < 1) {
        return Yield{};
    }
    if (min_ == max_) {
        return Yield{.chance = 1, .mean = static_cast<double>(min_)};
    }
    if (const std::optional<double> mean = mean_by_formula(terms_); mean && min_ >= 1) {
        return Yield{.chance = 1, .mean = *mean};
    }
    const std::optional<Outcomes> outcomes = outcomes_of(terms_);
    if (!outcomes) {
        return std::nullopt;
    }
    Yield result;
    for (const Outcome& outcome : *outcomes) {
        if (outcome.value >= 1) {
            result.chance += outcome.chance;
            result.mean += outcome.chance * static_cast<double>(outcome.value);
        }
    }
    result.chance = min_ >= 1 ? 1 : std::min(result.chance, 1.0);
    return result;
}

} // namespace wildkeep
