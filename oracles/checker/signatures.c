// The result and operand types of instructions that validators check weakly or not at all.
#include "base/memory.h"
#include "base/text.h"
#include "oracles/checker/rules.h"
#include "oracles/checker/type_classes.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// `types` has a letter of type_classes.c for the result, and then one for each operand. Besides
// those, '-' is anything, '=' is Result Type, and 'X' is the scope Workgroup or Subgroup.
typedef struct {
    uint16_t first_opcode;
    uint16_t last_opcode;
    const char *types;
    const char *rule;
    const char *extension; // NULL for the core
} Signature;

#define MEMORY "types of an instruction on pointers", NULL
#define GROUP "types of a group instruction"
#define ENQUEUE "types of a device-side enqueue instruction", NULL
#define PIPE "types of a pipe instruction", NULL
#define UNIFORM_GROUP GROUP, "SPV_KHR_uniform_group_instructions"
#define AMD_GROUP GROUP, "SPV_AMD_shader_ballot"
#define INTEL_GROUP "types of an Intel subgroup instruction", "SPV_INTEL_subgroups"
#define INTEL_INTEGER "types of an Intel integer function", "SPV_INTEL_shader_integer_functions2"
#define HINT "types of an optimization hint"
#define ONE(opcode) SpvOp##opcode, SpvOp##opcode

enum { OP_ARITHMETIC_FENCE = 6145 }; // newer than the oldest headers

