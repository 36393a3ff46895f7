// The functions of the recipe language that are written in C.
#include "mutators/spirv/generator/evaluate.h"

#include "base/text.h"
#include "mutators/spirv/parts/constructs.h"

static Id take_type(Generator *generator, Arguments *arguments) {
    return value_as_type(generator, take_argument(arguments));
}

static uint32_t take_storage(Generator *generator, Arguments *arguments) {
    return value_as_enumerant(generator, take_argument(arguments), KIND_StorageClass);
}

static Value make_int(Generator *generator, Arguments *arguments) {
    uint32_t width = take_argument(arguments).word;
    return type_value(build_int_type(generator->builder, width, take_argument(arguments).word));
}

static Value make_float(Generator *generator, Arguments *arguments) {
    return type_value(build_float_type(generator->builder, take_argument(arguments).word));
}

static Value make_vector(Generator *generator, Arguments *arguments) {
    Id component = take_type(generator, arguments);
    return type_value(
        build_vector_type(generator->builder, component, take_argument(arguments).word));
}

static Value make_array(Generator *generator, Arguments *arguments) {
    Id element = take_type(generator, arguments);
    return type_value(build_array_type(generator->builder, element, take_argument(arguments).word));
}

static Value make_pointer_type(Generator *generator, Arguments *arguments) {
    uint32_t storage = take_storage(generator, arguments);
    return type_value(
        build_pointer_type(generator->builder, storage, take_type(generator, arguments)));
}

// Often the type of a value at hand, so that new code joins the old.
static Value make_data_type(Generator *generator, Arguments *arguments) {
    Builder *builder = generator->builder;
    Id value = builder->cursor && !builder->global_cursor && random_one_in(builder->random, 2)
                   ? builder_pick_value(builder, type_is_plain_data)
                   : 0;
    Id type = value_type(builder->module, value);
    if (type_shape(builder->module, type).scalar != SCALAR_NONE)
        return type_value(type);
    return type_value(build_random_type(builder, take_argument(arguments).word));
}

static Value make_size_type(Generator *generator, Arguments *arguments) {
    (void)arguments;
    const Instruction *memory_model = module_find(generator->builder->module, SpvOpMemoryModel);
    bool narrow = instruction_operand(memory_model, 0) == SpvAddressingModelPhysical32;
    return type_value(build_int_type(generator->builder, narrow ? 32 : 64, false));
}

static Value make_layout(Generator *generator, Arguments *arguments) {
    return type_value(generate_layout(generator->builder, take_type(generator, arguments)));
}

static Value make_value(Generator *generator, Arguments *arguments) {
    return id_value(value_as_id(generator, take_argument(arguments)));
}

static Value make_constant(Generator *generator, Arguments *arguments) {
    Id type = take_type(generator, arguments);
    Value bits = take_argument(arguments);
    return id_value(bits.kind == VALUE_NUMBER ? build_constant(generator->builder, type, bits.word)
                                              : build_random_constant(generator->builder, type));
}

static Value make_variable(Generator *generator, Arguments *arguments) {
    uint32_t storage = take_storage(generator, arguments);
    return id_value(build_variable(generator->builder, storage, take_type(generator, arguments)));
}

static Value make_function(Generator *generator, Arguments *arguments) {
    Id result = take_type(generator, arguments);
    Id parameters[ARGUMENTS_MAX];
    size_t count = 0;
    while (arguments->taken < arguments->count)
        parameters[count++] = take_type(generator, arguments);
    return id_value(
        instruction_result(build_function(generator->builder, result, (Words){parameters, count})));
}

static Value make_loop(Generator *generator, Arguments *arguments) {
    Builder *builder = generator->builder;
    uint32_t control = value_as_enumerant(generator, take_argument(arguments), KIND_LoopControl);
    Instruction *merge = build_loop(builder) ? builder->cursor : NULL;
    while (merge && merge->opcode != SpvOpLoopMerge)
        merge = merge->previous;
    if (merge) {
        instruction_splice(builder->module, merge, 2, 1,
                           generate_enumerant_words(builder, merge, KIND_LoopControl, control));
        generator->attempt->unsupported |= !build_support_for(builder, merge);
        generator->attempt->latest = merge;
    }
    return (Value){0};
}

static Value find_entry_point(Generator *generator, Arguments *arguments) {
    (void)arguments;
    return id_value(
        instruction_operand(builder_pick_opcode(generator->builder, SpvOpEntryPoint), 1));
}

static Value find_type(Generator *generator, Arguments *arguments) {
    return type_value(value_type(generator->builder->module, take_argument(arguments).word));
}

static Value add_numbers(Generator *generator, Arguments *arguments) {
    (void)generator;
    uint32_t sum = 0;
    while (arguments->taken < arguments->count)
        sum += take_argument(arguments).word;
    return number_value(sum);
}

static Value ask_is_kernel(Generator *generator, Arguments *arguments) {
    (void)arguments;
    return number_value(builder_is_kernel(generator->builder));
}

static Value declare_needs(Generator *generator, Arguments *arguments) {
    Builder *builder = generator->builder;
    while (arguments->taken < arguments->count) {
        Value need = take_argument(arguments);
        if (need.kind == VALUE_TEXT)
            build_extension(builder, need.text);
        else if (need.kind == VALUE_NUMBER)
            generator->attempt->unsupported |= !build_version(builder, need.word);
        else if (need.kind == VALUE_ENUMERANT)
            generator->attempt->unsupported |=
                !build_capability(builder, value_as_enumerant(generator, need, KIND_Capability));
    }
    return (Value){0};
}

static Value take_first(Generator *generator, Arguments *arguments) {
    (void)generator;
    return take_argument(arguments);
}

static const struct {
    const char *name;
    Value (*call)(Generator *generator, Arguments *arguments);
} primitives[] = {
    {"pick", NULL},              // pick(N,A,B,...) evaluates only option N, or else the last
    {"first", take_first},       // first(A,...) evaluates all
    {"add", add_numbers},        // add(N,M,...)
    {"kernel", ask_is_kernel},   // 1 or 0
    {"needs", declare_needs},    // needs(Capability,'extension',minor version,...)
    {"int", make_int},           // int(width,signedness)
    {"float", make_float},       // float(width)
    {"vec", make_vector},        // vec(T,lanes), which is T for one lane
    {"array", make_array},       // array(T,length)
    {"ptr", make_pointer_type},  // ptr(storage,T)
    {"data", make_data_type},    // data(depth) is any plain type
    {"size", make_size_type},    // the integer type as wide as an address
    {"laid", make_layout},       // laid(T) is T with an explicit layout
    {"typeof", find_type},       // typeof(value)
    {"val", make_value},         // val(T) is one value, to be used several times
    {"const", make_constant},    // const(T) or const(T,bits)
    {"var", make_variable},      // var(storage,T), with its bindings or location
    {"fn", make_function},       // fn(result,parameters...)
    {"loop", make_loop},         // loop(control) goes around the next few instructions
    {"entry", find_entry_point}, // the function of an entry point
};

uint32_t primitive_number(const char *name) {
    for (uint32_t i = 0; i < COUNT_OF(primitives); i++)
        if (text_equal(primitives[i].name, name))
            return i;
    return GRAMMAR_ABSENT;
}

Value primitive_call(Generator *generator, Scope *scope, const Term *call) {
    if (!primitives[call->number].call) {
        size_t option = evaluate(generator, scope, call->children).word;
        return evaluate(generator, scope, term_child(call, option + 1));
    }
    Arguments arguments;
    evaluate_list(generator, scope, call, &arguments);
    return primitives[call->number].call(generator, &arguments);
}
