# What `cmake --install` puts below the prefix. The program finds share/wildkeep from its own path, so the layout is
# fixed, and the build folder gets the same.

set(packaging ${PROJECT_SOURCE_DIR}/tools/packaging)
set(build_share ${PROJECT_BINARY_DIR}/share/wildkeep)

# wildkeep_shared(NAME FOLDER): FOLDER becomes share/wildkeep/NAME.
function(wildkeep_shared name folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    set(stamp ${PROJECT_BINARY_DIR}/share-${name}.stamp)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} COMMENT "Copying share/wildkeep/${name}" VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E rm -rf ${build_share}/${name}
                       COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${build_share}/${name}
                       COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    add_custom_target(share_${name} DEPENDS ${stamp})
    add_dependencies(wildkeep share_${name})
    install(DIRECTORY ${folder}/ DESTINATION share/wildkeep/${name})
endfunction()

wildkeep_shared(schemas ${PROJECT_SOURCE_DIR}/schemas)
wildkeep_shared(sample ${PROJECT_SOURCE_DIR}/content)
wildkeep_shared(starter ${packaging}/starter)

install(TARGETS wildkeep DESTINATION bin)
install(PROGRAMS ${packaging}/deploy-content DESTINATION share/wildkeep)
install(DIRECTORY ${build_share}/web DESTINATION share/wildkeep OPTIONAL)
install(FILES ${packaging}/monitoring/alerts.yml ${packaging}/monitoring/dashboard.json
        DESTINATION share/wildkeep/monitoring)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/wildkeep)
install(FILES ${PROJECT_SOURCE_DIR}/tools/web/node_modules/preact/LICENSE DESTINATION share/doc/wildkeep
        RENAME LICENSE.preact OPTIONAL)
install(FILES ${packaging}/sysusers.conf DESTINATION lib/sysusers.d RENAME wildkeep.conf)

install(CODE "set(program [[$<TARGET_FILE:wildkeep>]])
              set(packaging [[${packaging}]])
              set(build_share [[${build_share}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallGenerated.cmake)
