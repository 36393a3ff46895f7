#include "mutators/input_features/constructs.h"
#include "mutators/input_features/input_feature.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

static const InputFeature *feature_named(Language language, const char *name) {
    const InputFeature *const *each = input_features(language);
    while (*each && !text_equal((*each)->name, name))
        each++;
    cr_assert_not_null(*each, "%s", name);
    return *each;
}

Test(input_features, undoing_one_in_spirv_leaves_a_valid_module_without_it) {
    static const char *const names[] = {"a function that has no body",
                                        "an OpName",
                                        "an empty struct",
                                        "a vector built from vectors",
                                        "a loop that never continues",
                                        "an access chain without an index",
                                        "an index out of range",
                                        "a null constant",
                                        "a specialization constant",
                                        "an undefined pointer",
                                        "OpUnreachable",
                                        "a number that is not 32 bits wide",
                                        "a stage other than compute",
                                        "a usual capability that is only implied"};
    Buffer module = assemble(
        "; Version: 1.4\nOpCapability Geometry\nOpCapability Linkage\nOpCapability Int64\n"
        "OpMemoryModel Logical GLSL450\nOpEntryPoint Fragment %main \"main\"\n"
        "OpExecutionMode %main OriginUpperLeft\nOpName %main \"main\"\nOpDecorate %five SpecId 1\n"
        "OpDecorate %f LinkageAttributes \"f\" Import\n%void = OpTypeVoid\n%int = OpTypeInt 32 0\n"
        "%long = OpTypeInt 64 0\n%ints = OpTypeVector %int 2\n%longs = OpTypeVector %long 2\n"
        "%empty = OpTypeStruct\n%none = OpConstantComposite %empty\n%pair = OpTypeStruct %longs "
        "%ints\n%null = OpConstantNull %pair\n"
        "%two = OpConstant %long 2\n%five = OpSpecConstant %int 5\n%plain = OpTypeFunction %void\n"
        "%four = OpTypeVector %int 4\n%getter = OpTypeFunction %int\n%whole = OpTypePointer "
        "Function %ints\n"
        "%part = OpTypePointer Function %int\n%global = OpTypePointer Private %int\n"
        "%base = OpUndef %whole\n%other = OpUndef %global\n%f = OpFunction %int None %getter\n"
        "OpFunctionEnd\n%main = OpFunction %void None %plain\n%entry = OpLabel\n"
        "%same = OpAccessChain %whole %base\n%past = OpAccessChain %part %same %two\n"
        "%lost = OpAccessChain %global %other\n%lanes = OpUndef %ints\n"
        "%wide = OpCompositeConstruct %four %lanes %lanes\nOpBranch %head\n%head = OpLabel\n"
        "OpLoopMerge %exit %next None\nOpBranch %exit\n%next = OpLabel\nOpBranch %head\n"
        "%exit = OpLabel\nOpUnreachable\nOpFunctionEnd\n");
    const Outcome *check = validate(buffer_bytes(&module), "");
    cr_assert_eq(check->verdict, VERDICT_ACCEPTED, "%s", check->message);
    Buffer ordinary = {0}, particulars = {0};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const InputFeature *feature = feature_named(LANGUAGE_SPIRV, names[i]);
        cr_assert(input_feature_undo(feature, buffer_bytes(&module), &ordinary), "%s", names[i]);
        check = validate(buffer_bytes(&ordinary), "");
        cr_expect_eq(check->verdict, VERDICT_ACCEPTED, "%s: %s", names[i], check->message);
        cr_expect_not(input_feature_find(feature, buffer_bytes(&ordinary), &particulars), "%s",
                      names[i]);
    }
    buffer_free(&particulars);
    buffer_free(&ordinary);
    buffer_free(&module);
}

