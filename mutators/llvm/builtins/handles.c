#include "mutators/llvm/builtins/handles.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"

#include <string.h>

enum { NUMBERS_MAX = 7 };
// SPIR-V's access qualifiers, as a set.
enum { READ_ONLY = 1 << 0, WRITE_ONLY = 1 << 1, READ_WRITE = 1 << 2 };

struct Handle {
    const char *word;
    const char *spirv;   // follows "spirv."
    const char *opencl;  // between "opencl." and "_t"; NULL if OpenCL has no such type
    const char *mangled; // follows "ocl_"; by default, the struct's name
    unsigned space;
    unsigned accesses; // of an image
    bool has_element;  // its first parameter is the type T
    bool is_recent;    // the tools know it only as a target extension type
    unsigned numbers[NUMBERS_MAX];
    unsigned count;
};

#define IMAGE(word, spirv, access)                                                                 \
    { word, spirv, .space = SPACE_GLOBAL, .accesses = (access) }
#define MATRIX(word, rows, columns, use)                                                           \
    {                                                                                              \
        word, "CooperativeMatrixKHR", .space = SPACE_GLOBAL, .has_element = true,                  \
                                      .is_recent = true, .numbers = {3, rows, columns, use},       \
                                      .count = 4                                                   \
    }
#define MOTION(word, spirv)                                                                        \
    { word, "Avc" spirv "INTEL", .opencl = "intel_sub_group_avc_" word }

static const Handle handles[] = {
    IMAGE("image", "Image", READ_ONLY | WRITE_ONLY | READ_WRITE),
    IMAGE("image_r", "Image", READ_ONLY | READ_WRITE),
    IMAGE("image_w", "Image", WRITE_ONLY | READ_WRITE),
    IMAGE("image_ro", "Image", READ_ONLY),
    IMAGE("sampled_image", "SampledImage", READ_ONLY),
    {"sampler", "Sampler", "sampler", "sampler", .space = SPACE_CONSTANT},
    {"pipe_r", "Pipe", "pipe_ro", "pipe", SPACE_GLOBAL, .numbers = {0}, .count = 1},
    {"pipe_w", "Pipe", "pipe_wo", "pipe", SPACE_GLOBAL, .numbers = {1}, .count = 1},
    {"pipe_storage", "PipeStorage", .space = SPACE_GLOBAL},
    {"reserve_id", "ReserveId", "reserve_id", .mangled = "reserveid"},
    {"event", "Event", "event", .mangled = "event"},
    {"clk_event", "DeviceEvent", "clk_event", .mangled = "clkevent"},
    {"queue", "Queue", "queue", .mangled = "queue"},
    {"task_sequence", "TaskSequenceINTEL", .is_recent = true},
    MATRIX("matrix_a", 8, 16, 0),
    MATRIX("matrix_b", 16, 8, 1),
    MATRIX("matrix_c", 8, 8, 2),
    MOTION("mce_payload", "McePayload"),
    MOTION("ime_payload", "ImePayload"),
    MOTION("ref_payload", "RefPayload"),
    MOTION("sic_payload", "SicPayload"),
    MOTION("mce_result", "MceResult"),
    MOTION("ime_result", "ImeResult"),
    MOTION("ref_result", "RefResult"),
    MOTION("sic_result", "SicResult"),
    MOTION("ime_result_single_reference_streamout", "ImeResultSingleReferenceStreamout"),
    MOTION("ime_result_dual_reference_streamout", "ImeResultDualReferenceStreamout"),
    MOTION("ime_single_reference_streamin", "ImeSingleReferenceStreamin"),
    MOTION("ime_dual_reference_streamin", "ImeDualReferenceStreamin"),
};

static const struct {
    const char *name;
    unsigned dim, depth, arrayed, multisampled; // the operands of OpTypeImage
    unsigned coordinate_lanes, gradient_lanes;
} images[IMAGE_COUNT] = {
    {"1d", 0, 0, 0, 0, 0, 0},
    {"1d_array", 0, 0, 1, 0, 2, 0},
    {"1d_buffer", 5, 0, 0, 0, 0, 0},
    {"2d", 1, 0, 0, 0, 2, 2},
    {"2d_array", 1, 0, 1, 0, 4, 2},
    {"3d", 2, 0, 0, 0, 4, 4},
    {"2d_depth", 1, 1, 0, 0, 2, 2},
    {"2d_array_depth", 1, 1, 1, 0, 4, 2},
    {"2d_msaa", 1, 0, 0, 1, 2, 2},
    {"2d_array_msaa", 1, 0, 1, 1, 4, 2},
    {"2d_msaa_depth", 1, 1, 0, 1, 2, 2},
    {"2d_array_msaa_depth", 1, 1, 1, 1, 4, 2},
};

