# Run by `cmake --install`, for the files that depend on its prefix or that the program writes.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
if(prefix STREQUAL "/usr")
    set(config /etc/wildkeep/wildkeep.toml)
else()
    set(config "${prefix}/etc/wildkeep/wildkeep.toml")
endif()

function(install_text path text)
    message(STATUS "Installing: $ENV{DESTDIR}${path}")
    file(WRITE "$ENV{DESTDIR}${path}" "${text}")
    file(CHMOD "$ENV{DESTDIR}${path}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} "${path}" PARENT_SCOPE)
endfunction()

execute_process(COMMAND "${program}" manual OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
install_text("${prefix}/share/man/man1/wildkeep.1" "${text}")
execute_process(COMMAND "${program}" completion OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
install_text("${prefix}/share/bash-completion/completions/wildkeep" "${text}")

file(READ "${packaging}/wildkeep.service.in" text)
if(prefix MATCHES " ")
    string(REGEX REPLACE [[(@prefix@/bin/wildkeep|@config@)]] [["\1"]] text "${text}")
endif()
string(REPLACE [[@prefix@]] "${prefix}" text "${text}")
string(REPLACE [[@config@]] "${config}" text "${text}")
install_text("${prefix}/lib/systemd/system/wildkeep.service" "${text}")

if(EXISTS "$ENV{DESTDIR}${config}")
    message(STATUS "Keeping: $ENV{DESTDIR}${config}")
else()
    file(READ "${packaging}/wildkeep.toml" text)
    install_text("${config}" "${text}")
endif()

if(NOT EXISTS "${build_share}/web/index.html")
    message(WARNING "The browser client is not built, so it was not installed. `tools/dev build` builds it.")
endif()
