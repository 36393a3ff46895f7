// The flags that call a function of their own, where others set a compiler option.
#include "base/memory.h"
#include "harness/targets/cross/compilation.h"
#include "oracles/glsl/stage.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    unsigned value;
} NamedValue;

static const NamedValue BUILTINS[] = {
    {"Position", SpvBuiltInPosition},
    {"PointSize", SpvBuiltInPointSize},
    {"ClipDistance", SpvBuiltInClipDistance},
    {"CullDistance", SpvBuiltInCullDistance},
};
static const NamedValue FORMATS[] = {
    {"any32", SPVC_MSL_SHADER_VARIABLE_FORMAT_ANY32},
    {"any16", SPVC_MSL_SHADER_VARIABLE_FORMAT_ANY16},
    {"u16", SPVC_MSL_SHADER_VARIABLE_FORMAT_UINT16},
    {"u8", SPVC_MSL_SHADER_VARIABLE_FORMAT_UINT8},
    {"other", SPVC_MSL_SHADER_VARIABLE_FORMAT_OTHER},
};
static const NamedValue RATES[] = {
    {"primitive", SPVC_MSL_SHADER_VARIABLE_RATE_PER_PRIMITIVE},
    {"patch", SPVC_MSL_SHADER_VARIABLE_RATE_PER_PATCH},
    {"vertex", SPVC_MSL_SHADER_VARIABLE_RATE_PER_VERTEX},
};
static const NamedValue BINDINGS[] = {
    {"push", SPVC_HLSL_BINDING_AUTO_PUSH_CONSTANT_BIT},
    {"cbv", SPVC_HLSL_BINDING_AUTO_CBV_BIT},
    {"srv", SPVC_HLSL_BINDING_AUTO_SRV_BIT},
    {"uav", SPVC_HLSL_BINDING_AUTO_UAV_BIT},
    {"sampler", SPVC_HLSL_BINDING_AUTO_SAMPLER_BIT},
    {"all", SPVC_HLSL_BINDING_AUTO_ALL},
};

// No name is the last. The table of options has refused any that is unknown.
static unsigned value_named(const NamedValue *values, size_t count, const char *name) {
    size_t index = 0;
    while (index + 1 < count && !(name && text_equal(values[index].name, name)))
        index++;
    return values[index].value;
}
#define VALUE_NAMED(values, name) value_named((values), COUNT_OF(values), (name))

static unsigned number(const char *text) {
    return (unsigned)strtoul(text, NULL, 10);
}

// `arguments` ends with NULL.
typedef void FlagStep(Compilation *compilation, char *const *arguments);

static void for_each(Compilation *compilation, const char *name, FlagStep *step) {
    const FlagList *flags = &compilation->flags;
    for (size_t i = 0; i < flags->count && compilation_goes_on(compilation); i++) {
        if (!text_equal(flags->items[i].option->name, name))
            continue;
        TextList arguments = {0};
        flag_split(&flags->items[i], &arguments);
        step(compilation, arguments.items);
        text_list_free(&arguments);
    }
}

static void add_discrete_set(Compilation *compilation, char *const *arguments) {
    spvc.compiler_msl_add_discrete_descriptor_set(compilation->compiler, number(arguments[0]));
}

static void add_device_buffer(Compilation *compilation, char *const *arguments) {
    spvc.compiler_msl_set_argument_buffer_device_address_space(compilation->compiler,
                                                               number(arguments[0]), SPVC_TRUE);
}

static void add_dynamic_buffer(Compilation *compilation, char *const *arguments) {
    spvc.compiler_msl_add_dynamic_buffer(compilation->compiler, number(arguments[0]),
                                         number(arguments[1]), compilation->dynamic_buffer_count++);
}

static void add_inline_block(Compilation *compilation, char *const *arguments) {
    spvc.compiler_msl_add_inline_uniform_block(compilation->compiler, number(arguments[0]),
                                               number(arguments[1]));
}

