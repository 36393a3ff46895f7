// Each oracle for silent faults: on a real fault of a real tool, and on what only looks like one.
#include "base/memory.h"
#include "tests/oracles/judge.h"

static Buffer in_environment(const char *environment, Buffer bare) {
    Settings settings = {0};
    TEXT_COPY(settings.environment, environment);
    Buffer input = {0};
    settings_embed(LANGUAGE_SPIRV, buffer_bytes(&bare), &settings, &input);
    buffer_free(&bare);
    return input;
}

// `preamble` follows the capabilities, and `declarations` the entry point.
static Buffer mistyped_layer(const char *type) {
    Buffer text = {0};
    buffer_printf(
        &text,
        "; Version: 1.0\nOpCapability Geometry OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Fragment %%main \"main\" OpExecutionMode %%main OriginUpperLeft\n"
        "OpDecorate %%in BuiltIn Layer %%type = %s\n"
        "%%pointer = OpTypePointer Input %%type %%in = OpVariable %%pointer Input\n"
        "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
        "%%main = OpFunction %%void None %%procedure %%l = OpLabel OpReturn OpFunctionEnd",
        type);
    Buffer module = assemble(buffer_text(&text));
    buffer_free(&text);
    return in_environment("vulkan1.0", module);
}

Test(versions_disagree, a_lost_check_is_one_finding) {
    Judged layer = judge_input("val@2026.4", mistyped_layer("OpTypeFloat 32"), "");
    expect_finding(layer, "versions-disagree");
    expect_contains(layer.fault.title, "Accepts what the older");
    Judged other = judge_input("val@2026.4", mistyped_layer("OpTypeStruct"), "");
    cr_expect_str_eq(other.fault.id, layer.fault.id);
}

Test(versions_disagree, a_new_check_ranks_last) {
    require_subject("val@2026.4");
    Buffer input = shader("%array = OpTypeArray %uint %one %null = OpConstantNull %array\n"
                          "%bad = OpSpecConstantOp %uint CompositeExtract %null 5",
                          "", "");
    Judged judged = judge_input("val@2023.1", input, "");
    expect_finding(judged, "versions-disagree");
    expect_contains(judged.fault.title, "Accepts what the newer");
    cr_expect_eq(judged.fault.rank, 4);
}

Test(accepts_invalid, an_option_excuses_only_what_it_relaxes) {
    Judged judged = judge_input("val@2026.4", known_case("raw-chain-integer-base.spvasm"),
                                "--before-hlsl-legalization");
    expect_finding(judged, "accepts-invalid");
}

Test(gate, what_the_checker_objects_to_never_reaches_the_optimizer) {
    Judged judged = judge_input("opt@2023.1", known_case("ptr-chain-float-element.spvasm"), "");
    cr_expect_eq(judged.verdict, VERDICT_GATED);
    expect_no_finding(judged);
}

Test(gate, a_stack_overflow_of_cross_on_recursion_is_no_finding) {
    Judged judged = judge_input("cross",
                                shader("", "%r = OpFunctionCall %void %again",
                                       "%again = OpFunction %void None %procedure %top = OpLabel\n"
                                       "%s = OpFunctionCall %void %again OpReturn OpFunctionEnd"),
                                "");
    cr_expect_eq(judged.verdict, VERDICT_STACK_OVERFLOW);
    expect_no_finding(judged);
}

static Judged optimize_array_extraction(const char *flags) {
    return judge_input("opt@2023.1",
                       shader("%array = OpTypeArray %float %one %value = OpUndef %array",
                              "%first = OpCompositeExtract %float %value 0", ""),
                       flags);
}

Test(invalid_output, the_guilty_pass_is_named_wherever_it_stands) {
    Judged brief = optimize_array_extraction("--relax-float-ops --convert-relaxed-to-half");
    expect_finding(brief, "invalid-output");
    expect_contains(brief.fault.title, "after --convert-relaxed-to-half:");
    Judged longer = optimize_array_extraction(
        "--compact-ids --relax-float-ops --convert-relaxed-to-half --strip-debug --compact-ids");
    cr_expect_str_eq(longer.fault.id, brief.fault.id);
    Judged innocent = optimize_array_extraction("--relax-float-ops");
    expect_no_finding(innocent);
}

