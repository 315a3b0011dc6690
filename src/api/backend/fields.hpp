// Reads a backend's request strictly: a field that nobody asks for is a mistake, since it is likely a misspelt one.
#pragma once

#include "api/call.hpp"
#include "wildkeep/host/backend.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::api {

/// Each failure names the field.
class Fields {
public:
    static Result<Fields> of_body(const net::HttpRequest& request, std::initializer_list<std::string_view> known);
    static Result<Fields> of_query(const Call& call, std::initializer_list<std::string_view> known);

    [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }

    /// One line of 1 to `longest_text` bytes.
    [[nodiscard]] Result<std::string> text(std::string_view name) const;
    [[nodiscard]] Result<std::optional<std::string>> optional_text(std::string_view name) const;
    [[nodiscard]] Result<std::optional<std::string>> any_text(std::string_view name) const;
    [[nodiscard]] Result<std::int32_t> integer(std::string_view name, std::int32_t min, std::int32_t max) const;
    [[nodiscard]] Result<JsonText> json(std::string_view name) const;

    /// A list of 1 to `most` objects.
    [[nodiscard]] Result<std::vector<Fields>> objects(std::string_view name, std::size_t most,
                                                      std::initializer_list<std::string_view> known) const;

    /// From `player` or `external_id`.
    [[nodiscard]] Result<PlayerName> player() const;

    static constexpr std::size_t longest_text = 255;

private:
    Fields(nlohmann::json object, std::string path) : object_(std::move(object)), path_(std::move(path)) {}

    static Result<Fields> of(nlohmann::json object, std::string path, std::initializer_list<std::string_view> known);

    /// Null for one that is absent or null.
    [[nodiscard]] const nlohmann::json* find(std::string_view name) const;
    [[nodiscard]] std::unexpected<Failure> wrong(std::string_view name, std::string_view must_be) const;

    nlohmann::json object_;
    std::string path_; ///< Such as "items[2].".
};

} // namespace wildkeep::api
