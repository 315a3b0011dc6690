// Reads scripts/ as text. Compiling them is the script module's job.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

void read_script(Loading& loading, const std::string& bytes, const Report& report);

/// A template's `script_id`, once all scripts are read. One that names none is a warning, the first time.
ContentId read_script_id(Loading& loading, const Value& value);

} // namespace wildkeep::content
