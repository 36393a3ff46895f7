// A finding, and its JSON form. To add a field, add a member here and a row in finding.c.
// docs/formats.md says what each field means, and campaign/schema.h how the members are held.
#pragma once

#include "campaign/schema.h"

typedef enum { STATUS_NEW, STATUS_KNOWN, STATUS_FIXED, STATUS_FLAKY, STATUS_COUNT } Status;
typedef enum { REPLAY_UNCHECKED, REPLAY_REPRODUCIBLE, REPLAY_FLAKY } Reproducibility;
typedef enum { TEXT_FORM_NONE, TEXT_FORM_ASSEMBLY, TEXT_FORM_SOURCE, TEXT_FORM_HEX } TextForm;

#define STOCK_UNCHECKED "unchecked"

typedef struct {
    json_t *unknown;
    char *command;
    char *local_command; // with the programs' paths; "" if one is not installed
    char *result;        // a stock_result_name(), or STOCK_UNCHECKED
    char *output;
    // If the build has no stock program: the release whose program shows the fault, or "".
    char *stand_in;
    char *stand_in_command;
} StockRun;

// A frame of the tool's own code, as its debug information has it.
typedef struct {
    json_t *unknown;
    char *function;
    char *file;
    uint64_t line;
} SourceLine;

// The other tool without which the fault cannot be seen. All is "" if there is none.
typedef struct {
    json_t *unknown;
    char *role;
    char *target;
    char *build;
} ReferenceRow;

// The build that the fault was held against, and what it did with the input. All is "" if none.
typedef struct {
    json_t *unknown;
    char *build;
    char *library;
    char *digest;
    char *verdict;
    char *message;
} BaselineRow;

typedef struct {
    json_t *unknown;
    char *place;
    char *right;
    char *wrong;
} WrongValueRow;

// What a driver computes for both modules. All is "" until it has been asked.
typedef struct {
    json_t *unknown;
    char *result;
    char *remark;
} SecondOpinionRow;

// All is empty for a fault of another kind.
typedef struct {
    json_t *unknown;
    char *input;
    SCHEMA_LIST(WrongValueRow) values;
    char *lines;
    SecondOpinionRow second_opinion;
} WrongCode;

// What one build does with the input.
typedef struct {
    json_t *unknown;
    char *build;
    char *result;
    char *detail;
    char *verdict;
    char *id; // "" without a fault
} BuildRow;

// Something that the fault has been shown to hang on. Findings that share a key are one group.
typedef struct {
    json_t *unknown;
    char *key;
    char *evidence; // a clause about any two findings with that key
} CauseRow;

// Another finding of the group that this one leads.
typedef struct {
    json_t *unknown;
    char *id;
    char *target;
    char *title;
    char *evidence;
} GroupMemberRow;

// The latest fix, which is remembered when the fault comes back. All is "" if there was none.
typedef struct {
    json_t *unknown;
    char *build;
    char *time;
} LastFix;

#define MARK_OPEN "open"
#define MARK_WONT_FIX "wont-fix"
#define MARK_FILED "filed"
#define MARK_DUPLICATE "duplicate"

// What the user has said about a group. All is "" if nothing.
typedef struct {
    json_t *unknown;
    char *state;
    char *url;
    char *duplicate_of;
    char *note;
    char *time;
    bool lapsed; // the group was fixed and is back
} Mark;

// What one campaign folder knows of the finding.
typedef struct {
    json_t *unknown;
    char *shard;
    uint64_t hits;
    Status status;
    char *checked;
    Answer on_baseline;
} ShardRow;

