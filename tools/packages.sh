# shellcheck shell=bash
# What tools/dev needs from the system, how to tell that it is there, and the Debian 12 package that brings it.

# Each row: the jobs that need it, the package, and a command that succeeds when it is there.
package_table() {
    cat <<'TABLE'
build         g++                  has_program c++
build         cmake                has_program cmake
build         ninja-build          has_program ninja
build         pkg-config           has_program pkg-config
build         ccache               has_speed_up ccache
build         mold                 has_speed_up mold
build         libabsl-dev          has_file include/absl/container/btree_set.h
build         libboost1.81-dev     has_file include/boost/unordered/unordered_flat_map.hpp
build         libcli11-dev         has_file include/CLI/App.hpp
build         libcurl4-openssl-dev has_file include/curl/curl.h include/*/curl/curl.h
build         libdtl-dev           has_file include/dtl/dtl.hpp
build         libfmt-dev           has_file include/fmt/core.h
build         libhowardhinnant-date-dev has_file include/date/tz.h
build         libicu-dev           has_file include/unicode/ucnv.h
build         liblua5.4-dev        has_file include/lua5.4/lua.hpp
build         libpng-dev           has_file include/png.h
build         libpugixml-dev       has_file include/pugixml.hpp
build         libsodium-dev        has_file include/sodium.h
build         libspdlog-dev        has_file include/spdlog/spdlog.h
build         libsqlite3-dev       has_file include/sqlite3.h
build         libssl-dev           has_file include/openssl/ssl.h
build         libsystemd-dev       has_file include/systemd/sd-daemon.h
build         libtomlplusplus-dev  has_file include/toml++/toml.h
build         liburiparser-dev     has_file include/uriparser/Uri.h
build         libyaml-cpp-dev      has_file include/yaml-cpp/yaml.h
build         libzstd-dev          has_file include/zstd.h
build         nlohmann-json3-dev   has_file include/nlohmann/json.hpp
build         prometheus-cpp-dev   has_file include/prometheus/text_serializer.h
build         tzdata               has_file share/zoneinfo/UTC
build         zlib1g-dev           has_file include/zlib.h
build,format  nodejs               has_node
build,format  npm                  has_program npm
test          python3              has_program python3
test          catch2               has_file include/catch2
test          libfaketime          has_file lib*/faketime lib/*/faketime
test          librapidcheck-dev    has_file include/rapidcheck.h
test          libvalijson-dev      has_file include/valijson/validator.hpp
test          git                  has_program git
test          man-db               has_program man
test          nginx                has_program nginx /usr/sbin/nginx
test          telnet               has_program telnet
test          tintin++             has_program tt++ /usr/games/tt++
package,test  dpkg-dev             has_program dpkg-shlibdeps
browser,csharp,firefox,soak openssl has_program openssl
systemd       debootstrap          has_program debootstrap /usr/sbin/debootstrap
systemd       e2fsprogs            has_program mke2fs /sbin/mke2fs
systemd       qemu-system-x86      has_program qemu-system-x86_64
fuzz          clang-19             has_program clang++-19
fuzz          libclang-rt-19-dev   has_file lib/llvm-19/lib/clang/19/lib/linux/libclang_rt.fuzzer*
browser       chromium             has_program chromium chromium-browser google-chrome
firefox       firefox-esr          has_program firefox-esr firefox
csharp        mono-mcs             has_program mcs
csharp        mono-runtime         has_program mono
csharp        libmono-system-net-http4.0-cil has_file lib/mono/4.5/System.Net.Http.dll
lint,format   clang-format-19      has_program clang-format-19
lint          clang-tidy-19        has_program clang-tidy-19
lint          clang-tools-19       has_program clang-scan-deps-19
lint,soak     python3              has_program python3
lint          shellcheck           has_program shellcheck
TABLE
}

say() {
    echo "== $*" >&2
}

die() {
    echo "tools/dev: $*" >&2
    exit 1
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# True if any of the names is on PATH.
has_program() {
    local name
    for name in "$@"; do
        command -v "$name" >/dev/null && return
    done
    return 1
}

# Worth installing, but not worth refusing to build without.
has_speed_up() {
    has_program "$1" || ! can_install
}

# True if any of the patterns matches below a prefix that CMake searches.
has_file() {
    local prefixes prefix pattern
    IFS=: read -ra prefixes <<<"/usr:/usr/local:${CMAKE_PREFIX_PATH:-}"
    for prefix in "${prefixes[@]}"; do
        for pattern in "$@"; do
            compgen -G "$prefix/$pattern" >/dev/null && return
        done
    done
    return 1
}

has_node() {
    has_program node && [[ $(node --print 'parseInt(process.versions.node)') -ge 18 ]]
}

can_install() {
    is_debian_12 && { [[ $EUID -eq 0 ]] || has_program sudo; }
}

# missing_packages JOB...
missing_packages() {
    local row job
    while read -ra row; do
        for job in "$@"; do
            if [[ ,${row[0]}, == *,$job,* ]] && ! "${row[@]:2}" </dev/null; then
                echo "${row[1]}"
                break
            fi
        done
    done < <(package_table)
}

# need_packages JOB...: installs what is missing, or stops and names it.
need_packages() {
    local missing as_root=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --option DPkg::Lock::Timeout=300)
    mapfile -t missing < <(missing_packages "$@")
    [[ ${#missing[@]} -gt 0 ]] || return 0

    is_debian_12 || die "install what these Debian 12 packages hold, at their versions or newer: ${missing[*]}"
    can_install || die "there is no sudo here. As root, run: apt-get update && apt-get install ${missing[*]}"
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    apt=("${as_root[@]}" "${apt[@]}")

    say "Installing Debian packages: ${missing[*]}"
    "${apt[@]}" update >&2 || say "Some package lists could not be updated; trying with those at hand"
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
    # Debian starts a web server that it installs, and the tests run one of their own.
    if [[ " ${missing[*]} " == *" nginx "* && -d /run/systemd/system ]]; then
        "${as_root[@]}" systemctl --quiet disable --now nginx
    fi

    mapfile -t missing < <(missing_packages "$@")
    [[ ${#missing[@]} -eq 0 ]] || die "installed, but not found; does an older one come first on PATH? ${missing[*]}"
}
