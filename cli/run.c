#include "campaign/document.h"
#include "cli/command.h"
#include "harness/exec/services.h"
#include "spirv/bundle.h"
#include "spirv/interpreter/inputs.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_STEPS = 1000000, STEPS_MAX = 20000000 };

// The interpreter follows any layout and any logical pointer, as a legalizing optimizer must.
#define LENIENT_FLAGS "--before-hlsl-legalization --skip-block-layout --relax-struct-store"

static bool check_valid(const char *path, Bytes bytes, Error *error) {
    Bundle bundle = bundle_split(bytes);
    for (size_t i = 0; i < bundle.count; i++) {
        const Outcome *outcome =
            service_run(&target_val, bundle.modules[i], &(Settings){.flags = LENIENT_FLAGS}, error);
        if (!outcome)
            return fail(error, "%s: cannot validate it: %s", path, error->text);
        if (outcome->verdict != VERDICT_ACCEPTED)
            return fail(error, "%s: %s: %.*s", path,
                        outcome->verdict == VERDICT_REJECTED ? "not a valid module"
                                                             : "the validator fails on it",
                        (int)strcspn(outcome->message, "\n"), outcome->message);
    }
    return true;
}

static bool load(Reproducer *reproducer, Interpreter *interpreter, Error *error) {
    const char *path = reproducer->path.text;
    Input *input = &reproducer->input;
    if (!input_is_convertible(input->language, LANGUAGE_SPIRV))
        return fail(error, "%s: it is %s, and only SPIR-V can be run", path,
                    language_name(input->language));
    if (!input_convert(input, LANGUAGE_SPIRV, path, error) ||
        !check_valid(path, buffer_bytes(&input->bytes), error))
        return false;
    interpreter_load(interpreter, buffer_bytes(&input->bytes));
    return interpreter_entry_count(interpreter) > 0 ||
           fail(error, "%s: the module has no entry point", path);
}

static bool choose_input(const Arguments *arguments, const Reproducer *reproducer,
                         const Interpreter *interpreter, InputWords *input, Error *error) {
    const char *stored = reproducer->is_finding ? reproducer->finding.wrong_code.input : "";
    const char *text = arguments_text(arguments, "input", *stored ? stored : NULL);
    if (!text)
        input_standard(interpreter, 0, input);
    return !text || input_parse(text, input, error) || fail(error, "--input: %s", error->text);
}

static json_t *describe_value(Number value) {
    switch (value.certainty == VALUE_UNDEFINED ? NUMBER_OPCODE : value.kind) {
    case NUMBER_BOOL:
        return json_boolean(value.bits);
    case NUMBER_SIGNED:
        return json_integer(number_signed(value));
    case NUMBER_UNSIGNED:
        return value.bits <= INT64_MAX ? json_integer((json_int_t)value.bits)
                                       : json_real((double)value.bits);
    case NUMBER_FLOAT:
        return isfinite(number_real(value)) ? json_real(number_real(value)) : json_null();
    default:
        return json_null();
    }
}

static json_t *describe_write(const PortWrite *write) {
    static const char *const kinds[] = {"bool", "uint", "int", "float", "opcode"};
    const Port *port = &write->port;
    Number value = write->value;
    // As in the text, the two zeros read alike.
    value.bits = value.certainty == VALUE_EITHER_ZERO ? 0 : value.bits;
    json_t *entry = json_object();
    Buffer text = {0};
    port_write_describe(port, value, &text);
    field_set_text(entry, "text", buffer_text(&text));
    buffer_free(&text);
    field_set_text(entry, "port", port_kind_name(port->kind));
    if (port->set != PORT_NO_SET)
        field_set_count(entry, "set", port->set);
    field_set_count(entry, "index", port->index);
    field_set_count(entry, "element", port->element);
    field_set_count(entry, "effect", port->sequence);
    field_set_count(entry, "offset", port->offset);
    field_set_text(entry, "type", kinds[value.kind]);
    field_set_count(entry, "size", value.size);
    field_set_text(entry, "certainty", certainty_name(value.certainty));
    json_object_set_new(entry, "value", describe_value(value));
    json_object_set_new(entry, "bits",
                        value.certainty == VALUE_UNDEFINED
                            ? json_null()
                            : json_sprintf("0x%0*" PRIx64, (int)value.size * 2, value.bits));
    return entry;
}

