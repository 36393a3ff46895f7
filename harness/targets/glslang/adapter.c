// Takes the steps of the stock program through the C interface.
#include "harness/targets/glslang/glslang.h"
#include "oracles/glsl/stage.h"

#include <dlfcn.h>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

// clang-format off
#define GLSLANG_FUNCTIONS(X)                                                                       \
    X(initialize_process) X(shader_create) X(shader_delete)                                        \
    X(shader_preprocess) X(shader_parse) X(shader_get_info_log) X(program_create)                  \
    X(program_delete) X(program_add_shader) X(program_link) X(program_map_io)                      \
    X(program_get_info_log) X(program_SPIRV_generate_with_options) X(program_SPIRV_get_ptr)        \
    X(program_SPIRV_get_size)
// clang-format on

static struct {
#define FUNCTION_POINTER(name) __typeof__(glslang_##name) *(name);
    GLSLANG_FUNCTIONS(FUNCTION_POINTER)
} glslang;
static const glslang_resource_t *limits;

// Releases after the one whose headers are here have added members, for which zero is the default.
#define WITH_LATER_MEMBERS(Type)                                                                   \
    struct {                                                                                       \
        Type known;                                                                                \
        void *later[16];                                                                           \
    }

static bool load_limits(const ToolLibrary *library, Error *error) {
    Path path = path_join(path_parent(library->path).text, "libglslang-default-resource-limits.so");
    ToolLibrary sibling = {.handle = dlopen(path.text, RTLD_NOW), .path = path.text};
    __typeof__(glslang_default_resource) *default_resource;
    if (!sibling.handle)
        return fail(error, "%s", dlerror());
    if (!tool_bind(&sibling, "glslang_default_resource", &default_resource, error))
        return false;
    limits = default_resource();
    return true;
}

bool glslang_open(const ToolLibrary *library, Error *error) {
#define BIND_FUNCTION(name)                                                                        \
    if (!tool_bind(library, "glslang_" #name, &glslang.name, error))                               \
        return false;
    GLSLANG_FUNCTIONS(BIND_FUNCTION)
    return load_limits(library, error) &&
           (glslang.initialize_process() || fail(error, "%s: does not start", library->path));
}

static void describe_input(const ToolRequest *request, glslang_input_t *input) {
    enum { STOCK_DEFAULT_VERSION = 100 };
    input->language = GLSLANG_SOURCE_GLSL;
    input->stage = (glslang_stage_t)(glsl_stage_named(request->settings->flags) - GLSL_STAGES);
    input->code = (const char *)request->input.data;
    input->default_version = STOCK_DEFAULT_VERSION;
    input->default_profile = GLSLANG_NO_PROFILE;
    input->resource = limits;
    // Warnings would push the errors out of the message.
    input->messages = GLSLANG_MSG_SUPPRESS_WARNINGS_BIT;
    if (!*request->settings->environment)
        return;
    input->client = GLSLANG_CLIENT_VULKAN;
    input->client_version = GLSLANG_TARGET_VULKAN_1_2;
    input->target_language = GLSLANG_TARGET_SPV;
    input->target_language_version = GLSLANG_TARGET_SPV_1_5;
    input->messages |= GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT;
}

static void write_module(glslang_program_t *program, glslang_stage_t stage, ToolReply *reply) {
    static WITH_LATER_MEMBERS(glslang_spv_options_t) options = {.known.disable_optimizer = true};
    glslang.program_SPIRV_generate_with_options(program, stage, &options.known);
    tool_output(reply, glslang.program_SPIRV_get_ptr(program),
                glslang.program_SPIRV_get_size(program) * sizeof(uint32_t));
}

static void link_shader(glslang_shader_t *shader, const glslang_input_t *input, ToolReply *reply) {
    bool writes_module = input->target_language == GLSLANG_TARGET_SPV;
    glslang_program_t *program = glslang.program_create();
    glslang.program_add_shader(program, shader);
    if (!glslang.program_link(program, (int)input->messages) ||
        (writes_module && !glslang.program_map_io(program)))
        tool_conclude(reply, VERDICT_REJECTED, glslang.program_get_info_log(program));
    else if (writes_module)
        write_module(program, input->stage, reply);
    glslang.program_delete(program);
}

void glslang_run(const ToolRequest *request, ToolReply *reply) {
    WITH_LATER_MEMBERS(glslang_input_t) input = {0};
    describe_input(request, &input.known);
    glslang_shader_t *shader = glslang.shader_create(&input.known);
    if (glslang.shader_preprocess(shader, &input.known) &&
        glslang.shader_parse(shader, &input.known))
        link_shader(shader, &input.known, reply);
    else
        tool_conclude(reply, VERDICT_REJECTED, glslang.shader_get_info_log(shader));
    glslang.shader_delete(shader);
}
