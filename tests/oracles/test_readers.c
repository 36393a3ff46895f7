// What counts against the tools that read SPIR-V and are no part of SPIRV-Tools.
#include "base/memory.h"
#include "harness/targets/shared/unchecked_rules.h"
#include "oracles/message.h"
#include "oracles/profile.h"
#include "tests/oracles/judge.h"

#define DOUBT "accepted as valid, but"
#define UINT "%uint = OpTypeInt 32 0 "
#define FLOAT "%float = OpTypeFloat 32 "

// Build 15 turns this into invalid IR.
#define CAST_TYPES                                                                                 \
    "%long = OpTypeInt 64 0 %address = OpUndef %long "                                             \
    "%pointer = OpTypePointer CrossWorkgroup %long "
#define CAST "%cast = OpBitcast %pointer %address "
// Ends the kernel, and begins another function.
#define OTHER_FUNCTION                                                                             \
    "OpReturn OpFunctionEnd %other = OpFunction %void None %procedure %top = OpLabel"

static Buffer at_version(Buffer input, unsigned minor) {
    Module module = {0};
    module_parse(&module, buffer_bytes(&input));
    module_set_minor_version(&module, minor);
    Buffer changed = {0};
    module_write(&module, &changed);
    module_free(&module);
    buffer_free(&input);
    return changed;
}

static void expect_undoubted(Judged judged, const char *kind, unsigned rank) {
    cr_expect_str_eq(judged.fault.kind, kind);
    cr_expect_eq(judged.fault.rank, rank, "%s", judged.fault.detail);
    cr_expect_not(strstr(judged.fault.detail, DOUBT), "%s", judged.fault.detail);
}

Test(readers, an_internal_error_of_cross_is_a_finding) {
    Judged judged =
        judge_input("cross", load_input("tests/oracles/inputs/cross-internal-error.spvasm"),
                    "--hlsl --shader-model=50");
    expect_undoubted(judged, "internal-error", 2);
    cr_expect_eq(judged.stock, STOCK_CONFIRMED);
    expect_contains(judged.fault.title, "Cannot subdivide a scalar value!");
}

Test(readers, the_translators_own_kernel_wrapper_raises_no_doubt) {
    Judged judged = judge_input("spirv-to-llvm@23",
                                load_input("tests/oracles/inputs/kernel-wrapper.spvasm"), "");
    expect_undoubted(judged, "invalid-output", 2);
}

Test(readers, the_translator_has_the_same_finding_at_every_version_that_it_reads) {
    char first_id[FAULT_ID_SIZE] = "";
    for (unsigned minor = 0; minor <= 6; minor++) {
        Buffer input = kernel("",
                              UINT "%pointer = OpTypePointer UniformConstant %uint "
                                   "%constant = OpVariable %pointer UniformConstant",
                              "");
        Judged judged = judge_input("spirv-to-llvm@23", at_version(input, minor), "");
        expect_undoubted(judged, "invalid-output", 2);
        if (minor == 0)
            TEXT_COPY(first_id, judged.fault.id);
        cr_expect_str_eq(judged.fault.id, first_id);
    }
}

static Judged judge_beside_function(const char *name) {
    char declarations[256];
    TEXT_FORMAT(declarations, "OpDecorate %%other LinkageAttributes \"%s\" Export %s", name,
                CAST_TYPES);
    return judge_input(
        "spirv-to-llvm@15",
        kernel("OpCapability Int64 OpCapability Linkage", declarations, CAST OTHER_FUNCTION), "");
}

Test(readers, names_that_producers_write_raise_no_doubt) {
    expect_undoubted(judge_beside_function("spirv.llvm_fshl_i32"), "invalid-output", 2);
    expect_undoubted(judge_beside_function("helper.llvm.123"), "invalid-output", 2);
}

Test(readers, a_reserved_name_or_another_kernels_ranks_low) {
    static const char *const names[] = {"llvm.trap", "k"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Judged judged = judge_beside_function(names[i]);
        cr_expect_eq(judged.fault.rank, RANK_LOWEST, "%s", names[i]);
        expect_contains(judged.fault.detail, "but a function has");
    }
}

Test(readers, a_module_that_opencl_forbids_ranks_low) {
    Judged judged = judge_input(
        "spirv-to-llvm@15", kernel("OpCapability Int64 OpCapability Shader", CAST_TYPES, CAST), "");
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
    expect_contains(judged.fault.detail, "OpenCL does not allow it");
}

