// Finds ways to make something from nothing.
//
// With one item as the unit, each other item's least cost is worked out by relaxing conversions until none gets
// cheaper, as for shortest paths. A conversion that then yields more of the unit than it costs closes a loop. The unit
// is in turn each currency, and each item that a recipe makes.
#include "content/play/play.hpp"

namespace wildkeep::content {

namespace {

constexpr double tolerance = 1e-9;
/// A cost that keeps falling is on another unit's loop.
constexpr int most_falls = 32;
/// In conversions tried, for all units together.
constexpr std::int64_t most_work = 2'000'000;

class LoopFinder {
public:
    explicit LoopFinder(std::span<const Conversion> conversions) : conversions_(conversions) {
        for (const Conversion& conversion : conversions) {
            for (const ItemAmount& input : conversion.inputs) {
                users_[input.item].push_back(&conversion);
            }
        }
    }

    void search(ContentId unit, bool is_currency) {
        unit_ = unit;
        costs_ = {{unit, {.each = 1}}};
        std::deque<const Conversion*> open{users_[unit].begin(), users_[unit].end()};
        for (const Conversion& conversion : is_currency ? conversions_ : std::span<const Conversion>{}) {
            if (conversion.inputs.empty()) {
                open.push_back(&conversion);
            }
        }
        std::set<const Conversion*> gainful;
        for (; !open.empty() && ++work_ < most_work; open.pop_front()) {
            if (relax(*open.front(), open)) {
                gainful.insert(open.front());
            }
        }
        for (const Conversion* last : gainful) {
            report(*last);
        }
    }

private:
    struct Cost {
        double each = 0;
        const Conversion* by = nullptr;
        int falls = 0;
    };

    /// What all of an amount fetches in the unit, sold as it is.
    double proceeds(const ItemAmount& amount) {
        double best = amount.item == unit_ ? 1 : 0;
        for (const Conversion* sale : users_[amount.item]) {
            if (sale->inputs.size() == 1 && sale->outputs.size() == 1 && sale->outputs.front().item == unit_) {
                best =
                    std::max(best, static_cast<double>(sale->outputs.front().quantity) / sale->inputs.front().quantity);
            }
        }
        return best * amount.quantity;
    }

    /// Returns whether it gains. What else it makes is set against the cost of each product.
    bool relax(const Conversion& conversion, std::deque<const Conversion*>& open) {
        double spent = 0;
        for (const auto& [item, quantity] : conversion.inputs) {
            const auto cost = costs_.find(item);
            if (cost == costs_.end()) {
                return false;
            }
            spent += cost->second.each * quantity;
        }
        bool gains = false;
        for (const ItemAmount& product : conversion.outputs) {
            double net = spent;
            for (const ItemAmount& other : conversion.outputs) {
                net -= &other != &product ? proceeds(other) : 0;
            }
            const double each = std::max(net, 0.0) / product.quantity;
            const auto [known, is_new] = costs_.try_emplace(product.item);
            const bool is_cheaper = is_new || each < known->second.each * (1 - tolerance);
            if (product.item == unit_) {
                gains = gains || is_cheaper;
            } else if (is_cheaper && ++known->second.falls <= most_falls) {
                known->second = {each, &conversion, known->second.falls};
                const std::vector<const Conversion*>& users = users_[product.item];
                open.insert(open.end(), users.begin(), users.end());
            }
        }
        return gains;
    }

    /// Adds the conversions that lead to this one, and then itself.
    void trace(const Conversion& last, std::set<const Conversion*>& seen, std::vector<std::string_view>& steps) const {
        constexpr std::size_t most_steps = 20;
        if (seen.size() < most_steps && seen.insert(&last).second) {
            for (const ItemAmount& input : last.inputs) {
                if (const Conversion* earlier = costs_.at(input.item).by) {
                    trace(*earlier, seen, steps);
                }
            }
            steps.emplace_back(last.description);
        }
    }

    void report(const Conversion& last) {
        std::set<const Conversion*> loop;
        std::vector<std::string_view> steps;
        trace(last, loop, steps);
        if (reported_.insert(loop).second) {
            last.where.warning("players can make {} from nothing: {}", in_quotes(unit_.text()),
                               fmt::join(steps, ", then "));
        }
    }

    std::span<const Conversion> conversions_;
    std::map<ContentId, std::vector<const Conversion*>> users_;
    ContentId unit_;
    boost::unordered_flat_map<ContentId, Cost> costs_;
    std::set<std::set<const Conversion*>> reported_;
    std::int64_t work_ = 0;
};

} // namespace

void warn_of_money_loops(const Catalog& catalog, std::span<const Conversion> conversions) {
    LoopFinder finder{conversions};
    std::set<ContentId> tried{ContentId{}};
    for (const Shop& shop : catalog.economy->shops) {
        if (tried.insert(shop.currency).second) {
            finder.search(shop.currency, /*is_currency=*/true);
        }
    }
    // Loops that pass through a shop have been found by now.
    std::vector<Conversion> crafts;
    std::ranges::copy_if(conversions, std::back_inserter(crafts), [](const Conversion& one) { return one.is_craft; });
    LoopFinder among_crafts{crafts};
    for (const Conversion& craft : crafts) {
        for (const ItemAmount& product : craft.outputs) {
            if (tried.insert(product.item).second) {
                among_crafts.search(product.item, /*is_currency=*/false);
            }
        }
    }
}

} // namespace wildkeep::content
