#include "base/memory.h"
#include "tests/engine/driver.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <stdlib.h>

extern const FeedbackSource feedback_written_operations;

// Folding replaces the sum by a constant of that width. Returns the number of fresh features.
static size_t offer_sum(Engine *engine, unsigned width, unsigned addend, const char *pass) {
    Buffer text = {0}, input = {0};
    buffer_printf(&text,
                  "OpCapability Shader\nOpCapability Int64\nOpCapability Linkage\n"
                  "OpMemoryModel Logical GLSL450\n"
                  "%%int = OpTypeInt %u 0\n%%type = OpTypeFunction %%int\n"
                  "%%addend = OpConstant %%int %u\n"
                  "%%twice = OpFunction %%int None %%type\n%%entry = OpLabel\n"
                  "%%sum = OpIAdd %%int %%addend %%addend\nOpReturnValue %%sum\nOpFunctionEnd\n",
                  width, addend);
    Buffer module = assemble(buffer_text(&text));
    Settings settings = {0};
    settings_add_flag(&settings, pass);
    settings_embed(LANGUAGE_SPIRV, buffer_bytes(&module), &settings, &input);
    OfferResult result = engine_offer(engine, buffer_bytes(&input), false);
    buffer_free(&text);
    buffer_free(&module);
    buffer_free(&input);
    const Corpus *corpus = engine_corpus(engine);
    return result == OFFER_KEPT ? corpus->entries[corpus->count - 1]->features.count : 0;
}

Test(written_operations, count_once_for_each_width_and_only_if_the_tool_wrote_them) {
    static const FeedbackSource *const sources[] = {&feedback_written_operations, NULL};
    Subject subject = require_subject("opt@2026.4");
    Progress *progress = memory_zeroed(1, sizeof *progress);
    Error error;
    Engine *engine = engine_open(&subject, &(EngineOptions){.seed = 1, .sources = sources},
                                 idle_host(), progress, &error);
    cr_assert(engine, "%s", error.text);
    cr_expect_eq(offer_sum(engine, 32, 3, "--eliminate-dead-functions"), 0);
    cr_expect_eq(offer_sum(engine, 32, 3, "--simplify-instructions"), 1);
    cr_expect_eq(offer_sum(engine, 32, 5, "--simplify-instructions"), 0);
    cr_expect_eq(offer_sum(engine, 64, 5, "--simplify-instructions"), 1);
    engine_close(engine);
    free(progress);
}
