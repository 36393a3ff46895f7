#include "mutators/bundle/bundle_mutator.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/bundle/linkage.h"
#include "spirv/bundle.h"

#include <stdlib.h>
#include <string.h>

// More modules cost time, and take the linker nowhere new.
enum { FUZZED_MODULES_MAX = 3 };

typedef struct {
    Mutator base;
    Mutator *module_mutator;
    Mutation *descriptions;
    Mutant mutant; // of one module
    Module module;
    Module added;
    Buffer added_bytes;
} BundleMutator;

// One try. The module to change is the bundle's `chosen`.
typedef struct {
    BundleMutator *self;
    Bundle bundle;
    size_t chosen;
    Bytes donor;
    Random *random;
} Edit;

static bool add_module(Edit *edit) {
    BundleMutator *self = edit->self;
    // The graphics APIs have no linkage.
    if (!text_starts_with(self->mutant.environment, "opencl"))
        self->mutant.environment[0] = '\0';
    module_write(&self->added, &self->added_bytes);
    return edit->bundle.count < FUZZED_MODULES_MAX &&
           bundle_insert(&edit->bundle, random_below(edit->random, edit->bundle.count + 1),
                         buffer_bytes(&self->added_bytes));
}

static bool split_module(Edit *edit) {
    BundleMutator *self = edit->self;
    module_parse(&self->module, edit->bundle.modules[edit->chosen]);
    module_parse(&self->added, edit->bundle.modules[edit->chosen]);
    if (!linkage_split(&self->module, &self->added, edit->random))
        return false;
    module_write(&self->module, &self->mutant.bytes);
    edit->bundle.modules[edit->chosen] = buffer_bytes(&self->mutant.bytes);
    return add_module(edit);
}

static bool pair_modules(Edit *edit) {
    BundleMutator *self = edit->self;
    module_parse(&self->module, edit->bundle.modules[edit->chosen]);
    module_parse(&self->added, edit->donor);
    const Instruction *model = module_find(&self->module, SpvOpMemoryModel);
    const Instruction *other_model = module_find(&self->added, SpvOpMemoryModel);
    if (!model || instruction_operand(model, 1) != instruction_operand(other_model, 1))
        return false;
    if (!random_one_in(edit->random, 8))
        self->added.version = self->module.version;
    if (!random_one_in(edit->random, 4))
        linkage_make_library(&self->added);
    linkage_export_for(&self->added, &self->module);
    return add_module(edit);
}

static const struct {
    Mutation about;
    bool (*apply)(Edit *edit);
} OWN_MUTATIONS[] = {
    {{"split-module", "move a function or a variable to a module that exports it", .weight = 8,
      .preserving = true},
     split_module},
    {{"pair-modules", "add another module, and have it export what this one imports", .weight = 4,
      .preserving = true, .needs_donor = true},
     pair_modules},
};

static bool mutate_module(Edit *edit, const MutationRequest *request) {
    BundleMutator *self = edit->self;
    MutationRequest of_module = *request;
    of_module.input = edit->bundle.modules[edit->chosen];
    of_module.donor = edit->donor;
    if (!self->module_mutator->mutate(self->module_mutator, &of_module, edit->random,
                                      &self->mutant))
        return false;
    edit->bundle.modules[edit->chosen] = buffer_bytes(&self->mutant.bytes);
    return true;
}

static bool mutate(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    BundleMutator *self = (BundleMutator *)base;
    Edit edit = {self, bundle_split(request->input), .random = random};
    Bundle donors = bundle_split(request->donor);
    edit.chosen = random_below(random, edit.bundle.count);
    edit.donor = donors.modules[random_below(random, donors.count)];
    TEXT_COPY(self->mutant.environment, request->environment ? request->environment : "");
    size_t inherited = self->module_mutator->mutation_count;
    if (request->mutation < inherited ? !mutate_module(&edit, request)
                                      : !OWN_MUTATIONS[request->mutation - inherited].apply(&edit))
        return false;
    bundle_join(&edit.bundle, &mutant->bytes);
    TEXT_COPY(mutant->environment, self->mutant.environment);
    return mutant->bytes.size <= request->max_size;
}

