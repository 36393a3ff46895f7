// An adapter for the `custom` target. Here SPIRV-Cross's reflection stands in for your library:
//
//   cc -shared -fPIC adapter.c -lspirv-cross-c-shared -o adapter.so
//   spvhound fuzz --lib adapter.so
#include <spirv_cross/spirv_cross_c.h>
#include <stdint.h>

int spvhound_run(const uint32_t *words, size_t word_count);

// Returns 0 if the library accepts the module.
int spvhound_run(const uint32_t *words, size_t word_count) {
    spvc_context context;
    if (spvc_context_create(&context) != SPVC_SUCCESS)
        return 1;
    spvc_parsed_ir module;
    spvc_compiler compiler;
    spvc_resources resources;
    spvc_result result = spvc_context_parse_spirv(context, words, word_count, &module);
    if (result == SPVC_SUCCESS)
        result = spvc_context_create_compiler(context, SPVC_BACKEND_NONE, module,
                                              SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler);
    if (result == SPVC_SUCCESS)
        result = spvc_compiler_create_shader_resources(compiler, &resources);
    spvc_context_destroy(context);
    return result;
}
