// Free-form named values that designers and staff attach to things.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>

namespace wildkeep {

using PropValue = std::variant<bool, std::int64_t, double, std::string>;
using Props = std::map<std::string, PropValue, std::less<>>;

} // namespace wildkeep