Test(readers, a_crash_says_which_unchecked_rule_the_module_breaks) {
    Judged judged =
        judge_input("spirv-to-llvm@15",
                    kernel("", UINT "%pointer = OpTypePointer Function %uint",
                           "%local = OpVariable %pointer Function OpLifetimeStop %local 4"),
                    "");
    expect_finding(judged, "assertion");
    cr_expect_eq(judged.fault.rank, 3);
    expect_contains(judged.fault.detail, "wants the size 0");
}

static const char *doubt_about_opcode(const char *name) {
    Module module = {0};
    module_clear(&module, 6);
    module_insert(&module, NULL,
                  instruction_create(&module, grammar_opcode_named(name)->value, NO_WORDS));
    const char *doubt = require_subject("cross").target->profile->doubt(
        &(Observation){.module = &module,
                       .tool = &(Outcome){.verdict = VERDICT_ACCEPTED},
                       .build = "",
                       .flags = "",
                       .environment = "vulkan1.3"});
    module_free(&module);
    return doubt;
}

Test(readers, only_opcodes_that_the_validator_hardly_checks_raise_a_doubt) {
    static const char *const checked[] = {
        "OpDecorateString",
        "OpMemberDecorateString",
        "OpTerminateInvocation",
        "OpDemoteToHelperInvocation",
        "OpSDot",
        "OpUDot",
        "OpSUDot",
        "OpSDotAccSat",
        "OpUDotAccSat",
        "OpSUDotAccSat",
        "OpTraceRayKHR",
        "OpRayQueryProceedKHR",
        "OpSetMeshOutputsEXT",
    };
    static const char *const unchecked[] = {"OpSizeOf", "OpSubgroupAllKHR", "OpAbsISubINTEL"};
    for (size_t i = 0; i < COUNT_OF(checked); i++)
        cr_expect_null(doubt_about_opcode(checked[i]), "%s", checked[i]);
    for (size_t i = 0; i < COUNT_OF(unchecked); i++)
        cr_expect_not_null(doubt_about_opcode(unchecked[i]), "%s", unchecked[i]);
}

Test(readers, a_crash_on_a_shader_that_discards_ranks_first) {
    Buffer input = assemble(
        "; Version: 1.6\nOpCapability Shader OpCapability RuntimeDescriptorArray\n"
        "OpMemoryModel Logical GLSL450 OpEntryPoint Fragment %main \"main\" %images\n"
        "OpExecutionMode %main OriginUpperLeft\n"
        "OpDecorate %images DescriptorSet 0 OpDecorate %images Binding 0\n"
        "%void = OpTypeVoid %procedure = OpTypeFunction %void " UINT FLOAT
        "%zero = OpConstant %uint 0 %image = OpTypeImage %float 2D 0 0 0 1 Unknown\n"
        "%array = OpTypeRuntimeArray %image %to_array = OpTypePointer UniformConstant %array\n"
        "%to_image = OpTypePointer UniformConstant %image\n"
        "%images = OpVariable %to_array UniformConstant\n"
        "%main = OpFunction %void None %procedure %entry = OpLabel\n"
        "%first = OpAccessChain %to_image %images %zero OpTerminateInvocation OpFunctionEnd\n");
    expect_undoubted(judge_input("cross", input, "--msl"), "assertion", 1);
}

Test(readers, a_crash_on_a_stage_that_the_language_lacks_ranks_like_one_on_invalid_input) {
    Judged judged = judge_input(
        "cross@1.3.239", load_input("tests/oracles/inputs/geometry-for-msl.spvasm"), "--msl");
    expect_finding(judged, "signal");
    expect_contains(judged.fault.detail, "lacks its stage");
    cr_expect_eq(judged.fault.rank, 3);
}

Test(readers, an_untyped_pointer_that_the_validator_takes_for_none_ranks_third) {
    Judged judged = judge_input("llvm-to-spirv@23",
                                load_input("tests/oracles/inputs/wait-events-untyped.ll"), "");
    expect_contains(judged.fault.detail, "to be a pointer");
    cr_expect_eq(judged.fault.rank, 3);
}

Test(readers, only_the_first_line_of_a_message_declares_a_gap) {
    cr_expect(message_declares_gap("Unsupported opcode!"));
    cr_expect(message_declares_gap("this is NOT yet implemented"));
    cr_expect_not(message_declares_gap("Broken function found\n  call void @unsupported()"));
    cr_expect_not(message_declares_gap("\"dyn_cast does not support casting of NULL\""));
}