Test(input_features, what_no_producer_writes_is_found_in_llvm_ir_and_undone) {
    static const char *const cases[][2] = {
        {"  ret <2 x i24> zeroinitializer", "  ret <2 x i32> zeroinitializer"},
        {"@f(<5 x i8> %a, <7 x i8> %b)", "@f(<4 x i8> %a, <4 x i8> %b)"},
        {"  ret <vscale x 2 x i8> %a", "  ret <2 x i8> %a"},
        {"  ret <2 x ptr addrspace(1)> %a", "  ret <2 x i64> %a"},
        {"  %1 = getelementptr { i8, i8 }, ptr %p, !dbg !1\n",
         "  %1 = getelementptr { i8, i8 }, ptr %p, i32 0, !dbg !1\n"},
        {"  %1 = insertelement <2 x i8> <i8 1, i8 2>, i8 0, i32 2\n",
         "  %1 = insertelement <2 x i8> <i8 1, i8 2>, i8 0, i32 0\n"},
        {"  %1 = extractelement <2 x i8> %v, i32 -1", "  %1 = extractelement <2 x i8> %v, i32 0"},
        {"  %1 = extractelement <2 x i8> %v, i32 1\n  %2 = extractelement <2 x i8> %v, i32 %9"},
        {"  %i3 = select i1 undef, <3 x i16> poison, <3 x i16> %v ; no i24\n  unreachable"},
        {"  %1 = getelementptr [5 x ptr], ptr null, i32 0, i32 5\n@s = global [4 x i8] c\" i3 \""},
    };
    Buffer ordinary = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Bytes text = bytes_of_text(cases[i][0]);
        const InputFeature *feature = input_feature_unwritten(LANGUAGE_LLVM, text, NULL);
        cr_assert_eq(feature != NULL, cases[i][1] != NULL, "%s", cases[i][0]);
        if (feature && input_feature_undo(feature, text, &ordinary))
            cr_expect_str_eq(buffer_text(&ordinary), cases[i][1]);
    }
    buffer_free(&ordinary);
}

Test(input_features, some_in_llvm_ir_are_found_though_they_cannot_be_undone) {
    // The feature, a text that has it, and a near one that does not.
    static const char *const cases[][3] = {
        {"an index of one bit", "  %1 = insertelement <2 x i8> %v, i8 0, i1 %0\n",
         "  %1 = insertelement <2 x i1> %v, i1 %0, i32 0\n"},
        {"a vector of indexes", "  %1 = getelementptr i8, ptr null, <2 x i8> %v\n",
         "  %1 = getelementptr <2 x i8>, ptr null, i32 0\n"},
        {"a construct that only code for CPUs has", "  %1 = call i32 @llvm.coro.size.i32()\n",
         "  %1 = call i32 @coro.size()\n"},
        {"an attribute with a reserved name", "\nattributes #0 = { nounwind \"__mark\" }\n",
         "\nattributes #0 = { \"mark\" }\n!0 = !DIFile(filename: \"__a\")\n"},
        {"an aggregate that is extracted from another",
         "  %1 = extractvalue [1 x %s] %a, 0\n  store %s %1, ptr null\n}\n",
         "  %1 = extractvalue [1 x <2 x i8>] %a, 0\n  store <2 x i8> %1, ptr null\n"
         "  store {} %10, ptr null\n}\n  store {} %1, ptr null\n"},
        {"a zext of a trunc", "  %1 = trunc i32 %0 to i8\n  %2 = zext i8 %1 to i16\n",
         "  %1 = trunc i32 %0 to i8\n  %2 = sext i8 %1 to i16\n  %3 = zext i8 %10 to i16\n"},
        {"a shift of i1", "  %1 = shl nuw nsw i1 %0, %0\n",
         "  %1 = shl nuw i16 %0, %0\n  %2 = add nuw i1 %0, %0\n"},
        {"the address of a function", "\ndefine void @f() {\n  store ptr @f, ptr null\n}\n",
         "\ndefine void @f() {\n  call void @f()\n  store ptr @f2, ptr null\n}\n!0 = !{ptr @f}\n"},
        {"a function as an argument", "\ndefine void @f() {\n  call void @g(ptr @f)\n}\n",
         "\ndefine void @f() {\n  call void @f()\n  store ptr @f, ptr null\n}\n"},
        {"an empty struct", "%s = type {}\n", "%s = type { i8 }\n!0 = !{}\n"},
        {"the address of a function that has no body", "@g = global ptr @f\ndeclare void @f()\n",
         "@g = global ptr @f\ndefine void @f() {\n}\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const InputFeature *feature = feature_named(LANGUAGE_LLVM, cases[i][0]);
        cr_expect(input_feature_find(feature, bytes_of_text(cases[i][1]), NULL), "%s", cases[i][1]);
        cr_expect_not(input_feature_find(feature, bytes_of_text(cases[i][2]), NULL), "%s",
                      cases[i][2]);
    }
}

Test(input_features, a_group_is_undone_by_decorating_each_of_its_targets) {
    Buffer module = assemble("OpDecorate %1 Location 3 OpDecorate %1 Flat %1 = OpDecorationGroup\n"
                             "OpGroupDecorate %1 %3 %1 OpGroupMemberDecorate %1 %3 0 %3 1\n"
                             "%2 = OpTypeBool %3 = OpTypeStruct %2 %2");
    Buffer ordinary = {0};
    cr_expect(input_feature_undo(&DECORATION_GROUP, buffer_bytes(&module), &ordinary));
    Buffer text = disassemble(buffer_bytes(&ordinary));
    static const char *const copies[] = {"_2 Location 3",   "_2 Flat",   "_2 0 Location 3",
                                         "_2 1 Location 3", "_2 0 Flat", "_2 1 Flat"};
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++)
        cr_expect(strstr(buffer_text(&text), copies[i]), "%s", buffer_text(&text));
    cr_expect_null(strstr(buffer_text(&text), "Group"), "%s", buffer_text(&text));
    buffer_free(&text);
    buffer_free(&ordinary);
    buffer_free(&module);
}

