#include "oracles/function_name.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_group(const char *text) {
    for (int depth = 0; *text; text++) {
        depth += strchr("<([{", *text) != NULL;
        depth -= strchr(">)]}", *text) != NULL;
        if (depth == 0)
            return text + 1;
    }
    return text;
}

static const char *copy_operator(const char *text, Buffer *name) {
    static const char *const angled[] = {"<<=", ">>=", "<=>", "<<", ">>",
                                         "<=",  ">=",  "->",  "<",  ">"};
    size_t length = strlen("operator");
    const char *symbol = text + length;
    size_t index = 0;
    while (index < COUNT_OF(angled) && !text_starts_with(symbol, angled[index]))
        index++;
    length += index < COUNT_OF(angled)         ? strlen(angled[index])
              : text_starts_with(symbol, "()") ? 2
                                               : strcspn(symbol, "(<");
    buffer_append(name, text, length);
    // Template arguments may follow, with or without a space.
    return text + length + strspn(text + length, " ");
}

static void shorten(const char *text, Buffer *name) {
    while (*text) {
        bool starts_part = !name->size || text_ends_with(buffer_text(name), "::");
        if (text_starts_with(text, "(anonymous namespace)::") ||
            text_starts_with(text, "{anonymous}::")) {
            text = skip_group(text) + 2;
        } else if (starts_part && text_starts_with(text, "operator") && text[8] != '_' &&
                   !isalnum((unsigned char)text[8])) {
            text = copy_operator(text, name);
        } else if (starts_part && text_starts_with(text, "decltype")) {
            text = skip_group(text + strcspn(text, "("));
        } else if (*text == '(') {
            // A lambda counts as the function that holds it.
            return;
        } else if (strchr("<[{", *text)) {
            text = skip_group(text);
        } else if (strchr(" *&", *text)) {
            buffer_resize(name, 0); // that was the return type
            text++;
        } else {
            buffer_append(name, text++, 1);
        }
    }
}

// A lambda in a std::function is compiled into the wrapper that calls it, whose second template
// argument names it.
static const char *unwrap_lambda(const char *name) {
    static const char wrapper[] = "std::_Function_handler<";
    if (!text_starts_with(name, wrapper))
        return name;
    const char *at = name + strlen(wrapper);
    while (*at && *at != ',')
        at = strchr("<(", *at) ? skip_group(at) : at + 1;
    return strstr(at, "::{lambda") || strstr(at, "::$_") ? at + 1 : name;
}

char *function_name_shorten(const char *name) {
    char *symbol = memory_copy_text(name), *demangled = NULL;
    if (!strchr(symbol, ' ')) {
        symbol[strcspn(symbol, ".")] = 0; // .cold, .isra.0, .part.1
        demangled = cplus_demangle_v3(symbol, DMGL_PARAMS);
    }
    Buffer shortened = {0};
    shorten(unwrap_lambda(demangled ? demangled : symbol), &shortened);
    char *result = memory_copy_text(shortened.size ? buffer_text(&shortened) : symbol);
    buffer_free(&shortened);
    free(demangled);
    free(symbol);
    return result;
}

const char *function_name_brief(const char *short_name) {
    static const char *const namespaces[] = {
        "spvtools::", "val::",  "opt::",  "analysis::",   "SPIRV::",
        "llvm::",     "mlir::", "LLVM::", "spirv_cross::"};
    for (size_t i = 0; i < COUNT_OF(namespaces); i++)
        if (text_starts_with(short_name, namespaces[i]))
            short_name += strlen(namespaces[i]);
    return short_name;
}
