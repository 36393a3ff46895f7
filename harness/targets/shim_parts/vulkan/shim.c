#include "harness/targets/mesa/shim.h"

#include "harness/targets/shim_parts/vulkan/dispatch.h"
#include "harness/targets/shim_parts/vulkan/interface.h"
#include "harness/targets/shim_parts/vulkan/rules.h"
#include "oracles/wrong_code/driver_record.h"

#include <malloc.h>
#include <stdlib.h>

static VkPhysicalDevice physical;
static Features features;
static Device device;

// Those of the run in progress, kept for their memory.
static Interpreter *interpreter;
static Invocation invocation;
static Module module;
static Buffer records;

bool mesa_shim_open(const ToolLibrary *library, Error *error) {
    // A cache would spare the compiler its work, and write to the user's home folder.
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    // The queue's thread then runs shaders itself, and none starts before there is a device.
    setenv("LP_NUM_THREADS", "0", 1);
    // The address space that a thread's own heap reserves would count against the run's limit.
    mallopt(M_ARENA_MAX, 1);
    interpreter = interpreter_create();
    return vulkan_open(library, &physical, error) &&
           (features_read(physical, &features, error) ||
            fail(error, "%s: %s", library->path, error->text));
}

// A shader that the interpreter has run to its end neither hangs nor has undefined behaviour.
static void run_standard_inputs(const Pipeline *pipeline, const EntryPoint *entry,
                                ToolReply *reply) {
    tool_announce(reply, STAGE_RUNNING);
    for (uint32_t i = 0; i < STANDARD_INPUT_COUNT; i++) {
        InputWords input;
        input_standard(interpreter, i, &input);
        if (driver_predict(interpreter, entry, input_words(&input), &invocation))
            dispatch_workgroup(pipeline, interpreter, input_words(&input), i, &records);
    }
}

static void run_given_input(const Pipeline *pipeline, Bytes input, ToolReply *reply) {
    Words words = {(const uint32_t *)input.data, input.size / sizeof(uint32_t)};
    tool_announce(reply, STAGE_RUNNING);
    if (!dispatch_workgroup(pipeline, interpreter, words, 0, &records))
        tool_conclude(reply, VERDICT_UNSUPPORTED, "the module's buffers cannot be laid out");
}

static void run_entry_point(const ToolRequest *request, const EntryPoint *entry,
                            const Bindings *bindings, ToolReply *reply) {
    Pipeline pipeline = {&device, bindings, .stage = stage_of_model(entry->model)};
    tool_announce(reply, STAGE_COMPILING);
    pipeline_create(&pipeline, request->input, entry->name);
    if (pipeline.stage == VK_SHADER_STAGE_COMPUTE_BIT) {
        tool_announce(reply, STAGE_GENERATING);
        dispatch_nothing(&pipeline);
    }
    if (entry == driver_entry(interpreter) && request->extra.size)
        run_given_input(&pipeline, request->extra, reply);
    else if (entry == driver_entry(interpreter))
        run_standard_inputs(&pipeline, entry, reply);
    tool_announce(reply, "destroying the pipeline");
    pipeline_destroy(&pipeline);
}

static bool has_known_stage(void) {
    for (size_t i = 0; i < interpreter_entry_count(interpreter); i++)
        if (stage_of_model(interpreter_entry(interpreter, i)->model))
            return true;
    return false;
}

static bool is_supported(const ToolRequest *request, Bindings *bindings, Error *error) {
    if (module.swapped)
        return fail(error, "Vulkan takes a module only in the machine's own byte order");
    if (!has_known_stage())
        return fail(error, "the module has no compute, vertex or fragment shader");
    if (request->extra.size && !driver_entry(interpreter))
        return fail(error, DRIVER_NEEDS_ENTRY);
    return rules_allow_module(&features, &module, interpreter, error) &&
           bindings_read(&module, &features.properties.properties.limits, bindings, error);
}

void mesa_shim_run(const ToolRequest *request, ToolReply *reply) {
    Bindings bindings;
    Error reason;
    module_parse(&module, request->input);
    interpreter_load(interpreter, request->input);
    if (!is_supported(request, &bindings, &reason)) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, reason.text);
        return;
    }
    vulkan_start_run(reply);
    if (!device.handle) {
        tool_announce(reply, "creating the device");
        device_create(physical, &features, &device);
    }
    buffer_resize(&records, 0);
    for (size_t i = 0; i < interpreter_entry_count(interpreter); i++)
        if (stage_of_model(interpreter_entry(interpreter, i)->model))
            run_entry_point(request, interpreter_entry(interpreter, i), &bindings, reply);
    tool_announce(reply, "");
    tool_output(reply, records.data, records.size);
}
