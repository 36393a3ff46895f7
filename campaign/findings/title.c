#include "campaign/findings/title.h"

#include "campaign/findings/place.h"
#include "harness/builds/catalog.h"
#include "mutators/input_features/constructs.h"

#include <string.h>

enum { FLAGS_SHOWN = 3, CONSTRUCTS_SHOWN = 2 };

// A longer list has not been reduced, or says little.
static void append_flags(const Finding *finding, Buffer *title) {
    const Target *target = catalog_target(finding->target);
    const OptionTable *table = target ? target->options : NULL;
    TextList flags = {0};
    text_list_split(&flags, finding->flags, " ");
    for (size_t i = 0; flags.count <= FLAGS_SHOWN && i < flags.count; i++) {
        flags.items[i][strcspn(flags.items[i], "=")] = 0;
        const ToolOption *option = table ? option_named(table, flags.items[i]) : NULL;
        if (option && option->role != OPTION_IS_OWN &&
            !text_equal(option->name + strspn(option->name, "-"),
                        finding->culprit + strspn(finding->culprit, "-")))
            buffer_printf(title, " %s", flags.items[i]);
    }
    text_list_free(&flags);
}

static void append_tool(const Finding *finding, Buffer *title) {
    Path pass = place_llvm_pass(finding);
    buffer_append_text(title, finding->target);
    if (*pass.text && !strstr(finding->symptom, pass.text))
        buffer_printf(title, ", in the pass '%s'", pass.text);
    else if (*finding->stage && place_is_only_offsets(finding))
        buffer_printf(title, ", %s", finding->stage);
    else if (!*pass.text)
        append_flags(finding, title);
}

static void append_constructs(const Finding *finding, Buffer *title) {
    const Target *target = catalog_target(finding->target);
    TextList constructs = {0};
    // Wrong code names its operation, and the rest of its input only makes the result visible.
    if (target && finding->reduced && !finding->needs.count &&
        !text_equal(finding->kind, KIND_WRONG_CODE))
        constructs_list(target->language, buffer_bytes(&finding->input), &constructs);
    const TextList *names = finding->needs.count ? &finding->needs : &constructs;
    size_t shown = 0;
    for (size_t i = 0; i < names->count && shown < CONSTRUCTS_SHOWN; i++) {
        const char *name = names->items[i];
        // A message may name an opcode without its prefix.
        if (strstr(finding->symptom, name + (text_starts_with(name, "Op") ? strlen("Op") : 0)))
            break;
        buffer_printf(title, "%s%s", shown++ ? " and " : ", with ", name);
    }
    text_list_free(&constructs);
}

void title_write(Finding *finding) {
    if (!*finding->symptom) // an earlier spvhound had it as the title
        member_set(&finding->symptom, finding->title);
    Buffer title = {0};
    append_tool(finding, &title);
    buffer_printf(&title, ": %s", finding->symptom);
    append_constructs(finding, &title);
    member_set(&finding->title, buffer_text(&title));
    buffer_free(&title);
}
