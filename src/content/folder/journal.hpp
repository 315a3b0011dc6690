// A revision as a file in the world's hidden folder. While `pending` is there, the revision counts as not made.
#pragma once

#include "wildkeep/content/folder.hpp"

namespace wildkeep::content {

inline constexpr const char* journal_folder = ".wildkeep";
inline constexpr const char* pending_journal = "pending";
inline constexpr const char* last_journal = "last";
inline constexpr std::size_t max_journal_size = std::size_t{256} << 20U;

std::string encode_revision(const Revision& revision);

/// Empty if it is damaged, or names a path that a publish could not.
std::optional<Revision> decode_revision(std::string_view bytes);

/// Makes `files` what they were before a write that is under way, or that a crash cut short. It only reads the disk.
void overlook_pending_write(const std::filesystem::path& root, SourceFiles& files);

std::unexpected<Failure> changed_meanwhile(std::string_view path);

} // namespace wildkeep::content