// The validator throws while it quotes the line of a source that has no text.
Test(invalid_output, a_pass_whose_output_crashes_the_validator_is_still_the_guilty_one) {
    Judged judged = judge_input(
        "opt@2026.4",
        assemble("; Version: 1.3\nOpCapability Shader OpExtension \"SPV_KHR_non_semantic_info\"\n"
                 "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"
                 "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\"\n"
                 "%file = OpString \"f\" %void = OpTypeVoid %type = OpTypeFunction %void\n"
                 "%uint = OpTypeInt 32 0 %float = OpTypeFloat 32 %four = OpConstant %uint 4\n"
                 "%array = OpTypeArray %float %four %value = OpUndef %array\n"
                 "%source = OpExtInst %void %set DebugSource %file\n"
                 "%main = OpFunction %void None %type %entry = OpLabel\n"
                 "%line = OpExtInst %void %set DebugLine %source %four %four %four %four\n"
                 "%first = OpCompositeExtract %float %value 0 OpReturn OpFunctionEnd"),
        "--convert-relaxed-to-half --strip-nonsemantic");
    expect_finding(judged, "invalid-output");
    cr_expect_str_eq(judged.fault.culprit, "--convert-relaxed-to-half");
}

Test(invalid_output, and_the_complaint_is_about_that_output_whatever_later_passes_break) {
    Judged judged =
        judge_input("opt@2026.4", load_input("tests/oracles/inputs/two-invalidating-passes.spvasm"),
                    "--convert-relaxed-to-half --strip-debug");
    expect_finding(judged, "invalid-output");
    expect_contains(judged.fault.title,
                    "after --convert-relaxed-to-half: Result type (OpTypeFloat)");
}

static Judged optimize_global_line(const char *flags) {
    return judge_input("opt@2023.1",
                       assemble("; Version: 1.3\nOpCapability Shader OpCapability Linkage\n"
                                "OpExtension \"SPV_KHR_non_semantic_info\"\n"
                                "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"
                                "OpMemoryModel Logical GLSL450 %file = OpString \"f\"\n"
                                "%void = OpTypeVoid %uint = OpTypeInt 32 0\n"
                                "%source = OpExtInst %void %set DebugSource %file\n"
                                "%int = OpTypeInt 32 1 OpLine %file 1 1 %value = OpUndef %int\n"),
                       flags);
}

Test(invalid_output, a_fault_in_writing_the_module_is_not_blamed_on_each_pass) {
    Judged first = optimize_global_line("--ccp");
    expect_finding(first, "invalid-output");
    expect_contains(first.fault.title, "after a mere load and save");
    Judged second = optimize_global_line("--code-sink");
    cr_expect_str_eq(second.fault.id, first.fault.id);
}

static Judged optimize_undefined_pointer(const char *body, const char *flags) {
    return judge_input(
        "opt@2023.1",
        shader("%pointer = OpTypePointer StorageBuffer %float %nowhere = OpUndef %pointer\n"
               "%holder = OpTypePointer Function %pointer",
               body, ""),
        flags);
}

Test(invalid_output, passes_that_forward_an_undefined_pointer_are_one_finding) {
    Judged selected = optimize_undefined_pointer(
        "%p = OpSelect %pointer %true %nowhere %nowhere %x = OpLoad %float %p",
        "--simplify-instructions");
    Judged stored = optimize_undefined_pointer(
        "%v = OpVariable %holder Function %p = OpLoad %pointer %v %x = OpLoad %float %p",
        "--ssa-rewrite");
    expect_finding(selected, "invalid-output");
    cr_expect_str_eq(stored.fault.id, selected.fault.id);
}

Test(invalid_output, the_linker_merges_types_that_a_logical_copy_needs_apart) {
    Buffer input = assemble("; Version: 1.4\nOpCapability Shader OpMemoryModel Logical GLSL450\n"
                            "OpEntryPoint GLCompute %main \"main\"\n"
                            "%void = OpTypeVoid %procedure = OpTypeFunction %void\n"
                            "%a = OpTypeStruct %b = OpTypeStruct %value = OpUndef %a\n"
                            "%main = OpFunction %void None %procedure %entry = OpLabel\n"
                            "%copy = OpCopyLogical %b %value OpReturn OpFunctionEnd\n");
    Judged judged = judge_input("link@2023.1", input, "");
    expect_finding(judged, "invalid-output");
}

Test(invalid_output, the_translator_emits_ir_that_fails_the_verifier) {
    Buffer input = kernel("OpCapability Int64",
                          "%long = OpTypeInt 64 0 %value = OpUndef %long\n"
                          "%pointer = OpTypePointer CrossWorkgroup %long",
                          "%cast = OpBitcast %pointer %value");
    Judged judged = judge_input("spirv-to-llvm@15", input, "");
    expect_finding(judged, "invalid-output");
    cr_expect_str_eq(judged.fault.title, "Invalid IR emitted: Invalid bitcast");
}