// A message about a bundle does not say which module it means.
static bool learn(Mutator *base, Bytes input, const MutationFeedback *feedback) {
    Mutator *module_mutator = ((BundleMutator *)base)->module_mutator;
    return bundle_split(input).count == 1 && module_mutator->learn(module_mutator, input, feedback);
}

typedef struct {
    ShrinkTest test;
    void *context;
    Buffer *best;
    size_t index; // of the module that is being shrunk
    Buffer candidate;
    bool is_stopped;
} Shrinking;

static ShrinkAnswer offer(Shrinking *shrinking, const Bundle *bundle) {
    if (shrinking->is_stopped)
        return SHRINK_STOP;
    bundle_join(bundle, &shrinking->candidate);
    ShrinkAnswer answer = shrinking->test(shrinking->context, buffer_bytes(&shrinking->candidate));
    if (answer == SHRINK_ACCEPT)
        buffer_assign(shrinking->best, buffer_bytes(&shrinking->candidate));
    shrinking->is_stopped = answer == SHRINK_STOP;
    return answer;
}

static ShrinkAnswer offer_module(void *context, Bytes module) {
    Shrinking *shrinking = context;
    Bundle bundle = bundle_split(buffer_bytes(shrinking->best));
    bundle.modules[shrinking->index] = module;
    bundle_join(&bundle, &shrinking->candidate);
    // A module that is cut short would swallow the next one.
    if (bundle_split(buffer_bytes(&shrinking->candidate)).count != bundle.count)
        return SHRINK_REJECT;
    return offer(shrinking, &bundle);
}

static void shrink_each(Shrinking *shrinking, Mutator *module_mutator, ShrinkEffort effort) {
    Buffer module = {0};
    for (size_t i = bundle_split(buffer_bytes(shrinking->best)).count; i-- > 0;) {
        Bundle bundle = bundle_split(buffer_bytes(shrinking->best));
        buffer_assign(&module, bundle.modules[i]);
        bundle_remove(&bundle, i);
        shrinking->index = i;
        if (bundle.count == 0 || offer(shrinking, &bundle) == SHRINK_REJECT)
            module_mutator->shrink(module_mutator, &module, effort, offer_module, shrinking);
    }
    buffer_free(&module);
}

static void shrink(Mutator *base, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context) {
    Shrinking shrinking = {test, context, .best = input};
    // An export can go only once its import has.
    for (bool goes_on = true; goes_on;) {
        size_t size = input->size;
        bool is_bundle = bundle_split(buffer_bytes(input)).count > 1;
        shrink_each(&shrinking, ((BundleMutator *)base)->module_mutator, effort);
        goes_on = is_bundle && effort == SHRINK_THOROUGH && input->size < size;
    }
    buffer_free(&shrinking.candidate);
}

static void destroy(Mutator *base) {
    BundleMutator *self = (BundleMutator *)base;
    self->module_mutator->destroy(self->module_mutator);
    buffer_free(&self->mutant.bytes);
    buffer_free(&self->added_bytes);
    module_free(&self->module);
    module_free(&self->added);
    free(self->descriptions);
    free(self);
}

Mutator *bundle_mutator_create(Mutator *module_mutator) {
    BundleMutator *self = memory_zeroed(1, sizeof *self);
    size_t count = module_mutator->mutation_count;
    self->module_mutator = module_mutator;
    self->descriptions = memory_zeroed(count + COUNT_OF(OWN_MUTATIONS), sizeof(Mutation));
    memcpy(self->descriptions, module_mutator->mutations, count * sizeof(Mutation));
    for (size_t i = 0; i < COUNT_OF(OWN_MUTATIONS); i++)
        self->descriptions[count++] = OWN_MUTATIONS[i].about;
    self->base = (Mutator){self->descriptions, count, mutate, learn, shrink, .destroy = destroy};
    return &self->base;
}
