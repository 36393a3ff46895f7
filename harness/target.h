// A target: one tool, and how to run it.
//
// Each folder of harness/targets/ defines `const Target target_FOLDER`, and the build lists them in
// the table. The folder is linked into both spvhound and its worker, so it reaches the tool through
// dlsym() alone. `open` and `run` execute in the worker; the rest in spvhound.
#pragma once

#include "base/error.h"
#include "harness/builds/build.h"
#include "harness/exec/tool.h"
#include "harness/options/table.h"
#include "oracles/oracle.h"

typedef struct {
    uint64_t start;   // offset in the library
    uint64_t size;    // in bytes
    const char *name; // mangled; NULL if stripped
} LibraryFunction;

// Two stock commands, of which the second reads what the first writes. The second may be empty.
typedef struct {
    TextList first;
    TextList second;
} CommandPair;

typedef struct Target Target;

// A build that Debian installs as shared libraries.
typedef struct {
    const char *version, *lib_dir, *bin_dir;
} SystemBuild;

typedef enum {
    HELPER_NEWEST, // or that of a user's own build, if it has one and that is not the subject
    HELPER_NEWEST_IF_INSTALLED,
    HELPER_SAME_BUILD,
    HELPER_OLDER_RELEASES, // only if the subject is the newest
} HelperBuilds;

// Another target that serves this one's oracles as a reference tool.
typedef struct {
    const char *role; // see oracles/reference_tool.h
    const Target *target;
    HelperBuilds builds;
} HelperTool;

enum { HELPER_TOOLS_MAX = 6 };

typedef enum {
    PRODUCER_NEWEST,
    PRODUCER_SAME_BUILD,
    PRODUCER_NOT_NEWER, // since LLVM reads the bitcode of older releases alone
} ProducerBuild;

// Another target, whose output makes inputs for this one. See engine/feeding.
typedef struct {
    const Target *target;
    ProducerBuild build;
    // It reads mutants of these shipped seeds. With none, it reads this target's own inputs.
    const char *seed_folders[3];
    const char *flags; // NULL to vary them as fuzzing does
    unsigned percent;  // its work at first, against that of all preserving mutations
    unsigned cost;     // of making one input, in runs of this target
    // The target gets all that it writes, unjudged: a reader must take its own writer's output.
    bool is_unchecked;
    // Optional. Whether the output of this run, on a valid source, means the same to this target.
    bool (*suits)(const Observation *observation);
} Producer;

enum { PRODUCERS_MAX = 3 };

// A run of a target of the same build that has little but code that this one goes through as well.
// If it shows the same fault on an input, the two findings are one group.
typedef struct {
    const Target *target;
    const char *flags;
} SharedCode;

enum { SHARED_CODE_MAX = 2 };

// The targets that serve others.
extern const Target target_val, target_as, target_dis, target_opt, target_llc, target_llvm_to_spirv,
    target_spirv_to_llvm, target_mlir_to_llvm, target_mlir_deserializer, target_llvm_mutator,
    target_mlir_mutator, target_glslang, target_mesa;

#define KERNEL_IR_SEEDS                                                                            \
    { "llvm/kernel", "llvm/typed", "llvm/opaque" }
#define BACKEND_IR_SEEDS                                                                           \
    { "llvm/kernel", "llvm/opaque", "llvm/shader" }

// Every target that reads or writes SPIR-V needs this helper.
#define NEWEST_VALIDATOR                                                                           \
    { ROLE_VALIDATOR, &target_val, HELPER_NEWEST }
// It gives a second opinion on wrong code.
#define LAVAPIPE_IF_INSTALLED                                                                      \
    { ROLE_EXECUTOR, &target_mesa, HELPER_NEWEST_IF_INSTALLED }

struct Target {
    const char *name;
    const char *summary;
    bool internal;      // a service such as a mutator: not listed, and never fuzzed
    bool must_be_named; // `fuzz` and `repro` never choose it by themselves

    // Builds are folders named FAMILY-VERSION, or system builds. A target with no family has no
    // installed builds, and takes a user's adapter.
    const char *family;
    SystemBuild system_builds[2];
    const char *libraries[3]; // file patterns, tried in order; "%v" is the build's version
    const char *entry_symbol; // by which `--lib FILE` is recognized
    // Of the targets that fit such a file the lowest gets it; 0 for one that must be named.
    unsigned library_precedence;
    const char *shim;         // loaded after the library: "shim-NAME.so"; optional
    const char *install_hint; // one line, shown when no build is installed

    Language language;
    const char *environment; // if set, input must be valid for this one, whatever it names itself
    const char *output_extension; // of the stock tool's output; NULL if it writes none
    bool is_usual_reader;         // of its language: `mutate` takes it unless told otherwise
    Cares cares;
    const Profile *profile;
    HelperTool helpers[HELPER_TOOLS_MAX];
    SharedCode shared_code[SHARED_CODE_MAX];
    // Optional. Adds the validator's flags under which the input, or the output, must be valid.
    void (*validator_flags)(const Settings *settings, bool of_output, Settings *validator);
    // Optional, with CARES_VALID_ONLY. Whether the stock tool runs invalid input under these
    // settings. A full run then does too, while fuzzing still spends no time on it.
    bool (*skips_validation)(const Settings *settings);
    // Optional. Such flags, under which the tool only loads the module and writes it back. Fuzzing
    // does run its invalid mutants with these.
    const char *loading_flags;

    const Target *mutator_service; // for a language whose mutators need the tool's own library
    MutationMix mix;
    Producer producers[PRODUCERS_MAX];
    const char *seed_folders[4]; // under the shipped seeds
    bool runs_batches;  // for a quick tool that seldom crashes, has no output and takes any input
    bool keeps_process; // even for a full run: for a reference tool that is slow to warm up
    unsigned quick_limit_ms; // CPU time of one run while fuzzing; 0 for the default

    // Optional. Keeps the functions worth covering, in place, and returns their count.
    // `functions` is sorted by address.
    size_t (*select_functions)(LibraryFunction *functions, size_t count);
    // Optional. Each call of a function whose mangled name starts so counts as a rule.
    const char *rule_function;

    // Optional. Inputs carry flags, so only those known here reach the tool or a command line.
    const OptionTable *options;
    unsigned settings_percent; // of mutants, which get a change of their settings
    // Optional. The triple that these settings put in place of the module's own.
    TripleKind (*triple)(const Settings *settings);
    // Optional. Makes the stock command for `input`, writing to `output`, as an argument list.
    // Returns whether the program is installed.
    bool (*stock_command)(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command);
    // Optional. In its place, where it may take two programs to arrive at `outcome`.
    bool (*stock_pair)(const Build *build, const Settings *settings, const Outcome *outcome,
                       const char *input, const char *output, CommandPair *pair);

    // Runs once, before any worker is forked.
    bool (*open)(const ToolLibrary *library, Error *error);
    void (*run)(const ToolRequest *request, ToolReply *reply);
};

// Whether an input may be several modules: see spirv/bundle.h.
static inline bool target_takes_bundles(const Target *target) {
    return target->options && target->options->several_inputs;
}

// Sorted by file name, internal ones included.
extern const Target *const target_table[];
extern const size_t target_count;
