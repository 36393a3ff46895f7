# `cmake --install` and `cpack`. The resources go to lib/ whatever the platform's library folder is,
# since that is where harness/builds/resources.c looks.
set(manual ${PROJECT_BINARY_DIR}/spvhound.1)
add_custom_command(OUTPUT ${manual} ${manual}.gz VERBATIM
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/make-manual $<TARGET_FILE:spvhound> ${manual}
  COMMAND gzip -9nkf ${manual}
  DEPENDS spvhound packaging/make-manual packaging/manual-end.roff
  COMMENT "Writing the manual page")
add_custom_target(manual ALL DEPENDS ${manual}.gz)

install(TARGETS spvhound RUNTIME DESTINATION bin)
install(DIRECTORY ${RESOURCE_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS
        REGEX "/lib/spvhound/regression$" EXCLUDE)
install(DIRECTORY corpus/regression DESTINATION lib/spvhound OPTIONAL)
foreach(script check-change nightly fuzz-slurm fuzz-ssh)
  install(PROGRAMS scripts/${script} DESTINATION bin RENAME spvhound-${script})
endforeach()
install(FILES ${manual}.gz DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions
        RENAME spvhound)
install(DIRECTORY docs/ examples DESTINATION share/doc/spvhound)
install(FILES LICENSE packaging/copyright DESTINATION share/doc/spvhound)

# The package holds the code of Debian's SPIRV-Tools, and confirms findings with Debian's programs,
# so the two must be of one release.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "spirv-tools (>= ${spirv_tools_release}), spirv-tools (<< ${spirv_tools_release}.1)")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Each of these adds targets or builds. A compiler links the archives of a user's build.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "g++ | clang, libspirv-cross-c-shared0, spirv-cross, glslang-tools, \
llvm-spirv-14, llvm-spirv-15, llvm-14, llvm-15")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "llvm-22, mlir-22-tools, mesa-vulkan-drivers, afl++, parallel, rsync, slurm-client")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "spvhound's maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
    "Mutates SPIR-V, LLVM IR and MLIR, runs the mutants in stock builds of SPIRV-Tools,
the LLVM translator, MLIR and SPIRV-Cross, and reduces what it finds.")
include(CPack)
