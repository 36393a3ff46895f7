// The checker's rules for kernels: group, pipe and enqueue instructions, and decorations.
#include "base/memory.h"
#include "oracles/checker/checker.h"
#include "tests/oracles/judge.h"

static const char HEAD[] =
    "; Version: 1.2\n"
    "OpCapability Kernel OpCapability Addresses OpCapability Linkage OpCapability Int8\n"
    "OpCapability Int64 OpCapability GenericPointer OpCapability Groups OpCapability Pipes\n"
    "OpCapability PipeStorage OpCapability DeviceEnqueue OpCapability SubgroupDispatch\n"
    "OpMemoryModel Physical64 OpenCL\n";

// Types have capital letters, and their values have the same names without.
static const char DECLARATIONS[] =
    "%Void = OpTypeVoid %Bool = OpTypeBool %Byte = OpTypeInt 8 0 %Int = OpTypeInt 32 0\n"
    "%Long = OpTypeInt 64 0 %Float = OpTypeFloat 32 %Int4 = OpTypeVector %Int 4\n"
    "%int = OpConstant %Int 4 %scope = OpConstant %Int 2 %device = OpConstant %Int 1\n"
    "%Array = OpTypeArray %Int %int %Struct = OpTypeStruct %Int %Event = OpTypeEvent\n"
    "%Job = OpTypeDeviceEvent %Queue = OpTypeQueue %Id = OpTypeReserveId\n"
    "%In = OpTypePipe ReadOnly %Out = OpTypePipe WriteOnly %Storage = OpTypePipeStorage\n"
    "%Image = OpTypeImage %Void 2D 0 0 0 0 Unknown ReadOnly\n"
    "%Bytes = OpTypePointer Generic %Byte %Events = OpTypePointer Generic %Event\n"
    "%Jobs = OpTypePointer Generic %Job %Global = OpTypePointer CrossWorkgroup %Byte\n"
    "%Local = OpTypePointer Workgroup %Byte %Private = OpTypePointer Function %Byte\n"
    "%Block = OpTypeFunction %Void %Bytes\n"
    "%Takes = OpTypeFunction %Void %Int %Global\n"
    "%bool = OpUndef %Bool %long = OpUndef %Long %float = OpUndef %Float %array = OpUndef %Array\n"
    "%struct = OpUndef %Struct %event = OpUndef %Event %job = OpUndef %Job\n"
    "%queue = OpUndef %Queue %id = OpUndef %Id %in = OpUndef %In %out = OpUndef %Out\n"
    "%image = OpUndef %Image %bytes = OpUndef %Bytes %events = OpUndef %Events\n"
    "%jobs = OpUndef %Jobs %global = OpUndef %Global %local = OpUndef %Local %int4 = OpUndef "
    "%Int4\n"
    "%storage = OpConstantPipeStorage %Storage 4 4 1 %variable = OpVariable %Global "
    "CrossWorkgroup\n"
    "%block = OpFunction %Void None %Block %literal = OpFunctionParameter %Bytes\n"
    "%start = OpLabel OpReturn OpFunctionEnd\n"
    "%main = OpFunction %Void None %Takes %number = OpFunctionParameter %Int\n"
    "%pointer = OpFunctionParameter %Global %entry = OpLabel\n"
    "%private = OpVariable %Private Function %converted = OpConvertFToU %Int %float\n";

static Breach breach_in(const char *decorations, const char *body) {
    Buffer text = {0};
    buffer_printf(&text, "%s%s\n%s%s\nOpReturn OpFunctionEnd\n", HEAD, decorations, DECLARATIONS,
                  body);
    Buffer input = assemble(buffer_text(&text));
    Module module = {0};
    module_parse(&module, buffer_bytes(&input));
    Breach breach = {.rule = ""};
    checker_find_breach(&module, &breach);
    module_free(&module);
    buffer_free(&input);
    buffer_free(&text);
    return breach;
}

// A `$` marks each id whose type has a rule. The one at `wrong`, if any, becomes an array.
static Breach breach_with_array_at(const char *instruction, const char *wrong) {
    Buffer body = {0};
    for (const char *at = instruction; *at; at++) {
        if (at == wrong) {
            buffer_append_text(&body, at[1] < 'a' ? "%Array" : "%array");
            at += strcspn(at, " ") - 1;
        } else {
            buffer_append(&body, *at == '$' ? "%" : at, 1);
        }
    }
    Breach breach = breach_in("", buffer_text(&body));
    buffer_free(&body);
    return breach;
}

