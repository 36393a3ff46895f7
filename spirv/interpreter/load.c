// Prepares modules. What fails here is kept with its definition, and stops only a run that uses it.
#include "base/memory.h"
#include "base/text.h"
#include "spirv/interpreter/machine.h"

#include <stdlib.h>
#include <string.h>

enum { LOAD_STEP_LIMIT = 1 << 20, LOAD_BYTES_MAX = 8 << 20 };

Interpreter *interpreter_create(void) {
    return memory_zeroed(1, sizeof(Interpreter));
}

void interpreter_free(Interpreter *interpreter) {
    if (!interpreter)
        return;
    for (size_t i = 0; i < BUNDLE_MAX; i++)
        module_free(&interpreter->modules[i]);
    arena_free(&interpreter->arena);
    free(interpreter->entries);
    free(interpreter->resources);
    free(interpreter);
}

static void index_definitions(Interpreter *interpreter, size_t index) {
    const Module *module = &interpreter->modules[index];
    IdMap *ids = &interpreter->ids[index];
    *ids = (IdMap){.arena = &interpreter->arena, .salt = module->definitions.salt};
    id_map_reserve(ids, module->definitions.count);
    Definition *next = ARENA_ARRAY(&interpreter->arena, Definition, module->definitions.count);
    for (size_t i = 0; i < module->definitions.capacity; i++) {
        const IdMapSlot *slot = &module->definitions.slots[i];
        if (slot->id) {
            next->instruction = slot->value;
            next->ids = ids;
            id_map_put(ids, slot->id, next++);
        }
    }
}

static SetKind set_named(const char *name) {
    return text_equal(name, "GLSL.std.450")                    ? SET_GLSL
           : text_equal(name, "OpenCL.std")                    ? SET_OPENCL
           : text_equal(name, "SPV_AMD_shader_trinary_minmax") ? SET_TRINARY
           : text_starts_with(name, "SPV_AMD_")                ? SET_INEXACT
           : text_starts_with(name, "NonSemantic.") || strstr(name, "DebugInfo") ||
                   text_equal(name, "SPIRV.debug")
               ? SET_IGNORED
               : SET_UNKNOWN;
}

static void declare_entry(Machine *machine) {
    Interpreter *interpreter = machine->interpreter;
    const Instruction *instruction = machine->instruction;
    PreparedEntry entry = {
        {instruction_text(instruction, 2), instruction_operand(instruction, 0), {1, 1, 1}},
        instruction,
        machine->ids};
    ARRAY_PUSH(interpreter->entries, interpreter->entry_count, interpreter->entry_capacity, entry);
}

static void declare_constant(Machine *machine) {
    if (machine->opcode == SpvOpSpecConstantOp)
        machine_shift_opcode(machine);
    machine_execute(machine);
    machine_require(machine, machine->result->run == machine->interpreter->run);
    machine->result->run = EVERY_RUN;
}

static void declare_global(Machine *machine) {
    Interpreter *interpreter = machine->interpreter;
    const Instruction *instruction = machine->instruction;
    const GrammarEntry *info = instruction_info(instruction);
    Definition *result = machine->result;
    if (instruction->opcode == SpvOpEntryPoint) {
        declare_entry(machine);
    } else if (instruction->opcode == SpvOpMemoryModel) {
        uint32_t model = machine_literal(machine, 0);
        interpreter->pointer_width = model == SpvAddressingModelPhysical32 ? 32 : 64;
        interpreter->is_physical =
            model == SpvAddressingModelPhysical32 || model == SpvAddressingModelPhysical64;
    } else if (instruction->opcode == SpvOpTypeForwardPointer) {
        Definition *pointer = machine_definition(machine, machine_literal(machine, 0));
        if (pointer->instruction->opcode == SpvOpTypePointer)
            pointer->declared = data_type_define(machine, pointer);
        else
            machine_stop(machine, CAUSE_UNSUPPORTED, "");
    } else if (!result) {
        decorations_gather(machine);
    } else if (result->instruction != instruction) {
        machine_require(machine, false);
    } else if (instruction->opcode == SpvOpExtInstImport) {
        result->set = set_named(instruction_text(instruction, 1));
    } else if (info->is_type) {
        result->declared = data_type_define(machine, result);
    } else if (instruction->opcode == SpvOpVariable) {
        result->is_global = true;
        resource_declare(machine, result);
    } else if (info->is_constant || instruction->opcode == SpvOpUndef) {
        declare_constant(machine);
    } else if (info->has_type && instruction->opcode != SpvOpExtInst) {
        machine_stop(machine, CAUSE_UNSUPPORTED, "");
    }
}

// LocalSizeId and the WorkgroupSize constant name ids that are declared after them.
static void declare_local_size(Machine *machine) {
    Interpreter *interpreter = machine->interpreter;
    uint32_t mode = instruction_operand(machine->instruction, 1), function = 0, size[3];
    bool is_mode = (machine->opcode == SpvOpExecutionMode && mode == SpvExecutionModeLocalSize) ||
                   (machine->opcode == SpvOpExecutionModeId && mode == SpvExecutionModeLocalSizeId);
    if (is_mode)
        function = machine_literal(machine, 0);
    else if (!machine->result || machine->result->run != EVERY_RUN ||
             decoration_value(machine, machine->result, NO_MEMBER, SpvDecorationBuiltIn) !=
                 SpvBuiltInWorkgroupSize)
        return;
    for (size_t i = 0; i < COUNT_OF(size); i++)
        size[i] = !is_mode ? (uint32_t)datum_lane(machine->result->value, i).bits
                  : mode == SpvExecutionModeLocalSize
                      ? machine_literal(machine, 2 + i)
                      : (uint32_t)machine_argument(machine, 2 + i).lanes->bits;
    machine_charge(machine, interpreter->entry_count);
    for (size_t i = 0; i < interpreter->entry_count; i++) {
        PreparedEntry *entry = &interpreter->entries[i];
        if (entry->ids == machine->ids &&
            (!is_mode || instruction_operand(entry->instruction, 1) == function))
            memcpy(entry->entry.local_size, size, sizeof size);
    }
}

