// The interpreter and lavapipe compute the same on generated programs.
#include "engine/input_mutator.h"
#include "spirv/interpreter/comparison.h"
#include "spirv/interpreter/inputs.h"
#include "tests/oracles/driver/fixture.h"

// LLVM takes seconds for the largest programs.
enum { PROGRAMS = 120, PROGRAM_SIZE_MAX = 8 << 10 };

typedef struct {
    unsigned compute_shaders, other_shaders;
    size_t scalars;
} Agreed;

static void generate(InputMutator *generator, Random *random, Buffer *program) {
    const Mutator *mutator = input_mutator_base(generator);
    size_t mutation = 0;
    while (!text_equal(mutator->mutations[mutation].name, "program-new"))
        mutation++;
    do
        cr_assert(
            input_mutator_apply(generator, mutation, (Bytes){0}, (Bytes){0}, random, program));
    while (program->size > PROGRAM_SIZE_MAX);
}

static void compare(const Observation *observation, Bytes program, unsigned number,
                    Agreed *agreed) {
    Interpreter *interpreter = interpreter_create();
    Invocation prediction = {0}, result;
    InputWords input;
    interpreter_load(interpreter, program);
    input_standard(interpreter, number % STANDARD_INPUT_COUNT, &input);
    const EntryPoint *entry = interpreter_entry(interpreter, 0);
    if (validate(program, DRIVER_ENVIRONMENT)->verdict == VERDICT_ACCEPTED &&
        driver_predict(interpreter, entry, input_words(&input), &prediction) &&
        !driver_run(observation, program, input_words(&input), &prediction, &result)) {
        Comparison comparison = invocation_compare(&prediction, &result);
        cr_expect_eq(comparison.result, COMPARISON_SAME, "program %u: %#llx against %#llx", number,
                     (unsigned long long)comparison.differences[0].right.bits,
                     (unsigned long long)comparison.differences[0].wrong.bits);
        bool is_compute = entry->model == SpvExecutionModelGLCompute;
        *(is_compute ? &agreed->compute_shaders : &agreed->other_shaders) +=
            comparison.compared > 0;
        agreed->scalars += comparison.compared;
    }
    invocation_free(&prediction);
    interpreter_free(interpreter);
}

Test(agreement, the_interpreter_and_lavapipe_agree_on_generated_programs) {
    Subject subject = require_subject("mesa@26.2");
    Error error;
    Observer *observer = open_observer(&subject);
    InputMutator *generator = input_mutator_open(&subject, &error);
    cr_assert(generator, "%s", error.text);
    const Observation *observation = idle_observation(observer);
    Random random = {15};
    Buffer program = {0};
    Agreed agreed = {0};
    for (unsigned number = 0; number < PROGRAMS; number++) {
        generate(generator, &random, &program);
        compare(observation, buffer_bytes(&program), number, &agreed);
    }
    cr_expect_geq(agreed.compute_shaders, PROGRAMS / 6);
    cr_expect_geq(agreed.other_shaders, PROGRAMS / 12);
    cr_expect_geq(agreed.scalars, PROGRAMS);
    buffer_free(&program);
    input_mutator_close(generator);
    observer_close(observer);
}
