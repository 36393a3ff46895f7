// One run of SPIRV-Cross through its C API, and the steps that flags add to it.
#pragma once

#include "harness/targets/cross/cross.h"

#define CROSS_FUNCTIONS(X)                                                                         \
    X(context_create)                                                                              \
    X(context_destroy)                                                                             \
    X(context_set_error_callback)                                                                  \
    X(context_parse_spirv)                                                                         \
    X(context_create_compiler)                                                                     \
    X(compiler_create_compiler_options)                                                            \
    X(compiler_options_set_uint)                                                                   \
    X(compiler_install_compiler_options)                                                           \
    X(compiler_mask_stage_output_by_location)                                                      \
    X(compiler_mask_stage_output_by_builtin)                                                       \
    X(compiler_rename_entry_point)                                                                 \
    X(compiler_get_entry_points)                                                                   \
    X(compiler_set_entry_point)                                                                    \
    X(compiler_build_dummy_sampler_for_combined_images)                                            \
    X(compiler_build_combined_image_samplers)                                                      \
    X(compiler_get_combined_image_samplers)                                                        \
    X(compiler_get_active_interface_variables)                                                     \
    X(compiler_set_enabled_interface_variables)                                                    \
    X(compiler_create_shader_resources_for_active_variables)                                       \
    X(compiler_create_shader_resources)                                                            \
    X(resources_get_resource_list_for_type)                                                        \
    X(compiler_flatten_buffer_block)                                                               \
    X(compiler_require_extension)                                                                  \
    X(compiler_has_decoration)                                                                     \
    X(compiler_get_decoration)                                                                     \
    X(compiler_set_decoration)                                                                     \
    X(compiler_get_name)                                                                           \
    X(compiler_set_name)                                                                           \
    X(compiler_set_member_name)                                                                    \
    X(compiler_get_type_handle)                                                                    \
    X(type_get_basetype)                                                                           \
    X(type_get_num_member_types)                                                                   \
    X(compiler_hlsl_set_resource_binding_flags)                                                    \
    X(compiler_hlsl_remap_num_workgroups_builtin)                                                  \
    X(compiler_hlsl_add_vertex_attribute_remap)                                                    \
    X(compiler_msl_add_discrete_descriptor_set)                                                    \
    X(compiler_msl_set_argument_buffer_device_address_space)                                       \
    X(compiler_msl_add_dynamic_buffer)                                                             \
    X(compiler_msl_add_inline_uniform_block)                                                       \
    X(compiler_msl_add_shader_input_2)                                                             \
    X(compiler_msl_add_shader_output_2)                                                            \
    X(compiler_msl_set_combined_sampler_suffix)                                                    \
    X(compiler_compile)                                                                            \
    X(msl_shader_interface_var_init_2)

#define DECLARE_FUNCTION(name) __typeof__(spvc_##name) *(name);
typedef struct {
    CROSS_FUNCTIONS(DECLARE_FUNCTION)
} CrossFunctions;
extern CrossFunctions spvc;

// The library's first error concludes the run, and no later step is taken.
typedef struct {
    Bytes input;
    ToolReply *reply;
    FlagList flags;
    spvc_backend backend;
    spvc_context context;
    spvc_parsed_ir module;
    spvc_compiler compiler;
    spvc_resources resources;
    unsigned dynamic_buffer_count;
    spvc_hlsl_binding_flags automatic_bindings;
} Compilation;

static inline bool compilation_goes_on(const Compilation *compilation) {
    return compilation->reply->verdict == VERDICT_ACCEPTED;
}

typedef struct {
    const spvc_reflected_resource *items;
    size_t count;
} ResourceList;

ResourceList compilation_resources(const Compilation *compilation, spvc_resource_type type);

// Each applies the flags of its kind, in the stock program's order.
void flag_steps_describe_interface(Compilation *compilation); // before an entry point is chosen
void flag_steps_choose_entry_point(Compilation *compilation);
void flag_steps_rename_variables(Compilation *compilation); // once the resources are known
void flag_steps_bind_hlsl(Compilation *compilation);
