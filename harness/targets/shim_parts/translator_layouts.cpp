#include "harness/targets/shim_parts/translator_layouts.hpp"

#include <functional>
#include <memory>
#include <sstream>

extern "C" {
#include "harness/targets/shim_parts/translator_shim.h"
}

namespace SPIRV {
// The start of the class, up to the options that it was made with.
class SPIRVModule {
  public:
    virtual ~SPIRVModule();
    bool switches[3];
    alignas(8) char options[1];
};
std::unique_ptr<SPIRVModule> readSpirvModule(std::istream &binary, std::string &message);
} // namespace SPIRV

namespace llvm {
// The start of the translator's pass, likewise.
class ModulePass {
  public:
    virtual ~ModulePass();
    void *base_class_and_stream[4];
    char options[1];
};
ModulePass *createSPIRVWriterPass(std::ostream &binary);
} // namespace llvm

// TranslatorOpts::getAllowedSPIRVExtensionNames, which older releases lack.
std::vector<std::string>
allowed_extension_names(const void *options, std::function<bool(uint32_t)> &filter) __asm__(
    "_ZNK5SPIRV14TranslatorOpts29getAllowedSPIRVExtensionNamesB5cxx11ERSt8functionIFbNS_"
    "11ExtensionIDEEE") __attribute__((weak));

namespace translator {

Layout layout;
std::vector<std::string> extension_names;

namespace {

// Of release 15, without "SPV_". Release 14 lacks those with a plus sign.
const char EXTENSIONS_OF_15[] =
    "EXT_shader_atomic_float_add EXT_shader_atomic_float_min_max KHR_no_integer_wrap_decoration "
    "KHR_float_controls KHR_linkonce_odr KHR_expect_assume KHR_integer_dot_product "
    "KHR_bit_instructions +KHR_uniform_group_instructions +KHR_subgroup_rotate INTEL_subgroups "
    "INTEL_media_block_io INTEL_device_side_avc_motion_estimation INTEL_fpga_loop_controls "
    "INTEL_fpga_memory_attributes INTEL_fpga_memory_accesses INTEL_unstructured_loop_controls "
    "INTEL_fpga_reg INTEL_blocking_pipes INTEL_function_pointers INTEL_kernel_attributes "
    "INTEL_io_pipes INTEL_inline_assembly INTEL_arbitrary_precision_integers "
    "INTEL_optimization_hints INTEL_float_controls2 INTEL_vector_compute INTEL_fast_composite "
    "INTEL_usm_storage_classes INTEL_fpga_buffer_location INTEL_arbitrary_precision_fixed_point "
    "INTEL_arbitrary_precision_floating_point INTEL_variable_length_array INTEL_fp_fast_math_mode "
    "INTEL_fpga_cluster_attributes INTEL_loop_fuse INTEL_long_constant_composite INTEL_optnone "
    "INTEL_fpga_dsp_control INTEL_memory_access_aliasing "
    "INTEL_fpga_invocation_pipelining_attributes INTEL_token_type INTEL_debug_module "
    "INTEL_runtime_aligned INTEL_arithmetic_fence INTEL_bfloat16_conversion INTEL_joint_matrix "
    "INTEL_hw_thread_queries INTEL_global_variable_decorations "
    "+INTEL_non_constant_addrspace_printf +INTEL_complex_float_mul_div ";

std::vector<std::string> listed_extension_names(bool of_15) {
    std::vector<std::string> names;
    std::istringstream words(EXTENSIONS_OF_15);
    for (std::string word; words >> word;)
        if (word[0] != '+' || of_15)
            names.push_back("SPV_" + word.substr(word[0] == '+'));
    return names;
}

// Under another layout these are other fields, or parts of pointers, and do not all match.
template <typename Options> bool has_defaults(const Options &seen) {
    Options expected;
    return seen.max_version == expected.max_version && seen.spec_constants.empty() &&
           seen.spec_constants.bucket_count() == expected.spec_constants.bucket_count() &&
           seen.target_environment == 0 && seen.fp_contract == 0 &&
           seen.debug_info == expected.debug_info && seen.fmuladd_as_mad;
}

// The module's next field shows where the options end.
template <typename Field, typename Options> Field field_after(const Options &options) {
    return *reinterpret_cast<const Field *>(&options + 1);
}

// A pass that is made without options has every extension.
template <typename Options> Options options_of_pass() {
    std::ostringstream unused;
    std::unique_ptr<llvm::ModulePass> pass(llvm::createSPIRVWriterPass(unused));
    return *reinterpret_cast<const Options *>(pass->options);
}

bool fits(const Options14 &seen) {
    if (!has_defaults(seen) || field_after<uint8_t>(seen) != 1) // the module is valid
        return false;
    size_t count = options_of_pass<Options14>().extensions.size();
    extension_names = listed_extension_names(false);
    if (extension_names.size() != count)
        extension_names = listed_extension_names(true);
    return extension_names.size() == count;
}

bool fits(const Options23 &seen) {
    // An empty string points into itself.
    const char *file = reinterpret_cast<const char *>(&seen.variant_file);
    if (!allowed_extension_names || !has_defaults(seen) ||
        seen.variant_file.data() != file + sizeof(char *) + sizeof(size_t) ||
        seen.builtin_format != 0 || field_after<uint32_t>(seen) != seen.max_version)
        return false;
    std::function<bool(uint32_t)> all = [](uint32_t) { return true; };
    Options23 options = options_of_pass<Options23>();
    extension_names = allowed_extension_names(&options, all);
    return !extension_names.empty();
}

} // namespace
} // namespace translator

// A module that is read without options keeps a copy of the library's defaults.
void translator_options_inspect() {
    using namespace translator;
    static const uint32_t header[] = {0x07230203, SPIRV_1_0, 0, 1, 0};
    std::istringstream binary(std::string(reinterpret_cast<const char *>(header), sizeof header));
    std::string message;
    std::unique_ptr<SPIRV::SPIRVModule> module = SPIRV::readSpirvModule(binary, message);
    if (module && fits(*reinterpret_cast<const Options14 *>(module->options)))
        layout = Layout::RELEASE_14;
    else if (module && fits(*reinterpret_cast<const Options23 *>(module->options)))
        layout = Layout::RELEASE_23;
}