typedef struct {
    json_t *unknown;
    uint64_t format;
    char *id;
    TextList aliases; // the ids that earlier revisions of the oracles gave it

    // What ran, and what judged it.
    char *target;
    char *build;
    char *library;
    uint64_t library_size;
    char *tool;
    char *validator;
    ReferenceRow reference;
    uint64_t oracle_revision;

    // The fault.
    char *kind;
    char *title;
    char *symptom; // the oracle's part of the title
    char *culprit;
    uint64_t rank;
    char *signature;
    char *detail;
    TextList
        at_fault; // one tool, or two if it may be either; empty if an earlier spvhound wrote it
    WrongCode wrong_code;
    char *suppression;
    char *suppression_reason;

    // The run.
    bool input_valid;
    char *environment;
    char *flags;
    char *verdict;
    char *message;
    char *stage;
    char *output;
    TextList stack;
    SCHEMA_LIST(SourceLine) source_lines;

    // The input, and the checks that it has had.
    char *input_name;
    Reproducibility reproducibility;
    bool reduced;
    StockRun stock;
    TextForm text_form;
    char *text;
    char *disassembly;
    char *prepare;
    SCHEMA_LIST(BuildRow) builds;
    char *builds_conclusion;
    char *fixed_in;
    char *check_note;
    bool probed; // for its causes
    TextList needs;
    SCHEMA_LIST(CauseRow) causes;

    // How it stands against the baseline of the latest campaign.
    Answer on_baseline;
    BaselineRow baseline;
    TextList changed_functions;

    // Its group, which follows from the causes of all the folder's findings.
    char *group;          // read it by finding_group()
    char *group_evidence; // why it joined; "" for a leader
    SCHEMA_LIST(GroupMemberRow) group_members;
    Mark mark; // set by marks_apply(), and never in finding.json

    // Its history, which outlasts a change of input.
    Status status;
    LastFix last_fix;
    char *first_seen;
    char *mutation;
    uint64_t found_after_runs;
    uint64_t hits;
    SCHEMA_LIST(ShardRow) shards;

    Buffer input; // a file of its own
} Finding;

// The fields that other documents show.
typedef enum {
    FIELDS_OF_RUN = TAG_FIRST_FREE,        // in the results of `repro`
    FIELDS_OF_FAULT = TAG_FIRST_FREE << 1, // there too, for a fault
    FIELDS_IN_SUMMARY = TAG_FIRST_FREE << 2,
    FIELDS_OF_HISTORY = TAG_FIRST_FREE << 3,
    FIELDS_OF_GROUP = TAG_FIRST_FREE << 4,
    FIELDS_FOR_LISTING = TAG_FIRST_FREE << 5, // what a list of groups needs beyond a summary's
} FindingFields;

Finding finding_create(void);
Finding finding_copy(const Finding *finding);
// A finding that is zero may be freed too.
void finding_free(Finding *finding);

Finding finding_from_json(const json_t *object);
json_t *finding_to_json(const Finding *finding);
// `fields` is a set of FindingFields.
json_t *finding_fields_to_json(const Finding *finding, unsigned fields);
// Adds the keys of those fields.
void finding_field_keys(unsigned fields, TextList *keys);
// All but the history and the unknown fields: the input, and what describes it.
void finding_copy_evidence(Finding *to, const Finding *from);
void finding_copy_fields(Finding *to, const Finding *from, FindingFields fields);

void finding_add_source_line(Finding *finding, const char *function, const char *file,
                             unsigned line);
void finding_clear_source_lines(Finding *finding);
WrongValueRow *finding_add_wrong_value(Finding *finding);
void finding_clear_wrong_code(Finding *finding);
// "cross", or "cross or glslang". "" if that would only name the finding's target.
Path finding_blame(const Finding *finding);
BuildRow *finding_add_build(Finding *finding);
void finding_clear_builds(Finding *finding);
// The row is added if absent.
ShardRow *finding_shard(Finding *finding, const char *shard_id);
json_t *shard_row_to_json(const ShardRow *row);

void finding_add_cause(Finding *finding, const char *key, const char *evidence);
void finding_clear_causes(Finding *finding);
// The id of its group's leader. One that has never been grouped leads itself.
const char *finding_group(const Finding *finding);
bool finding_leads(const Finding *finding);
void finding_leave_group(Finding *finding);
// The member's `group_evidence` must be set.
void finding_join_group(Finding *member, Finding *leader);

void finding_start_history(Finding *finding, Status status, const char *mutation, uint64_t runs);
void finding_add_hits(Finding *finding, const char *shard_id, uint64_t hits);
void finding_set_status(Finding *finding, Status status);
void finding_note_fix(Finding *finding, const char *build, const char *time);
bool finding_has_id(const Finding *finding, const char *id);
// Whether an earlier revision of the oracles judged it.
bool finding_is_outdated(const Finding *finding);
bool finding_is_hang(const Finding *finding);
// Whether the baseline does not show it.
bool finding_is_regression(const Finding *finding);
// Whether the fault is a difference from the baseline, and so cannot be seen without one.
bool finding_needs_baseline(const Finding *finding);
// It keeps the row of a baseline that it needs.
void finding_forget_baseline(Finding *finding);

// Where it goes in a list: live findings first, then flaky ones, then fixed ones.
unsigned status_position(Status status);
const char *status_name(Status status);
const char *reproducibility_name(Reproducibility reproducibility);
bool mark_state_is_known(const char *state);
