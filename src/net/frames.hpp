// A server's WebSocket frames (RFC 6455, section 5.2). They have no mask, so each is a short header and the payload.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wildkeep::net {

enum class CloseCode : std::uint16_t { normal = 1000, going_away = 1001 };

void append_text_frame(std::string& out, std::string_view text);
void append_binary_frame(std::string& out, std::string_view bytes);
void append_ping_frame(std::string& out);

/// A reason that does not fit a control frame is cut between two characters.
void append_close_frame(std::string& out, CloseCode code, std::string_view reason);

} // namespace wildkeep::net