const Handle *handle_named(Bytes word) {
    for (size_t index = 0; index < COUNT_OF(handles); index++)
        if (bytes_equal(word, bytes_of_text(handles[index].word)))
            return &handles[index];
    return NULL;
}

bool handle_suits_kernel(const Handle *handle) {
    return handle->space != SPACE_FUNCTION &&
           (handle->opencl || text_equal(handle->spirv, "Image"));
}

unsigned image_lanes(ImageKind image, bool of_gradient) {
    return of_gradient ? images[image].gradient_lanes : images[image].coordinate_lanes;
}

// One type of a handle.
typedef struct {
    Handle handle;
    char opencl[64];
    const char *element_name;
    LLVMTypeRef element;
} Instance;

static Instance instantiate(IrEdit *edit, const Handle *handle, const Binding *binding) {
    static const char *const access_names[] = {"ro", "wo", "rw"};
    Instance instance = {.handle = *handle};
    TEXT_COPY(instance.opencl, handle->opencl ? handle->opencl : "");
    if (handle->has_element) {
        // The names have no sign, and each unsigned scalar follows its signed one.
        Scalar scalar = binding->scalars[0];
        instance.element_name = scalar_name(scalar - ((UNSIGNED >> scalar) & 1));
        instance.element = binding->types[0];
    }
    if (!handle->accesses)
        return instance;
    unsigned access = choose_bit(edit->random, handle->accesses), kind = binding->image;
    unsigned numbers[NUMBERS_MAX] = {images[kind].dim, images[kind].depth, images[kind].arrayed,
                                     images[kind].multisampled, [NUMBERS_MAX - 1] = access};
    memcpy(instance.handle.numbers, numbers, sizeof numbers);
    instance.handle.count = NUMBERS_MAX;
    instance.element_name = scalar_name(SCALAR_VOID);
    instance.element = LLVMVoidTypeInContext(edit->context);
    TEXT_FORMAT(instance.opencl, "image%s_%s", images[kind].name, access_names[access]);
    return instance;
}

static void spell_for_opencl(const Instance *instance, Buffer *name, Buffer *mangled) {
    const char *own = instance->handle.mangled;
    char spelled[80];
    TEXT_FORMAT(spelled, "ocl_%s%s", own ? own : instance->opencl,
                own || instance->handle.accesses ? "" : "_t");
    buffer_printf(mangled, "%zu%s", strlen(spelled), spelled);
    buffer_printf(name, "opencl.%s_t", instance->opencl);
}

// "spirv.Pipe._0" is mangled as a pointer to __spirv_Pipe__0.
static void spell_for_spirv(const Instance *instance, Buffer *name, Buffer *mangled) {
    const Handle *handle = &instance->handle;
    buffer_printf(name, "spirv.%s%s", handle->spirv, handle->count ? "." : "");
    if (instance->element)
        buffer_printf(name, "_%s", instance->element_name);
    for (unsigned index = 0; index < handle->count; index++)
        buffer_printf(name, "_%u", handle->numbers[index]);
    mangle_pointer(handle->space, mangled);
    buffer_printf(mangled, "%zu__", name->size + strlen("__"));
    for (const char *each = buffer_text(name); *each; each++)
        buffer_append(mangled, *each == '.' ? "_" : each, 1);
}

static LLVMTypeRef opaque_struct(IrEdit *edit, const char *name) {
    LLVMTypeRef type = LLVMGetTypeByName2(edit->context, name);
    return type ? type : LLVMStructCreateNamed(edit->context, name);
}

LLVMTypeRef handle_type(IrEdit *edit, const Handle *handle, const Binding *binding,
                        Buffer *mangled) {
    Instance instance = instantiate(edit, handle, binding);
    Buffer name = {0};
    (binding->is_spirv ? spell_for_spirv : spell_for_opencl)(&instance, &name, mangled);
    char target_name[64];
    TEXT_FORMAT(target_name, "spirv.%s", handle->spirv);
    LLVMTypeRef type = type_of_target(edit, target_name, instance.element, instance.handle.numbers,
                                      instance.handle.count);
    // LLVM 15's opaque pointers leave a handle with no type at all.
    if (!type && !handle->is_recent && edit->typed_pointers)
        type = LLVMPointerType(opaque_struct(edit, buffer_text(&name)), handle->space);
    buffer_free(&name);
    return type;
}
