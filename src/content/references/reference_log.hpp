// What the decoders declare and resolve, noted as they go. `make_index` turns the notes into a ReferenceIndex.
#pragma once

#include "content/documents.hpp"
#include "wildkeep/content/references.hpp"

#include <set>

namespace wildkeep::content {

/// Where an id must be unique: in the world, or within the definition that holds it.
enum class IdScope : std::uint8_t { world, owner };

/// Kinds of reference that can name several kinds of symbol, or symbols of any owner.
inline constexpr std::string_view place_kind = "map, building, room or trigger";
inline constexpr std::string_view reward_spawn_kind = "reward_only item spawn";
inline constexpr std::string_view station_kind = "station";

/// Kinds are kept as views, so pass literals.
struct ReferenceLog {
    struct Declared {
        std::string_view kind;
        std::string id;
        const Node* table = nullptr;
        IdScope scope = IdScope::world;
        bool named_by_file = false;
    };

    struct Named {
        std::string_view kind;
        std::string id;
        const Node* node = nullptr;
        std::optional<ReferenceForm> form; ///< Empty if the node tells.
        std::string detail;                ///< The key of an implied one, or the quest of a stage.
    };

    void declare(Declared symbol) {
        if (enabled) {
            declared.push_back(std::move(symbol));
        }
    }

    void refer(std::string_view kind, std::string_view id, const Value& where,
               std::optional<ReferenceForm> form = std::nullopt, std::string_view detail = {}) {
        if (enabled && where.node() != nullptr) {
            named.push_back({kind, std::string{id}, where.node(), form, std::string{detail}});
        }
    }

    /// For a key of `table` that names `id`, whether it is written or left to its default.
    void refer_or_imply(std::string_view kind, std::string_view id, const Value& table, std::string_view key) {
        table.peek(key) ? refer(kind, id, table.peek(key)) : refer(kind, id, table, ReferenceForm::implied, key);
    }

    bool enabled = false; ///< A load that only makes a catalog takes no notes.
    std::vector<Declared> declared;
    std::vector<Named> named;
    std::set<std::string_view> kinds_with_former_ids;
};

struct Loading;

ReferenceIndex make_index(const Loading& loading, const SourceFiles& files);

} // namespace wildkeep::content
