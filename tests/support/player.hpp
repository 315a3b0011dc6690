// A client that keeps what its frames tell it, as docs/protocol.md says to.
#pragma once

#include "support/web_client.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace wildkeep::test {

using Json = nlohmann::json;

/// Quantities by template, with no zeros.
using Holdings = std::map<std::string, std::int64_t>;

struct Disconnected : std::runtime_error {
    Disconnected() : std::runtime_error("the server ended the connection") {}
};

/// Whatever waits for the server throws Disconnected if the connection ends first.
class Player {
public:
    /// Enters the world with `request`, which must work.
    explicit Player(std::uint16_t port, Json request = {{"op", "guest"}});

    /// The reply, whether it is good or bad.
    Json attempt(Json request);

    /// The reply, which must be good.
    Json act(Json request);

    void read_until(const std::function<bool()>& happened);
    void walk_to(double x, double y);

    /// Reads to the end of the connection, and returns the `closing` reason that came before it.
    std::string farewell();

    /// The first drop in view with that template, or null.
    [[nodiscard]] const Json* drop_of(std::string_view template_id) const;
    [[nodiscard]] Holdings holdings() const;
    [[nodiscard]] Json resume_request() const { return {{"op", "resume"}, {"token", welcome.at("token")}}; }

    WebClient socket;
    Json welcome; ///< The reply to entering.
    Json pack;
    std::string space;
    std::int64_t tick = 0;             ///< Of the last frame.
    std::map<std::int64_t, Json> seen; ///< Each has "since" too: the tick at which it came into view.

private:
    Json read_message();
    void apply_frame(const Json& frame);

    int last_request_ = 0;
    std::string closing_;
};

Json login_request(const std::string& name, const std::string& password);

} // namespace wildkeep::test
