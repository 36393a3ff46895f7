#include "harness/targets/shim_parts/opt_link_run.hpp"

#include <spirv-tools/optimizer.hpp>

extern "C" {
#include "harness/targets/opt/shim.h"

// Optimizer::RegisterPassFromFlag(flag, preserve_interface), which Debian's release lacks.
__attribute__((weak)) bool
register_pass_preserving(spvtools::Optimizer *, const std::string &,
                         bool) __asm__("_ZN8spvtools9Optimizer20RegisterPassFromFlagERKNSt7__"
                                       "cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb");
}

namespace {

// The stock optimizer has its own build's validator check the input.
bool admit(const std::vector<uint32_t> &input, const OptimizerJob *job, ToolRun &run,
           ToolReply *reply) {
    tool_announce(reply, STAGE_GATE);
    spvtools::SpirvTools tools(job->environment);
    tools.SetMessageConsumer(run.consumer());
    if (!tools.Validate(input.data(), input.size(), job->validator)) {
        tool_conclude(reply, VERDICT_GATED, run.first_error.c_str());
        return false;
    }
    tool_announce(reply, "");
    return true;
}

bool register_passes(spvtools::Optimizer &optimizer, const OptimizerJob *job, ToolReply *reply) {
    if (job->preserve_interface && register_pass_preserving == nullptr) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "this build lacks --preserve-interface");
        return false;
    }
    for (size_t index = 0; index < job->pass_count; index++) {
        std::string pass = job->passes[index];
        if (job->preserve_interface ? !register_pass_preserving(&optimizer, pass, true)
                                    : !optimizer.RegisterPassFromFlag(pass)) {
            tool_conclude(reply, VERDICT_UNSUPPORTED, ("this build lacks " + pass).c_str());
            return false;
        }
    }
    return true;
}

} // namespace

void shim_optimize(Bytes module, const OptimizerJob *job, ToolReply *reply) {
    ToolRun run(reply);
    std::vector<uint32_t> input = words_of(module);
    spvtools::Optimizer optimizer(job->environment);
    optimizer.SetMessageConsumer(run.consumer());
    optimizer.SetValidateAfterAll(job->validate_after_all);
    if ((!job->skip_validation && !admit(input, job, run, reply)) ||
        !register_passes(optimizer, job, reply))
        return;
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    spvOptimizerOptionsSetValidatorOptions(options, job->validator);
    options.set_preserve_bindings(job->preserve_bindings);
    options.set_preserve_spec_constants(job->preserve_spec_constants);
    if (job->max_id_bound != 0)
        options.set_max_id_bound(job->max_id_bound);
    std::vector<uint32_t> output;
    run.finish(optimizer.Run(input.data(), input.size(), &output, options), output);
    const std::string blame = "Validation failed after pass ";
    if (run.last_error.rfind(blame, 0) == 0) {
        reply->verdict = VERDICT_BAD_OUTPUT;
        tool_announce(reply, run.last_error.substr(blame.size()).c_str());
    }
}

void shim_list_passes(const char *flag, PassNameVisitor visit, void *context) {
    spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_0);
    if (!optimizer.RegisterPassFromFlag(flag))
        return;
    for (const char *name : optimizer.GetPassNames())
        visit(context, name);
}