Test(invalid_output, a_mistyped_intrinsic_is_the_fault_of_the_module) {
    Buffer input =
        assemble("; Version: 1.0\nOpCapability Addresses OpCapability Kernel OpCapability Linkage\n"
                 "OpMemoryModel Physical64 OpenCL OpDecorate %g LinkageAttributes \"g\" Export\n"
                 "OpDecorate %f LinkageAttributes \"llvm.fabs.f32\" Import\n"
                 "%void = OpTypeVoid %procedure = OpTypeFunction %void\n"
                 "%float = OpTypeFloat 32 %nullary = OpTypeFunction %float\n"
                 "%f = OpFunction %float None %nullary OpFunctionEnd\n"
                 "%g = OpFunction %void None %procedure %entry = OpLabel\n"
                 "%r = OpFunctionCall %float %f OpReturn OpFunctionEnd\n");
    Judged judged = judge_input("spirv-to-llvm@15", input, "");
    cr_expect_eq(judged.verdict, VERDICT_BAD_OUTPUT);
    cr_expect_eq(judged.validity, VALIDITY_VALID);
    expect_no_finding(judged);
}

Test(doubts, an_instruction_whose_types_the_validator_ignores_ranks_low) {
    Buffer input = kernel("OpCapability DeviceEnqueue",
                          "%float = OpTypeFloat 32 %value = OpUndef %float "
                          "%pointer = OpTypePointer UniformConstant %float "
                          "%uninitialized = OpVariable %pointer UniformConstant",
                          "OpRetainEvent %value");
    Judged judged = judge_input("spirv-to-llvm@23", input, "");
    cr_expect_eq(judged.verdict, VERDICT_BAD_OUTPUT);
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
    expect_contains(judged.fault.detail, "few rules for one of its instructions");
}

Test(doubts, a_pass_that_crashes_on_what_an_earlier_one_broke_ranks_low) {
    Buffer input = assemble(
        "; Version: 1.3\nOpCapability Shader OpExtension \"SPV_KHR_non_semantic_info\"\n"
        "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"
        "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\"\n"
        "%name = OpString \"f\" %void = OpTypeVoid %procedure = OpTypeFunction %void\n"
        "%uint = OpTypeInt 32 0 %no = OpConstant %uint 0\n"
        "%type = OpExtInst %void %set DebugTypeFunction %no %void\n"
        "%file = OpExtInst %void %set DebugSource %name\n"
        "%unit = OpExtInst %void %set DebugCompilationUnit %no %no %file %no\n"
        "%f = OpExtInst %void %set DebugFunction %name %type %file %no %no %unit %name %no %no\n"
        "%main = OpFunction %void None %procedure %entry = OpLabel\n"
        "%d = OpExtInst %void %set DebugFunctionDefinition %f %main OpReturn OpFunctionEnd\n");
    Judged judged = judge_input("opt@2026.4", input, "--strip-debug --eliminate-dead-members");
    expect_finding(judged, "signal");
    expect_contains(judged.fault.detail, "has made the module invalid: --strip-debug");
    cr_expect_eq(judged.fault.rank, 3);
}

// Vulkan asks a fragment shader for its origin at the upper left.
static Judged cross_undefined_image(const char *origin) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; Version: 1.3\nOpCapability Shader OpMemoryModel Logical GLSL450\n"
                  "OpEntryPoint Fragment %%main \"main\" OpExecutionMode %%main %s\n"
                  "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void\n"
                  "%%float = OpTypeFloat 32 %%image = OpTypeImage %%float 2D 0 0 0 1 Unknown\n"
                  "%%any = OpUndef %%image\n"
                  "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
                  "OpReturn OpFunctionEnd\n",
                  origin);
    Judged judged =
        judge_input("cross", assemble(buffer_text(&text)), "--force-zero-initialized-variables");
    buffer_free(&text);
    return judged;
}

Test(refuses_valid, cross_calls_an_image_an_invalid_constant) {
    Judged judged = cross_undefined_image("OriginUpperLeft");
    expect_finding(judged, "refuses-valid");
    expect_contains(judged.fault.title, "Invalid constant expression basetype");
    cr_expect_eq(judged.fault.rank, 3);
}

Test(doubts, a_fault_of_cross_on_what_vulkan_forbids_ranks_last) {
    Judged judged = cross_undefined_image("OriginLowerLeft");
    expect_finding(judged, "refuses-valid");
    expect_contains(judged.fault.detail, "Vulkan does not allow it");
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
}

Test(doubts, so_does_its_running_out_of_time_or_memory_on_a_long_array) {
    Judged judged =
        judge_input("cross@1.3.239", load_input("tests/oracles/inputs/long-null-array.spvasm"), "");
    expect_contains(judged.fault.detail, "the work grows with its length");
    cr_expect_eq(judged.fault.rank, RANK_LOWEST);
}

