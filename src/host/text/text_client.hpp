// What the host keeps for a session whose client shows only text.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/catalog/description_ids.hpp"
#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/protocol/request.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::host {

/// Lets through `PerSecond` lines a second, after `Burst` at once.
template <int PerSecond, int Burst>
class RateLimit {
public:
    [[nodiscard]] bool has_room(Tick now) const { return repaid_at_ - now < Burst * cost; }
    void spend(Tick now) { repaid_at_ = std::max(repaid_at_, now) + cost; }

private:
    static constexpr Ticks cost{ticks_per_second / PerSecond};

    Tick repaid_at_;
};

/// What a player has been told of the world.
struct Awareness {
    struct Company {
        std::string name;
        Tick seen_at;
    };

    /// What a description depends on, but for its details.
    struct Scene {
        ContentId locale;
        DescriptionId texts{};
        SkyState sky_state;

        friend bool operator==(const Scene&, const Scene&) = default;
    };

    Place place;                         ///< As of the last tick.
    bool has_moved = true;               ///< Since the company was last counted.
    bool needs_look = true;              ///< The surroundings are described once the character is at rest.
    std::map<EntityId, Company> company; ///< Empty in a crowd.
    bool in_crowd = false;
    std::optional<SkyState> sky_state;
    std::optional<Scene> scene; ///< As last described. A walk that ends in the same one does not repeat it.
    ContentId passing;          ///< The room, landmark or biome last named.
    Tick remarks_at;            ///< When a journey may next tell of the land or the sky.
    EntityId assailant{};       ///< Who has just struck the player.

    /// When each striker and target of others' fights was last told of.
    std::map<std::pair<EntityId, EntityId>, Tick> fights_told;

    // Each has its own limit, so that neither a brawl nor a crowd's talk drowns a blow at the player.
    RateLimit<10, 30> own_fight;
    RateLimit<6, 40> speech;
    RateLimit<2, 10> others;
    std::int64_t untold_damage = 0;
    bool has_missed = false;
    Tick owns_up_at; ///< When it may next be told that it has missed something.
};

/// What the next line answers.
enum class Question : std::uint8_t { name, password, new_name, old_password, new_password, password_again, command };

struct TextClient {
    Question question = Question::name;
    std::string name;
    std::string password;
    std::string old_password;
    std::string last_command; ///< For "!".

    bool brief = false;
    bool fights_back = true;

    bool greeted = false;
    bool input_ended = false;
    bool needs_prompt = true;
    bool asked_for_help = false;
    std::vector<Result<protocol::ReplyBody>> answers;

    /// Kept back for a moment while a line is unanswered, so that an action is told before what it led to.
    std::vector<std::string> held;
    Tick held_since;

    std::optional<Awareness> awareness; ///< From the welcome on.

    // What GMCP has yet to tell, and what it last told.
    std::vector<std::string> facts;
    std::vector<std::int32_t> vitals;
    std::map<std::string_view, std::string> status; ///< By package.
    std::optional<Tick> pack_changed_at;
    std::optional<Place> room_told_at;
};

} // namespace wildkeep::host