Test(checker, each_typed_operand_is_checked_and_the_right_form_passes) {
    static const char *const instructions[] = {
        "%r = OpSizeOf $Int $global",
        "%r = OpGenericPtrMemSemantics $Int $bytes",
        "OpLifetimeStart $private 0",
        "OpLifetimeStop $private 0",
        "%r = OpGroupAsyncCopy $Event $scope $local $global $long $long $event",
        "OpGroupWaitEvents $scope $int $events",
        "%r = OpGroupAny $Bool $scope $bool",
        "%r = OpGroupBroadcast $Float $scope $float $long",
        "%r = OpGroupIAdd $Long $scope Reduce $long",
        "%r = OpGroupFMin $Float $scope Reduce $float",
        "%r = OpGroupSMin $Int $scope Reduce $int",
        "%r = OpGroupFMax $Float $scope Reduce $float",
        "%r = OpGroupUMax $Int $scope Reduce $int",
        "%r = OpEnqueueMarker $Int $queue $int $jobs $jobs",
        "%r = OpEnqueueKernel $Int $queue $long %struct $int $jobs $jobs $block $bytes $int $int",
        "%r = OpGetKernelNDrangeSubGroupCount $Int %struct $block $bytes $int $int",
        "%r = OpGetKernelWorkGroupSize $Int $block $bytes $int $int",
        "%r = OpGetKernelLocalSizeForSubgroupCount $Int $int $block $bytes $int $int",
        "%r = OpGetKernelMaxNumSubgroups $Int $block $bytes $int $int",
        "%r = OpCreateUserEvent $Job",
        "%r = OpIsValidEvent $Bool $job",
        "OpSetUserEventStatus $job $int",
        "OpCaptureEventProfilingInfo $job $int $global",
        "%r = OpGetDefaultQueue $Queue",
        "%r = OpBuildNDRange $Struct %long %long %long",
        "%r = OpReadPipe $Int $in $bytes $int $int",
        "%r = OpWritePipe $Int $out $bytes $int $int",
        "%r = OpReservedReadPipe $Int $in $id $int $bytes $int $int",
        "%r = OpReservedWritePipe $Int $out $id $int $bytes $int $int",
        "%r = OpReserveReadPipePackets $Id $in $int $int $int",
        "%r = OpReserveWritePipePackets $Id $out $int $int $int",
        "OpCommitReadPipe $in $id $int $int",
        "OpCommitWritePipe $out $id $int $int",
        "%r = OpIsValidReserveId $Bool $id",
        "%r = OpGetMaxPipePackets $Int $out $int $int",
        "%r = OpGroupReserveReadPipePackets $Id $scope $in $int $int $int",
        "%r = OpGroupReserveWritePipePackets $Id $scope $out $int $int $int",
        "OpGroupCommitReadPipe $scope $in $id $int $int",
        "OpGroupCommitWritePipe $scope $out $id $int $int",
        "%r = OpConstantPipeStorage $Storage 4 4 1",
        "%r = OpCreatePipeFromPipeStorage $In $storage",
        "%r = OpGroupNonUniformBallot $Int4 %scope %bool",
        "%r = OpGroupNonUniformInverseBallot %Bool %scope $int4",
        "%r = OpGroupNonUniformBallotBitCount %Int %scope Reduce $int4",
        "%r = OpGroupNonUniformBallotFindMSB %Int %scope $int4",
        "%r = OpSubgroupBallotKHR $Int4 $bool",
        "%r = OpSubgroupFirstInvocationKHR $Int $int",
        "%r = OpSubgroupReadInvocationKHR $Int $int %int",
        "%r = OpSubgroupAllEqualKHR $Bool $bool",
        "%r = OpGroupFAddNonUniformAMD $Float $scope Reduce $float",
        "%r = OpGroupIMulKHR $Int $scope Reduce $int",
        "%r = OpGroupFMulKHR $Float $scope Reduce $float",
        "%r = OpGroupBitwiseOrKHR $Int $scope Reduce $int",
        "%r = OpGroupLogicalXorKHR $Bool $scope Reduce $bool",
        "OpAssumeTrueKHR $bool",
        "%r = OpExpectKHR $Bool $bool $bool",
        "%r = OpSubgroupShuffleINTEL $Float $float $int",
        "%r = OpSubgroupShuffleUpINTEL $Float $float $float $int",
        "%r = OpSubgroupShuffleXorINTEL $Float $float $int",
        "%r = OpSubgroupBlockReadINTEL %Byte $global",
        "OpSubgroupImageBlockWriteINTEL $image %int %int",
        "%r = OpUCountLeadingZerosINTEL $Int $int",
        "%r = OpIAddSatINTEL $Long $long $long",
        "%r = OpUAverageINTEL $Long $long $long",
        "%r = OpIMul32x16INTEL $Int $int $int",
    };
    for (size_t index = 0; index < COUNT_OF(instructions); index++) {
        const char *instruction = instructions[index];
        cr_expect_str_eq(breach_with_array_at(instruction, NULL).rule, "", "%s", instruction);
        for (const char *at = strchr(instruction, '$'); at; at = strchr(at + 1, '$'))
            cr_expect_str_neq(breach_with_array_at(instruction, at).rule, "", "%s in %s", at,
                              instruction);
    }
}

