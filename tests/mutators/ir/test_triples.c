// Mutation and shrinking keep the kind of triple, and write nothing that it forbids.
#include "base/memory.h"
#include "engine/input_mutator.h"
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>
#include <string.h>

#define VULKAN "; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute\n"
#define OPENCL_32 "; spvhound-settings: -mtriple=spirv32-unknown-unknown\n"
#define OWN_TRIPLE "target triple = \"spir64-unknown-unknown\"\n"
#define SHADER(body)                                                                               \
    "define void @main() #0 {\n" body "\nret void\n}\n"                                            \
    "attributes #0 = { \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" }\n"
#define KERNEL(body) "define spir_kernel void @k(ptr addrspace(1) %p) {\n" body "\nret void\n}\n"
#define NO_SUCH_BUILTIN "only shares its name"

// Why the tool's shim finds the IR out of bounds, or "".
static const char *objection(IrFixture *fixture, Bytes input) {
    return observer_run(fixture->observer, input, RUN_QUICK)->observation.tool->doubt;
}

static void expect_objections(const char *subject, const char *const cases[][2], size_t count) {
    IrFixture fixture = ir_fixture_open(subject);
    for (size_t i = 0; i < count; i++) {
        Bytes input = bytes_of_text(cases[i][1]);
        const RunResult *result = observer_run(fixture.observer, input, RUN_QUICK);
        cr_expect_eq(result->observation.input_validity, VALIDITY_VALID, "%s", cases[i][1]);
        const char *reason = objection(&fixture, input);
        cr_expect(cases[i][0] ? strstr(reason, cases[i][0]) != NULL : !reason[0], "\"%s\" for\n%s",
                  reason, cases[i][1]);
    }
    ir_fixture_close(&fixture);
}

Test(triples, each_restriction_is_recognized_and_its_neighbour_is_not) {
    static const char *const cases[][2] = {
        {NULL, VULKAN SHADER("")},
        {NULL, KERNEL("")},
        {"under an OpenCL triple", SHADER("")},
        {"under a Vulkan triple", VULKAN "define spir_kernel void @k() {\nret void\n}\n"},
        {"Vulkan lacks", VULKAN "@g = addrspace(4) global i32 0\n" SHADER("")},
        {"Vulkan lacks", VULKAN SHADER("load i32, ptr addrspace(1) poison")},
        {"OpenCL lacks", "@g = addrspace(10) global i32 0\n"},
        {NULL, VULKAN "@g = addrspace(10) global i32 0\n" SHADER("")},
        {"generic", "@g = addrspace(4) global i32 0\n"},
        {"initializer", "@g = addrspace(3) global i32 1\n"},
        {NULL, "@g = addrspace(3) global i32 undef\n"},
        {"in a global", VULKAN "@g = addrspace(10) global ptr poison\n"},
        {"in a composite", VULKAN SHADER("alloca [2 x ptr]")},
        {"null pointer", VULKAN SHADER("load i32, ptr null")},
        {"and an integer", VULKAN SHADER("%a = alloca i32\nptrtoint ptr %a to i32")},
        {NULL, KERNEL("ptrtoint ptr addrspace(1) %p to i64")},
        {"compares", VULKAN SHADER("%a = alloca i32\nicmp eq ptr %a, %a")},
        {"variable length", VULKAN SHADER("%n = add i32 1, 1\nalloca i32, i32 %n")},
        {"through a pointer", VULKAN SHADER("call void poison()")},
        {"address of a function", VULKAN SHADER("load i32, ptr @main")},
        {"is called", VULKAN SHADER("call void @main()")},
        {"address of a function",
         VULKAN "@a = alias void (), ptr @main\n" SHADER("load i32, ptr @a")},
        {"atomic", VULKAN SHADER("%a = alloca i32\nload atomic i32, ptr %a acquire, align 4")},
        {"atomic", VULKAN SHADER("atomicrmw add ptr addrspace(10) poison, i32 1 acquire")},
        {NULL, VULKAN "@g = addrspace(3) global i32 undef\n" SHADER(
                   "atomicrmw add ptr addrspace(3) @g, i32 1 acquire")},
        {"returns a pointer", VULKAN "declare ptr @f()\n"},
        {NULL, VULKAN "declare ptr addrspace(11) @f()\n"},
        {"disjoint", KERNEL("addrspacecast ptr addrspace(1) %p to ptr addrspace(3)")},
        {NULL, KERNEL("addrspacecast ptr addrspace(1) %p to ptr addrspace(4)")},
        {"read-only",
         "@g = addrspace(2) global i32 0\n" KERNEL("store i32 1, ptr addrspace(2) @g")},
        {"intrinsic of shaders", KERNEL("call float @llvm.spv.frac.f32(float 1.0)")},
        {NULL, VULKAN SHADER("call float @llvm.spv.frac.f32(float 1.0)")},
        {NULL, KERNEL("call i64 @llvm.spv.global.size.i64(i32 0)")},
        {"intrinsic of kernels", VULKAN SHADER("call i32 @llvm.spv.global.size.i32(i32 0)")},
        {"pixel", VULKAN SHADER("call void @llvm.spv.discard()")},
        {"read-only",
         "@g = addrspace(1) constant i8 0\n" KERNEL("store i8 1, ptr addrspace(1) @g")},
        {"address of a function", VULKAN "@a = alias void (), ptr @main\n" SHADER("")},
        {"scalable", KERNEL("alloca {<vscale x 2 x i32>, <vscale x 2 x i32>}")},
        {"width of an address", "!spirv.MemoryModel = !{!0}\n!0 = !{i32 1, i32 2}\n"},
        {NULL, OPENCL_32 "!spirv.MemoryModel = !{!0}\n!0 = !{i32 1, i32 2}\n"},
        {"printf has", "declare void @_Z6printfv(ptr addrspace(1), float)\n"},
        {"variadic", "declare void @f(i32, ...)\n"},
        {NULL, "declare i32 @printf(ptr addrspace(2), ...)\n"},
        {"builtin of OpenCL", VULKAN "declare float @_Z3sinf(float)\n"},
        {NULL, VULKAN "declare i1 @_Z13__spirv_IsNanf(float)\n"},
    };
    expect_objections("llc@22", cases, COUNT_OF(cases));
}

