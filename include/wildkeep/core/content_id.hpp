// The name of a definition, interned so that the tick copies, compares and hashes it as one pointer.
#pragma once

#include <fmt/format.h>

#include <compare>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace wildkeep {

/// Outlives any one catalog, so live state keeps naming the same thing through reloads. Safe on any thread.
class ContentId {
public:
    ContentId() = default;

    /// Interns `text` for the life of the process. For what a player typed, use `find`.
    explicit ContentId(std::string_view text);

    /// The id spelt `text` if there has ever been one, else the empty id.
    static ContentId find(std::string_view text);

    [[nodiscard]] std::string_view text() const { return text_ != nullptr ? *text_ : std::string_view{}; }
    explicit operator bool() const { return text_ != nullptr; }

    friend bool operator==(ContentId, ContentId) = default;

    /// Alphabetical, so that an order never depends on addresses.
    friend std::strong_ordering operator<=>(ContentId left, ContentId right) { return left.text() <=> right.text(); }

    friend std::size_t hash_value(ContentId id) { return std::hash<const void*>{}(id.text_); }

private:
    const std::string* text_ = nullptr;
};

} // namespace wildkeep

template <>
struct fmt::formatter<wildkeep::ContentId> : fmt::formatter<fmt::string_view> {
    template <typename Context>
    auto format(wildkeep::ContentId id, Context& context) const {
        return fmt::formatter<fmt::string_view>::format(id.text(), context);
    }
};