// Two rules are left out because the translator breaks them for ordinary OpenCL C: that ND Range is
// a structure and no pointer to one, and that a lifetime's Size is 0 unless it points to void.
static const Signature signatures[] = {
    // 3.3.1, 3.3.7, 3.3.8 and 3.3.17
    {ONE(SizeOf), "iP", MEMORY},
    {ONE(GenericPtrMemSemantics), "ug", MEMORY},
    {SpvOpLifetimeStart, SpvOpLifetimeStop, "-f", MEMORY},
    {ONE(ConstantSampler), "a", "type of a sampler constant", NULL},
    // 3.3.21
    {ONE(GroupAsyncCopy), "e-wwnne", GROUP, NULL},
    {ONE(GroupWaitEvents), "--iE", GROUP, NULL},
    {SpvOpGroupAll, SpvOpGroupAny, "b-b", GROUP, NULL},
    {ONE(GroupBroadcast), "A-=3", GROUP, NULL},
    {ONE(GroupIAdd), "I--=", GROUP, NULL},
    {SpvOpGroupFAdd, SpvOpGroupFMin, "F--=", GROUP, NULL},
    {SpvOpGroupUMin, SpvOpGroupSMin, "I--=", GROUP, NULL},
    {ONE(GroupFMax), "F--=", GROUP, NULL},
    {SpvOpGroupUMax, SpvOpGroupSMax, "I--=", GROUP, NULL},
    // 3.3.22
    {ONE(EnqueueMarker), "iqiDD", ENQUEUE},
    {ONE(EnqueueKernel), "iqn-iDD-Yii", ENQUEUE},
    {SpvOpGetKernelNDrangeSubGroupCount, SpvOpGetKernelNDrangeMaxSubGroupSize, "i--Yii", ENQUEUE},
    {SpvOpGetKernelWorkGroupSize, SpvOpGetKernelPreferredWorkGroupSizeMultiple, "i-Yii", ENQUEUE},
    {ONE(GetKernelLocalSizeForSubgroupCount), "ii-Yii", ENQUEUE},
    {ONE(GetKernelMaxNumSubgroups), "i-Yii", ENQUEUE},
    {ONE(CreateUserEvent), "d", ENQUEUE},
    {ONE(IsValidEvent), "bd", ENQUEUE},
    {ONE(SetUserEventStatus), "-di", ENQUEUE},
    {ONE(CaptureEventProfilingInfo), "-dnc", ENQUEUE},
    {ONE(GetDefaultQueue), "q", ENQUEUE},
    {ONE(BuildNDRange), "s", ENQUEUE},
    // 3.3.23
    {ONE(ReadPipe), "iRgii", PIPE},
    {ONE(WritePipe), "iWgii", PIPE},
    {ONE(ReservedReadPipe), "iRrigii", PIPE},
    {ONE(ReservedWritePipe), "iWrigii", PIPE},
    {ONE(ReserveReadPipePackets), "rRiii", PIPE},
    {ONE(ReserveWritePipePackets), "rWiii", PIPE},
    {ONE(CommitReadPipe), "-Rrii", PIPE},
    {ONE(CommitWritePipe), "-Wrii", PIPE},
    {ONE(IsValidReserveId), "br", PIPE},
    {SpvOpGetNumPipePackets, SpvOpGetMaxPipePackets, "iQii", PIPE},
    {ONE(GroupReserveReadPipePackets), "r-Riii", PIPE},
    {ONE(GroupReserveWritePipePackets), "r-Wiii", PIPE},
    {ONE(GroupCommitReadPipe), "--Rrii", PIPE},
    {ONE(GroupCommitWritePipe), "--Wrii", PIPE},
    {ONE(ConstantPipeStorage), "o", PIPE},
    {ONE(CreatePipeFromPipeStorage), "po", PIPE},
    // 3.3.24
    {ONE(GroupNonUniformBallot), "4", GROUP, NULL},
    {SpvOpGroupNonUniformInverseBallot, SpvOpGroupNonUniformBallotBitExtract, "--4", GROUP, NULL},
    {ONE(GroupNonUniformBallotBitCount), "---4", GROUP, NULL},
    {SpvOpGroupNonUniformBallotFindLSB, SpvOpGroupNonUniformBallotFindMSB, "--4", GROUP, NULL},
    // Extensions
    {ONE(SubgroupBallotKHR), "4b", GROUP, "SPV_KHR_shader_ballot"},
    {ONE(SubgroupFirstInvocationKHR), "-=", GROUP, "SPV_KHR_shader_ballot"},
    {ONE(SubgroupReadInvocationKHR), "-=", GROUP, "SPV_KHR_shader_ballot"},
    {SpvOpSubgroupAllKHR, SpvOpSubgroupAllEqualKHR, "bb", GROUP, "SPV_KHR_subgroup_vote"},
    {SpvOpGroupIAddNonUniformAMD, SpvOpGroupSMaxNonUniformAMD, "-X-=", AMD_GROUP},
    {ONE(GroupIMulKHR), "IX-=", UNIFORM_GROUP},
    {ONE(GroupFMulKHR), "FX-=", UNIFORM_GROUP},
    {SpvOpGroupBitwiseAndKHR, SpvOpGroupBitwiseXorKHR, "IX-=", UNIFORM_GROUP},
    {SpvOpGroupLogicalAndKHR, SpvOpGroupLogicalXorKHR, "BX-=", UNIFORM_GROUP},
    {ONE(AssumeTrueKHR), "-b", HINT, "SPV_KHR_expect_assume"},
    {ONE(ExpectKHR), "C==", HINT, "SPV_KHR_expect_assume"},
    {OP_ARITHMETIC_FENCE, OP_ARITHMETIC_FENCE, "F=", HINT, "SPV_EXT_arithmetic_fence"},
    {ONE(SubgroupShuffleINTEL), "-=i", INTEL_GROUP},
    {SpvOpSubgroupShuffleDownINTEL, SpvOpSubgroupShuffleUpINTEL, "-==i", INTEL_GROUP},
    {ONE(SubgroupShuffleXorINTEL), "-=i", INTEL_GROUP},
    {SpvOpSubgroupBlockReadINTEL, SpvOpSubgroupBlockWriteINTEL, "-P", INTEL_GROUP},
    {SpvOpSubgroupImageBlockReadINTEL, SpvOpSubgroupImageBlockWriteINTEL, "-m", INTEL_GROUP},
    {SpvOpUCountLeadingZerosINTEL, SpvOpUCountTrailingZerosINTEL, "K=", INTEL_INTEGER},
    {ONE(IAddSatINTEL), "I==", INTEL_INTEGER},
    {ONE(UAddSatINTEL), "U==", INTEL_INTEGER},
    {ONE(IAverageINTEL), "I==", INTEL_INTEGER},
    {ONE(UAverageINTEL), "U==", INTEL_INTEGER},
    {ONE(IAverageRoundedINTEL), "I==", INTEL_INTEGER},
    {ONE(UAverageRoundedINTEL), "U==", INTEL_INTEGER},
    {ONE(ISubSatINTEL), "I==", INTEL_INTEGER},
    {ONE(USubSatINTEL), "U==", INTEL_INTEGER},
    {ONE(IMul32x16INTEL), "J==", INTEL_INTEGER},
    {ONE(UMul32x16INTEL), "K==", INTEL_INTEGER},
};

