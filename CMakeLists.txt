cmake_minimum_required(VERSION 3.25)

# libFuzzer and the sanitizer runtimes come with clang.
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(CMAKE_C_COMPILER clang)
endif()
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER clang++)
endif()
project(spvhound VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Coverage-guided fuzzer for SPIR-V tooling")

include(cmake/Setup.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Grammar.cmake)
include(cmake/Ir.cmake)
include(cmake/Layers.cmake)

# Each file adds one optional or self-contained part: the library, seeds, packaging.
file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
if(TARGET seeds)
  add_dependencies(resources seeds)
endif()

include(cmake/Tests.cmake)
