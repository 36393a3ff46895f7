# The mutator for other fuzzers: libspvhound.a, libspvhound-libfuzzer.a and spvhound-afl.so, laid
# out in the build tree as in an installed one. Target: `api`.
set(api_dir ${PROJECT_BINARY_DIR}/lib)

# One object with what the public functions need of the layers. Its other symbols are made local, or
# names such as module_parse would clash with the user's.
add_library(api_functions OBJECT api/spvhound.c)
target_link_libraries(api_functions PRIVATE mutators_headers)
set(api_object ${PROJECT_BINARY_DIR}/generated/spvhound.o)
add_custom_command(OUTPUT ${api_object} VERBATIM
  COMMAND ${CMAKE_LINKER} -r -o ${api_object} $<TARGET_OBJECTS:api_functions>
          $<TARGET_FILE:mutators> $<TARGET_FILE:spirv> $<TARGET_FILE:base>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=spvhound_*
          --remove-section=.llvm_addrsig ${api_object}
  DEPENDS api_functions $<TARGET_OBJECTS:api_functions> mutators spirv base
  COMMENT "Linking the mutator library")

add_library(mutator STATIC ${api_object})
set_target_properties(mutator PROPERTIES OUTPUT_NAME spvhound LINKER_LANGUAGE C)
target_include_directories(mutator INTERFACE $<INSTALL_INTERFACE:include>)
target_link_libraries(mutator INTERFACE m)

# libFuzzer's references to its hooks are weak, and a weak reference takes nothing from an archive.
add_library(libfuzzer STATIC api/libfuzzer.c)
set_target_properties(libfuzzer PROPERTIES OUTPUT_NAME spvhound-libfuzzer)
target_link_libraries(libfuzzer PUBLIC mutator)
target_link_options(libfuzzer INTERFACE LINKER:--undefined=LLVMFuzzerCustomMutator)
set_target_properties(mutator libfuzzer PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${api_dir})

add_library(afl MODULE api/afl.c $<TARGET_OBJECTS:api_functions>)
target_link_libraries(afl PRIVATE mutators)
target_link_options(afl PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/api/afl.map
                    LINKER:--as-needed LINKER:--no-undefined)
set_target_properties(afl PROPERTIES PREFIX spvhound- LIBRARY_OUTPUT_DIRECTORY ${RESOURCE_DIR}
                      LINK_DEPENDS ${PROJECT_SOURCE_DIR}/api/afl.map)
add_custom_target(api DEPENDS mutator libfuzzer afl)

include(CMakePackageConfigHelpers)
set(version_file ${PROJECT_BINARY_DIR}/generated/spvhoundConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
install(TARGETS mutator libfuzzer EXPORT spvhound ARCHIVE DESTINATION lib)
install(EXPORT spvhound NAMESPACE spvhound:: FILE spvhoundConfig.cmake
        DESTINATION lib/cmake/spvhound)
install(FILES ${version_file} DESTINATION lib/cmake/spvhound)
install(FILES api/spvhound.h DESTINATION include)
foreach(name spvhound spvhound-libfuzzer)
  configure_file(api/${name}.pc.in ${api_dir}/pkgconfig/${name}.pc @ONLY)
  install(FILES ${api_dir}/pkgconfig/${name}.pc DESTINATION lib/pkgconfig)
endforeach()
