// Which program this is. The linker's id is a hash of the program, so it needs no stamp that each commit would change.
#include "replay/chunks.hpp"
#include "wildkeep/replay/segment.hpp"

#include <fmt/format.h>
#include <link.h>

#include <cstring>
#include <fstream>
#include <sstream>

namespace wildkeep::replay {

namespace {

std::string build_id_in(std::span<const unsigned char> notes) {
    const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
    ElfW(Nhdr) note{};
    while (notes.size() >= sizeof note) {
        std::memcpy(&note, notes.data(), sizeof note);
        const std::size_t value_at = sizeof note + padded(note.n_namesz);
        const std::size_t end = value_at + padded(note.n_descsz);
        if (end > notes.size()) {
            break;
        }
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU) {
            return fmt::format("{:02x}", fmt::join(notes.subspan(value_at, note.n_descsz), ""));
        }
        notes = notes.subspan(end);
    }
    return {};
}

std::string linker_build_id() {
    std::string id;
    const auto look = [](dl_phdr_info* program, std::size_t /*size*/, void* result) {
        std::string& found = *static_cast<std::string*>(result);
        for (const ElfW(Phdr) & header : std::span{program->dlpi_phdr, program->dlpi_phnum}) {
            if (header.p_type == PT_NOTE && found.empty()) {
                // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
                const auto* notes = reinterpret_cast<const unsigned char*>(program->dlpi_addr + header.p_vaddr);
                found = build_id_in({notes, header.p_memsz});
            }
        }
        return 1; // The program comes first, and its libraries are of no interest.
    };
    ::dl_iterate_phdr(look, &id);
    return id;
}

std::string digest_of_program() {
    std::ostringstream bytes;
    bytes << std::ifstream{"/proc/self/exe", std::ios::binary}.rdbuf();
    return digest_of(bytes.view());
}

} // namespace

std::string describe_build(std::string_view version) {
    const std::string id = linker_build_id();
    return fmt::format("wildkeep {}, build {}", version, id.empty() ? digest_of_program() : id);
}

} // namespace wildkeep::replay
