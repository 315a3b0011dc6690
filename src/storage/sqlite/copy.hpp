// A verified copy of an open database.
#pragma once

#include "storage/sqlite/database.hpp"
#include "storage/sqlite/folder.hpp"
#include "wildkeep/storage/reports.hpp"

namespace wildkeep::sqlite {

/// Copies one commit's state into `draft` as a database of one file, and opens that.
Database copy_database(Database& source, const Draft& draft, const std::function<bool()>& cancelled = {});

Audit copy_and_audit(Database& source, const Draft& draft, std::function<bool()> cancelled = {});

/// For reading a database of an older schema and leaving it as it is. The copy is a temporary file with no name.
Database migrated_copy(Database& source);

/// Works beside a daemon, and where nothing can be written. `file` is an absolute path.
Database open_for_reading(const fs::path& file);

/// The database of a data folder, for reading beside a daemon. Code::not_found if there is none.
Result<fs::path> readable_database(const fs::path& folder);

} // namespace wildkeep::sqlite
