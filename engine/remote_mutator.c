#include "engine/remote_mutator.h"

#include "base/log.h"
#include "base/memory.h"
#include "harness/exec/runner.h"
#include "harness/input/binary_ir.h"
#include "harness/targets/shim_parts/mutator_service.h"

#include <stdlib.h>

enum { QUICK_CANDIDATES = 16 };

typedef struct {
    Mutator mutator;
    const char *name;
    Runner *runner;
    Buffer rows; // of ServiceMutation, which own the names
    Mutation *mutations;
    Buffer extra;
} RemoteMutator;

typedef struct {
    RemoteMutator *remote;
    Buffer *input;
    Buffer text; // the input as the service prints it, which sizes are compared with
    Buffer candidate;
    ShrinkTest test;
    void *context;
    RunMode mode;
    size_t candidates_left;
} Shrinking;

static const Outcome *ask(RemoteMutator *remote, ServiceOrder order, Bytes input, Bytes donor,
                          RunMode mode) {
    static const Settings ordinary;
    buffer_assign(&remote->extra, (Bytes){(const uint8_t *)&order, sizeof order});
    buffer_append(&remote->extra, donor.data, donor.size);
    ToolRequest request = {input, buffer_bytes(&remote->extra), .settings = &ordinary};
    const Outcome *outcome = runner_run(remote->runner, &request, mode);
    if (verdict_is_crash(outcome->verdict))
        log_verbose("the %s did not finish (%s): %s", remote->name, verdict_name(outcome->verdict),
                    outcome->message);
    return outcome;
}

static bool ask_for_mutant(Mutator *self, ServiceOrder order, const MutationRequest *request,
                           Bytes donor, Mutant *mutant) {
    const Outcome *outcome = ask((RemoteMutator *)self, order, request->input, donor, RUN_QUICK);
    if (outcome->verdict != VERDICT_ACCEPTED || outcome->output.size > request->max_size)
        return false;
    buffer_assign(&mutant->bytes, outcome->output);
    TEXT_COPY(mutant->environment, request->environment);
    return true;
}

static bool mutate(Mutator *self, const MutationRequest *request, Random *random, Mutant *mutant) {
    ServiceOrder order = {SERVICE_MUTATE, request->mutation, .seed = random_next(random),
                          .triple = request->triple, .tokens = request->tokens};
    Bytes donor = self->mutations[request->mutation].needs_donor ? request->donor : (Bytes){0};
    return ask_for_mutant(self, order, request, donor, mutant) &&
           !bytes_equal(buffer_bytes(&mutant->bytes), request->input);
}

static bool adopt(Mutator *self, const MutationRequest *request, Random *random, Mutant *mutant) {
    (void)random;
    ServiceOrder order = {SERVICE_ADOPT, .triple = request->triple};
    return ask_for_mutant(self, order, request, (Bytes){0}, mutant);
}

static bool offer(Shrinking *shrinking, Bytes candidate) {
    buffer_assign(&shrinking->candidate, candidate);
    candidate = buffer_bytes(&shrinking->candidate);
    ShrinkAnswer answer = shrinking->test(shrinking->context, candidate);
    shrinking->candidates_left = answer == SHRINK_STOP ? 0 : shrinking->candidates_left - 1;
    if (answer == SHRINK_ACCEPT) {
        buffer_assign(shrinking->input, candidate);
        buffer_assign(&shrinking->text, candidate);
    }
    return answer == SHRINK_ACCEPT;
}

static const Outcome *ask_step(Shrinking *shrinking, size_t step, size_t first, size_t count) {
    ServiceOrder order = {SERVICE_SHRINK, step, .first = first, .count = count};
    return ask(shrinking->remote, order, buffer_bytes(&shrinking->text), (Bytes){0},
               shrinking->mode);
}