static spvc_msl_shader_interface_var_2 interface_variable(char *const *arguments) {
    spvc_msl_shader_interface_var_2 variable;
    spvc.msl_shader_interface_var_init_2(&variable);
    variable.location = number(arguments[0]);
    variable.format = VALUE_NAMED(FORMATS, arguments[1]);
    variable.vecsize = number(arguments[2]);
    variable.rate = VALUE_NAMED(RATES, arguments[3]);
    return variable;
}

static void add_input(Compilation *compilation, char *const *arguments) {
    spvc_msl_shader_interface_var_2 variable = interface_variable(arguments);
    spvc.compiler_msl_add_shader_input_2(compilation->compiler, &variable);
}

static void add_output(Compilation *compilation, char *const *arguments) {
    spvc_msl_shader_interface_var_2 variable = interface_variable(arguments);
    spvc.compiler_msl_add_shader_output_2(compilation->compiler, &variable);
}

static void set_sampler_suffix(Compilation *compilation, char *const *arguments) {
    spvc.compiler_msl_set_combined_sampler_suffix(compilation->compiler, arguments[0]);
}

static void mask_location(Compilation *compilation, char *const *arguments) {
    spvc.compiler_mask_stage_output_by_location(compilation->compiler, number(arguments[0]),
                                                number(arguments[1]));
}

static void mask_builtin(Compilation *compilation, char *const *arguments) {
    spvc.compiler_mask_stage_output_by_builtin(compilation->compiler,
                                               VALUE_NAMED(BUILTINS, arguments[0]));
}

void flag_steps_describe_interface(Compilation *compilation) {
    if (compilation->backend == SPVC_BACKEND_MSL) {
        for_each(compilation, "--msl-discrete-descriptor-set", add_discrete_set);
        for_each(compilation, "--msl-device-argument-buffer", add_device_buffer);
        for_each(compilation, "--msl-dynamic-buffer", add_dynamic_buffer);
        for_each(compilation, "--msl-inline-uniform-block", add_inline_block);
        for_each(compilation, "--msl-shader-input", add_input);
        for_each(compilation, "--msl-add-shader-input", add_input);
        for_each(compilation, "--msl-shader-output", add_output);
        for_each(compilation, "--msl-add-shader-output", add_output);
        for_each(compilation, "--msl-combined-sampler-suffix", set_sampler_suffix);
    }
    for_each(compilation, "--mask-stage-output-location", mask_location);
    for_each(compilation, "--mask-stage-output-builtin", mask_builtin);
}

// Either may be NULL, for any. Without a stage, the name must be unique. NULL concludes the run.
static const spvc_entry_point *find_entry_point(Compilation *compilation, const char *name,
                                                const char *stage) {
    const spvc_entry_point *entry_points, *first = NULL;
    size_t count = 0, matches = 0;
    spvc.compiler_get_entry_points(compilation->compiler, &entry_points, &count);
    for (size_t i = count; i-- > 0;) {
        if ((!name || text_equal(entry_points[i].name, name)) &&
            (!stage ||
             entry_points[i].execution_model == glsl_stage_named(stage)->execution_model)) {
            first = &entry_points[i];
            matches++;
        }
    }
    if (matches == 1 || (matches && stage))
        return first;
    tool_conclude(compilation->reply, VERDICT_UNSUPPORTED,
                  matches ? "several entry points have that name: add --stage"
                          : "no entry point has that name and stage");
    return NULL;
}

static void rename_entry_point(Compilation *compilation, char *const *arguments) {
    const spvc_entry_point *entry_point = find_entry_point(compilation, arguments[0], arguments[2]);
    if (entry_point)
        spvc.compiler_rename_entry_point(compilation->compiler, arguments[0], arguments[1],
                                         entry_point->execution_model);
}