static Fault assertion_in_own_library(const char *text) {
    Outcome outcome = OUTCOME_ACCEPTED;
    outcome.verdict = VERDICT_ASSERTION;
    outcome.message = text;
    outcome.assertion_place = "reader.c:1";
    return judge_observation((Observation){.target = "custom", .tool = &outcome});
}

Test(readers, only_the_quoted_words_of_an_assertion_declare_a_gap) {
    cr_expect_str_eq(assertion_in_own_library("0 && \"not implemented\"").kind, "");
    cr_expect_str_eq(assertion_in_own_library("unsupported.empty()").kind, "assertion");
}

Test(readers, an_unchecked_rule_covers_only_the_misuse_and_sees_through_a_group) {
#define THROUGH_GROUP(decoration)                                                                  \
    "OpDecorate %group " decoration " %group = OpDecorationGroup OpGroupDecorate %group %f "
#define BITCAST_TO(type)                                                                           \
    "%p = OpTypePointer PhysicalStorageBuffer %uint %u = OpUndef %p %pair = OpTypeVector %uint 2 " \
    "%b = OpBitcast " type " %u"
#define ROW_MAJOR(type)                                                                            \
    "OpMemberDecorate %s 0 RowMajor %v = OpTypeVector %float 2 %m = OpTypeMatrix %v 2 "            \
    "%s = OpTypeStruct " type
#define ATOMIC_IN(block)                                                                           \
    "OpDecorate %s " block " %s = OpTypeStruct %uint %p = OpTypePointer Uniform %s "               \
    "%v = OpVariable %p Uniform %at = OpAccessChain %q %v %x "                                     \
    "%old = OpAtomicIIncrement %uint %at %x %x"
    static const struct {
        const char *addressing, *declarations, *rule;
    } cases[] = {
        {"Logical", THROUGH_GROUP("FuncParamAttr ByVal"), "on no return value"},
        {"Logical", THROUGH_GROUP("FuncParamAttr Zext"), NULL},
        {"Logical", "OpDecorate %x FuncParamAttr Sext", "only an integer"},
        {"Logical", "OpDecorate %uint NonUniform", "no type"},
        {"Logical", "OpDecorate %x NonUniform", NULL},
        {"Logical", ROW_MAJOR("%v"), "the layout of a matrix"},
        {"Logical", ROW_MAJOR("%m"), NULL},
        {"Logical", ATOMIC_IN("Block"), "a uniform buffer"},
        {"Logical", ATOMIC_IN("BufferBlock"), NULL},
        {"PhysicalStorageBuffer64", BITCAST_TO("%uint"), "the number of bits"},
        {"PhysicalStorageBuffer64", BITCAST_TO("%pair"), NULL},
        {"Logical", "%p = OpTypePointer PhysicalStorageBuffer %uint", "its addressing model"},
        {"PhysicalStorageBuffer64", "%p = OpTypePointer PhysicalStorageBuffer %uint", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer input = assemble(path_format("OpMemoryModel %s GLSL450 %s %s\n"
                                            "%%type = OpTypeFunction %%uint %%float\n"
                                            "%%f = OpFunction %%uint None %%type\n"
                                            "%%x = OpFunctionParameter %%float OpFunctionEnd\n",
                                            cases[i].addressing, cases[i].declarations, UINT FLOAT)
                                    .text);
        Module module = {0};
        module_parse(&module, buffer_bytes(&input));
        const char *rule = unchecked_rule_broken(&module);
        cr_expect(cases[i].rule ? rule && strstr(rule, cases[i].rule) : !rule, "%s: %s",
                  cases[i].declarations, rule ? rule : "none");
        module_free(&module);
        buffer_free(&input);
    }
}

Test(readers, the_scope_of_a_copy_that_mlir_does_not_renumber_is_one_fault) {
    static const char *const inputs[] = {"tests/oracles/inputs/copy-scope-becomes-function.spvasm",
                                         "tests/oracles/inputs/copy-scope-becomes-type.spvasm"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        cr_expect_str_eq(judge_input("spirv-to-mlir@22", load_input(inputs[i]), "").fault.signature,
                         "the scope of a copy keeps its old id");
}

Test(readers, a_crash_of_mlir_on_a_number_given_as_a_pointer_ranks_low) {
    Judged judged = judge_input("mlir-to-llvm@22",
                                load_input("tests/oracles/inputs/number-as-pointer.mlir"), "");
    cr_expect_str_eq(judged.fault.kind, "signal");
    cr_expect_eq(judged.fault.rank, 3);
}

Test(readers, so_does_one_on_a_list_of_elements_given_as_a_number) {
    static const char *const types[] = {"i32", "!llvm.ptr<3>"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        Buffer input = {0};
        buffer_printf(&input, "llvm.mlir.global internal @g(dense<1> : tensor<2x8xi64>) : %s\n",
                      types[i]);
        Judged judged = judge_input("mlir-to-llvm@22", input, "");
        expect_contains(judged.fault.detail, "a global number is given as a list of elements");
        cr_expect_geq(judged.fault.rank, 3);
    }
}

Test(readers, what_no_function_of_llvm_can_say_ranks_last) {
    static const char *const cases[][2] = {{"opaque-parameter", "passed by value"},
                                           {"chain-over-void", "the base type void"},
                                           {"two-results", "returns both a value and"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer input = load_input(path_format("tests/oracles/inputs/%s.spvasm", cases[i][0]).text);
        Judged judged = judge_input("spirv-to-llvm@23", input, "");
        expect_contains(judged.fault.detail, cases[i][1]);
        cr_expect_eq(judged.fault.rank, RANK_LOWEST);
    }
}

Test(readers, a_crash_on_a_header_whose_reserved_word_is_set_ranks_low) {
    enum { SCHEMA = 16 };
    Buffer input = shader("", "", "");
    input.data[SCHEMA] = 2;
    Judged judged = judge_input("mesa@26.2", input, "");
    expect_contains(judged.fault.detail, "the reserved word of its header is not 0");
    cr_expect_eq(judged.fault.rank, 3);
}

Test(readers, a_name_that_mlir_prints_without_quotes_has_a_signature_of_its_own) {
    Judged judged = judge_input("spirv-to-mlir@22",
                                load_input("tests/oracles/inputs/struct-name-bracket.spvasm"), "");
    cr_expect_str_eq(judged.fault.signature, "a struct's name is printed without quotes");
}

Test(readers, the_length_of_an_array_is_one_fault_in_both_sets_of_debug_instructions) {
    Judged opencl = judge_input("llvm-to-spirv@23",
                                load_input("tests/oracles/inputs/array-length-opencl.ll"), "");
    Judged other = judge_input("llvm-to-spirv@23",
                               load_input("tests/oracles/inputs/array-length-nonsemantic.ll"),
                               "--spirv-debug-info-version=nonsemantic-shader-100");
    expect_contains(opencl.fault.title, "OpenCL.DebugInfo");
    expect_contains(other.fault.title, "NonSemantic.Shader.DebugInfo");
    cr_expect_str_eq(opencl.fault.id, other.fault.id);
}

Test(readers, the_name_of_a_constant_buffer_is_no_part_of_a_signature) {
    Judged judged =
        judge_input("llc@22", load_input("tests/oracles/inputs/cbuffer-without-handle.ll"),
                    "-mtriple=spirv-unknown-vulkan1.3-compute -O1");
    cr_expect_str_eq(judged.fault.signature, "a constant buffer has lost its handle");
}

Test(readers, a_rule_that_the_ir_itself_breaks_ranks_low) {
    static const char *const cases[][3] = {
        {"llvm-to-spirv@23", "sampled-image-in-other-block", "must be in the same block"},
        {"llvm-to-spirv@23", "sampled-image-stored", "must not appear as operand"},
        {"llvm-to-spirv@23", "selected-sampler", "with OpSelect requires"},
        {"llc@22", "mode-of-no-kernel", "is not the Entry Point operand"},
        {"llc@22", "initialized-input", "not allowed for Input"},
        {"llc@22", "multisampled-image", "Image 'MS' must be 0"},
        {"llc@22", "store-to-constant", "storage class is read-only"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Judged judged = judge_input(
            cases[i][0], load_input(path_format("tests/oracles/inputs/%s.ll", cases[i][1]).text),
            "");
        expect_contains(judged.fault.detail, cases[i][2]);
        cr_expect_eq(judged.fault.rank, RANK_LOWEST, "%s", cases[i][1]);
    }
}
