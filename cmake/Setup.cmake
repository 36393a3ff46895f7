# Compiler flags, dependencies and the layout of the build tree.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE SPVHOUND_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Werror -Wshadow -Wformat=2 -Wundef
  "$<$<COMPILE_LANGUAGE:C>:-Wconversion;-Wmissing-prototypes;-Wstrict-prototypes;-Wvla>"
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
set(SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)

find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw libelf)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
find_library(IBERTY_LIBRARY iberty REQUIRED)

# The program finds these beside itself: see harness/builds/resources.c.
set(RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/spvhound)
file(MAKE_DIRECTORY ${RESOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

# Where scripts/setup puts conda-forge's packages.
if(DEFINED ENV{SPVHOUND_TOOLS})
  set(TOOLS_DIR $ENV{SPVHOUND_TOOLS})
elseif(DEFINED ENV{XDG_DATA_HOME})
  set(TOOLS_DIR $ENV{XDG_DATA_HOME}/spvhound/tools)
else()
  set(TOOLS_DIR $ENV{HOME}/.local/share/spvhound/tools)
endif()

# The newest SPIRV-Headers here give the grammar and the enumerations.
file(GLOB header_builds CONFIGURE_DEPENDS ${TOOLS_DIR}/spirv-headers-*/include)
list(SORT header_builds COMPARE NATURAL ORDER DESCENDING)
list(APPEND header_builds /usr/include)
list(GET header_builds 0 newest_headers)
set(SPIRV_HEADERS_INCLUDE "" CACHE PATH "Folder that holds spirv/unified1 (default: the newest)")
if(SPIRV_HEADERS_INCLUDE)
  set(newest_headers ${SPIRV_HEADERS_INCLUDE})
endif()
set(SPIRV_GRAMMAR_DIR ${newest_headers}/spirv/unified1)
include_directories(SYSTEM ${newest_headers})

# All that the program needs at run time. Each part adds its own targets to it.
add_custom_target(resources ALL)

# A shared object that the worker loads after a tool's library, which resolves its symbols.
function(add_shim name)
  add_library(shim-${name} MODULE ${ARGN})
  set_target_properties(shim-${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${RESOURCE_DIR})
  target_link_libraries(shim-${name} PRIVATE harness_headers)
  add_dependencies(resources shim-${name})
endfunction()