static json_t *describe_run(const EntryPoint *entry, const Invocation *invocation) {
    const GrammarEntry *model = grammar_enumerant(KIND_ExecutionModel, entry->model);
    json_t *run = json_object();
    field_set_text(run, "name", entry->name);
    field_set_text(run, "model", model ? model->name : "");
    field_set_flag(run, "verdict", invocation->stop.cause == CAUSE_NONE);
    if (invocation->stop.cause != CAUSE_NONE) {
        Buffer reason = {0};
        stop_describe(&invocation->stop, &reason);
        field_set_text(run, "cause", stop_cause_name(invocation->stop.cause));
        field_set_text(run, "detail", invocation->stop.detail);
        field_set_text(run, "operation", invocation->stop.operation);
        field_set_text(run, "reason", buffer_text(&reason));
        buffer_free(&reason);
    }
    field_set_count(run, "steps", invocation->steps);
    json_t *writes = field_array(run, "writes");
    for (size_t i = 0; i < invocation->write_count; i++)
        json_array_append_new(writes, describe_write(&invocation->writes[i]));
    return run;
}

static void print_runs(const json_t *document) {
    size_t index, position;
    const json_t *run, *write;
    json_array_foreach (json_object_get(document, "entry_points"), index, run) {
        const json_t *writes = json_object_get(run, "writes");
        printf("%s (%s), with --input %s:\n", field_text(run, "name"), field_text(run, "model"),
               field_text(document, "input"));
        json_array_foreach (writes, position, write)
            printf("  %s\n", field_text(write, "text"));
        if (!field_flag(run, "verdict"))
            printf("  no verdict: %s\n", field_text(run, "reason"));
        else if (json_array_size(writes) == 0)
            puts("  it writes nothing");
    }
}

static ExitStatus status_for(StopCause cause) {
    bool is_modules_fault = cause == CAUSE_UNDEFINED_BEHAVIOUR ||
                            cause == CAUSE_UNDEFINED_ARITHMETIC || cause == CAUSE_UNDEFINED_CHOICE;
    return cause == CAUSE_NONE ? EXIT_CLEAN : is_modules_fault ? EXIT_FOUND : EXIT_UNABLE;
}

static ExitStatus run_entries(const Arguments *arguments, Interpreter *interpreter,
                              const RunOptions *options) {
    const char *wanted = arguments_text(arguments, "entry", NULL);
    json_t *document = document_create();
    Buffer input = {0};
    input_describe(options->input, &input);
    field_set_text(document, "input", buffer_text(&input));
    Invocation invocation = {0};
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; i < interpreter_entry_count(interpreter); i++) {
        const EntryPoint *entry = interpreter_entry(interpreter, i);
        if (wanted && !text_equal(entry->name, wanted))
            continue;
        interpreter_run(interpreter, entry, options, &invocation);
        json_array_append_new(field_array(document, "entry_points"),
                              describe_run(entry, &invocation));
        ExitStatus own = status_for(invocation.stop.cause);
        status = own > status ? own : status;
    }
    if (arguments_has(arguments, "json"))
        document_print(document, stdout);
    else
        print_runs(document);
    invocation_free(&invocation);
    buffer_free(&input);
    json_decref(document);
    return status;
}

static bool check_entry(const char *name, const char *path, const Interpreter *interpreter,
                        Error *error) {
    return !name || interpreter_find_entry(interpreter, name, GRAMMAR_ABSENT) ||
           fail(error, "%s: it has no entry point '%s'; without --entry, all are run", path, name);
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    Reproducer reproducer;
    InputWords input;
    uint64_t steps = DEFAULT_STEPS;
    Interpreter *interpreter = interpreter_create();
    ExitStatus status = EXIT_UNABLE;
    if (reproducer_open(arguments->operands.items[0], &reproducer, error) &&
        arguments_number(arguments, "steps", 1, STEPS_MAX, &steps, error) &&
        load(&reproducer, interpreter, error) &&
        choose_input(arguments, &reproducer, interpreter, &input, error) &&
        check_entry(arguments_text(arguments, "entry", NULL), reproducer.path.text, interpreter,
                    error)) {
        status = run_entries(arguments, interpreter,
                             &(RunOptions){.input = input_words(&input), .step_limit = steps});
        if (status == EXIT_UNABLE)
            fail(error, "%s: the interpreter could not run it to its end", reproducer.path.text);
    }
    interpreter_free(interpreter);
    reproducer_close(&reproducer);
    return status;
}

static const Option OPTIONS[] = {
    {"input", "W,W,...", "the words that it reads, repeated as needed, such as 7,-1,0xff,1.5", 0},
    {"entry", "NAME", "run this entry point alone", 0},
    {"steps", "N", "give up after about so many instructions (default: 1000000)", 0},
    OPTION_JSON,
    OPTION_VERBOSE,
    {0},
};

const Command command_run = {
    .name = "run",
    .operands = "FILE",
    .summary = "Interpret a module and print what it writes",
    .options = OPTIONS,
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
