// The interpreter and lavapipe compute the same on generated programs.
#include "engine/input_mutator.h"
#include "oracles/wrong_code/value_log.h"
#include "spirv/interpreter/comparison.h"
#include "spirv/interpreter/inputs.h"
#include "tests/oracles/driver/fixture.h"

// LLVM takes seconds for the largest programs, and logging makes a program several times larger.
enum { PROGRAMS = 100, PROGRAM_SIZE_MAX = 8 << 10, LOGGED_STEPS_MAX = 250 };

typedef struct {
    const Observation *observation;
    Interpreter *interpreter;
    Invocation prediction;
    unsigned compute_shaders, other_shaders;
    size_t scalars;
} Agreement;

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

static bool predict(Agreement *agreement, Bytes program, Words input) {
    RunOptions options = driver_run_options(input);
    options.wants_trace = true;
    interpreter_load(agreement->interpreter, program);
    return interpreter_run(agreement->interpreter, interpreter_entry(agreement->interpreter, 0),
                           &options, &agreement->prediction);
}

// Few of a program's values reach its results, so a short one is made to log them all.
static void compare(Agreement *agreement, Bytes program, unsigned number) {
    const Invocation *prediction = &agreement->prediction;
    InputWords words;
    input_standard(NULL, number % (STANDARD_INPUT_COUNT - 1), &words);
    Words input = input_words(&words);
    if (validate(program, DRIVER_ENVIRONMENT)->verdict != VERDICT_ACCEPTED ||
        !predict(agreement, program, input))
        return;
    if (prediction->trace_count <= LOGGED_STEPS_MAX) {
        Port log;
        program = value_log_add(program, prediction, agreement->observation->arena, &log);
        const Outcome *check = validate(program, DRIVER_ENVIRONMENT);
        cr_assert_eq(check->verdict, VERDICT_ACCEPTED, "program %u: %s", number, check->message);
        if (!predict(agreement, program, input))
            return;
    }
    Invocation result;
    if (driver_run(agreement->observation, program, input, prediction, &result))
        return;
    Comparison comparison = invocation_compare(prediction, &result);
    cr_expect_eq(comparison.result, COMPARISON_SAME, "program %u: %#llx against %#llx", number,
                 (unsigned long long)comparison.differences[0].right.bits,
                 (unsigned long long)comparison.differences[0].wrong.bits);
    bool is_compute =
        interpreter_entry(agreement->interpreter, 0)->model == SpvExecutionModelGLCompute;
    *(is_compute ? &agreement->compute_shaders : &agreement->other_shaders) +=
        comparison.compared > 0;
    agreement->scalars += comparison.compared;
}

Test(agreement, the_interpreter_and_lavapipe_agree_on_generated_programs) {
    Subject subject = require_subject("mesa@26.2");
    Error error;
    Observer *observer = open_observer(&subject);
    InputMutator *generator = input_mutator_open(&subject, &error);
    cr_assert(generator, "%s", error.text);
    Agreement agreement = {idle_observation(observer), .interpreter = interpreter_create()};
    Random random = {15};
    Buffer program = {0};
    for (unsigned number = 0; number < PROGRAMS; number++) {
        generate(generator, &random, &program);
        compare(&agreement, buffer_bytes(&program), number);
    }
    cr_expect_geq(agreement.compute_shaders, PROGRAMS / 6);
    cr_expect_geq(agreement.other_shaders, PROGRAMS / 25, "%u", agreement.other_shaders);
    cr_expect_geq(agreement.scalars, PROGRAMS * 10);
    buffer_free(&program);
    invocation_free(&agreement.prediction);
    interpreter_free(agreement.interpreter);
    input_mutator_close(generator);
    observer_close(observer);
}
