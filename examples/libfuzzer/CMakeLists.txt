# CC=clang cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(example_fuzzer C)
find_package(spvhound 0.1 REQUIRED)

add_executable(fuzzer target.c)
target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer,address)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,address)
target_link_libraries(fuzzer PRIVATE spvhound::libfuzzer)
