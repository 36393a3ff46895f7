// What a run of the optimizer and a run of the linker share.
#pragma once

#include <cstdio>
#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

extern "C" {
#include "harness/exec/tool.h"
}

inline std::vector<uint32_t> words_of(Bytes module) {
    const auto *words = reinterpret_cast<const uint32_t *>(module.data);
    return {words, words + module.size / sizeof(uint32_t)};
}

class ToolRun {
  public:
    explicit ToolRun(ToolReply *run_reply) : reply(run_reply) {}

    // Errors are printed too, as the stock tools do, so that a crash's log has them.
    spvtools::MessageConsumer consumer() {
        return [this](spv_message_level_t level, const char *, const spv_position_t &,
                      const char *message) {
            if (level > SPV_MSG_ERROR)
                return;
            last_error = message;
            if (first_error.empty()) {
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

    std::string first_error;
    std::string last_error;

  private:
    ToolReply *reply;
};
