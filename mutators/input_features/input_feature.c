#include "mutators/input_features/input_feature.h"

#include "spirv/bundle.h"

#include <string.h>

const InputFeature *const *input_features(Language language) {
    static const InputFeature *const none[] = {NULL};
    return language == LANGUAGE_SPIRV  ? SPIRV_FEATURES
           : language == LANGUAGE_LLVM ? LLVM_FEATURES
           : language == LANGUAGE_MLIR ? MLIR_FEATURES
                                       : none;
}

static const Instruction *first_site(const InputFeature *feature, const Module *module) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (feature->is_site(module, instruction))
            return instruction;
    return NULL;
}

// Comments and quoted text have no sites.
static TextSite next_text_site(const InputFeature *feature, const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == ';' || *at == '"')
            at += strcspn(at + 1, *at == ';' ? "\n" : "\"") + 1;
        if (!*at)
            break;
        TextSite site = strchr(" \n([{<", *at) ? feature->site_at(at + 1) : (TextSite){0};
        if (site.start)
            return site;
    }
    return (TextSite){0};
}

// Appends to `ordinary`, and returns whether there was a site.
static bool undo_in_text(const InputFeature *feature, Bytes input, Buffer *ordinary) {
    Buffer text = {0};
    buffer_assign(&text, input);
    const char *rest = buffer_text(&text);
    for (TextSite site; (site = next_text_site(feature, rest)).start;
         rest = site.start + site.length)
        buffer_printf(ordinary, "%.*s%s", (int)(site.start - rest), rest, feature->replacement);
    bool has_site = rest != buffer_text(&text);
    buffer_append_text(ordinary, rest);
    buffer_free(&text);
    return has_site;
}

static bool undo_in_module(const InputFeature *feature, Bytes input, Buffer *ordinary) {
    Module module = {0};
    module_parse(&module, input);
    // What a step adds is no site, and a step may move its own.
    Instruction **sites = ARENA_ARRAY(&module.arena, Instruction *, module.instruction_count + 1);
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, &module)
        if (feature->is_site(&module, instruction))
            sites[count++] = instruction;
    Pruning pruning = pruning_start(&module);
    for (size_t i = 0; i < count; i++)
        feature->undo_site(&pruning, sites[i]);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    Buffer written = {0};
    module_write(&module, &written);
    buffer_append(ordinary, written.data, written.size);
    buffer_free(&written);
    module_free(&module);
    return count > 0;
}

bool input_feature_can_be_undone(const InputFeature *feature) {
    return feature->undo_site || feature->replacement;
}

bool input_feature_undo(const InputFeature *feature, Bytes input, Buffer *ordinary) {
    ordinary->size = 0;
    if (feature->site_at)
        return undo_in_text(feature, input, ordinary);
    Bundle bundle = bundle_split(input);
    bool has_site = false;
    for (size_t i = 0; i < bundle.count; i++)
        has_site |= undo_in_module(feature, bundle.modules[i], ordinary);
    return has_site;
}

static bool is_in_text(const InputFeature *feature, Bytes input) {
    Buffer text = {0};
    buffer_assign(&text, input);
    bool is_there = feature->is_in_module
                        ? feature->is_in_module(buffer_text(&text))
                        : next_text_site(feature, buffer_text(&text)).start != NULL;
    buffer_free(&text);
    return is_there;
}

bool input_feature_find(const InputFeature *feature, Bytes input, Buffer *particulars) {
    if (!feature->is_site)
        return is_in_text(feature, input);
    Bundle bundle = bundle_split(input);
    Module module = {0};
    const Instruction *site = NULL;
    for (size_t i = 0; !site && i < bundle.count; i++) {
        module_parse(&module, bundle.modules[i]);
        site = first_site(feature, &module);
    }
    if (site && feature->particulars && particulars)
        buffer_append_text(particulars, feature->particulars(site));
    module_free(&module);
    return site != NULL;
}

const InputFeature *input_feature_unwritten(Language language, Bytes input, const Module *module) {
    bool is_parsed = language == LANGUAGE_SPIRV && module && bundle_split(input).count == 1;
    for (const InputFeature *const *each = input_features(language); *each; each++)
        if (((*each)->roles & INPUT_FEATURE_IS_UNWRITTEN) &&
            (is_parsed ? first_site(*each, module) != NULL
                       : input_feature_find(*each, input, NULL)))
            return *each;
    return NULL;
}

bool lane_count_is_ordinary(uint64_t lanes) {
    return lanes <= 4 || lanes == 8 || lanes == 16;
}

bool integer_width_is_ordinary(uint64_t width) {
    return width == 8 || width == 16 || width == 32 || width == 64;
}
