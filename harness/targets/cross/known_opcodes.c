#include "harness/targets/cross/known_opcodes.h"

#include "base/memory.h"
#include "base/text.h"

// The opcodes that its parser or one of its back ends has a case for. Those of kernels count as
// known, since it refuses a kernel outright.
static const struct {
    uint16_t first, last;
} IMPLEMENTED[] = {
    {SpvOpNop, SpvOpCopyMemory},
    {SpvOpAccessChain, SpvOpGroupWaitEvents},
    {SpvOpReadPipe, SpvOpImageSparseRead},
    {SpvOpTypePipeStorage, SpvOpPtrDiff},
    {SpvOpTerminateInvocation, SpvOpTerminateInvocation},
    {SpvOpSubgroupBallotKHR, SpvOpSubgroupFirstInvocationKHR},
    {SpvOpSubgroupAllKHR, SpvOpSubgroupAllEqualKHR},
    {SpvOpSubgroupReadInvocationKHR, SpvOpSubgroupReadInvocationKHR},
    {SpvOpTraceRayKHR, SpvOpTerminateRayKHR},
    {SpvOpTypeRayQueryKHR, SpvOpRayQueryGetIntersectionTypeKHR},
    {SpvOpGroupIAddNonUniformAMD, SpvOpFragmentFetchAMD},
    {SpvOpEmitMeshTasksEXT, SpvOpSetMeshOutputsEXT},
    {SpvOpReportIntersectionKHR, SpvOpTraceNV},
    {SpvOpTypeAccelerationStructureKHR, SpvOpExecuteCallableNV},
    {SpvOpBeginInvocationInterlockEXT, SpvOpEndInvocationInterlockEXT},
    {SpvOpDemoteToHelperInvocation, SpvOpIsHelperInvocationEXT},
    {SpvOpUCountLeadingZerosINTEL, SpvOpUMul32x16INTEL},
    {SpvOpDecorateString, SpvOpMemberDecorateString},
    {SpvOpRayQueryGetRayTMinKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT},
};

static bool is_implemented(const Instruction *instruction) {
    // It reads no encoding, so it takes such a type for an IEEE float of that width.
    if (instruction->opcode == SpvOpTypeFloat)
        return instruction->count == 2;
    if (instruction->opcode == SpvOpExtInstImport)
        return TEXT_CONTAINS_ANY(instruction_text(instruction, 1), "GLSL.std.450", "DebugInfo",
                                 "SPV_AMD_", "NonSemantic.");
    uint32_t width = instruction_operand(instruction, 1);
    if (instruction->opcode == SpvOpTypeInt)
        return width == 8 || width == 16 || width == 32 || width == 64;
    for (size_t i = 0; i < COUNT_OF(IMPLEMENTED); i++)
        if (instruction->opcode <= IMPLEMENTED[i].last)
            return instruction->opcode >= IMPLEMENTED[i].first;
    return false;
}

bool cross_build_lacks_instruction(const char *build, const Module *module) {
    if (!text_equal(build, CROSS_DESCRIBED_BUILD))
        return false;
    FOR_EACH_INSTRUCTION (instruction, module)
        if (!is_implemented(instruction))
            return true;
    return false;
}

bool module_has_extension_outside_functions(const Module *module) {
    bool in_function = false;
    FOR_EACH_INSTRUCTION (instruction, module) {
        const GrammarEntry *info = instruction_info(instruction);
        if (instruction->opcode == SpvOpFunction || instruction->opcode == SpvOpFunctionEnd)
            in_function = instruction->opcode == SpvOpFunction;
        else if (!in_function && (!info || info->first_minor == MINOR_NEVER))
            return true;
    }
    return false;
}