Test(triples, a_shader_keeps_to_logical_addressing) {
#define LOCALS(body) VULKAN SHADER("%a = alloca float\n%b = alloca [4 x <4 x float>]\n" body)
#define SHARED(body) "@g = addrspace(3) global i32 undef\n" body
#define TAKES_POINTER "declare void @f(ptr)\n"
    static const char *const cases[][2] = {
        {"chooses", LOCALS("select i1 true, ptr %a, ptr %b")},
        {"chooses", LOCALS("br label %next\nnext:\nphi ptr [%a, %0]")},
        {NULL, VULKAN SHARED(SHADER("select i1 true, ptr addrspace(3) @g, ptr addrspace(3) @g"))},
        {"pointer in memory", LOCALS("alloca ptr")},
        {"pointer in memory", LOCALS("load ptr, ptr %b")},
        {NULL, LOCALS("alloca ptr addrspace(3)")},
        {NULL, LOCALS("%copy = alloca ptr\nstore ptr %a, ptr %copy\nload ptr, ptr %copy")},
        {"another type", LOCALS("load <2 x float>, ptr %a")},
        {"another type", LOCALS("store i8 0, ptr %a")},
        {"another type", VULKAN SHARED(SHADER("atomicrmw add ptr addrspace(3) @g, i64 1 acquire"))},
        {NULL, LOCALS("load i32, ptr %a\nload float, ptr %b\nload <3 x float>, ptr %b")},
        {"another type",
         LOCALS("%p = getelementptr [4 x <4 x float>], ptr %b, i32 0, i32 1, i32 1\n"
                "load <4 x float>, ptr %p")},
        {"indexes", LOCALS("getelementptr [2 x i32], ptr %b, i32 0, i32 1")},
        {"out of its variable", LOCALS("getelementptr float, ptr %a, i32 1")},
        {NULL,
         LOCALS("getelementptr <4 x float>, ptr %b, i32 1\ngetelementptr i8, ptr %b, i32 16")},
        {"part of a variable",
         LOCALS("%p = getelementptr float, ptr %b, i32 1\ncall void @f(ptr %p)") TAKES_POINTER},
        {NULL, LOCALS("call void @f(ptr %a)") TAKES_POINTER},
        {"buffer of constants", VULKAN
         "@g = external addrspace(12) global i32\ndeclare void @f(ptr addrspace(12))\n" SHADER(
             "call void @f(ptr addrspace(12) @g)")},
        {"undefined pointer", LOCALS("call void @f(ptr undef)") TAKES_POINTER},
        {"byte by byte",
         LOCALS("%n = add i32 1, 1\ncall void @llvm.memset(ptr %a, i8 0, i32 %n, i1 0)")},
        {NULL, LOCALS("call void @llvm.memset(ptr %a, i8 0, i32 4, i1 0)")},
        {"different types",
         LOCALS("%c = alloca i64\ncall void @llvm.memcpy(ptr %c, ptr %b, i32 8, i1 0)")},
        {"runtime array", LOCALS("alloca {i32, [0 x i32]}")},
        {"runtime array", VULKAN "@g = external addrspace(10) global [0 x i32]\n"},
        {NULL, VULKAN "@g = external addrspace(11) global [0 x i32]\n"},
    };
    expect_objections("llc@22", cases, COUNT_OF(cases));
}

