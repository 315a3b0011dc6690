// A bot that plays Wildkeep. Most only count what they hear; a witness decodes it too.
#pragma once

#include "bots/swarm.hpp"
#include "bots/verifier.hpp"
#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/request.hpp"

#include <nlohmann/json_fwd.hpp>

namespace wildkeep::bench {

// The server writes `type` first, which spares the bots from parsing what they only count.
inline bool is_frame(std::string_view message) {
    return protocol::is_binary(message) || message.starts_with(R"({"type":"frame")");
}

inline bool is_reply(std::string_view message) {
    return message.starts_with(R"({"type":"reply")");
}

struct Entry {
    Endpoint server;
    protocol::Encoding encoding = protocol::Encoding::binary;
    std::uint64_t seed = 0;
    std::string token; ///< To resume with. Without one, it enters as a guest.
};

/// Its turn is to steer anew.
class Player : public Bot {
public:
    explicit Player(const Entry& entry);

    void opened() override;
    void heard(std::string_view message) final;
    void act() override;

    /// It keeps all that it hears until one of these is called, since a witness must start from the first frame.
    const Witness& become_witness(Verifier& verifier);
    void stand_down();

    [[nodiscard]] bool is_witness() const { return witness_ != nullptr; }
    [[nodiscard]] std::int64_t entity() const { return entity_; }
    [[nodiscard]] const std::string& token() const { return token_; }
    [[nodiscard]] std::int64_t refusals() const { return refusals_; }

protected:
    /// Gets each reply after the one that let it in.
    virtual void answered(const nlohmann::json& reply);
    virtual void saw(std::string_view /*frame*/) {}

private:
    void enter(const nlohmann::json& reply);

    protocol::Encoding encoding_;
    Random random_;
    std::string token_;
    std::int64_t entity_ = 0;
    std::int64_t refusals_ = 0;
    std::optional<std::vector<std::string>> kept_{std::in_place};
    Witness* witness_ = nullptr;
};

/// Makes witnesses of the first `leaders` and of those nearest to each, whose views overlap, and stands the rest down.
void choose_witnesses(std::span<Player* const> players, int leaders, Verifier& verifier);

} // namespace wildkeep::bench
