// The layouts of SPIRV::TranslatorOpts. No package has the header of release 23, and Debian's for
// 14 and 15 exclude each other, so they are restated here and checked against the loaded library.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace translator {

enum : uint32_t {
    SPIRV_1_0 = 0x10000,
    SPIRV_MINOR_STEP = 0x100,
    DEBUG_INFO_OPENCL_100 = 1,
    DEBUG_INFO_SHADER_100 = 2,
    DEBUG_INFO_SHADER_200 = 3,
};

// An optional llvm::SmallVector<llvm::StringRef, 4>, here with its items elsewhere.
struct PrefixList {
    struct Item {
        const char *data;
        size_t size;
    };
    const Item *items = nullptr;
    uint32_t count = 0, capacity = 0;
    Item unused_inline_items[4] = {};
    bool is_present = false;
};

// Also of release 15. Extensions are numbered from 1, in the order of their list.
struct Options14 {
    uint32_t max_version = SPIRV_1_0 + 4 * SPIRV_MINOR_STEP;
    std::map<uint32_t, bool> extensions;
    bool mem2reg = false;
    bool argument_names = false;
    std::unordered_map<uint32_t, uint64_t> spec_constants;
    uint32_t target_environment = 0;
    uint32_t fp_contract = 0;
    PrefixList unknown_intrinsics;
    bool extra_expressions = false;
    uint32_t debug_info = DEBUG_INFO_OPENCL_100;
    bool fmuladd_as_mad = true;
    bool argument_type_strings = false;
};

struct Options23 {
    uint32_t max_version = SPIRV_1_0 + 6 * SPIRV_MINOR_STEP;
    std::map<uint32_t, std::optional<bool>> extensions;
    bool mem2reg = false;
    bool argument_names = false;
    std::unordered_map<uint32_t, uint64_t> spec_constants;
    uint32_t instruction_set = 0;
    uint32_t target_environment = 0;
    uint32_t fp_contract = 0;
    PrefixList unknown_intrinsics;
    bool extra_expressions = false;
    uint32_t debug_info = DEBUG_INFO_OPENCL_100;
    bool fmuladd_as_mad = true;
    bool argument_type_strings = false;
    bool code_section = false;
    std::optional<std::array<uint32_t, 10>> address_space_map;
    std::optional<uint32_t> function_address_space;
    bool auxiliary_data = false;
    std::optional<uint32_t> variant_category, variant_family, variant_architecture, variant_target;
    std::vector<uint32_t> variant_features, variant_capabilities;
    std::string variant_file;
    bool specialize_variants = false;
    uint32_t builtin_format = 0;
    bool use_backend = false;
};

enum class Layout { UNKNOWN, RELEASE_14, RELEASE_23 };

// What translator_options_inspect() found.
extern Layout layout;
extern std::vector<std::string> extension_names;

} // namespace translator
