// Memory: the objects that variables and parameters stand for, and the pointers into them.
#pragma once

#include "spirv/interpreter/machine.h"

// What an object holds where it has not been written.
typedef enum {
    CONTENT_UNDEFINED,
    CONTENT_INEXACT,
    CONTENT_ZEROS,
    CONTENT_NUMBERS, // of the input, by the type that reads them
    CONTENT_BYTES,   // of the input, as they are
    CONTENT_HANDLES, // an image or a sampler for each element
} Content;

struct MemoryObject {
    MemoryObject *next; // among the machine's ports, or a frame's locals
    Port port;
    Content content;
    uint32_t size;
    Cell *cells; // up to the last byte that was written
    uint32_t cell_count;
    bool is_laid_out; // by decorations, so that a pointer's own type does not tell how
    bool is_dead;
    size_t depth;             // of the call that owns it, or 0
    const Definition *holder; // if set, the one variable or parameter through which to reach it
    const Definition *stage_input; // its variable, if that is an Input
    const Definition *variable;    // of a buffer: the last one that was used for it
    bool has_aliases;              // of a buffer: several were
    uint32_t effect_count;         // of an image
    uint64_t last_write;           // of an image: a hash of the operands and the effect's number
};

// What a pointer's or an image's lane stands for. The lane holds its number; 0 is null.
struct Reference {
    MemoryObject *object;           // NULL while it points to an array of buffers
    const DataType *type;           // of what it points to
    int64_t offset;                 // in bytes; without an object, in buffers
    int64_t array_start, array_end; // of what a chain last indexed, or of the member; else 0
    const Definition *root;
    unsigned qualifiers;
    bool is_out_of_bounds;
    uint64_t sampler; // of a sampled image
    Datum coordinate; // of a pointer to a texel
};

static inline bool object_is_written(const MemoryObject *object, uint32_t offset) {
    return offset < object->cell_count && object->cells[offset].is_written;
}

MemoryObject *object_create(Machine *machine, uint32_t size, Content content);
// The one object of this run at a port, made or grown as needed.
MemoryObject *object_at_port(Machine *machine, Port port, uint32_t size, Content content);
// The caller checks the bounds.
Lane object_read(Machine *machine, MemoryObject *object, uint32_t offset, const DataType *scalar);
void object_write(Machine *machine, MemoryObject *object, uint32_t offset, const DataType *scalar,
                  Lane lane);
Number object_initial(const Machine *machine, const MemoryObject *object, uint32_t offset,
                      NumberKind kind, uint32_t size);

Lane reference_lane(Machine *machine, Reference reference);
// Stops unless the lane is exact and not null.
Reference reference_of_lane(Machine *machine, Lane lane);
Reference reference_of(Machine *machine, Datum pointer);
// Moves it by `count` times `stride` bytes.
void reference_advance(Reference *reference, int64_t count, uint32_t stride);

// These stop at an access that is undefined.
void memory_load(Machine *machine, Reference source, Datum value);
void memory_store(Machine *machine, Reference target, Datum value);
void memory_copy_bytes(Machine *machine, Reference target, Reference source, uint64_t size);
// Makes the content undefined.
void memory_forget(Machine *machine, Reference target);

// Gives a variable its object for this run or call, and returns the pointer.
Datum variable_create(Machine *machine, Definition *variable);
// Once the reference has come down to one buffer of its variable, gives it that object.
void variable_select_buffer(Machine *machine, Reference *reference);
// Gives a parameter of the entry point its value.
void variable_bind_parameter(Machine *machine, Definition *parameter, uint32_t index);
// A new object in the current frame.
Reference variable_local(Machine *machine, const Definition *root, const DataType *type);

// Fills the part of an Input variable that is about to be read.
void stage_read_inputs(Machine *machine, MemoryObject *object, uint32_t offset, uint32_t size);
// Records what the Output variables hold. With a `sequence`, they become undefined.
void stage_record_outputs(Machine *machine, uint32_t sequence);

void outputs_add(Machine *machine, PortWrite write);
// The port must have its sequence number.
void outputs_add_effect(Machine *machine, Port port, const Datum *operands, size_t count);
// Records the rest, at the end of a run, and sorts it.
void outputs_finish(Machine *machine);

// Records the current instruction as an effect on the image.
void image_add_effect(Machine *machine, Reference image, const Datum *operands, size_t count);
