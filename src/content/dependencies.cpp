#include "content/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::content {

namespace {

/// A depth-first search with a stack of its own, since a chain may be as long as a file allows.
class Search {
public:
    Search(std::span<const Definition> definitions, std::span<const std::vector<Dependency>> dependencies,
           std::string_view what)
        : definitions_(definitions), dependencies_(dependencies), what_(what), marks_(definitions.size()) {}

    std::vector<Ordered> run() {
        for (std::size_t index = 0; index < marks_.size(); ++index) {
            if (marks_[index].stage == Stage::unseen) {
                enter(index);
            }
            while (!path_.empty()) {
                advance();
            }
        }
        return std::move(order_);
    }

private:
    enum class Stage : std::uint8_t { unseen, on_path, done };

    struct Mark {
        Stage stage = Stage::unseen;
        std::size_t position = 0; ///< On the path.
        std::size_t followed = 0; ///< How many of its dependencies are dealt with.
        std::size_t chain = 0;
        bool sound = true;
    };

    void enter(std::size_t index) {
        marks_[index] = {.stage = Stage::on_path, .position = path_.size()};
        path_.push_back(index);
    }

    void advance() {
        const std::size_t index = path_.back();
        Mark& mark = marks_[index];
        if (mark.followed == dependencies_[index].size()) {
            mark.stage = Stage::done;
            order_.push_back({.index = index, .sound = mark.sound});
            path_.pop_back();
            return;
        }
        const Dependency& dependency = dependencies_[index][mark.followed];
        const Mark& target = marks_[dependency.target];
        if (target.stage == Stage::unseen) {
            enter(dependency.target);
            return;
        }
        ++mark.followed;
        if (target.stage == Stage::on_path) {
            dependency.where.error("a loop in {}: {}", what_, describe_loop(target.position));
        } else if (target.sound && target.chain == max_chain) {
            dependency.where.error("a chain of {} is deeper than the limit of {}", what_, max_chain);
        }
        mark.sound = mark.sound && target.sound && target.stage == Stage::done && target.chain < max_chain;
        mark.chain = std::max(mark.chain, target.chain + 1);
    }

    [[nodiscard]] std::string describe_loop(std::size_t first) const {
        constexpr std::size_t most_named = 8;
        std::string text;
        for (std::size_t at = first; at < std::min(path_.size(), first + most_named); ++at) {
            text += fmt::format("{} -> ", definitions_[path_[at]].id);
        }
        return fmt::format("{}{}{}", text, path_.size() > first + most_named ? "... -> " : "",
                           definitions_[path_[first]].id);
    }

    std::span<const Definition> definitions_;
    std::span<const std::vector<Dependency>> dependencies_;
    std::string_view what_;
    std::vector<Mark> marks_;
    std::vector<std::size_t> path_;
    std::vector<Ordered> order_;
};

} // namespace

std::vector<Ordered> dependency_order(std::span<const Definition> definitions,
                                      std::span<const std::vector<Dependency>> dependencies, std::string_view what) {
    return Search{definitions, dependencies, what}.run();
}

} // namespace wildkeep::content