Test(triples, code_and_memory_are_used_as_the_languages_allow) {
#define QUALIFIED(type)                                                                            \
    "define spir_kernel void @k(" type                                                             \
    " %a) !kernel_arg_type_qual !{!\"volatile\"} {\nret void\n}\n"
#define SINE "declare float @_Z3sinf(float)\n"
    static const char *const cases[][2] = {
        {"has a parameter",
         VULKAN "define void @main(i32 %a) \"hlsl.shader\"=\"compute\" {\nret void\n}\n"},
        {"transcendental", VULKAN SHADER("call double @llvm.sin.f64(double 1.0)")},
        {NULL, VULKAN SHADER("call double @llvm.sqrt.f64(double 1.0)")},
        {NULL, KERNEL("call double @llvm.sin.f64(double 1.0)")},
        {"like memory", KERNEL("%f = select i1 true, ptr @k, ptr null\nstore i8 0, ptr %f")},
        {NULL, KERNEL("store ptr @k, ptr addrspace(1) %p")},
        {"atomic", KERNEL("load atomic i32, ptr addrspace(2) null acquire, align 4")},
        {"undefined amount", KERNEL("alloca i32, i32 poison")},
        {"no constant", SHARED("@h = addrspace(1) global ptr addrspace(3) @g\n")},
        {"no pointer", QUALIFIED("i32")},
        {NULL, QUALIFIED("ptr addrspace(1)")},
        {"address of a builtin", SINE KERNEL("store ptr @_Z3sinf, ptr addrspace(1) %p")},
        {"other types", SINE KERNEL("call i32 @_Z3sinf(i32 0)")},
        {"as a kernel", "declare spir_kernel void @_Z7barrierj(i32)\n"},
        {"suffix", "declare i32 @_Z15get_image_width14ocl_image2d_ro.1(ptr addrspace(1))\n"},
    };
    expect_objections("llc@22", cases, COUNT_OF(cases));
}