static const Signature *signature_of(uint32_t opcode) {
    // Most of a module lies below OpLifetimeStart, and is not worth a search.
    if (opcode < SpvOpLifetimeStart && opcode != SpvOpConstantSampler &&
        opcode != SpvOpGenericPtrMemSemantics)
        return NULL;
    for (size_t index = 0; index < COUNT_OF(signatures); index++)
        if (opcode >= signatures[index].first_opcode && opcode <= signatures[index].last_opcode)
            return &signatures[index];
    return NULL;
}

// What the result, at place 0, or an operand must be, if it is not that.
static const char *unmet_requirement(const Check *check, size_t place, char letter) {
    const Module *module = check->module;
    Id type = place ? check_argument_type(check, place - 1) : check->result_type;
    uint64_t scope = 0;
    if (letter == '-' || !type_is_core(module, type))
        return NULL;
    if (letter == '=')
        return type == check->result_type || !type_is_core(module, check->result_type)
                   ? NULL
                   : "of Result Type";
    if (letter == 'X')
        return !constant_integer(module, check_argument(check, place - 1), &scope) ||
                       scope == SpvScopeWorkgroup || scope == SpvScopeSubgroup
                   ? NULL
                   : "Workgroup or Subgroup";
    return type_class_holds(letter, module, type) ? NULL : type_class_noun(letter);
}

static const char *name_of_place(const GrammarEntry *operation, size_t place) {
    size_t first = (size_t)operation->has_type + operation->has_result;
    return place ? operation->operands[first + place - 1].name : "Result Type";
}

// 3.2.24 and 3.2.26.
static bool check_scopes(const Check *check) {
    FOR_EACH_USE (operand, check->module, check->instruction) {
        if (operand.kind != KIND_IdScope && operand.kind != KIND_IdMemorySemantics)
            continue;
        Id type = value_type(check->module, check->instruction->operands[operand.index]);
        if (type_is_core(check->module, type) && !type_class_holds('i', check->module, type))
            return check_breach(check, "type of a scope", "operand %zu must be %s",
                                operand.index + 1, type_class_noun('i'));
    }
    return false;
}

// 3.3.22.
static bool check_invoke(const Check *check, Id invoke) {
    const Module *module = check->module;
    FunctionType type;
    if (!function_type_of(module, module_definition(module, invoke), &type))
        return false;
    Id first = type.parameters.count ? type.parameters.data[0] : 0;
    bool fits = id_is(module, type.result, SpvOpTypeVoid) && first &&
                (!type_is_core(module, first) || type_class_holds('Y', module, first));
    return !fits && check_breach(check, "function of a device-side enqueue instruction",
                                 "Invoke must return void, and take a pointer to an 8-bit integer");
}

bool check_signature(const Check *check) {
    const Signature *signature = signature_of(check->operation->value);
    if (!signature)
        return false;
    for (size_t place = 0; signature->types[place]; place++) {
        const char *name = name_of_place(check->operation, place);
        if (text_equal(name, "Invoke") && check_invoke(check, check_argument(check, place - 1)))
            return true;
        const char *requirement = unmet_requirement(check, place, signature->types[place]);
        if (!requirement)
            continue;
        check_breach(check, signature->rule, "%s must be %s", name, requirement);
        if (signature->extension)
            check->breach->source = signature->extension;
        return true;
    }
    return check_scopes(check);
}
