#include "oracles/glsl/rewritten.h"

#include "mutators/spirv/reduction/pruning.h"

#include <stdlib.h>

static void remove_images(Module *module) {
    Pruning pruning = pruning_start(module);
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpTypeImage || each->opcode == SpvOpTypeSampler)
            pruning_remove(each);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
}

static void simplify(Bytes input, GlslForm form, Buffer *output) {
    Module module = {0};
    module_parse(&module, input);
    if (form == GLSL_STEPWISE_WITHOUT_IMAGES)
        remove_images(&module);
    FOR_EACH_INSTRUCTION (each, &module)
        if (each->opcode == SpvOpName || each->opcode == SpvOpMemberName)
            module_remove(&module, each);
    module_write(&module, output);
    module_free(&module);
}

bool glsl_rewrite(const Observation *observation, GlslForm form, GlslSource *source) {
    ReferenceTool *writer = observation_reference(observation, ROLE_GLSL_WRITER);
    if (!writer)
        return false;
    Buffer unnamed = {0};
    simplify(observation->input, form, &unnamed);
    const char *flags = observation->flags;
    if (form != GLSL_UNNAMED && !strstr(flags, source->request.stepwise_flag))
        flags = arena_format(observation->arena, "%s %s", source->request.stepwise_flag, flags);
    const Outcome *outcome =
        writer->run(writer, &(ReferenceRequest){buffer_bytes(&unnamed), .flags = flags,
                                                .environment = observation->environment});
    buffer_free(&unnamed);
    if (!outcome_is(outcome, VERDICT_ACCEPTED))
        return false;
    source->text = (const char *)outcome->output.data;
    *source = glsl_without_line_directives(observation, *source);
    return true;
}

Id glsl_id_of_name(Bytes name) {
    if (!bytes_start_with(name, "_"))
        return 0;
    char *end;
    Id id = (Id)strtoul((const char *)name.data + 1, &end, 10);
    return end == (const char *)name.data + name.size ? id : 0;
}
