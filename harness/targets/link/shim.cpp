#include "harness/targets/shim_parts/opt_link_run.hpp"

#include <algorithm>
#include <spirv-tools/linker.hpp>

extern "C" {
#include "harness/targets/link/shim.h"
}

namespace {

// spvtools::LinkerOptions is laid out in its header, and has only ever grown at its end. This is
// the layout of 2026.4, of which older builds read a prefix, with zeros for fields to come.
struct PortableLinkerOptions {
    bool create_library = false;
    bool verify_ids = false;
    bool allow_partial_linkage = false;
    bool use_highest_version = false;
    bool allow_pointer_mismatch = false;
    std::string variant_targets;
    std::string variant_architectures;
    bool has_variant_capabilities = false;
    std::vector<std::string> file_names;
    char spare[256] = {};
};

} // namespace

void shim_link(const LinkerJob *job, ToolReply *reply) {
    ToolRun run(reply);
    PortableLinkerOptions options;
    options.create_library = job->create_library;
    options.verify_ids = job->verify_ids;
    options.allow_partial_linkage = job->allow_partial_linkage;
    options.use_highest_version = job->use_highest_version;
    options.allow_pointer_mismatch = job->allow_pointer_mismatch;
    options.has_variant_capabilities = job->has_variant_capabilities;
    options.file_names.assign(job->module_count, "input.spv");

    spvtools::Context context(job->environment);
    context.SetMessageConsumer(run.consumer());
    std::vector<std::vector<uint32_t>> inputs(job->module_count);
    std::transform(job->modules, job->modules + job->module_count, inputs.begin(), words_of);
    std::vector<uint32_t> output;
    spv_result_t result = spvtools::Link(
        context, inputs, &output, *reinterpret_cast<const spvtools::LinkerOptions *>(&options));
    run.finish(result == SPV_SUCCESS || result == SPV_WARNING, output);
}
