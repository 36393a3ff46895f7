#include "harness/coverage/symbolizer.h"

#include "base/files.h"
#include "base/key_map.h"
#include "base/log.h"
#include "base/memory.h"
#include "oracles/function_name.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    LoadedModule loaded;
    Library *library; // opened at its first frame
    bool own;
} MappedLibrary;

struct Symbolizer {
    MappedLibrary modules[CHANNEL_MODULES_MAX];
    size_t module_count;
    KeyMap frame_numbers; // by address: 1 + an index into `frames`
    Frame *frames;
    size_t frame_count;
    size_t frame_capacity;
};

// The optimizer and the linker call into libSPIRV-Tools.so, which has the same maintainers.
static bool is_own(const char *module, const char *tool) {
    static const char suite[] = "libSPIRV-Tools";
    return text_equal(module, tool) ||
           (text_starts_with(module, suite) && text_starts_with(tool, suite));
}

Symbolizer *symbolizer_create(const Channel *channel, const char *tool_library) {
    Symbolizer *symbolizer = memory_zeroed(1, sizeof *symbolizer);
    for (size_t i = 0; i < channel->module_count && i < CHANNEL_MODULES_MAX; i++) {
        MappedLibrary *module = &symbolizer->modules[symbolizer->module_count++];
        module->loaded = channel->modules[i];
        module->own = is_own(path_name(module->loaded.path), path_name(tool_library));
    }
    return symbolizer;
}

void symbolizer_destroy(Symbolizer *symbolizer) {
    if (!symbolizer)
        return;
    for (size_t i = 0; i < symbolizer->module_count; i++)
        library_close(symbolizer->modules[i].library);
    for (size_t i = 0; i < symbolizer->frame_count; i++)
        free((char *)symbolizer->frames[i].function);
    free(symbolizer->frames);
    key_map_free(&symbolizer->frame_numbers);
    free(symbolizer);
}

static MappedLibrary *module_at(Symbolizer *symbolizer, uint64_t address) {
    for (size_t i = 0; i < symbolizer->module_count; i++) {
        MappedLibrary *module = &symbolizer->modules[i];
        if (address >= module->loaded.start && address < module->loaded.end)
            return module;
    }
    return NULL;
}

static Frame look_up(MappedLibrary *module, uint64_t address) {
    Frame frame = {.module = path_name(module->loaded.path),
                   .offset = address - module->loaded.base,
                   .own = module->own};
    Error error;
    if (!module->library && !(module->library = library_open(module->loaded.path, &error))) {
        log_verbose("a frame has no name: %s", error.text);
        return frame;
    }
    const LibraryFunction *function = library_function_at(module->library, frame.offset);
    frame.function_offset = function ? function->start : frame.offset;
    if (function && function->name)
        frame.function = function_name_shorten(function->name);
    frame.path = library_source_line(module->library, frame.offset, &frame.line);
    frame.file = frame.path ? path_name(frame.path) : NULL;
    return frame;
}

size_t symbolizer_describe(Symbolizer *symbolizer, const uint64_t *addresses, size_t count,
                           Frame *frames) {
    size_t kept = 0;
    bool has_own_frame = false; // ASan puts a frame of its own before the worker's
    for (size_t i = 0; i < count; i++) {
        MappedLibrary *module = module_at(symbolizer, addresses[i]);
        if (!module || text_starts_with(path_name(module->loaded.path), "shim-"))
            continue;
        // The worker has no name. Beyond the tool's frames, the rest is the worker's start-up.
        if (!module->loaded.path[0]) {
            if (has_own_frame)
                break;
            continue;
        }
        uint64_t *number = key_map_at(&symbolizer->frame_numbers, addresses[i]);
        if (!*number) {
            Frame frame = look_up(module, addresses[i]);
            ARRAY_PUSH(symbolizer->frames, symbolizer->frame_count, symbolizer->frame_capacity,
                       frame);
            *number = symbolizer->frame_count;
        }
        has_own_frame = has_own_frame || module->own;
        frames[kept++] = symbolizer->frames[*number - 1];
    }
    return kept;
}
