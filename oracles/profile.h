// What the oracles must know of one tool. Each target's folder has its own, in profile.c.
#pragma once

#include "mutators/input_features/input_feature.h"
#include "oracles/fault.h"
#include "oracles/observation.h"
#include "oracles/wrong_code/intended_change.h"

// Results that look like a fault and are none. They are counted, and a user can turn each off.
struct Suppression {
    const char *name;   // stable: users pass it to --no-suppress, and it names the fixtures
    const char *target; // that owns it; targets that share its library may list it too
    const char *reason; // a sentence that says why the tool is not at fault
    bool (*covers)(const Observation *observation, const Fault *fault);
};

#define SUPPRESSIONS(...) ((const Suppression *const[]){__VA_ARGS__, NULL})

typedef struct GlslRequest GlslRequest; // see oracles/glsl/source.h

typedef struct {
    const char *pass; // its flag
    const InputFeature *feature;
} PassOversight;

enum { OVERLOOKED_MAX = 9, NARROW_DOUBTS_MAX = 3 };

// All is optional.
struct Profile {
    bool is_validator;
    bool writes_spirv;
    bool is_driver; // it runs the module: see oracles/wrong_code/driver_record.h
    // It throws the same exception for a feature that it lacks and for an error of its own.
    bool refuses_by_exception;
    // The API whose modules the tool is made for: the validator's name for it, or else its rules.
    const char *consumer_environment;
    bool (*consumer_allows)(const Module *module);
    // For a tool that may write GLSL, and has a helper to compile it.
    void (*glsl_request)(const Observation *observation, GlslRequest *request);
    const Suppression *const *suppressions; // tried in order

    // Why no producer should write this input, although it is valid: a clause that can follow
    // "but". NULL if there is no reason.
    const char *(*doubt)(const Observation *observation);
    // Those doubts, the adapter's too, that name one misuse, so that all it leads to is one group.
    const char *narrow_doubts[NARROW_DOUBTS_MAX];
    // It takes the operands of a module on trust, so each kind of flaw crashes it in many places.
    bool trusts_operands;
    // May give a fault the signature of a cause that has many messages, or a lower rank.
    void (*classify)(const Observation *observation, Fault *fault);
    // What the tool fails on in many places for one reason, so that those findings are one group.
    const InputFeature *overlooks[OVERLOOKED_MAX];
    const char *overlooks_through; // another target, if it is that one's code which overlooks them
    // The same for what only one of its passes fails on. Ends with an empty row.
    const PassOversight *pass_oversights;
    const PassOversight *pass_miscompiles; // likewise, for wrong code alone
    // Its passes draw on one set of rewrites, so the same complaint after two of them has one
    // cause.
    bool passes_share_patterns;

    // For the reference tool that turns the output into SPIR-V again. Required if there is one.
    const char *spirv_writer_flags;
    // With a pass runner: the functions whose assertions check the work of any pass. Ends with
    // NULL.
    const char *const *pass_checkers;
    // What the flag that this text starts with changes on purpose, or NULL.
    const IntendedChange *(*intended_change)(const char *flag);
    // With a pass runner: the run's flags without the passes after the last such change.
    const char *(*flags_through_changes)(const Observation *observation);
    // With a pass runner: the run's flags with these passes, if any, last and in place of its own.
    const char *(*flags_with_passes)(const Observation *observation, const char *passes);
};

// Whether the valid input is also valid for the tool's consumer environment, if it has one.
bool input_suits_consumer(const Observation *observation);
