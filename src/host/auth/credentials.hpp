// Names, passwords and tokens.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/player_name.hpp"

#include <string>
#include <string_view>

namespace wildkeep::host {

/// Whether a new account may have them.
Result<> check_credentials(std::string_view name, std::string_view password);
Result<> check_name(std::string_view name);
Result<> check_password(std::string_view password);

/// Argon2id, which takes 64 MiB and about a tenth of a second unless `quick`. Not for the tick's thread.
/// Both fail if there is not that much memory.
Result<std::string> hash_password(std::string_view password, bool quick);
Result<bool> password_matches(const std::string& hash, std::string_view password);

std::string new_token();
std::string hash_token(std::string_view token);

} // namespace wildkeep::host
