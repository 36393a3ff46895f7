# The libraries and headers that spvhound is built with, in the system or on CMAKE_PREFIX_PATH.

# Headers outside the compiler's own folders are reached through a folder of links, since a whole
# /usr/include would displace the C library of a compiler that has its own.
function(link_headers name place)
  set(view ${PROJECT_BINARY_DIR}/dependencies)
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${place} ${view}/${name} SYMBOLIC)
  include_directories(SYSTEM ${view})
endfunction()

# Makes <HEADER> and the rest of its folder includable. Further arguments go to find_path().
function(use_header header)
  find_path(folder_of_header ${header} NO_CACHE ${ARGN})
  set(header_found ${folder_of_header} PARENT_SCOPE)
  if(folder_of_header AND NOT folder_of_header IN_LIST CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
    string(REGEX MATCH "^[^/]+" name ${header})
    link_headers(${name} ${folder_of_header}/${name})
  endif()
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw libelf)
pkg_check_modules(spirv_tools REQUIRED SPIRV-Tools)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" spirv_tools_release ${spirv_tools_VERSION})
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
find_library(IBERTY_LIBRARY iberty REQUIRED)
find_library(ICONV_LIBRARY iconv) # in conda-forge's prefix, its header displaces the C library's
foreach(header Zycore/Types.h Zydis/Disassembler.h xxhash.h spirv-tools/linker.hpp
        glslang/Public/resource_limits_c.h)
  use_header(${header} REQUIRED)
endforeach()

# Fedora keeps libiberty's headers in no folder of their own.
use_header(libiberty/demangle.h)
if(NOT header_found)
  find_path(IBERTY_INCLUDE demangle.h REQUIRED)
  link_headers(libiberty ${IBERTY_INCLUDE})
endif()

# libFuzzer without its main(): the program starts it in each job.
execute_process(COMMAND ${CMAKE_C_COMPILER} --print-resource-dir OUTPUT_VARIABLE clang_resources
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(GLOB own_runtimes ${clang_resources}/lib/linux ${clang_resources}/lib/x86_64-*)
file(GLOB other_runtimes /usr/lib/llvm-*/lib/clang/*/lib/linux)
find_library(LIBFUZZER_LIBRARY NAMES clang_rt.fuzzer_no_main-x86_64 clang_rt.fuzzer_no_main
             NAMES_PER_DIR HINTS ${own_runtimes} ${other_runtimes} REQUIRED)

# The newest SPIRV-Headers here give the grammar and the enumerations.
file(GLOB header_builds CONFIGURE_DEPENDS ${TOOLS_DIR}/spirv-headers-*/include)
list(SORT header_builds COMPARE NATURAL ORDER DESCENDING)
set(SPIRV_HEADERS_INCLUDE "" CACHE PATH "Folder that holds spirv/unified1 (default: the newest)")
list(PREPEND header_builds ${SPIRV_HEADERS_INCLUDE})
if(header_builds)
  list(GET header_builds 0 newest_headers)
else()
  find_path(newest_headers spirv/unified1/spirv.h NO_CACHE REQUIRED)
endif()
set(SPIRV_GRAMMAR_DIR ${newest_headers}/spirv/unified1)
include_directories(SYSTEM ${newest_headers})
