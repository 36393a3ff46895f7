#include "harness/targets/shim_parts/opt_link_run.hpp"

#include <spirv-tools/optimizer.hpp>

void shim_optimize(const ToolRequest *request, const OptimizerJob *job, ToolReply *reply) {
    ToolRun run(request, reply);
    if (!run.admit())
        return;
    spvtools::Optimizer optimizer(run.environment);
    optimizer.SetMessageConsumer(run.consumer());
    for (size_t index = 0; index < job->pass_count; index++) {
        if (!optimizer.RegisterPassFromFlag(job->passes[index])) {
            std::string message = std::string("this build lacks ") + job->passes[index];
            tool_conclude(reply, VERDICT_UNSUPPORTED, message.c_str());
            return;
        }
    }
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    options.set_preserve_bindings(job->preserve_bindings);
    options.set_preserve_spec_constants(job->preserve_spec_constants);
    std::vector<uint32_t> output;
    run.finish(optimizer.Run(run.words, run.word_count, &output, options), output);
}

void shim_list_passes(const char *flag, PassNameVisitor visit, void *context) {
    spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_0);
    if (!optimizer.RegisterPassFromFlag(flag))
        return;
    for (const char *name : optimizer.GetPassNames())
        visit(context, name);
}
