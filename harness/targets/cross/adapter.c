// Takes the steps of the stock program through the C API.
#include "base/memory.h"
#include "harness/targets/cross/compilation.h"

#include <stdlib.h>
#include <string.h>

#define OPTION(name) SPVC_COMPILER_OPTION_##name

enum { DEFAULT_SHADER_MODEL = 30 };

CrossFunctions spvc;
static void (*call_and_catch)(void (*function)(void *), void *argument, ToolReply *reply);

bool cross_open(const ToolLibrary *library, Error *error) {
#define BIND_FUNCTION(name)                                                                        \
    if (!tool_bind(library, "spvc_" #name, &spvc.name, error))                                     \
        return false;
    CROSS_FUNCTIONS(BIND_FUNCTION)
    return tool_bind(library, "shim_call_and_catch", &call_and_catch, error);
}

static bool has_flag(const Compilation *compilation, const char *name) {
    return flags_find(&compilation->flags, name) != NULL;
}

static bool sets_option_of(const Compilation *compilation, int language_bits) {
    for (size_t i = 0; i < compilation->flags.count; i++)
        if (compilation->flags.items[i].option->code & language_bits)
            return true;
    return false;
}

static void check_flags(Compilation *compilation) {
    const char *problem = NULL;
    spvc_backend backend = compilation->backend;
    if (backend != SPVC_BACKEND_HLSL && has_flag(compilation, "--hlsl"))
        problem = "--hlsl does not go with another output language";
    else if (backend == SPVC_BACKEND_HLSL && has_flag(compilation, "--rename-entry-point"))
        problem = "the C API cannot run --rename-entry-point for HLSL";
    else if (backend == SPVC_BACKEND_CPP &&
             sets_option_of(compilation, OPTION(COMMON_BIT) | OPTION(GLSL_BIT)))
        problem = "the C API takes no compiler options with --cpp";
    if (problem)
        tool_conclude(compilation->reply, VERDICT_UNSUPPORTED, problem);
}

static void parse(Compilation *compilation) {
    spvc.context_parse_spirv(compilation->context, (const SpvId *)compilation->input.data,
                             compilation->input.size / sizeof(SpvId), &compilation->module);
}

static unsigned value_of(const Flag *flag) {
    if (!flag->value)
        return *(const unsigned *)flag->option->data;
    return flag->option->kind == VALUE_NUMBER ? flag_number(flag)
                                              : (unsigned)strtoul(flag->value, NULL, 16);
}

static void set_options(const Compilation *compilation, spvc_compiler_options options,
                        int language_bits) {
    const FlagList *flags = &compilation->flags;
    for (const Flag *flag = flags->items; flag < flags->items + flags->count; flag++)
        if (flag->option->code & language_bits)
            spvc.compiler_options_set_uint(options, (spvc_compiler_option)flag->option->code,
                                           value_of(flag));
}

// The stock program gives GLSL's options to every language. The C API does so only with the
// options of a compiler for GLSL.
static spvc_compiler_options glsl_options_for_other_language(Compilation *compilation) {
    spvc_compiler glsl;
    spvc_compiler_options options;
    if (compilation->backend == SPVC_BACKEND_GLSL ||
        !sets_option_of(compilation, OPTION(GLSL_BIT)) ||
        spvc.context_create_compiler(compilation->context, SPVC_BACKEND_GLSL, compilation->module,
                                     SPVC_CAPTURE_MODE_COPY, &glsl) != SPVC_SUCCESS ||
        spvc.compiler_create_compiler_options(glsl, &options) != SPVC_SUCCESS)
        return NULL;
    set_options(compilation, options, OPTION(GLSL_BIT));
    return options;
}

static void create_compiler(Compilation *compilation) {
    spvc_compiler_options glsl = glsl_options_for_other_language(compilation);
    if (spvc.context_create_compiler(compilation->context, compilation->backend,
                                     compilation->module, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &compilation->compiler) == SPVC_SUCCESS &&
        glsl)
        spvc.compiler_install_compiler_options(compilation->compiler, glsl);
}

static void set_msl_options(const Compilation *compilation, spvc_compiler_options options) {
    set_options(compilation, options, OPTION(MSL_BIT));
    spvc.compiler_options_set_uint(options, OPTION(MSL_IOS_SUPPORT_BASE_VERTEX_INSTANCE), 1);
    if (!has_flag(compilation, "--msl-ios"))
        spvc.compiler_options_set_uint(options, OPTION(MSL_EMULATE_CUBEMAP_ARRAY), 0);
    if (has_flag(compilation, "--msl-argument-buffer-tier") ||
        has_flag(compilation, "--msl-dynamic-buffer") ||
        has_flag(compilation, "--msl-inline-uniform-block"))
        spvc.compiler_options_set_uint(options, OPTION(MSL_ARGUMENT_BUFFERS), 1);
}

static void install_options(Compilation *compilation) {
    spvc_compiler_options options;
    if (spvc.compiler_create_compiler_options(compilation->compiler, &options) != SPVC_SUCCESS)
        return;
    set_options(compilation, options, OPTION(COMMON_BIT));
    if (compilation->backend == SPVC_BACKEND_GLSL) {
        set_options(compilation, options, OPTION(GLSL_BIT));
    } else if (compilation->backend == SPVC_BACKEND_MSL) {
        set_msl_options(compilation, options);
    } else if (compilation->backend == SPVC_BACKEND_HLSL) {
        set_options(compilation, options, OPTION(HLSL_BIT));
        spvc.compiler_options_set_uint(options, OPTION(HLSL_POINT_COORD_COMPAT),
                                       has_flag(compilation, "--hlsl-enable-compat"));
    }
    spvc.compiler_install_compiler_options(compilation->compiler, options);
}

// Plain GLSL and the oldest HLSL have no separate images and samplers.
static bool combines_samplers(const Compilation *compilation) {
    if (compilation->backend == SPVC_BACKEND_GLSL)
        return !has_flag(compilation, "--vulkan-semantics");
    const Flag *model = flags_find(&compilation->flags, "--shader-model");
    return compilation->backend == SPVC_BACKEND_HLSL &&
           (!model || flag_number(model) == DEFAULT_SHADER_MODEL);
}

static void build_dummy_sampler(Compilation *compilation) {
    spvc_variable_id sampler = 0;
    if (combines_samplers(compilation) ||
        (compilation->backend == SPVC_BACKEND_GLSL &&
         has_flag(compilation, "--vulkan-glsl-disable-ext-samplerless-texture-functions")))
        spvc.compiler_build_dummy_sampler_for_combined_images(compilation->compiler, &sampler);
    if (sampler != 0) {
        spvc.compiler_set_decoration(compilation->compiler, sampler, SpvDecorationDescriptorSet, 0);
        spvc.compiler_set_decoration(compilation->compiler, sampler, SpvDecorationBinding, 0);
    }
}

static void find_resources(Compilation *compilation) {
    spvc_compiler compiler = compilation->compiler;
    spvc_set active;
    if (!has_flag(compilation, "--remove-unused-variables"))
        spvc.compiler_create_shader_resources(compiler, &compilation->resources);
    else if (spvc.compiler_get_active_interface_variables(compiler, &active) == SPVC_SUCCESS &&
             spvc.compiler_create_shader_resources_for_active_variables(
                 compiler, &compilation->resources, active) == SPVC_SUCCESS)
        spvc.compiler_set_enabled_interface_variables(compiler, active);
}

ResourceList compilation_resources(const Compilation *compilation, spvc_resource_type type) {
    ResourceList list = {0};
    spvc.resources_get_resource_list_for_type(compilation->resources, type, &list.items,
                                              &list.count);
    return list;
}

static void flatten_buffers(Compilation *compilation) {
    static const spvc_resource_type types[] = {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER,
                                               SPVC_RESOURCE_TYPE_PUSH_CONSTANT};
    for (size_t t = 0; t < COUNT_OF(types) && has_flag(compilation, "--flatten-ubo"); t++) {
        ResourceList buffers = compilation_resources(compilation, types[t]);
        for (size_t i = 0; i < buffers.count; i++)
            spvc.compiler_flatten_buffer_block(compilation->compiler, buffers.items[i].id);
    }
}

static void inherit(spvc_compiler compiler, const spvc_combined_image_sampler *sampler,
                    SpvDecoration decoration) {
    if (spvc.compiler_has_decoration(compiler, sampler->image_id, decoration))
        spvc.compiler_set_decoration(
            compiler, sampler->combined_id, decoration,
            spvc.compiler_get_decoration(compiler, sampler->image_id, decoration));
}

static void combine_samplers(Compilation *compilation) {
    spvc_compiler compiler = compilation->compiler;
    const spvc_combined_image_sampler *samplers;
    size_t count = 0;
    if (combines_samplers(compilation) &&
        spvc.compiler_build_combined_image_samplers(compiler) == SPVC_SUCCESS)
        spvc.compiler_get_combined_image_samplers(compiler, &samplers, &count);
    for (size_t i = 0; i < count; i++) {
        if (has_flag(compilation, "--combined-samplers-inherit-bindings")) {
            inherit(compiler, &samplers[i], SpvDecorationDescriptorSet);
            inherit(compiler, &samplers[i], SpvDecorationBinding);
        }
        Buffer name = {0};
        buffer_printf(&name, "SPIRV_Cross_Combined%s%s",
                      spvc.compiler_get_name(compiler, samplers[i].image_id),
                      spvc.compiler_get_name(compiler, samplers[i].sampler_id));
        spvc.compiler_set_name(compiler, samplers[i].combined_id, buffer_text(&name));
        buffer_free(&name);
    }
}

static void compile(Compilation *compilation) {
    const char *source;
    if (spvc.compiler_compile(compilation->compiler, &source) == SPVC_SUCCESS)
        tool_output(compilation->reply, source, strlen(source));
}

typedef void Step(Compilation *compilation);

static Step *const REFLECTION[] = {parse, create_compiler, compile, NULL};
static Step *const TRANSLATION[] = {
    check_flags,
    parse,
    create_compiler,
    flag_steps_describe_interface,
    flag_steps_choose_entry_point,
    install_options,
    build_dummy_sampler,
    find_resources,
    flatten_buffers,
    flag_steps_rename_variables,
    combine_samplers,
    flag_steps_bind_hlsl,
    compile,
    NULL,
};

static void take_steps(void *argument) {
    Compilation *compilation = argument;
    for (Step *const *step = compilation->backend == SPVC_BACKEND_JSON ? REFLECTION : TRANSLATION;
         *step && compilation_goes_on(compilation); step++)
        (*step)(compilation);
}

static void on_error(void *argument, const char *message) {
    Compilation *compilation = argument;
    if (compilation_goes_on(compilation))
        tool_conclude(compilation->reply, VERDICT_REJECTED, message);
}

void cross_run(const ToolRequest *request, ToolReply *reply) {
    Compilation compilation = {.input = request->input, .reply = reply};
    flags_read(&CROSS_OPTIONS, request->settings, &compilation.flags);
    compilation.backend = cross_backend(&compilation.flags);
    if (spvc.context_create(&compilation.context) != SPVC_SUCCESS) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "cannot create a context");
        return;
    }
    spvc.context_set_error_callback(compilation.context, on_error, &compilation);
    call_and_catch(take_steps, &compilation, reply);
    spvc.context_destroy(compilation.context);
}
