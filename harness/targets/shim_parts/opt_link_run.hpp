// The steps that a run of the optimizer and a run of the linker share.
#pragma once

#include <cstdio>
#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

extern "C" {
#include "harness/targets/shim_parts/opt_link.h"
}

class ToolRun {
  public:
    ToolRun(const ToolRequest *request, ToolReply *run_reply)
        : words(reinterpret_cast<const uint32_t *>(request->input.data)),
          word_count(request->input.size / sizeof(uint32_t)), settings(request->settings),
          reply(run_reply) {}

    // Whether this build knows the environment, and its own validator accepts the input.
    bool admit() {
        const char *name = settings->environment[0] != '\0' ? settings->environment : "spv1.6";
        if (!spvParseTargetEnv(name, &environment)) {
            tool_conclude(reply, VERDICT_UNSUPPORTED, "this build lacks the target environment");
            return false;
        }
        tool_announce(reply, STAGE_GATE);
        spvtools::SpirvTools tools(environment);
        tools.SetMessageConsumer(consumer());
        if (!tools.Validate(words, word_count)) {
            tool_conclude(reply, VERDICT_GATED, first_error.c_str());
            return false;
        }
        tool_announce(reply, "");
        return true;
    }

    // Errors are printed too, as the stock tools do, so that a crash's log has them.
    spvtools::MessageConsumer consumer() {
        return [this](spv_message_level_t level, const char *, const spv_position_t &,
                      const char *message) {
            if (level <= SPV_MSG_ERROR && first_error.empty()) {
                first_error = message;
                fprintf(stderr, "error: %s\n", message);
            }
        };
    }

    void finish(bool succeeded, const std::vector<uint32_t> &output) {
        if (succeeded)
            tool_output(reply, output.data(), output.size() * sizeof(uint32_t));
        else
            tool_conclude(reply, VERDICT_REJECTED, first_error.c_str());
    }

    const uint32_t *const words;
    const size_t word_count;
    spv_target_env environment = SPV_ENV_UNIVERSAL_1_0;

  private:
    const Settings *settings;
    ToolReply *reply;
    std::string first_error;
};
