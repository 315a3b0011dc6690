#include "host/auth/credentials.hpp"

#include "wildkeep/core/assert.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/storage/store.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace wildkeep::host {

namespace {

constexpr std::size_t shortest_password = 8;
constexpr std::size_t longest_password = 1024;

using Secret = std::array<unsigned char, 32>;

void start_sodium() {
    static const int status = sodium_init();
    WILDKEEP_ASSERT(status >= 0);
}

std::string hex(const Secret& bytes) {
    std::array<char, 2 * sizeof(Secret) + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

/// Whether a name would read as the server's voice, or mean someone else in a command or a message.
bool is_reserved(std::string lowered) {
    constexpr auto reserved =
        std::to_array<std::string_view>({"system", "server", "console", "you", "me", "self", "all"});
    std::erase_if(lowered, [](char letter) { return letter == '_' || letter == '-'; });
    return std::ranges::count(reserved, lowered) > 0;
}

/// The parts of a hash as `hash_password` writes it.
struct StoredHash {
    std::size_t memory = 0;
    unsigned long long work = 0;
    std::array<unsigned char, crypto_pwhash_SALTBYTES> salt{};
    Secret digest{};
};

std::optional<StoredHash> parse_hash(std::string_view text) {

    const auto decode = [](std::string_view base64, std::span<unsigned char> bytes) {
        std::size_t size = 0;
        return sodium_base642bin(bytes.data(), bytes.size(), base64.data(), base64.size(), nullptr, &size, nullptr,
                                 sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0 &&
               size == bytes.size();
    };
    const bool is_argon2id = take_until(text, "m=") == "$argon2id$v=19$";
    const std::optional<std::int64_t> kibibytes = parse_integer(take_until(text, ",t="));
    const std::optional<std::int64_t> passes = parse_integer(take_until(text, ",p=1$"));
    StoredHash stored{static_cast<std::size_t>(kibibytes.value_or(0)) * 1024,
                      static_cast<unsigned long long>(passes.value_or(0))};
    if (is_argon2id && kibibytes > 0 && passes > 0 && decode(take_until(text, "$"), stored.salt) &&
        decode(text, stored.digest)) {
        return stored;
    }
    return std::nullopt;
}

} // namespace

Result<> check_credentials(std::string_view name, std::string_view password) {
    TRY(check_name(name));
    return check_password(password);
}

Result<> check_name(std::string_view name) {
    const std::string lowered = lower_case(name);
    if (!is_player_name(name)) {
        return fail(Code::bad_request, "A name is 1 to {} ASCII letters, digits, _ or -.", longest_name);
    }
    if (std::ranges::none_of(lowered, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
        return fail(Code::bad_request, "A name needs a letter, so that it cannot be taken for an id.");
    }
    if (is_reserved(lowered)) {
        return fail(Code::bad_request, "The name {} is reserved, since the game uses that word itself.", name);
    }
    if (lowered.starts_with(guest_prefix)) {
        return fail(Code::bad_request, "Names that start with \"{}\" are for guests.", guest_prefix);
    }
    if (const std::vector<std::string_view> guests = guests_named_in(lowered); !guests.empty()) {
        return fail(Code::bad_request, "A name cannot have {} in it, since that is a guest's.", guests.front());
    }
    return {};
}

Result<> check_password(std::string_view password) {
    if (password.size() < shortest_password || password.size() > longest_password) {
        return fail(Code::bad_request, "A password is {} to {} bytes long.", shortest_password, longest_password);
    }
    return {};
}

Result<std::string> hash_password(std::string_view password, bool quick) {
    start_sodium();
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    const unsigned long long work = quick ? crypto_pwhash_OPSLIMIT_MIN : crypto_pwhash_OPSLIMIT_INTERACTIVE;
    const std::size_t memory = quick ? crypto_pwhash_MEMLIMIT_MIN : crypto_pwhash_MEMLIMIT_INTERACTIVE;
    if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), work, memory,
                              crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return fail(Code::unavailable, "There is not enough memory to hash a password.");
    }
    return std::string{hash.data()};
}

Result<bool> password_matches(const std::string& hash, std::string_view password) {
    start_sodium();
    if (hash.empty() || hash.starts_with(no_password) || password.empty()) {
        return false;
    }
    // libsodium's own check reports a lack of memory as a wrong password, so it is only for hashes made elsewhere.
    const std::optional<StoredHash> stored = parse_hash(hash);
    if (!stored) {
        return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
    }
    Secret digest{};
    if (crypto_pwhash(digest.data(), digest.size(), password.data(), password.size(), stored->salt.data(), stored->work,
                      stored->memory, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return fail(Code::unavailable, "The server has too little memory to check a password. Try again shortly.");
    }
    return sodium_memcmp(digest.data(), stored->digest.data(), digest.size()) == 0;
}

std::string new_token() {
    start_sodium();
    Secret bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return hex(bytes);
}

std::string hash_token(std::string_view token) {
    start_sodium();
    Secret hash{};
    crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(token.data()), token.size(),
                       nullptr, 0);
    return hex(hash);
}

} // namespace wildkeep::host
