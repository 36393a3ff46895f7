// Branches, calls and the ends of an invocation. Merge instructions say nothing of what runs.
#include "spirv/interpreter/objects.h"

enum { PHIS_PER_BLOCK_MAX = 1024 };

static bool is_line(const Instruction *instruction) {
    return instruction_is(instruction, SpvOpLine) || instruction_is(instruction, SpvOpNoLine);
}

// Lines, and debug instructions such as DebugScope, may stand between phis and parameters.
static const Instruction *next_semantic(Machine *machine, const Instruction *instruction) {
    while (is_line(instruction->next) ||
           (instruction_is(instruction->next, SpvOpExtInst) &&
            machine_definition(machine, instruction_operand(instruction->next, 2))->set ==
                SET_IGNORED)) {
        machine_charge(machine, 1);
        instruction = instruction->next;
    }
    return instruction->next;
}

static Datum incoming_value(Machine *machine, Id predecessor) {
    machine_charge(machine, 1);
    machine_charge_items(machine, machine->arguments.count);
    size_t pair = 0;
    while (machine_literal(machine, pair + 1) != predecessor)
        pair += 2;
    return machine_argument(machine, pair);
}

// All phis read before any writes, so one that takes another of the block gets a copy.
static const Instruction *run_phis(Machine *machine, const Instruction *label, Id predecessor) {
    Datum values[PHIS_PER_BLOCK_MAX];
    size_t count = 0;
    const Instruction *first = next_semantic(machine, label), *phi = first;
    for (; instruction_is(phi, SpvOpPhi); phi = next_semantic(machine, phi)) {
        machine_decode(machine, phi);
        if (count == PHIS_PER_BLOCK_MAX)
            machine_stop(machine, CAUSE_MEMORY_LIMIT, "too many phis");
        Datum value = incoming_value(machine, predecessor);
        machine_charge_items(machine, count);
        values[count] = value;
        for (const Instruction *earlier = first; earlier != phi; earlier = earlier->next) {
            const Definition *written = id_map_get(machine->ids, instruction_result(earlier));
            if (written && written->run == machine->interpreter->run &&
                written->value.lanes == value.lanes) {
                values[count] = machine_temporary(machine, value.type);
                machine_copy(machine, values[count], value);
            }
        }
        count++;
    }
    phi = first;
    for (size_t i = 0; i < count; i++, phi = next_semantic(machine, phi)) {
        machine_decode(machine, phi);
        machine_copy(machine, machine_result(machine), values[i]);
        machine_finish(machine, machine->result);
    }
    return phi;
}

static void go_to(Machine *machine, Id block) {
    CallFrame *frame = &machine->frames[machine->depth];
    const Instruction *label = machine_definition(machine, block)->instruction;
    machine_require(machine, label->opcode == SpvOpLabel);
    Id predecessor = frame->block;
    frame->block = block;
    machine->instruction = label;
    machine_trace(machine, block, NULL);
    machine->next = run_phis(machine, label, predecessor);
    machine->result = NULL;
}

static void switch_to_case(Machine *machine) {
    Datum selector = machine_argument(machine, 0);
    uint64_t value = machine_choose(machine, *selector.lanes, "branch");
    size_t words = selector.type->width == 64 ? 2 : 1, target = 1;
    for (size_t i = 2; i + words < machine->arguments.count && target == 1; i += words + 1) {
        uint64_t literal = machine_literal(machine, i);
        if (words == 2)
            literal |= (uint64_t)machine_literal(machine, i + 1) << 32;
        if ((literal & width_mask(selector.type->width)) == value)
            target = i + words;
    }
    go_to(machine, machine_literal(machine, target));
}

static void push_frame(Machine *machine, const Definition *function, const Instruction *call) {
    const Instruction *header = function->instruction;
    machine_require(machine, header->opcode == SpvOpFunction);
    for (size_t i = 1; i <= machine->depth; i++)
        if (machine->frames[i].function == function)
            machine_stop(machine, CAUSE_UNSUPPORTED, "recursion");
    if (machine->depth == CALL_DEPTH_MAX)
        machine_stop(machine, CAUSE_MEMORY_LIMIT, "calls are too deep");
    bool is_pure =
        instruction_operand(header, 2) & (SpvFunctionControlPureMask | SpvFunctionControlConstMask);
    size_t pure_depth = is_pure ? machine->depth + 1 : machine->frames[machine->depth].pure_depth;
    machine->frames[++machine->depth] =
        (CallFrame){.function = function, .call = call, .pure_depth = pure_depth};
}

static void start_body(Machine *machine, const Instruction *label) {
    if (!instruction_is(label, SpvOpLabel))
        machine_stop(machine, CAUSE_UNSUPPORTED, "a function without a body");
    go_to(machine, instruction_result(label));
}

void control_enter(Machine *machine, const Definition *function) {
    machine->ids = function->ids;
    push_frame(machine, function, NULL);
    const Instruction *each = next_semantic(machine, function->instruction);
    for (uint32_t i = 0; instruction_is(each, SpvOpFunctionParameter);
         each = next_semantic(machine, each), i++) {
        machine_charge(machine, 1);
        machine_decode(machine, each);
        variable_bind_parameter(machine, machine->result, i);
        machine_finish(machine, machine->result);
    }
    start_body(machine, each);
}