Test(triples, builtins_have_only_the_types_and_constants_of_their_specifications) {
#define FENCE(scope)                                                                               \
    "declare void @_Z21__spirv_MemoryBarrierii(i32, i32)\n" KERNEL(                                \
        "call void @_Z21__spirv_MemoryBarrierii(i32 " scope ", i32 272)")
#define RANGE(mark)                                                                                \
    "declare void @_Z10ndrange_1Dm(ptr " mark                                                      \
    ", i64)\n" KERNEL("%r = alloca i64\ncall void @_Z10ndrange_1Dm(ptr " mark " %r, i64 1)")
#define LOAD "declare <4 x float> @_Z6vload4mPKf(i64, ptr)\n"
    static const char *const cases[][2] = {
        {NO_SUCH_BUILTIN, "declare i32 @_Z3dotDv4_lDv4_l(<4 x i64>, <4 x i64>)\n"},
        {NULL, "declare i32 @_Z3dotDv4_cS_(<4 x i8>, <4 x i8>)\n"},
        {NO_SUCH_BUILTIN, "declare double @_Z10native_sind(double)\n"},
        {NULL, "declare double @_Z3sind(double)\n"},
        {NO_SUCH_BUILTIN, "declare <5 x float> @_Z3sinDv5_f(<5 x float>)\n"},
        {NO_SUCH_BUILTIN, "declare i8 @_Z10atomic_incPU3AS1c(ptr addrspace(1))\n"},
        {NO_SUCH_BUILTIN, "declare i32 @_Z10atomic_incPU3AS2i(ptr addrspace(2))\n"},
        {NULL, "declare i32 @_Z10atomic_incPU3AS1i(ptr addrspace(1))\n"},
        {NO_SUCH_BUILTIN, OPENCL_32 LOAD},
        {NULL, LOAD},
        {NULL, "define spir_kernel void @rotate() {\nret void\n}\n"},
        {NULL, "declare i32 @_Z17sub_group_shuffleij(i32, i32)\n"},
        {"scope", FENCE("77")},
        {NULL, FENCE("2")},
        {NULL, "declare <3 x i8> @_Z22convert_uchar3_sat_rtzDv3_f(<3 x float>)\n"},
        {NO_SUCH_BUILTIN, "declare <3 x i16> @_Z22convert_uchar3_sat_rtzDv3_f(<3 x float>)\n"},
        {NO_SUCH_BUILTIN, "declare <2 x i8> @_Z22convert_uchar3_sat_rtzDv2_f(<2 x float>)\n"},
        {NULL, "declare i32 @_Z8upsamplest(i16, i16)\n"},
        {NO_SUCH_BUILTIN, "declare i16 @_Z8upsamplest(i16, i16)\n"},
        {NULL, "declare void @_Z12retain_event12ocl_clkevent(target(\"spirv.DeviceEvent\"))\n"},
        {NO_SUCH_BUILTIN, "declare void @_Z12retain_eventf(float)\n"},
        {NULL, RANGE("sret(i64)")},
        {"does not take", RANGE("")},
        // The table has only some of this one's types.
        {NULL, "declare i7 @_Z21__spirv_FixedSinINTEL(i5, i1, i32, i32, i32, i32)\n"},
    };
    expect_objections("llc@22", cases, COUNT_OF(cases));
}

Test(triples, metadata_and_intrinsics_keep_the_conventions_of_front_ends) {
#define MODE(owner) "!spirv.ExecutionMode = !{!0}\n!0 = !{" owner ", i32 31}\n"
#define DECORATED(lists)                                                                           \
    "define spir_kernel void @k(i32 %a) !spirv.ParameterDecorations !{" lists "} {\nret void\n}\n"
#define ANNOTATED(string)                                                                          \
    "@s = " string                                                                                 \
    "\n" KERNEL("%a = alloca i32\ncall void @llvm.var.annotation.p0.p1(ptr %a, ptr addrspace(1) "  \
                "@s, ptr addrspace(1) null, i32 1, ptr addrspace(1) null)")
#define BOUND(name)                                                                                \
    "@s = private constant [1 x i8] zeroinitializer\n" SHADER(                                     \
        "%a = alloca i8\ncall target(\"spirv.VulkanBuffer\", [0 x i32], 12, 1) "                   \
        "@llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr " name ")")
    static const char *const cases[][2] = {
        {NULL, KERNEL("") MODE("ptr @k")},
        {"of no kernel", KERNEL("") MODE("null")},
        {"both as metadata",
         "define spir_kernel void @k() \"VCFloatControl\"=\"0\" {\nret void\n}\n" MODE("ptr @k")},
        {NULL, DECORATED("!{}")},
        {"do not match", DECORATED("!{}, !{}")},
        {NULL, ANNOTATED("addrspace(1) constant [2 x i8] c\"a\\00\"")},
        {"no constant string", ANNOTATED("external addrspace(1) constant [2 x i8]")},
        {NULL, VULKAN BOUND("@s")},
        {"no constant string", VULKAN BOUND("%a")},
        {"has not bound", VULKAN SHADER("") "!hlsl.cbs = !{!0}\n!0 = !{null}\n"},
    };
    expect_objections("llc@22", cases, COUNT_OF(cases));
}

static bool holds(Bytes input, const char *text) {
    return memmem(input.data, input.size, text, strlen(text)) != NULL;
}

typedef struct {
    bool is_shader;
    bool has_own_triple;
} Kind;

static Kind kind_of(Bytes input) {
    return (Kind){holds(input, "-vulkan"), holds(input, "triple = \"")};
}