void flag_steps_choose_entry_point(Compilation *compilation) {
    for_each(compilation, "--rename-entry-point", rename_entry_point);
    const Flag *name = flags_find(&compilation->flags, "--entry");
    const Flag *stage = flags_find(&compilation->flags, "--stage");
    if ((!name && !stage) || !compilation_goes_on(compilation))
        return;
    const spvc_entry_point *chosen =
        find_entry_point(compilation, name ? name->value : NULL, stage ? stage->value : NULL);
    if (chosen)
        spvc.compiler_set_entry_point(compilation->compiler, chosen->name, chosen->execution_model);
}

static void require_extension(Compilation *compilation, char *const *arguments) {
    spvc.compiler_require_extension(compilation->compiler, arguments[0]);
}

// So that two stages agree, a block's type and members get names that depend on its location.
static void rename_block(spvc_compiler compiler, spvc_type_id id, unsigned location) {
    spvc_type type = spvc.compiler_get_type_handle(compiler, id);
    if (!type || spvc.type_get_basetype(type) != SPVC_BASETYPE_STRUCT)
        return;
    spvc.compiler_set_name(compiler, id,
                           path_format("SPIRV_Cross_Interface_Location%u", location).text);
    for (unsigned member = 0; member < spvc.type_get_num_member_types(type); member++)
        spvc.compiler_set_member_name(compiler, id, member,
                                      path_format("InterfaceMember%u", member).text);
}

static void rename_variable(Compilation *compilation, char *const *arguments) {
    spvc_compiler compiler = compilation->compiler;
    ResourceList variables = compilation_resources(
        compilation, text_equal(arguments[0], "in") ? SPVC_RESOURCE_TYPE_STAGE_INPUT
                                                    : SPVC_RESOURCE_TYPE_STAGE_OUTPUT);
    unsigned location = number(arguments[1]);
    for (size_t i = 0; i < variables.count; i++) {
        spvc_variable_id id = variables.items[i].id;
        if (spvc.compiler_has_decoration(compiler, id, SpvDecorationLocation) &&
            spvc.compiler_get_decoration(compiler, id, SpvDecorationLocation) == location) {
            rename_block(compiler, variables.items[i].base_type_id, location);
            spvc.compiler_set_name(compiler, id, arguments[2]);
        }
    }
}

void flag_steps_rename_variables(Compilation *compilation) {
    for_each(compilation, "--extension", require_extension);
    for_each(compilation, "--rename-interface-variable", rename_variable);
}

static void bind_automatically(Compilation *compilation, char *const *arguments) {
    compilation->automatic_bindings |= VALUE_NAMED(BINDINGS, arguments[0]);
}

static void add_semantic(Compilation *compilation, unsigned location, const char *semantic) {
    spvc.compiler_hlsl_add_vertex_attribute_remap(
        compilation->compiler, &(spvc_hlsl_vertex_attribute_remap){location, semantic}, 1);
}

static void set_semantic_by_location(Compilation *compilation, char *const *arguments) {
    add_semantic(compilation, number(arguments[0]), arguments[1]);
}

static void set_semantic_by_name(Compilation *compilation, char *const *arguments) {
    ResourceList inputs = compilation_resources(compilation, SPVC_RESOURCE_TYPE_STAGE_INPUT);
    size_t index = 0;
    while (index < inputs.count && !text_equal(inputs.items[index].name, arguments[0]))
        index++;
    if (index < inputs.count)
        add_semantic(compilation,
                     spvc.compiler_get_decoration(compilation->compiler, inputs.items[index].id,
                                                  SpvDecorationLocation),
                     arguments[1]);
}

void flag_steps_bind_hlsl(Compilation *compilation) {
    if (compilation->backend != SPVC_BACKEND_HLSL)
        return;
    for_each(compilation, "--hlsl-auto-binding", bind_automatically);
    spvc.compiler_hlsl_set_resource_binding_flags(compilation->compiler,
                                                  compilation->automatic_bindings);
    spvc.compiler_hlsl_remap_num_workgroups_builtin(compilation->compiler);
    for_each(compilation, "--set-hlsl-vertex-input-semantic", set_semantic_by_location);
    for_each(compilation, "--set-hlsl-named-vertex-input-semantic", set_semantic_by_name);
}
