// The library also holds pixel formats, a rasterizer and window systems. The linker keeps each
// source file's code together, so a function with no telling name belongs with the last that had
// one.
#include "harness/targets/mesa/mesa.h"

static const char *const COMPILER[] = {"vtn_",      "spirv_",   "nir_",       "evaluate_",
                                       "glsl_",     "lvp_nir_", "lvp_lower_", "lvp_shader_",
                                       "lp_build_", NULL};
static const char *const OTHERS[] = {
    "_mesa_",   "blake3_",    "cso_",      "dd_",   "disk_cache_", "draw_", "llvmpipe_",
    "lp_rast_", "lp_scene_",  "lp_setup_", "lvp_",  "noop_",       "tc_",   "tgsi_",
    "trace_",   "translate_", "u_",        "util_", "vk_",         "wsi_",  NULL};

static bool has_symbols(const LibraryFunction *functions, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (functions[i].name && text_starts_with_any(functions[i].name, COMPILER))
            return true;
    return false;
}

size_t mesa_select_functions(LibraryFunction *functions, size_t count) {
    if (!has_symbols(functions, count))
        return count;
    size_t kept = 0;
    bool is_in_compiler = false;
    for (size_t i = 0; i < count; i++) {
        const char *name = functions[i].name ? functions[i].name : "";
        is_in_compiler = text_starts_with_any(name, COMPILER) ||
                         (is_in_compiler && !text_starts_with_any(name, OTHERS));
        if (is_in_compiler)
            functions[kept++] = functions[i];
    }
    return kept;
}
