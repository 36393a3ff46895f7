// What the mutations of LLVM IR can say, in every LLVM, and that they say it rightly.
#include "base/memory.h"
#include "engine/input_mutator.h"
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>
#include <string.h>

#define KERNEL                                                                                     \
    "target triple = \"spir64-unknown-unknown\"\n"                                                 \
    "@g = addrspace(1) global i32 0\n"                                                             \
    "define spir_kernel void @k(float addrspace(1)* %p, i32 %n) {\n"                               \
    "%a = alloca i32\nbr label %loop\nloop:\n%x = load float, float addrspace(1)* %p\n"            \
    "%y = fmul float %x, %x\nstore float %y, float addrspace(1)* %p\n%c = icmp eq i32 %n, 0\n"     \
    "br i1 %c, label %loop, label %end\nend:\nret void\n}\n"                                       \
    "!opencl.ocl.version = !{!0}\n!0 = !{i32 2, i32 0}\n"
#define SHADER                                                                                     \
    "; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute\n"                              \
    "define void @main() #0 {\nret void\n}\n"                                                      \
    "attributes #0 = { \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" }\n"

enum { MUTANTS = 150, RUN_EVERY = 10 };

typedef struct {
    const char *mutation;
    const char *needs; // a mutation that prepares the parent, or NULL
    const char *words; // each is in some mutant; between commas
} Expectation;

static size_t mutation_named(const Mutator *mutator, const char *name) {
    for (size_t index = 0; index < mutator->mutation_count; index++)
        if (text_equal(mutator->mutations[index].name, name))
            return index;
    cr_assert_fail("no mutation %s", name);
    return 0;
}

static bool apply(InputMutator *mutator, const char *name, Bytes parent, Random *random,
                  Buffer *mutant) {
    return input_mutator_apply(mutator, mutation_named(input_mutator_base(mutator), name), parent,
                               (Bytes){0}, random, mutant);
}

// A mutant that breaks a restriction, or misuses a builtin, does not count as applied.
static void check_mutation(IrFixture *fixture, InputMutator *mutator, const char *input,
                           const Expectation *expected) {
    Random random = {1};
    Buffer parent = {0}, mutant = {0}, all = {0};
    buffer_append_text(&parent, input);
    while (expected->needs &&
           !apply(mutator, expected->needs, bytes_of_text(input), &random, &parent))
        continue;
    unsigned applied = 0, run = 0, valid = 0;
    for (unsigned tries = 0; tries < MUTANTS; tries++) {
        if (!apply(mutator, expected->mutation, buffer_bytes(&parent), &random, &mutant))
            continue;
        buffer_append_text(&all, buffer_text(&mutant));
        if (applied++ % RUN_EVERY != 0)
            continue;
        const RunResult *result = observer_run(fixture->observer, buffer_bytes(&mutant), RUN_QUICK);
        run++;
        valid += result->observation.input_validity == VALIDITY_VALID;
    }
    cr_expect_geq(applied, MUTANTS * 2 / 3, "%s applied %u times", expected->mutation, applied);
    cr_expect_geq(valid + 1, run, "%s: %u of %u are valid", expected->mutation, valid, run);
    TextList words = {0};
    text_list_split(&words, expected->words, ",");
    for (size_t i = 0; i < words.count; i++)
        cr_expect(strstr(buffer_text(&all), words.items[i]), "%s never wrote %s",
                  expected->mutation, words.items[i]);
    text_list_free(&words);
    buffer_free(&parent);
    buffer_free(&mutant);
    buffer_free(&all);
}

static void check_subject(const char *subject, const char *input, const Expectation *expectations,
                          size_t count) {
    IrFixture fixture = ir_fixture_open(subject);
    Error error;
    InputMutator *mutator = input_mutator_open(&fixture.subject, &error);
    cr_assert(mutator, "%s", error.text);
    for (size_t i = 0; i < count; i++)
        check_mutation(&fixture, mutator, input, &expectations[i]);
    input_mutator_close(mutator);
    ir_fixture_close(&fixture);
}

