// What the oracles make of the LLVM IR targets' results: one finding for one cause, and its rank.
#include "oracles/fatal_error.h"
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>

#define FUNCTION(name, parameters, body)                                                           \
    "define spir_func void @" name "(" parameters ") {\n" body "\nret void\n}\n"
#define OPENCL_2 "!opencl.ocl.version = !{!0}\n!0 = !{i32 2, i32 0}\n"

// Of the kind "none" if there is none.
static Fault fault_of(const char *subject, Bytes input) {
    require_subject("val@2026.4");
    IrFixture fixture = ir_fixture_open(subject);
    Fault fault = first_fault(observer_run(fixture.observer, input, RUN_FULL));
    ir_fixture_close(&fixture);
    return fault;
}

static Fault llc_fault(const char *text) {
    return fault_of("llc@22", bytes_of_text(text));
}

static void expect_one_finding(const char *text, const char *other_text, const char *signature) {
    Fault fault = llc_fault(text);
    cr_expect_str_eq(fault.signature, signature);
    cr_expect_str_eq(llc_fault(other_text).id, fault.id);
}

Test(internal_errors, a_broken_function_is_named_by_the_verifiers_complaint) {
    Buffer input = load_input("tests/harness/targets/inputs/broken-function.ll");
    Fault phi = fault_of("llc@22", buffer_bytes(&input));
    cr_expect_str_eq(phi.kind, KIND_INTERNAL_ERROR);
    cr_expect_eq(phi.rank, 2);
    cr_expect_str_eq(phi.title, "Internal error: a pass breaks the IR: PHI node operands are not "
                                "the same type as the result (phi)");
    cr_expect(strstr(phi.detail, "%pair = phi"), "%s", phi.detail);
    buffer_free(&input);
}

Test(internal_errors, an_intrinsics_types_do_not_split_a_finding) {
#define VECTOR_GEP(name, lanes)                                                                    \
    FUNCTION(name, "ptr %p, <" lanes " x i64> %i",                                                 \
             "%v = getelementptr float, ptr %p, <" lanes " x i64> %i\n"                            \
             "store <" lanes " x ptr> %v, ptr %p")
    expect_one_finding(VECTOR_GEP("one", "2"), VECTOR_GEP("other", "4"),
                       "a pass breaks the Intrinsic has incorrect return type | llvm.spv.gep");
}

Test(internal_errors, a_functions_name_does_not_split_a_finding) {
#define ALIAS_CALL(name)                                                                           \
    "@alias = alias void (), ptr @" name "\n"                                                      \
    "define weak spir_func void @" name "() {\ncall spir_func void @alias()\nret void\n}\n"
    expect_one_finding(ALIAS_CALL("one"), ALIAS_CALL("other"),
                       "unable to translate instruction call | ");
}

Test(internal_errors, an_instructions_operands_do_not_split_a_finding) {
#define NAMELESS_CALL(type)                                                                        \
    "declare spir_func void @0(" type                                                              \
    ")\n" FUNCTION("f", type " %x", "call spir_func void @0(" type " %x)")
    expect_one_finding(NAMELESS_CALL("i32"), NAMELESS_CALL("<2 x float>"),
                       "function in | OpFunctionCall");
}

Test(internal_errors, the_spelling_of_a_reference_does_not_split_a_finding) {
#define TAKES_REFERENCE(name)                                                                      \
    "declare spir_func void @" name "(ptr addrspace(4))\n" FUNCTION(                               \
        "f", "ptr addrspace(4) %p", "call spir_func void @" name "(ptr addrspace(4) %p)")
    expect_one_finding(TAKES_REFERENCE("_Z4workOU3AS414ocl_image2d_ro"),
                       TAKES_REFERENCE("_Z4workOU3AS4VK9ocl_event"),
                       "the name of an OpenCL type is misread from a mangled name");
}

Test(internal_errors, an_operation_with_two_results_does_not_split_a_finding) {
#define OVERFLOWS(operation)                                                                       \
    "; spvhound-settings: --verify-machineinstrs\n" FUNCTION(                                      \
        "f", "i32 %x, ptr %p",                                                                     \
        "%r = call {i32, i1} @llvm." operation ".with.overflow.i32(i32 %x, i32 %x)\n"              \
        "store {i32, i1} %r, ptr %p")
    expect_one_finding(OVERFLOWS("uadd"), OVERFLOWS("usub"),
                       "a generic instruction has a register without a type");
}

Test(internal_errors, bad_machine_code_is_named_by_the_verifiers_complaint) {
    FatalError error =
        fatal_error_read("Found 2 machine code errors.",
                         "  %1:iid = OpUndef %0:type\n\n"
                         "*** Bad machine code: Too few operands ***\n"
                         "- function:    square\n"
                         "- instruction: %5:pid = OpPtrAccessChain %11:type, %4:pid\n"
                         "4 operands expected, but 3 given.\n");
    cr_expect_str_eq(error.sentence, "a pass breaks the IR: Bad machine code: Too few operands ");
    cr_expect_str_eq(error.operation, "OpPtrAccessChain");
}