static void expect_kind(Bytes input, Kind kind) {
    Kind found = kind_of(input);
    cr_assert(found.is_shader == kind.is_shader && found.has_own_triple == kind.has_own_triple,
              "%.*s", (int)input.size, input.data);
}

typedef struct {
    Kind kind;
    size_t candidates;
} Shrinking;

static ShrinkAnswer accept_any(void *context, Bytes candidate) {
    Shrinking *shrinking = context;
    shrinking->candidates++;
    expect_kind(candidate, shrinking->kind);
    cr_assert(!shrinking->kind.is_shader || !holds(candidate, "define void @main()") ||
              holds(candidate, "hlsl.shader"));
    return SHRINK_ACCEPT;
}

static void check_shrinking(InputMutator *mutator, Bytes input) {
    Buffer shrunk = {0};
    buffer_assign(&shrunk, input);
    Shrinking shrinking = {.kind = kind_of(input)};
    input_mutator_shrink(mutator, &shrunk, SHRINK_THOROUGH, accept_any, &shrinking);
    cr_expect_gt(shrinking.candidates, 0);
    buffer_free(&shrunk);
}

// Doubts of other kinds, such as a call of the wrong type, are some mutations' purpose.
static bool is_out_of_bounds(const char *reason, Bytes mutant) {
    if (strstr(reason, NO_SUCH_BUILTIN))
        return !holds(mutant, "struct.S"); // callee-builtin-name overloads a name for this type
    return TEXT_CONTAINS_ANY(reason, "shader", "kernel", "address space", "memory", "scope");
}

static void check_subject(const char *subject) {
    enum { GENERATIONS = 24 };
    IrFixture fixture = ir_fixture_open(subject);
    Error error;
    InputMutator *mutator = input_mutator_open(&fixture.subject, &error);
    cr_assert(mutator, "%s", error.text);
    TextList seeds = ir_fixture_valid_seeds(&fixture);
    Random random = {1};
    size_t mutants = 0;
    for (size_t i = 0; i < seeds.count; i++) {
        Buffer input = load_input(seeds.items[i]), mutant = {0};
        Kind kind = kind_of(buffer_bytes(&input));
        for (int generation = 0; generation < GENERATIONS; generation++) {
            Buffer donor = load_input(seeds.items[random_below(&random, seeds.count)]);
            size_t mutation = random_below(&random, fixture.mutator->mutation_count);
            bool applied = input_mutator_apply(mutator, mutation, buffer_bytes(&input),
                                               buffer_bytes(&donor), &random, &mutant);
            buffer_free(&donor);
            if (!applied)
                continue;
            mutants++;
            Bytes bytes = buffer_bytes(&mutant);
            expect_kind(bytes, kind);
            cr_assert_not(holds(bytes, kind.is_shader ? "addrspace(4)" : "hlsl.shader\"="));
            cr_assert_not(holds(bytes, kind.is_shader ? "spir_kernel" : "addrspace(10)"));
            const char *reason = objection(&fixture, bytes);
            cr_assert_not(is_out_of_bounds(reason, bytes), "%s:\n%s", reason, buffer_text(&mutant));
            buffer_assign(&input, bytes);
        }
        if (kind.is_shader || i % 4 == 0)
            check_shrinking(mutator, buffer_bytes(&input));
        buffer_free(&input);
        buffer_free(&mutant);
    }
    cr_expect_gt(mutants, seeds.count * GENERATIONS / 2);
    text_list_free(&seeds);
    input_mutator_close(mutator);
    ir_fixture_close(&fixture);
}

Test(triples, the_backends_flag_keeps_its_kind) {
    check_subject("llc@22");
}

Test(triples, a_modules_own_triple_stays) {
    check_subject("llvm-to-spirv@14");
}

Test(triples, shrinking_neither_drops_a_triple_nor_adds_one) {
    static const char *const inputs[] = {
        VULKAN "@g = addrspace(4) global ptr @main\n" SHADER(""),
        OWN_TRIPLE KERNEL(""),
        KERNEL(""),
    };
    Subject subject = require_subject("llc@22");
    Error error;
    InputMutator *mutator = input_mutator_open(&subject, &error);
    cr_assert(mutator, "%s", error.text);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        check_shrinking(mutator, bytes_of_text(inputs[i]));
    input_mutator_close(mutator);
}
