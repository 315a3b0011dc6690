// How to put back what has changed since a transaction began. While none is open it records nothing.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace wildkeep {

/// Call one of the `keep` functions before each change. What they are given must outlast the transaction.
class UndoLog {
public:
    [[nodiscard]] bool is_open() const { return depth_ > 0; }

    template <typename Step>
    void on_undo(Step&& step) {
        if (is_open()) {
            steps_.emplace_back(std::forward<Step>(step));
        }
    }

    template <typename Value>
    void keep(Value& value) {
        if (is_open()) {
            on_undo([&value, before = value]() mutable { value = std::move(before); });
        }
    }

    /// One entry of a map or a set, or that there is none.
    template <typename Table>
    void keep(Table& table, const typename Table::key_type& key) {
        if (!is_open()) {
            return;
        }
        const auto found = table.find(key);
        if (found == table.end()) {
            on_undo([&table, key] { table.erase(key); });
        } else if constexpr (requires { typename Table::mapped_type; }) {
            on_undo(
                [&table, key, before = found->second]() mutable { table.insert_or_assign(key, std::move(before)); });
        } else {
            on_undo([&table, key] { table.insert(key); });
        }
    }

    /// For a list that is about to be added to.
    template <typename List>
    void keep_size(List& list) {
        on_undo([&list, size = std::ssize(list)] { list.erase(list.begin() + size, list.end()); });
    }

    /// Returns the mark to pass to `roll_back`. Transactions nest.
    std::size_t begin() {
        ++depth_;
        return steps_.size();
    }

    void commit() {
        if (--depth_ == 0) {
            steps_.clear();
        }
    }

    void roll_back(std::size_t mark) {
        for (; steps_.size() > mark; steps_.pop_back()) {
            steps_.back()();
        }
        --depth_;
    }

private:
    std::vector<std::move_only_function<void()>> steps_;
    int depth_ = 0;
};

} // namespace wildkeep