static bool is_reference(Datum value) {
    return value.type->kind == DATA_POINTER && value.lanes->certainty == VALUE_EXACT &&
           value.lanes->bits != 0;
}

static bool is_by_value(Machine *machine, const Definition *parameter) {
    for (const Decoration *each = parameter->decorations; each; each = each->next) {
        machine_charge(machine, 1);
        if (each->kind == SpvDecorationFuncParamAttr && each->operands.count &&
            each->operands.data[0] == SpvFunctionParameterAttributeByVal)
            return true;
    }
    return false;
}

static void pass_argument(Machine *machine, Definition *parameter, Datum argument) {
    Datum value = machine_define(machine, parameter);
    machine_copy(machine, value, argument);
    if (!is_reference(value))
        return;
    Reference reference = reference_of(machine, value);
    if (is_by_value(machine, parameter)) {
        Reference copy = variable_local(machine, parameter, reference.type);
        memory_copy_bytes(machine, copy, reference, reference.type->size);
        reference = copy;
    } else if (reference.object && reference.object->holder) {
        if (reference.object->holder != reference.root)
            machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR, "a parameter aliases other memory");
        reference.object->holder = reference.root = parameter;
    }
    // A handle's qualifiers are those of its image.
    if (reference.type->kind != DATA_IMAGE)
        reference.qualifiers |= parameter->qualifiers;
    *value.lanes = reference_lane(machine, reference);
}

static void call(Machine *machine) {
    const Definition *function = machine_definition(machine, machine_literal(machine, 0));
    const IdMap *caller_ids = machine->ids;
    push_frame(machine, function, machine->instruction);
    const Instruction *each = function->instruction;
    for (size_t i = 1;; i++) {
        machine->ids = function->ids;
        each = next_semantic(machine, each);
        if (!instruction_is(each, SpvOpFunctionParameter))
            break;
        machine_charge(machine, 1);
        machine->ids = caller_ids;
        Definition *parameter = id_map_get(function->ids, instruction_result(each));
        pass_argument(machine, parameter, machine_argument(machine, i));
        machine_finish(machine, parameter);
    }
    start_body(machine, each);
}

static void return_to_caller(Machine *machine, const Datum *value) {
    const CallFrame *frame = &machine->frames[machine->depth--];
    for (MemoryObject *local = frame->locals; local; local = local->next)
        local->is_dead = true;
    if (!frame->call)
        return;
    machine->ids = machine->frames[machine->depth].function->ids;
    machine_decode(machine, frame->call);
    machine->next = frame->call->next;
    for (size_t i = 1; i < machine->arguments.count; i++) {
        Datum argument = machine_argument(machine, i);
        Reference lent = is_reference(argument) ? reference_of(machine, argument) : (Reference){0};
        if (lent.object && lent.object->holder)
            lent.object->holder = lent.root;
    }
    Datum result = machine_result(machine);
    if (!value) {
        datum_fill(result, UNDEFINED_LANE);
        return;
    }
    machine_copy(machine, result, *value);
    if (frame->function->qualifiers & QUALIFIER_RELAXED)
        for (uint32_t i = 0; i < result.type->lane_count; i++)
            result.lanes[i] = lane_doubted(result.lanes[i], VALUE_INEXACT);
}

bool execute_control(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpBranch:
        go_to(machine, machine_literal(machine, 0));
        return true;
    case SpvOpBranchConditional: {
        bool holds = machine_choose(machine, *machine_argument(machine, 0).lanes, "branch");
        go_to(machine, machine_literal(machine, holds ? 1 : 2));
        return true;
    }
    case SpvOpSwitch:
        switch_to_case(machine);
        return true;
    case SpvOpFunctionCall:
        call(machine);
        return true;
    case SpvOpReturn:
        return_to_caller(machine, NULL);
        return true;
    case SpvOpReturnValue: {
        Datum value = machine_argument(machine, 0);
        return_to_caller(machine, &value);
        return true;
    }
    // Nothing that a helper invocation does can be seen.
    case SpvOpKill:
    case SpvOpTerminateInvocation:
    case SpvOpDemoteToHelperInvocation:
        machine_allow_side_effect(machine, 0);
        machine->is_discarded = true;
        machine->depth = 0;
        return true;
    case SpvOpIsHelperInvocationEXT:
        datum_fill(machine_result(machine), (Lane){0});
        return true;
    case SpvOpAssumeTrueKHR:
        if (!machine_choose(machine, *machine_argument(machine, 0).lanes, "assumption"))
            machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR, "a false assumption");
        return true;
    case SpvOpUnreachable:
        machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR, "unreachable code");
    // With one invocation there is nothing to wait for.
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
    case SpvOpBeginInvocationInterlockEXT:
    case SpvOpEndInvocationInterlockEXT:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpNop:
        return true;
    case SpvOpLabel:
    case SpvOpPhi:
    case SpvOpFunctionEnd:
        machine_stop(machine, CAUSE_MALFORMED, "");
    default:
        return false;
    }
}
