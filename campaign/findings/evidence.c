#include "campaign/findings/evidence.h"

#include "harness/input/assembly.h"
#include "harness/input/input.h"

#include <inttypes.h>
#include <string.h>

enum { FRAMES_SHOWN = 24, OUTPUT_SHOWN = 4 << 10, TEXT_SIZE_MAX = 128 << 10, HEX_LINE_BYTES = 32 };

const char *evidence_result(const RunResult *run_result, const Fault *fault) {
    return fault ? fault->kind : verdict_name(run_result->observation.tool->verdict);
}

static json_t *describe_stack(const Outcome *outcome) {
    json_t *stack = json_array();
    Buffer line = {0};
    for (size_t i = 0; i < outcome->frame_count && i < FRAMES_SHOWN; i++) {
        const Frame *frame = &outcome->frames[i];
        line.size = 0;
        if (frame->function)
            buffer_printf(&line, "%s ", frame->function);
        if (frame->file)
            buffer_printf(&line, "at %s:%u ", frame->file, frame->line);
        buffer_printf(&line, "(%s+0x%" PRIx64 ")", frame->module, frame->offset);
        json_array_append_new(stack, document_text(buffer_text(&line)));
    }
    buffer_free(&line);
    return stack;
}

void evidence_describe(json_t *record, const Subject *subject, const RunResult *run_result,
                       const Fault *fault) {
    const Observation *seen = &run_result->observation;
    if (fault)
        field_set_text(record, "id", fault->id);
    field_set_text(record, "target", subject->target->name);
    field_set_text(record, "build", subject->build.version);
    json_object_del(record, "library");
    if (text_equal(subject->build.version, LOCAL_BUILD))
        field_set_text(record, "library", build_entry_file(&subject->build));
    field_set_text(record, "tool", subject->target->summary);
    if (fault) {
        field_set_text(record, "kind", fault->kind);
        field_set_text(record, "title", fault->title);
        field_set_count(record, "rank", fault->rank);
        field_set_text(record, "signature", fault->signature);
        field_set_text(record, "detail", fault->detail);
    }
    field_set_flag(record, "input_valid", seen->input_validity == VALIDITY_VALID);
    field_set_text(record, "environment", run_result->settings.environment);
    field_set_text(record, "flags", run_result->settings.flags);
    field_set_text(record, "verdict", verdict_name(seen->tool->verdict));
    field_set_text(record, "message", seen->tool->message);
    field_set_text(record, "stage", seen->tool->stage);
    size_t length = strlen(seen->tool->log);
    field_set_text(record, "output",
                   seen->tool->log + (length > OUTPUT_SHOWN ? length - OUTPUT_SHOWN : 0));
    json_object_set_new(record, "stack", describe_stack(seen->tool));
}

void evidence_add_stock(json_t *record, const StockScript *script, bool with_folders) {
    Buffer commands = {0};
    stock_script_print(script, with_folders, &commands);
    json_t *stock = json_object();
    field_set_text(stock, "command", buffer_text(&commands));
    field_set_text(stock, "result", "unchecked");
    json_object_set_new(record, "stock", stock);
    buffer_free(&commands);
}

static void set_text(json_t *record, const char *form, const char *text, const char *prepare) {
    field_set_text(record, "text_form", form);
    field_set_text(record, "text", text);
    field_set_text(record, "prepare", prepare);
}

static void add_hex(json_t *record, const char *extension, Bytes input) {
    Buffer hex = {0};
    for (size_t i = 0; i < input.size; i++) {
        bool ends_line = (i + 1) % HEX_LINE_BYTES == 0 || i + 1 == input.size;
        buffer_printf(&hex, "%02x%s", input.data[i], ends_line ? "\n" : i % 4 == 3 ? " " : "");
    }
    set_text(record, "hex", buffer_text(&hex),
             path_format("xxd -r -p input.hex > input%s", extension).text);
    buffer_free(&hex);
}

static void add_module_text(json_t *record, Bytes module) {
    Buffer text = {0};
    Error unreadable;
    if (assembly_exact_text(module, &text)) {
        set_text(record, "assembly", buffer_text(&text),
                 path_format("spirv-as --target-env spv1.%u --preserve-numeric-ids input.spvasm "
                             "-o input.spv",
                             module.data[5])
                     .text);
    } else {
        add_hex(record, ".spv", module);
        if (assembly_from_binary(module, ASSEMBLY_RAW_IDS, &text, &unreadable))
            field_set_text(record, "disassembly", buffer_text(&text));
    }
    buffer_free(&text);
}

void evidence_add_text(json_t *record, Language language, Bytes input) {
    json_object_del(record, "disassembly");
    if (input.size > TEXT_SIZE_MAX) {
        set_text(record, "none", "", "");
    } else if (language == LANGUAGE_SPIRV) {
        add_module_text(record, input);
    } else {
        Buffer text = {0};
        buffer_assign(&text, input);
        set_text(record, "source", buffer_text(&text), "");
        if (!bytes_equal(bytes_of_text(field_text(record, "text")), input))
            add_hex(record, input_extension(language, input), input);
        buffer_free(&text);
    }
}