Test(internal_errors, the_title_names_the_function_that_gave_up) {
    Fault fault =
        fault_of("llvm-to-spirv@23",
                 bytes_of_text(
                     "target triple = \"spir64-unknown-unknown\"\n"
                     "declare i16 @_Z32intel_convert_bfloat16_as_ushort1S({float})\n" FUNCTION(
                         "f", "{float} %x",
                         "call i16 @_Z32intel_convert_bfloat16_as_ushort1S({float} %x)") OPENCL_2));
    cr_expect(text_starts_with(fault.title, "Internal error in OCLToSPIRVBase::visitCallConvert"),
              "%s", fault.title);
}

Test(ir_findings, own_overloads_taken_for_builtins_are_one_finding_of_the_lowest_rank) {
#define OVERLOAD(name)                                                                             \
    "declare spir_func float @" name "({float, i32})\n" FUNCTION(                                  \
        "f", "{float, i32} %x", "call spir_func float @" name "({float, i32} %x)") OPENCL_2
    expect_one_finding(OVERLOAD("_Z3sin1S"), OVERLOAD("_Z6length1S"),
                       "a program's own function is taken for a builtin");
    cr_expect_eq(llc_fault(OVERLOAD("_Z3sin1S")).rank, RANK_LOWEST);
}

Test(ir_findings, an_empty_list_of_constructors_or_of_destructors_is_one_finding) {
#define EMPTY_LIST(name) "@" name " = appending global [0 x { i32, ptr, ptr }] zeroinitializer\n"
    Fault constructors = llc_fault(EMPTY_LIST("llvm.global_ctors"));
    cr_expect_str_eq(constructors.kind, KIND_INTERNAL_ERROR);
    cr_expect_str_eq(llc_fault(EMPTY_LIST("llvm.global_dtors.1")).id, constructors.id);
}

Test(ir_findings, a_pointer_that_a_shader_keeps_in_a_variable_has_the_lowest_rank) {
    Fault fault = llc_fault("; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-pixel\n"
                            "define void @main() noinline optnone \"hlsl.shader\"=\"pixel\" {\n"
                            "%holder = alloca ptr\n%value = alloca i32\n"
                            "store ptr %value, ptr %holder\nret void\n}\n");
    cr_expect(strstr(fault.detail, "In Logical addressing"), "%s", fault.detail);
    cr_expect_eq(fault.rank, RANK_LOWEST);
}

Test(ir_findings, a_complaint_about_unified_shared_memory_has_the_lowest_rank) {
    Fault fault = llc_fault("; spvhound-settings: --spirv-ext=all\n" FUNCTION(
        "f", "ptr addrspace(6) %p", "atomicrmw add ptr addrspace(6) %p, i32 1 acquire"));
    cr_expect(strstr(fault.detail, "USM storage classes"), "%s", fault.detail);
    cr_expect_eq(fault.rank, RANK_LOWEST);
}

Test(ir_findings, a_shader_with_a_generic_variable_is_none_under_the_default_triple_either) {
    Fault fault = llc_fault("@g = addrspace(4) global ptr @main\n"
                            "define void @main() \"hlsl.shader\"=\"compute\" {\nret void\n}\n");
    cr_expect_str_eq(fault.kind, "none");
}

Test(internal_errors, the_intrinsic_whose_struct_is_changed_does_not_split_a_finding) {
#define CHANGES_RESULT(operation)                                                                  \
    FUNCTION("f", "i32 %x",                                                                        \
             "%r = call {i32, i1} @llvm." operation ".with.overflow.i32(i32 %x, i32 %x)\n"         \
             "%changed = insertvalue {i32, i1} %r, i1 false, 1")
    expect_one_finding(CHANGES_RESULT("uadd"), CHANGES_RESULT("umul"),
                       "the struct that an intrinsic returns is not lowered for insertvalue");
}

Test(ir_findings, a_sampler_that_opencl_does_not_define_has_the_lowest_rank) {
    Fault fault = llc_fault(
        "declare spir_func target(\"spirv.Sampler\") "
        "@__translate_sampler_initializer(i32)\n" FUNCTION(
            "f", "",
            "call spir_func target(\"spirv.Sampler\") @__translate_sampler_initializer(i32 14)"));
    cr_expect(strstr(fault.title, "Unknown CL address mode"), "%s", fault.title);
    cr_expect_eq(fault.rank, RANK_LOWEST);
}

Test(ir_findings, any_user_of_a_widened_shift_of_i1_gives_one_finding) {
    Fault fault =
        fault_of("llvm-to-spirv@23",
                 bytes_of_text("target triple = \"spir64-unknown-unknown\"\ndeclare spir_func i32 "
                               "@_Z8upsamplett(i16, i16)\n" FUNCTION(
                                   "f", "",
                                   "%bit = shl i1 false, false\n%low = zext i1 %bit to i16\n"
                                   "call spir_func i32 @_Z8upsamplett(i16 0, i16 %low)") OPENCL_2));
    cr_expect_str_eq(fault.signature, "a shift of i1 is widened, and its users are not");
}
