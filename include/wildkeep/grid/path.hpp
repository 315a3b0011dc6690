// Optimal paths, found a budget of nodes at a time so that no search holds up a tick.
#pragma once

#include "wildkeep/grid/ground.hpp"

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace wildkeep {

struct PathQuery {
    CellPos from;
    CellPos to;
    Walker walker;
    /// The most steps that the best path may have.
    std::int32_t max_length = std::numeric_limits<std::int32_t>::max();

    friend bool operator==(const PathQuery&, const PathQuery&) = default;
};

/// A step costs what the terrain that it enters costs, times the square root of 2 on a diagonal.
struct Path {
    std::vector<CellPos> cells; ///< Every cell in turn, both ends included.
    double cost = 0;            ///< In steps over plain ground.

    [[nodiscard]] std::vector<Direction> directions() const;
};

enum class PathStatus : std::uint8_t {
    found,
    unreachable,
    too_long,     ///< There is no path, or the best one is longer than max_length or beyond max_search_work.
    budget_spent, ///< Call `resume` again to go on.
};

/// A search gives up after this many units of work, which bounds its memory on the largest maps.
inline constexpr std::int64_t max_search_work = 4'000'000;

/// One search at a time. Keep the object between searches: it reuses its memory.
class PathSearch {
public:
    PathSearch();
    PathSearch(PathSearch&&) noexcept;
    PathSearch& operator=(PathSearch&&) noexcept;
    ~PathSearch();

    /// Drops any search under way.
    void start(const PathQuery& query);

    /// Searches on, taking the work done from `budget`, which never goes below 0. A unit is about one node expanded.
    /// `ground` has the same grid on each call; if a door has changed meanwhile, the path may be out of date.
    PathStatus resume(const Ground& ground, std::int64_t& budget);

    /// After `found`.
    [[nodiscard]] const Path& path() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The answers most recently used in one space. Its owner clears it when a door or the grid changes.
class PathCache {
public:
    static constexpr std::size_t capacity = 64;

    struct Answer {
        PathStatus status = PathStatus::unreachable;
        Path path;
    };

    /// The pointer lasts until the next call that changes the cache.
    const Answer* find(const PathQuery& query);
    void remember(const PathQuery& query, Answer answer);
    void clear();

private:
    struct Entry {
        PathQuery query;
        Answer answer;
    };

    std::vector<Entry> entries_;
};

} // namespace wildkeep
