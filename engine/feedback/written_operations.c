// The operations that a tool which writes SPIR-V has put into its output.
//
// One folding rule serves every width, so its blocks say nothing about the widths that it has met.
// Where the input is SPIR-V too, an operation therefore counts once for each shape of result.
#include "base/hash.h"
#include "engine/feedback/feedback.h"
#include "oracles/profile.h"
#include "spirv/types.h"

static uint32_t key_of(const Module *module, const Instruction *instruction, bool has_shape) {
    Shape shape = has_shape ? type_shape(module, instruction_type(instruction)) : (Shape){0};
    uint32_t traits[] = {instruction->opcode,
                         instruction->opcode == SpvOpExtInst ? instruction_operand(instruction, 3)
                                                             : 0,
                         shape.scalar, shape.width, shape.lanes > 1};
    return (uint32_t)hash_bytes((Bytes){(const uint8_t *)traits, sizeof traits});
}

static void collect(Feedback *feedback, const RunResult *run_result) {
    const Observation *seen = &run_result->observation;
    if (!seen->profile->writes_spirv || seen->input_validity != VALIDITY_VALID ||
        !seen->tool->output.size || bytes_equal(seen->tool->output, seen->input))
        return;
    KeyMap given = {0};
    if (seen->module)
        FOR_EACH_INSTRUCTION (each, seen->module)
            ++*key_map_at(&given, key_of(seen->module, each, true));
    Module output = {0};
    module_parse(&output, seen->tool->output);
    FOR_EACH_INSTRUCTION (each, &output) {
        uint32_t key = key_of(&output, each, seen->module != NULL);
        uint64_t *left = key_map_find(&given, key);
        if (left && *left)
            --*left;
        else
            feedback_add(feedback, key);
    }
    module_free(&output);
    key_map_free(&given);
}

const FeedbackSource feedback_written_operations = {.collect = collect};
