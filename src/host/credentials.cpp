#include "host/credentials.hpp"

#include "wildkeep/core/assert.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/storage/store.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>

namespace wildkeep::host {

namespace {

constexpr std::size_t longest_name = 32;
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

/// ASCII alone, so that no name can pass for another.
bool suits_a_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
}

} // namespace

Result<> check_credentials(std::string_view name, std::string_view password) {
    const std::string lowered = lower_case(name);
    if (name.empty() || name.size() > longest_name || !std::ranges::all_of(lowered, suits_a_name)) {
        return fail(Code::bad_request, "A name is 1 to {} ASCII letters, digits, _ or -.", longest_name);
    }
    if (lowered.starts_with(guest_prefix)) {
        return fail(Code::bad_request, "Names that start with \"{}\" are for guests.", guest_prefix);
    }
    return check_password(password);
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

bool password_matches(const std::string& hash, std::string_view password) {
    start_sodium();
    return !hash.empty() && !password.empty() &&
           crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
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
