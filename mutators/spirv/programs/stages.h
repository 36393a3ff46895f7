// What differs between the stages of a pipeline.
#pragma once

#include "mutators/spirv/programs/program.h"

// Sets of stages.
enum {
    VERTEX = 1 << 0,
    CONTROL = 1 << 1,
    EVALUATION = 1 << 2,
    GEOMETRY = 1 << 3,
    FRAGMENT = 1 << 4,
    COMPUTE = 1 << 5,
    TASK = 1 << 6,
    MESH = 1 << 7,
    RAY_GENERATION = 1 << 8,
    INTERSECTION = 1 << 9,
    ANY_HIT = 1 << 10,
    CLOSEST_HIT = 1 << 11,
    MISS = 1 << 12,
    CALLABLE = 1 << 13,

    BEFORE_RASTERIZER = VERTEX | CONTROL | EVALUATION | GEOMETRY,
    WITH_WORKGROUPS = COMPUTE | TASK | MESH,
    AT_OBJECT = INTERSECTION | ANY_HIT | CLOSEST_HIT,
    RAY_TRACING = RAY_GENERATION | AT_OBJECT | MISS | CALLABLE,
};

// As build_required_modes() declares it for a mesh.
enum { OUTPUT_VERTICES = 3 };

// stages.c

// An execution model that suits the mix and the newest version allowed.
uint32_t stage_draw(Builder *builder);
bool program_is_in(const Program *program, unsigned stages);
// The entry point's first OpExecutionMode from `first` to `last`, or NULL.
Instruction *program_find_mode(const Program *program, uint32_t first, uint32_t last);
void program_add_mode(Program *program, Words mode);
// Some of the stage's optional ones.
void program_declare_modes(Program *program);
// One that only some stages have, such as a barrier or EmitVertex. It adds no block.
void program_stage_statement(Program *program);
// The same around other statements. False if the stage has none.
bool program_stage_construct(Program *program);
// Ends the block and the invocation, as OpKill does. False if the stage cannot.
bool program_stage_exit(Program *program);

// builtins.c, varyings.c and rays.c

// A variable of the stage's interface.
Place program_declare_variable(Program *program, uint32_t storage, Id type);
// The type, or an array of it where the stage has one such variable for each vertex.
Id program_for_each_vertex(Program *program, uint32_t storage, Id type);
// These add to what the module has.
void program_declare_builtins(Program *program);
void program_declare_varyings(Program *program);
void program_declare_payloads(Program *program);
void program_ray_statement(Program *program);
