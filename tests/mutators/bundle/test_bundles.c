#include "mutators/bundle/bundle_mutator.h"
#include "mutators/spirv/spirv_mutator.h"
#include "spirv/bundle.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

#define LIBRARY                                                                                    \
    "; Version: 1.3\nOpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"

static Mutator *mutator;
static Observer *linker;

static void open_both(void) {
    static const MutationMix mix = {.preserving_percent = 100};
    Subject subject = require_subject("link");
    Error error;
    linker = observer_open(&subject, false, &error);
    cr_assert(linker, "%s", error.text);
    mutator = bundle_mutator_create(spirv_mutator_create(&mix));
}

static void close_both(void) {
    mutator->destroy(mutator);
    observer_close(linker);
}

TestSuite(bundles, .init = open_both, .fini = close_both);

static bool apply(const char *name, Bytes input, Bytes donor, uint64_t seed, Mutant *mutant) {
    MutationRequest request = {
        .input = input, .donor = donor, .max_size = SIZE_MAX, .environment = ""};
    while (!text_equal(mutator->mutations[request.mutation].name, name))
        request.mutation++;
    return mutator->mutate(mutator, &request, &(Random){seed}, mutant);
}

static const Observation *link_bytes(const Buffer *input, const Settings *settings) {
    return &observer_run_with(linker, buffer_bytes(input), settings, RUN_QUICK)->observation;
}

Test(bundles, the_halves_of_a_split_seed_are_valid_and_link_again) {
    TextList seeds = shipped_seeds("spirv");
    Mutant mutant = {0};
    size_t split = 0, linked = 0;
    for (size_t i = 0; i < seeds.count; i++) {
        Buffer seed = load_input(seeds.items[i]);
        if (link_bytes(&seed, &(Settings){0})->tool->verdict == VERDICT_ACCEPTED &&
            apply("split-module", buffer_bytes(&seed), (Bytes){0}, i, &mutant)) {
            cr_expect_eq(bundle_split(buffer_bytes(&mutant.bytes)).count, 2);
            split++;
            linked += link_bytes(&mutant.bytes, &(Settings){0})->tool->verdict == VERDICT_ACCEPTED;
        }
        buffer_free(&seed);
    }
    cr_expect(split >= 20 && linked * 10 >= split * 8, "%zu of %zu link", linked, split);
    buffer_free(&mutant.bytes);
    text_list_free(&seeds);
}

Test(bundles, a_donor_exports_the_function_of_the_imported_type) {
    Buffer importer = assemble(
        LIBRARY
        "OpDecorate %f LinkageAttributes \"f\" Import\n%float = OpTypeFloat 32\n"
        "%type = OpTypeFunction %float\n%f = OpFunction %float None %type\nOpFunctionEnd\n");
    Buffer donor = assemble(
        LIBRARY
        "%int = OpTypeInt 32 0\n%float = OpTypeFloat 32\n%one = OpConstant %int 1\n"
        "%half = OpConstant %float 0.5\n%a = OpTypeFunction %int\n%b = OpTypeFunction %float\n"
        "%g = OpFunction %int None %a\n%1 = OpLabel\nOpReturnValue %one\nOpFunctionEnd\n"
        "%h = OpFunction %float None %b\n%2 = OpLabel\nOpReturnValue %half\nOpFunctionEnd\n");
    Settings library = {.flags = "--create-library"};
    cr_expect_eq(link_bytes(&importer, &library)->tool->verdict, VERDICT_REJECTED);
    Mutant mutant = {0};
    cr_assert(apply("pair-modules", buffer_bytes(&importer), buffer_bytes(&donor), 1, &mutant));
    const Outcome *tool = link_bytes(&mutant.bytes, &library)->tool;
    cr_expect_eq(tool->verdict, VERDICT_ACCEPTED, "%s", tool->message);
    buffer_free(&mutant.bytes);
    buffer_free(&importer);
    buffer_free(&donor);
}

static ShrinkAnswer has_two_models(void *context, Bytes candidate) {
    (void)context;
    const Observation *seen = &observer_run(linker, candidate, RUN_QUICK)->observation;
    return strstr(seen->tool->message, "Conflicting memory models") ? SHRINK_ACCEPT : SHRINK_REJECT;
}

Test(bundles, shrinking_drops_whole_modules_and_shrinks_the_rest) {
    static const char simple[] =
        "; Version: 1.3\nOpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical Simple\n";
    Buffer input = assemble(LIBRARY "%int = OpTypeInt 32 0\n"), bare = assemble(LIBRARY),
           other = assemble(simple);
    cr_assert(bundle_append(&input, buffer_bytes(&other)));
    Buffer last = assemble(LIBRARY "%float = OpTypeFloat 32\n");
    cr_assert(bundle_append(&input, buffer_bytes(&last)));
    mutator->shrink(mutator, &input, SHRINK_THOROUGH, has_two_models, NULL);
    cr_expect_eq(bundle_split(buffer_bytes(&input)).count, 2);
    cr_expect_eq(input.size, bare.size + other.size);
    cr_expect_not(bundle_append(&input, bytes_of_text("no module at all, but long enough")));
    buffer_free(&input);
    buffer_free(&bare);
    buffer_free(&other);
    buffer_free(&last);
}
