// A request's extra input, if any, is a uint32_t: run only that many passes, with recipes spelled
// out. The reply's stage is then the last pass run, and its position the number of all passes.
#include "base/memory.h"
#include "harness/targets/opt/opt.h"
#include "harness/targets/opt/shim.h"
#include "harness/targets/shared/validator_options.h"

#include <string.h>

// Where the name of a pass is not its flag, and a recipe runs it or another pass shares the name.
static const struct {
    const char *name;
    const char *flag;
} RENAMED_PASSES[] = {
    {"convert-to-half-pass", "--convert-relaxed-to-half"},
    {"interp-fixup", "--interpolate-fixup"},
    {"remove-unused-interface-variables-pass", "--remove-unused-interface-variables"},
};

static struct {
    __typeof__(shim_optimize) *optimize;
    __typeof__(shim_list_passes) *list_passes;
    // The flag sets a global, which would outlive the run. NULL if the build hides it.
    size_t *peeling_threshold;
    size_t usual_peeling_threshold;
} api;

bool opt_open(const ToolLibrary *library, Error *error) {
    api.peeling_threshold =
        tool_symbol(library, "_ZN8spvtools3opt15LoopPeelingPass20code_grow_threshold_E");
    api.usual_peeling_threshold = api.peeling_threshold ? *api.peeling_threshold : 0;
    return spirv_tools_open(library, error) && validator_options_open(library, error) &&
           tool_bind(library, "shim_optimize", &api.optimize, error) &&
           tool_bind(library, "shim_list_passes", &api.list_passes, error);
}

static Path flag_of_pass(const char *name) {
    for (size_t i = 0; i < COUNT_OF(RENAMED_PASSES); i++)
        if (text_equal(name, RENAMED_PASSES[i].name))
            return path_format("%s", RENAMED_PASSES[i].flag);
    return path_format("--%s", name);
}

static void add_pass_name(void *names, const char *name) {
    text_list_add(names, name);
}

static bool is_flag_of_pass(const char *flag, const char *name) {
    TextList names = {0};
    api.list_passes(flag, add_pass_name, &names);
    bool is_its_flag = names.count == 1 && text_list_contains(&names, name);
    text_list_free(&names);
    return is_its_flag;
}

// The library blames a pass by its name, which may be misspelt or be that of several flags. So the
// list runs again, up to each flag that has the name.
static Path blamed_flag(Bytes module, OptimizerJob job, const ToolReply *refusal) {
    size_t total = job.pass_count;
    for (job.pass_count = 1; job.pass_count <= total; job.pass_count++) {
        const char *flag = job.passes[job.pass_count - 1];
        if (!is_flag_of_pass(flag, refusal->stage))
            continue;
        ToolReply prefix = {.verdict = VERDICT_ACCEPTED};
        if (job.pass_count < total)
            api.optimize(module, &job, &prefix);
        if (job.pass_count == total || prefix.verdict == VERDICT_BAD_OUTPUT)
            return path_format("%s", flag);
    }
    return flag_of_pass(refusal->stage);
}

// A pass that has no flag is left out.
static void add_pass_by_name(void *pipeline, const char *name) {
    Path flag = flag_of_pass(name);
    size_t length = strcspn(flag.text, "=");
    const ToolOption *option = option_find(&OPT_OPTIONS, flag.text, length);
    if (option && option_accepts(option, flag.text[length] ? flag.text + length + 1 : NULL))
        text_list_add(pipeline, flag.text);
}

static void add_recipe(const char *recipe, bool is_spelled_out, TextList *pipeline) {
    if (is_spelled_out)
        api.list_passes(recipe, add_pass_by_name, pipeline);
    else
        text_list_add(pipeline, recipe);
}

static void list_pipeline(const FlagList *flags, bool is_spelled_out, TextList *pipeline) {
    if (opt_implies_recipe(flags))
        add_recipe(ORDINARY_RECIPE, is_spelled_out, pipeline);
    for (const Flag *flag = flags->items; flag < flags->items + flags->count; flag++) {
        const char *name = flag->option->name;
        if (flag->option->group == OPT_RECIPE)
            add_recipe(name, is_spelled_out, pipeline);
        else if (flag->option->group == OPT_PASS)
            text_list_add(pipeline,
                          flag->value ? path_format("%s=%s", name, flag->value).text : name);
    }
}

static bool set_peeling_threshold(const FlagList *flags, ToolReply *reply) {
    const Flag *flag = flags_find(flags, PEELING_THRESHOLD);
    if (!api.peeling_threshold)
        return !flag || flag_conclude_missing(flag, reply);
    *api.peeling_threshold = flag ? flag_number(flag) : api.usual_peeling_threshold;
    return true;
}

// As in the stock tool, legalization relaxes the validator.
static spv_validator_options create_validator_options(FlagList *flags, ToolReply *reply) {
    if (flags_find(flags, LEGALIZE_HLSL) && flags->count < COUNT_OF(flags->items))
        flags->items[flags->count++] =
            (Flag){.option = option_named(&OPT_OPTIONS, BEFORE_HLSL_LEGALIZATION)};
    return validator_options_create(flags, reply);
}

static void run_passes(const ToolRequest *request, const FlagList *flags, OptimizerJob job,
                       ToolReply *reply) {
    uint32_t limit = UINT32_MAX;
    bool is_prefix = request->extra.size == sizeof limit;
    if (is_prefix)
        memcpy(&limit, request->extra.data, sizeof limit);
    TextList pipeline = {0};
    list_pipeline(flags, is_prefix, &pipeline);
    job.passes = (const char *const *)pipeline.items;
    job.pass_count = limit < pipeline.count ? limit : pipeline.count;
    job.validate_after_all = !is_prefix && flags_find(flags, VALIDATE_AFTER_ALL);
    if (is_prefix) {
        reply->position = (uint32_t)pipeline.count;
        tool_announce(reply,
                      job.pass_count > 0 && job.passes ? job.passes[job.pass_count - 1] : "");
    }
    api.optimize(request->input, &job, reply);
    if (reply->verdict == VERDICT_BAD_OUTPUT)
        tool_announce(reply, blamed_flag(request->input, job, reply).text);
    text_list_free(&pipeline);
}

void opt_run(const ToolRequest *request, ToolReply *reply) {
    FlagList flags;
    spv_target_env environment;
    flags_read(&OPT_OPTIONS, request->settings, &flags); // the library says which passes it lacks
    if (!spirv_tools_environment(request->settings->environment, &environment, reply) ||
        !set_peeling_threshold(&flags, reply))
        return;
    const Flag *bound = flags_find(&flags, MAX_ID_BOUND);
    OptimizerJob job = {
        .environment = environment,
        .validator = create_validator_options(&flags, reply),
        .max_id_bound = bound ? flag_number(bound) : 0,
        .preserve_bindings = flags_find(&flags, PRESERVE_BINDINGS),
        .preserve_spec_constants = flags_find(&flags, PRESERVE_SPEC_CONSTANTS),
        .preserve_interface = flags_find(&flags, PRESERVE_INTERFACE),
        .skip_validation =
            request->is_validated || request->extra.size || flags_find(&flags, SKIP_VALIDATION),
    };
    if (!job.validator)
        return;
    run_passes(request, &flags, job, reply);
    validator_options_destroy(job.validator);
}