Test(refuses_valid, a_declared_lack_of_support_is_no_finding) {
    Judged unknown = judge_input("spirv-to-llvm@15",
                                 kernel("OpExtension \"SPV_KHR_16bit_storage\"", "", ""), "");
    Judged too_old = judge_input("cross", shader("", "", ""), "--hlsl");
    cr_expect_eq(unknown.verdict, VERDICT_REJECTED);
    cr_expect_eq(too_old.verdict, VERDICT_REJECTED);
    expect_no_finding(unknown);
    expect_no_finding(too_old);
}

// The assembler takes one flag for this operand, though the disassembler may write several.
static Judged disassemble_tensor_load(uint32_t memory_access) {
    require_subject("dis@2026.4");
    Buffer text = {0};
    buffer_printf(
        &text,
        "; Version: 1.6\nOpCapability Shader OpCapability VulkanMemoryModel\n"
        "OpCapability CooperativeMatrixKHR OpCapability TensorAddressingNV\n"
        "OpCapability CooperativeMatrixTensorAddressingNV OpCapability Linkage\n"
        "OpExtension \"SPV_KHR_cooperative_matrix\" OpExtension \"SPV_NV_tensor_addressing\"\n"
        "OpExtension \"SPV_NV_cooperative_matrix2\" OpMemoryModel Logical Vulkan\n"
        "%%void = OpTypeVoid %%procedure = OpTypeFunction %%void %%uint = OpTypeInt 32 0\n"
        "%%zero = OpConstant %%uint 0 %%two = OpConstant %%uint 2 %%three = OpConstant %%uint 3\n"
        "%%matrix = OpTypeCooperativeMatrixKHR %%uint %%three %%two %%two %%two\n"
        "%%layout = OpTypeTensorLayoutNV %%two %%zero %%old = OpUndef %%matrix\n"
        "%%pointer = OpTypePointer Workgroup %%uint %%cell = OpVariable %%pointer Workgroup\n"
        "%%main = OpFunction %%void None %%procedure %%entry = OpLabel\n"
        "%%shape = OpCreateTensorLayoutNV %%layout\n"
        "%%new = OpCooperativeMatrixLoadTensorNV %%matrix %%cell %%old %%shape !%u !0\n"
        "OpReturn OpFunctionEnd\n",
        memory_access);
    Judged judged = judge_input("dis@2026.4", assemble(buffer_text(&text)), "");
    buffer_free(&text);
    return judged;
}

Test(round_trip, the_assembler_refuses_what_the_disassembler_wrote) {
    enum { VOLATILE = 1, NONTEMPORAL = 4 };
    Judged one_flag = disassemble_tensor_load(VOLATILE);
    cr_expect_eq(one_flag.validity, VALIDITY_VALID);
    expect_no_finding(one_flag);
    Judged two_flags = disassemble_tensor_load(VOLATILE | NONTEMPORAL);
    expect_finding(two_flags, "round-trip");
}

static Outcome reassembly;

static const Outcome *reassemble(ReferenceTool *tool, const ReferenceRequest *request) {
    (void)tool;
    (void)request;
    return &reassembly;
}

// With an assembler that turns any text into `after`. It frees both modules.
static Fault judge_round_trip(Buffer before, Buffer after) {
    reassembly = OUTCOME_ACCEPTED;
    reassembly.output = buffer_bytes(&after);
    ReferenceTool assembler = {.role = ROLE_ASSEMBLER, .run = reassemble};
    Fault fault =
        judge_observation((Observation){.target = "dis",
                                        .references = {(ReferenceTool *[]){&assembler}, 1},
                                        .input = buffer_bytes(&before),
                                        .input_validity = VALIDITY_VALID,
                                        .tool = &OUTCOME_ACCEPTED});
    buffer_free(&before);
    buffer_free(&after);
    return fault;
}

Test(round_trip, any_change_but_a_renumbering_is_a_finding) {
    static const char *const cases[][3] = {
        {"%x = OpConstant %uint 5", "%x = OpConstant %uint 6", "LiteralContextDependentNumber"},
        {"%x = OpUndef %uint", "%x = OpUndef %int", "changes: id"},
        {"%x = OpUndef %uint", "%x = OpConstantNull %uint", "changes: opcode"},
        {"%x = OpTypeStruct %uint", "%x = OpTypeStruct", "changes: word count"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Fault fault =
            judge_round_trip(shader(cases[index][0], "", ""), shader(cases[index][1], "", ""));
        cr_expect_str_eq(fault.kind, "round-trip");
        expect_contains(fault.signature, cases[index][2]);
    }
    Fault renumbered = judge_round_trip(assemble("; Bound: 9\n%1 = OpTypeBool %2 = OpUndef %1"),
                                        assemble("; Bound: 9\n%7 = OpTypeBool %3 = OpUndef %7"));
    cr_expect_str_eq(renumbered.kind, "");
}