Test(input_features, only_a_phi_with_a_constant_operation_has_that_feature) {
#define PHI(value) "%sum = OpSpecConstantOp %int IAdd %one %one %phi = OpPhi %int " value " %block"
    Buffer with = assemble(PHI("%sum")), without = assemble(PHI("%one"));
    cr_expect(input_feature_find(&PHI_OF_CONSTANT_OPERATION, buffer_bytes(&with), NULL));
    cr_expect_not(input_feature_find(&PHI_OF_CONSTANT_OPERATION, buffer_bytes(&without), NULL));
    buffer_free(&without);
    buffer_free(&with);
}

Test(input_features, in_mlir_the_constant_operation_itself_must_be_passed_to_a_block) {
#define WRAPPED "%1 = spirv.SpecConstantOperation wraps \"spirv.Not\"(%0) : (i32) -> i32\n"
    const char *const cases[][2] = {
        {WRAPPED "spirv.Branch ^bb1(%1 : i32)\n", WRAPPED "spirv.Branch ^bb1(%10 : i32)\n"},
        {WRAPPED "spirv.Branch ^bb1(%1, %0 : i32, i32)\n",
         WRAPPED "spirv.func @g() {\nspirv.Branch ^bb1(%1 : i32)\n"},
        {WRAPPED "spirv.BranchConditional %0, ^bb1, ^bb2(%0, %1 : i1, i1)\n",
         WRAPPED "spirv.BranchConditional %1, ^bb1, ^bb2\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t lacks_it = 0; lacks_it < 2; lacks_it++)
            cr_expect_neq(input_feature_find(&CONSTANT_OPERATION_TO_BLOCK,
                                             bytes_of_text(cases[i][lacks_it]), NULL),
                          lacks_it, "%s", cases[i][lacks_it]);
}

Test(input_features, only_an_indirect_call_loses_its_variable_arguments) {
#define DIRECT "  call void (ptr, ...) @f(ptr %p, i32 1)\n"
    Buffer ordinary = {0};
    cr_expect(input_feature_undo(
        &INDIRECT_VARIADIC_CALL,
        bytes_of_text(DIRECT "  call void (ptr addrspace(2), ...) %f(ptr %p, i32 1)\n"),
        &ordinary));
    cr_expect_str_eq(buffer_text(&ordinary), DIRECT "  call void %f(ptr %p, i32 1)\n");
    buffer_free(&ordinary);
}

Test(input_features, a_handle_is_from_another_block_only_if_a_later_block_uses_it) {
#define HANDLE "  %1 = call ptr @llvm.spv.resource.handlefrombinding.p0(i32 0)\n"
#define USE(name) "  call void @use(ptr " name ")\n"
#define NEXT_BLOCK "  br label %2\n2:\n"
    const char *const others[] = {HANDLE USE("%1") NEXT_BLOCK USE("%10") "}\n",
                                  HANDLE "}\n\ndefine void @g(ptr %1) {\n" USE("%1") "}\n",
                                  "  %1 = call ptr @other(i32 0)\n" NEXT_BLOCK USE("%1") "}\n"};
    cr_expect(input_feature_find(&HANDLE_FROM_OTHER_BLOCK,
                                 bytes_of_text(HANDLE NEXT_BLOCK USE("%1") "}\n"), NULL));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        cr_expect_not(input_feature_find(&HANDLE_FROM_OTHER_BLOCK, bytes_of_text(others[i]), NULL),
                      "%s", others[i]);
}

Test(input_features, only_cases_of_one_switch_share_a_block) {
#define SWITCH(first) "  switch i8 %0, label %b [\n    " first "\n    i8 2, label %a\n  ]\n"
#define OTHERS SWITCH("i8 1, label %ab") SWITCH("i8 1, label %b") "  br i1 1, label %a, label %a\n"
    Buffer ordinary = {0};
    cr_expect(input_feature_undo(&CASES_WITH_ONE_BLOCK,
                                 bytes_of_text(SWITCH("i8 -1, label %a") OTHERS), &ordinary));
    cr_expect_str_eq(buffer_text(&ordinary), SWITCH("") OTHERS);
    buffer_free(&ordinary);
}

Test(input_features, a_shader_with_an_output_keeps_its_stage) {
    const InputFeature *stage = feature_named(LANGUAGE_SPIRV, "a stage other than compute");
    Buffer module = assemble("OpEntryPoint Vertex %main \"main\" %out\n"
                             "%out = OpVariable %pointer Output\n");
    cr_expect_not(input_feature_find(stage, buffer_bytes(&module), NULL));
    buffer_free(&module);
}

Test(input_features, sizes_and_names_are_unwritten_only_past_their_limits) {
#define ARRAY(length)                                                                              \
    "%int = OpTypeInt 32 0 %n = OpConstant %int " length " %a = OpTypeArray %int %n"
    char fits[600], too_long[600];
    TEXT_FORMAT(fits, "OpName %%a \"%0512d\"", 0);
    TEXT_FORMAT(too_long, "OpName %%a \"%0513d\"", 0);
    const char *const cases[][2] = {
        {ARRAY("16777217"), ARRAY("16777216")},
        {too_long, fits},
        {"OpEntryPoint Kernel %f \"\"", "OpEntryPoint Kernel %f \"f\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (size_t is_ordinary = 0; is_ordinary < 2; is_ordinary++) {
            Buffer module = assemble(cases[i][is_ordinary]);
            cr_expect_eq(!input_feature_unwritten(LANGUAGE_SPIRV, buffer_bytes(&module), NULL),
                         is_ordinary, "%s", cases[i][is_ordinary]);
            buffer_free(&module);
        }
    }
}

Test(input_features, what_no_producer_writes_is_found_in_any_module_of_a_bundle) {
    Buffer plain = assemble("%bool = OpTypeBool\n"),
           bundle = assemble("OpDecorate %bool Volatile\n%bool = OpTypeBool\n");
    Module last = {0};
    module_parse(&last, buffer_bytes(&plain));
    cr_expect_null(input_feature_unwritten(LANGUAGE_SPIRV, buffer_bytes(&plain), &last));
    buffer_append(&bundle, plain.data, plain.size);
    cr_expect_eq(input_feature_unwritten(LANGUAGE_SPIRV, buffer_bytes(&bundle), &last),
                 feature_named(LANGUAGE_SPIRV, "a decorated scalar or function type"));
    module_free(&last);
    buffer_free(&bundle);
    buffer_free(&plain);
}

static void expect_constructs(Language language, Bytes input, const char *first,
                              const char *second) {
    TextList constructs = {0};
    constructs_list(language, input, &constructs);
    cr_assert_eq(constructs.count, second ? 2 : 1, "%s", first);
    cr_expect_str_eq(constructs.items[0], first);
    if (second)
        cr_expect_str_eq(constructs.items[1], second);
    text_list_free(&constructs);
}

Test(input_features, the_constructs_are_the_last_of_the_rarest_kind) {
    Buffer module = assemble("%set = OpExtInstImport \"GLSL.std.450\"\n"
                             "OpDecorate %v BuiltIn Position\n%float = OpTypeFloat 32\n"
                             "%a = OpLoad %float %v\n%b = OpExtInst %float %set Fma %a %a %a\n"
                             "OpStore %v %b\n");
    expect_constructs(LANGUAGE_SPIRV, buffer_bytes(&module), "Fma", "Position");
    buffer_free(&module);
    expect_constructs(LANGUAGE_LLVM,
                      bytes_of_text("  %1 = tail call i32 @_Z3absi(i32 0)\n"
                                    "  %2 = call i32 @llvm.smax.v2i32(i32 %1)\n  store i32 %2\n"),
                      "llvm.smax", "abs");
    expect_constructs(LANGUAGE_LLVM, bytes_of_text("  %1 = load i8, ptr null\n  ret void\n"),
                      "load", NULL);
    expect_constructs(LANGUAGE_LLVM,
                      bytes_of_text("  store i8 0, ptr null, !dbg !1, !nontemporal !0\n"),
                      "!nontemporal", NULL);
    expect_constructs(LANGUAGE_MLIR,
                      bytes_of_text("spirv.func @f() {\n  %0 = spirv.Constant 1 : i32\n"
                                    "  %1 = \"spirv.Not\"(%0)\n  spirv.Return\n}\n"),
                      "spirv.Not", NULL);
}

Test(input_features, a_kernel_gets_its_usual_capabilities_back) {
    Buffer module = assemble("; Version: 1.0\nOpCapability Pipes OpCapability GenericPointer\n"
                             "OpCapability Linkage OpMemoryModel Physical64 OpenCL");
    Buffer expected = assemble("; Version: 1.0\nOpCapability Kernel OpCapability Addresses\n"
                               "OpCapability Linkage OpMemoryModel Physical64 OpenCL");
    Buffer ordinary = {0};
    input_feature_undo(feature_named(LANGUAGE_SPIRV, "a usual capability that is only implied"),
                       buffer_bytes(&module), &ordinary);
    cr_expect(bytes_equal(buffer_bytes(&ordinary), buffer_bytes(&expected)));
    buffer_free(&ordinary);
    buffer_free(&expected);
    buffer_free(&module);
}

Test(input_features, no_feature_is_undone_by_listing_the_lanes_of_a_huge_vector) {
    Buffer module = assemble("%int = OpTypeInt 32 0\n%huge = OpTypeVector %int 4294967295\n"
                             "%pair = OpTypeStruct %huge %int\n%lanes = OpConstantNull %huge\n"
                             "%members = OpConstantNull %pair\n");
    Buffer ordinary = {0};
    for (const InputFeature *const *each = input_features(LANGUAGE_SPIRV); *each; each++)
        if (input_feature_can_be_undone(*each) &&
            input_feature_undo(*each, buffer_bytes(&module), &ordinary))
            cr_expect_lt(ordinary.size, 2 * module.size, "%s", (*each)->name);
    buffer_free(&ordinary);
    buffer_free(&module);
}