// Tries ever smaller runs of sites. Going backwards keeps the numbers of the untried ones, and
// removes uses before what they use.
static void run_step(Shrinking *shrinking, size_t step, size_t site_count) {
    for (size_t run = site_count; run > 0 && shrinking->candidates_left > 0;) {
        size_t size_before = shrinking->text.size;
        for (size_t end = site_count; end > 0 && shrinking->candidates_left > 0;) {
            size_t first = end > run ? end - run : 0;
            const Outcome *outcome = ask_step(shrinking, step, first, end - first);
            if (outcome->verdict == VERDICT_ACCEPTED && outcome->output.size < shrinking->text.size)
                offer(shrinking, outcome->output);
            end = first;
        }
        if (shrinking->text.size < size_before)
            site_count = ask_step(shrinking, step, 0, 0)->position;
        run = run > 1 ? (run + 1) / 2 : 0;
        if (run > site_count)
            run = site_count;
    }
}

static void run_steps(Shrinking *shrinking, size_t step_limit) {
    for (size_t step = 0; step < step_limit && shrinking->candidates_left > 0; step++) {
        const Outcome *sites = ask_step(shrinking, step, 0, 0);
        if (sites->verdict == VERDICT_UNSUPPORTED)
            return;
        run_step(shrinking, step, sites->position);
    }
}

static void shrink(Mutator *self, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context) {
    bool quick = effort == SHRINK_QUICK;
    Shrinking shrinking = {.remote = (RemoteMutator *)self,
                           .input = input,
                           .test = test,
                           .context = context,
                           .mode = RUN_QUICK,
                           .candidates_left = quick ? QUICK_CANDIDATES : SIZE_MAX};
    ServiceOrder print = {.verb = SERVICE_PRINT};
    const Outcome *printed =
        ask(shrinking.remote, print, buffer_bytes(input), (Bytes){0}, shrinking.mode);
    if (printed->verdict == VERDICT_TIMEOUT && !quick) {
        shrinking.mode = RUN_FULL;
        printed = ask(shrinking.remote, print, buffer_bytes(input), (Bytes){0}, RUN_FULL);
    }
    if (printed->verdict != VERDICT_ACCEPTED)
        return;
    buffer_assign(&shrinking.text, printed->output);
    if (shrinking.text.size < input->size || is_binary_ir(buffer_bytes(input)))
        offer(&shrinking, buffer_bytes(&shrinking.text));

    size_t size_before;
    do {
        size_before = shrinking.text.size;
        run_steps(&shrinking, quick ? SERVICE_QUICK_STEPS : SIZE_MAX);
    } while (!quick && shrinking.text.size < size_before);
    buffer_free(&shrinking.text);
    buffer_free(&shrinking.candidate);
}

static void destroy(Mutator *self) {
    RemoteMutator *remote = (RemoteMutator *)self;
    runner_close(remote->runner);
    buffer_free(&remote->rows);
    buffer_free(&remote->extra);
    free(remote->mutations);
    free(remote);
}

Mutator *remote_mutator_open(const Target *service, const Build *build, Error *error) {
    Runner *runner = runner_open(&(Subject){.target = service, .build = *build}, false, error);
    if (!runner)
        return NULL;
    RemoteMutator *remote = memory_zeroed(1, sizeof *remote);
    remote->name = service->name;
    remote->runner = runner;
    const Outcome *outcome =
        ask(remote, (ServiceOrder){.verb = SERVICE_DESCRIBE}, (Bytes){0}, (Bytes){0}, RUN_FULL);
    if (outcome->verdict != VERDICT_ACCEPTED) {
        fail(error, "%s: %s did not start: %s", build->library, service->name, outcome->message);
        destroy(&remote->mutator);
        return NULL;
    }
    buffer_assign(&remote->rows, outcome->output);
    const ServiceMutation *rows = (const void *)remote->rows.data;
    size_t count = remote->rows.size / sizeof *rows;
    remote->mutations = memory_zeroed(count, sizeof *remote->mutations);
    for (size_t index = 0; index < count; index++)
        remote->mutations[index] = (Mutation){rows[index].name,
                                              rows[index].summary,
                                              rows[index].weight,
                                              rows[index].preserving,
                                              .needs_donor = rows[index].needs_donor,
                                              .uses_tokens = rows[index].uses_tokens};
    remote->mutator = (Mutator){.mutations = remote->mutations,
                                .mutation_count = count,
                                .mutate = mutate,
                                .shrink = shrink,
                                .destroy = destroy,
                                .adopt = adopt};
    return &remote->mutator;
}
