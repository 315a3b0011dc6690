#include "bots/player.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wildkeep::bench {

Player::Player(const Entry& entry)
    : Bot(Link{entry.server.connect(), entry.server.name, "/ws",
               entry.encoding == protocol::Encoding::binary ? protocol::binary_subprotocol
                                                            : protocol::json_subprotocol}),
      encoding_(entry.encoding),
      random_{mix_bits(entry.seed)},
      token_(entry.token) {}

void Player::opened() {
    link.send(token_.empty() ? R"({"id":0,"op":"guest"})"
                             : fmt::format(R"({{"id":0,"op":"resume","token":"{}"}})", token_));
}

void Player::heard(std::string_view message) {
    if (witness_ != nullptr) {
        witness_->hear(message);
    } else if (kept_) {
        kept_->emplace_back(message);
    }
    if (is_frame(message)) {
        ++frames;
        saw(message);
    } else if (is_reply(message)) {
        const nlohmann::json reply = nlohmann::json::parse(message);
        joined ? answered(reply) : enter(reply);
    }
}

void Player::enter(const nlohmann::json& reply) {
    if (reply.at("ok") != true) {
        throw std::runtime_error{"the server would not let a bot in: " + reply.at("error").dump()};
    }
    entity_ = reply.at("entity");
    token_ = reply.at("token");
    joined = true;
}

void Player::answered(const nlohmann::json& reply) {
    refusals_ += reply.at("ok") != true ? 1 : 0;
}

void Player::act() {
    const auto [dx, dy] = Heading::pick(random_);
    link.send(fmt::format(R"({{"op":"steer","dx":{},"dy":{}}})", std::lround(dx * 1000), std::lround(dy * 1000)));
}

const Witness& Player::become_witness(Verifier& verifier) {
    if (witness_ == nullptr) {
        witness_ = &verifier.add_witness(entity_, encoding_);
        for (const std::string& message : kept_.value()) {
            witness_->hear(message);
        }
    }
    return *witness_;
}

void Player::stand_down() {
    kept_.reset();
}

void choose_witnesses(std::span<Player* const> players, int leaders, Verifier& verifier) {
    constexpr int companions = 3;
    for (Player* leader : players.first(leaders)) {
        int wanted = companions;
        for (const std::int64_t id : leader->become_witness(verifier).neighbours()) {
            const auto found = std::ranges::find(players, id, &Player::entity);
            if (wanted > 0 && found != players.end() && !(*found)->is_witness()) {
                (*found)->become_witness(verifier);
                --wanted;
            }
        }
    }
    players.back()->become_witness(verifier); // At least one speaks the encoding that is being measured.
    std::ranges::for_each(players, &Player::stand_down);
}

} // namespace wildkeep::bench