Test(checker, a_fence_takes_floats) {
    require_subject("as@2026.4");
    cr_expect_str_eq(breach_in("", "%r = OpArithmeticFenceEXT %Float %float").rule, "");
    cr_expect_str_eq(breach_in("", "%r = OpArithmeticFenceEXT %Int %int").source,
                     "SPV_EXT_arithmetic_fence");
}

Test(checker, the_size_of_a_type_is_no_breach) {
    cr_expect_str_eq(breach_in("", "%r = OpSizeOf %Int %Global").rule, "");
}

Test(checker, near_misses_name_the_operand_and_what_it_must_be) {
    static const char *const cases[][2] = {
        {"%r = OpReadPipe %Int %out %bytes %int %int", "Pipe must be a ReadOnly pipe"},
        {"%r = OpReadPipe %Int %in %global %int %int",
         "Pointer must be a pointer into the Generic"},
        {"%r = OpReadPipe %Long %in %bytes %int %int", "Result Type must be a 32-bit integer"},
        {"OpGroupWaitEvents %scope %int %jobs", "Events List must be a pointer to an OpTypeEvent"},
        {"%r = OpGroupIAdd %Int %scope Reduce %long", "X must be of Result Type"},
        {"%r = OpGroupAll %Bool %long %bool", "operand 3 must be a 32-bit integer scalar"},
        {"%r = OpGroupIMulKHR %Int %device Reduce %int", "Execution must be Workgroup or Subgroup"},
        {"%r = OpGetKernelWorkGroupSize %Int %main %bytes %int %int", "Invoke must return void"},
        {"%r = OpConstantSampler %Int None 0 Nearest", "Result Type must be an OpTypeSampler"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Breach breach = breach_in("", cases[index][0]);
        expect_contains(breach.requirement, cases[index][1]);
    }
}

Test(checker, each_decoration_has_its_targets) {
    // A decoration, a target that it may have, and one that it may not.
    static const char *const cases[][3] = {
        {"CPacked", "Struct", "Array"},
        {"Constant", "variable", "private"},
        {"LinkageAttributes \"name\" Export", "main", "int"},
        {"SaturatedConversion", "converted", "float"},
        {"Alignment 4", "pointer", "number"},
        {"MaxByteOffset 4", "pointer", "number"},
        {"FuncParamAttr ByVal", "pointer", "number"},
        {"FuncParamAttr NoWrite", "image", "number"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        for (size_t target = 1; target <= 2; target++) {
            char text[100];
            TEXT_FORMAT(text, "OpDecorate %%%s %s", cases[index][target], cases[index][0]);
            cr_expect_str_eq(breach_in(text, "").rule, target == 1 ? "" : "target of a decoration",
                             "%s", text);
        }
    cr_expect_str_eq(breach_in("OpDecorate %number FuncParamAttr Zext", "").rule, "");
    cr_expect_str_eq(breach_in("OpDecorate %all Constant %all = OpDecorationGroup", "").rule, "");
}