static void check_kernels(const char *subject, const char *builtin_words) {
    const Expectation expectations[] = {
        {"insert-builtin", NULL, builtin_words},
        {"debug-function", NULL,
         "DICompileUnit,DILexicalBlock(,DILexicalBlockFile,inlinedAt,DILabel,DINamespace,DIModule,"
         "DITemplateValueParameter,DIEnumerator,DW_TAG_inheritance,DIStringType,DIFlagVector"},
        {"debug-variable", "debug-function", "declare(,value(,DIArgList,DW_OP_LLVM_fragment"},
        {"debug-entity", "debug-function",
         "DIImportedEntity,DIMacroFile,DIGlobalVariableExpression,dataLocation"},
        {"change-metadata", NULL,
         "!llvm.loop,!alias.scope,!spirv.Decorations,!kernel_arg_,!fpmath"},
        {"module-metadata", NULL, "!spirv.ExecutionMode,!opencl.used."},
        {"add-attribute", NULL, "\"VCFunction\",dereferenceable"},
        {"add-flags", NULL, "fmul fast,nnan"},
        {"insert-annotation", NULL,
         "llvm.var.annotation,llvm.ptr.annotation,llvm.global.annotations,{numbanks:,{5826:"},
        {"insert-idiom", NULL, "constrained.,printf,appending , asm ,@__spirv_BuiltIn"},
        {"insert-atomic", NULL, "atomicrmw,cmpxchg weak,fence,syncscope"},
        {"insert-constant-expression", NULL, "ptrtoint (,inttoptr ("},
        {"add-control-flow", NULL, "switch i32,.next:"},
        {"add-hinted-loop", NULL, "llvm.loop.ii.count,parallel_access_indices,!llvm.index.group"},
        {"insert-cxx-call", NULL, "@_ZN4sycl,enable_if"},
    };
    check_subject(subject, KERNEL, expectations, COUNT_OF(expectations));
}

Test(vocabulary, with_typed_pointers) {
    check_kernels("llvm-to-spirv@14", "%opencl.image,%spirv.,__spirv_ocl_,U7_Atomic,_avc_");
}

Test(vocabulary, with_target_extension_types) {
    check_kernels("llvm-to-spirv@23", "target(\"spirv.Image\",target(\"spirv.Pipe\",_avc_");
}

Test(vocabulary, of_shaders) {
    static const Expectation expectations[] = {
        {"insert-resource", NULL,
         "spirv.VulkanBuffer,spirv.SignedImage,updatecounter,!hlsl.cbs,addrspace(13),"
         "implicitbinding"},
        {"insert-idiom", NULL, "llvm.spv.thread.id,addrspace(7),spirv.Type"},
        {"insert-intrinsic", NULL, "llvm.spv.wave.,llvm.spv.firstbit"},
        {"insert-builtin", NULL, "__spirv_GroupNonUniform"},
        {"add-control-flow", NULL, "convergence.loop"},
    };
    check_subject("llc@22", SHADER, expectations, COUNT_OF(expectations));
}

static unsigned mutants_with_word(IrFixture *fixture, const char *mutation, const char *word,
                                  bool is_given) {
    MutationRequest request = {mutation_named(fixture->mutator, mutation), bytes_of_text(KERNEL),
                               .max_size = 1 << 16, .environment = ""};
    TEXT_COPY(request.tokens.words[0], word);
    request.tokens.word_count = is_given;
    Random random = {1};
    Mutant mutant = {0};
    unsigned count = 0;
    for (unsigned tries = 0; tries < MUTANTS; tries++)
        count += fixture->mutator->mutate(fixture->mutator, &request, &random, &mutant) &&
                 strstr(buffer_text(&mutant.bytes), word);
    buffer_free(&mutant.bytes);
    return count;
}

Test(vocabulary, a_word_of_the_library_steers_the_choice_or_is_written_itself) {
    static const char *const cases[][2] = {
        {"insert-builtin", "enqueue_marker"},
        {"change-metadata", "kernel_arg_name"},
        {"insert-annotation", "word_of_no_table"},
    };
    IrFixture fixture = ir_fixture_open("llvm-to-spirv@14");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_gt(mutants_with_word(&fixture, cases[i][0], cases[i][1], true),
                     2 * mutants_with_word(&fixture, cases[i][0], cases[i][1], false) + 4, "%s",
                     cases[i][1]);
    ir_fixture_close(&fixture);
}

static ShrinkAnswer needs_first_type(void *context, Bytes candidate) {
    (void)context;
    return memmem(candidate.data, candidate.size, "\"first\"", strlen("\"first\"")) ? SHRINK_ACCEPT
                                                                                    : SHRINK_REJECT;
}

Test(vocabulary, shrinking_drops_the_parts_of_debug_information) {
    IrFixture fixture = ir_fixture_open("llvm-to-spirv@14");
    Buffer input = {0};
    buffer_append_text(
        &input,
        "!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!1}\n"
        "!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: \"a\", "
        "directory: \"\", checksumkind: CSK_MD5, checksum: \"0123456789abcdef0123456789abcdef\"), "
        "producer: \"a, b)\", dwoId: 4, retainedTypes: !{!DIBasicType(name: \"first\"), "
        "!DIBasicType(name: \"second\")}, macros: !{!DIMacro(type: DW_MACINFO_define, "
        "name: \"A\")})\n!1 = !{i32 2, !\"Debug Info Version\", i32 3}\n");
    fixture.mutator->shrink(fixture.mutator, &input, SHRINK_THOROUGH, needs_first_type, NULL);
    cr_expect(strstr(buffer_text(&input), "first"));
    cr_expect_not(TEXT_CONTAINS_ANY(buffer_text(&input), "second", "DIMacro", "checksum",
                                    "producer", "dwoId"),
                  "%s", buffer_text(&input));
    buffer_free(&input);
    ir_fixture_close(&fixture);
}
