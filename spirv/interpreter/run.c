#include "spirv/interpreter/objects.h"

// The memory limit grows with the step limit, since each access chain and call takes some.
enum { RUN_BYTES = 2 << 20, RUN_BYTES_PER_STEP = 128 };

static void run_entry(Machine *machine) {
    const PreparedEntry *entry = machine->entry;
    if (!entry)
        machine_stop(machine, CAUSE_NO_ENTRY_POINT, "");
    machine->ids = entry->ids;
    uint32_t model = entry->entry.model;
    if (model == SpvExecutionModelTaskNV || model == SpvExecutionModelMeshNV ||
        (model > SpvExecutionModelKernel && machine->options.is_portable))
        machine_stop(machine, CAUSE_UNSUPPORTED, "the execution model");
    control_enter(machine, machine_definition(machine, instruction_operand(entry->instruction, 1)));
    while (machine->depth > 0) {
        const Instruction *instruction = machine->next;
        machine_require(machine, instruction);
        machine->next = instruction->next;
        machine_decode(machine, instruction);
        machine_execute(machine);
    }
    outputs_finish(machine);
}

static void run_until_stop(Machine *machine) {
    if (setjmp(machine->exit) == 0) {
        run_entry(machine);
        machine->stop = machine->risk;
    }
}

bool interpreter_run(Interpreter *interpreter, const EntryPoint *entry, const RunOptions *options,
                     Invocation *invocation) {
    arena_reset(&invocation->arena);
    invocation->write_count = invocation->trace_count = 0;
    interpreter->run++;
    CallFrame frames[CALL_DEPTH_MAX + 1];
    frames[0] = (CallFrame){0};
    Machine machine = {.interpreter = interpreter,
                       .entry = (const PreparedEntry *)entry,
                       .invocation = invocation,
                       .options = *options,
                       .arena = &invocation->arena,
                       .risk = interpreter->risk,
                       .frames = frames};
    if (options->step_limit == 0)
        machine.options.step_limit = STEP_LIMIT_DEFAULT;
    machine.bytes_left = RUN_BYTES + RUN_BYTES_PER_STEP * machine.options.step_limit;
    run_until_stop(&machine);
    invocation->stop = machine.stop.cause ? machine.stop : (Stop){CAUSE_NONE, "", "", 0};
    invocation->steps = machine.steps;
    if (!invocation_is_complete(invocation))
        invocation->write_count = 0;
    return invocation->stop.cause == CAUSE_NONE;
}
