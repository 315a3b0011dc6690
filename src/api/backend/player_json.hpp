// Players as a backend reads them. These work on copies, so they run off the tick.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/host/backend.hpp"

namespace wildkeep::api {

std::string describe_player(const Catalog& catalog, const PlayerState& player);
std::string describe_export(const Catalog& catalog, const AccountExport& all);

/// `next` is empty on the last page.
std::string describe_online(std::span<const OnlinePlayer> players, const std::string& next);

} // namespace wildkeep::api