// Its operands are a name and then the type of linkage.
static const Decoration *linkage_of(Machine *machine, const Definition *definition) {
    const Decoration *linkage =
        decoration_find(machine, definition, NO_MEMBER, SpvDecorationLinkageAttributes);
    return linkage && linkage->operands.count >= 2 ? linkage : NULL;
}

static bool is_import(const Decoration *linkage) {
    return linkage->operands.data[linkage->operands.count - 1] == SpvLinkageTypeImport;
}

static bool is_export_for(const Decoration *linkage, const Decoration *import) {
    return linkage && !is_import(linkage) && linkage->operands.count == import->operands.count &&
           memcmp(linkage->operands.data, import->operands.data,
                  (import->operands.count - 1) * sizeof(uint32_t)) == 0;
}

static void resolve_import(Machine *machine) {
    Definition *definition = machine->result;
    const Decoration *import = linkage_of(machine, definition);
    if (!import || !is_import(import) ||
        decoration_find(machine, definition, NO_MEMBER, SpvDecorationBuiltIn))
        return;
    for (size_t i = 0; i < machine->interpreter->module_count; i++) {
        const IdMap *ids = &machine->interpreter->ids[i];
        machine_charge_items(machine, ids->capacity);
        for (size_t slot = 0; slot < ids->capacity; slot++) {
            Definition *other = ids->slots[slot].value;
            if (!is_export_for(linkage_of(machine, other), import))
                continue;
            if (definition->exported)
                machine_stop(machine, CAUSE_UNSUPPORTED, "an import with several exports");
            definition->exported = other;
        }
    }
    if (!definition->exported)
        machine_stop(machine, CAUSE_UNSUPPORTED, "an import without an export");
}

static void attempt(Machine *machine, const Instruction *instruction, void (*step)(Machine *)) {
    machine_decode(machine, instruction);
    if (setjmp(machine->exit) == 0) {
        step(machine);
    } else if (machine->result) {
        Stop *failure = ARENA_ARRAY(machine->arena, Stop, 1);
        *failure = machine->stop;
        machine->result->failure = failure;
    } else if (machine->stop.cause == CAUSE_STEP_LIMIT ||
               machine->stop.cause == CAUSE_MEMORY_LIMIT) {
        // A decoration is lost, so nothing that follows can be trusted.
        machine->options.step_limit = machine->bytes_left = 0;
    }
}

static void for_each_global(Machine *machine, const Module *module, void (*step)(Machine *)) {
    for (const Instruction *each = module->first; each && each->opcode != SpvOpFunction;
         each = each->next)
        attempt(machine, each, step);
}

void interpreter_load(Interpreter *interpreter, Bytes bytes) {
    Bundle bundle = bundle_split(bytes);
    arena_reset(&interpreter->arena);
    interpreter->module_count = bundle.count;
    interpreter->entry_count = interpreter->resource_count = 0;
    interpreter->pointer_width = 64;
    interpreter->is_physical = false;
    interpreter->run = 1;
    Machine machine = {.interpreter = interpreter,
                       .options.step_limit = LOAD_STEP_LIMIT,
                       .arena = &interpreter->arena,
                       .bytes_left = LOAD_BYTES_MAX};
    for (size_t i = 0; i < bundle.count; i++) {
        module_parse(&interpreter->modules[i], bundle.modules[i]);
        index_definitions(interpreter, i);
        machine.ids = &interpreter->ids[i];
        for_each_global(&machine, &interpreter->modules[i], declare_global);
        for_each_global(&machine, &interpreter->modules[i], declare_local_size);
    }
    for (size_t i = 0; i < bundle.count; i++) {
        machine.ids = &interpreter->ids[i];
        FOR_EACH_INSTRUCTION (each, &interpreter->modules[i])
            if (each->opcode == SpvOpFunction || each->opcode == SpvOpVariable)
                attempt(&machine, each, resolve_import);
    }
    interpreter->risk = machine.risk;
}

const Module *interpreter_module(const Interpreter *interpreter) {
    return &interpreter->modules[0];
}

size_t interpreter_entry_count(const Interpreter *interpreter) {
    return interpreter->entry_count;
}

const EntryPoint *interpreter_entry(const Interpreter *interpreter, size_t index) {
    return index < interpreter->entry_count ? &interpreter->entries[index].entry : NULL;
}

const EntryPoint *interpreter_find_entry(const Interpreter *interpreter, const char *name,
                                         uint32_t model) {
    for (size_t i = 0; i < interpreter->entry_count; i++) {
        const EntryPoint *entry = &interpreter->entries[i].entry;
        if (text_equal(entry->name, name) && (model == GRAMMAR_ABSENT || entry->model == model))
            return entry;
    }
    return NULL;
}
