#include "oracles/wrong_code/operation.h"

#include "spirv/operands.h"

void trace_pair(const Observation *observation, const Miscompilation *miscompilation, Bytes before,
                Bytes after) {
    RunPair *runs = observation->runs;
    RunRequest request = miscompilation->request;
    request.options.wants_trace = true;
    module_run_load(&runs->original, before);
    module_run_invoke(&runs->original, &request);
    module_run_load(&runs->output, after);
    module_run_invoke(&runs->output, &request);
}

const char *operation_name(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction->opcode == SpvOpSpecConstantOp
                                   ? grammar_opcode(instruction_operand(instruction, 2))
                                   : instruction_extended_info(module, instruction);
    info = info ? info : instruction_info(instruction);
    return info ? info->name : "an unknown instruction";
}
