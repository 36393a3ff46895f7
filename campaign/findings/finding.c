#include "campaign/findings/finding.h"

#include "base/memory.h"
#include "oracles/outcome.h"
#include "oracles/reference_tool.h"
#include "oracles/revision.h"

static const char *const STATUSES[] = {"new", "known", "fixed", "flaky", NULL};
static const char *const REPRODUCIBILITIES[] = {"unchecked", "reproducible", "flaky", NULL};
static const char *const TEXT_FORMS[] = {"none", "assembly", "source", "hex", NULL};

enum {
    OPTIONAL = TAG_OPTIONAL,
    RUN = FIELDS_OF_RUN,
    FAULT = FIELDS_OF_FAULT,
    SUMMARY = FIELDS_IN_SUMMARY,
    HISTORY = FIELDS_OF_HISTORY,
    LISTING = FIELDS_FOR_LISTING,
    GROUP = FIELDS_OF_GROUP | HISTORY | OPTIONAL,
};

// A member whose key is its name.
#define FIELD(Struct, name, ...)                                                                   \
    { #name, offsetof(Struct, name), __VA_ARGS__ }

static const Member STOCK_MEMBERS[] = {
    FIELD(StockRun, command, .type = MEMBER_TEXT),
    FIELD(StockRun, local_command, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(StockRun, result, .type = MEMBER_TEXT),
    FIELD(StockRun, output, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(StockRun, stand_in, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(StockRun, stand_in_command, MEMBER_TEXT, .tags = OPTIONAL),
};
static const Schema STOCK = {sizeof(StockRun), STOCK_MEMBERS, COUNT_OF(STOCK_MEMBERS)};

static const Member SOURCE_LINE_MEMBERS[] = {
    FIELD(SourceLine, function, .type = MEMBER_TEXT),
    FIELD(SourceLine, file, .type = MEMBER_TEXT),
    FIELD(SourceLine, line, .type = MEMBER_COUNT),
};
static const Schema SOURCE_LINE = {sizeof(SourceLine), SOURCE_LINE_MEMBERS,
                                   COUNT_OF(SOURCE_LINE_MEMBERS)};

static const Member REFERENCE_MEMBERS[] = {
    FIELD(ReferenceRow, role, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(ReferenceRow, target, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(ReferenceRow, build, MEMBER_TEXT, .tags = OPTIONAL),
};
static const Schema REFERENCE = {sizeof(ReferenceRow), REFERENCE_MEMBERS,
                                 COUNT_OF(REFERENCE_MEMBERS)};

static const Member BASELINE_MEMBERS[] = {
    FIELD(BaselineRow, build, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(BaselineRow, library, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(BaselineRow, digest, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(BaselineRow, verdict, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(BaselineRow, message, MEMBER_TEXT, .tags = OPTIONAL),
};
static const Schema BASELINE = {sizeof(BaselineRow), BASELINE_MEMBERS, COUNT_OF(BASELINE_MEMBERS)};

static const Member WRONG_VALUE_MEMBERS[] = {
    FIELD(WrongValueRow, place, .type = MEMBER_TEXT),
    FIELD(WrongValueRow, right, .type = MEMBER_TEXT),
    FIELD(WrongValueRow, wrong, .type = MEMBER_TEXT),
};
static const Schema WRONG_VALUE = {sizeof(WrongValueRow), WRONG_VALUE_MEMBERS,
                                   COUNT_OF(WRONG_VALUE_MEMBERS)};

static const Member OPINION_MEMBERS[] = {
    FIELD(SecondOpinionRow, result, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(SecondOpinionRow, remark, MEMBER_TEXT, .tags = OPTIONAL),
};
static const Schema OPINION = {sizeof(SecondOpinionRow), OPINION_MEMBERS,
                               COUNT_OF(OPINION_MEMBERS)};

static const Member WRONG_CODE_MEMBERS[] = {
    FIELD(WrongCode, input, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(WrongCode, values, MEMBER_LIST, .tags = OPTIONAL, .schema = &WRONG_VALUE),
    FIELD(WrongCode, lines, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(WrongCode, second_opinion, MEMBER_STRUCT, .tags = OPTIONAL, .schema = &OPINION),
};
static const Schema WRONG_CODE = {sizeof(WrongCode), WRONG_CODE_MEMBERS,
                                  COUNT_OF(WRONG_CODE_MEMBERS)};

static const Member BUILD_MEMBERS[] = {
    FIELD(BuildRow, build, .type = MEMBER_TEXT),
    FIELD(BuildRow, result, .type = MEMBER_TEXT),
    FIELD(BuildRow, detail, .type = MEMBER_TEXT),
    FIELD(BuildRow, verdict, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(BuildRow, id, MEMBER_TEXT, .tags = OPTIONAL),
};
static const Schema BUILD_ROW = {sizeof(BuildRow), BUILD_MEMBERS, COUNT_OF(BUILD_MEMBERS)};

static const Member CAUSE_MEMBERS[] = {
    FIELD(CauseRow, key, .type = MEMBER_TEXT),
    FIELD(CauseRow, evidence, .type = MEMBER_TEXT),
};
static const Schema CAUSE_ROW = {sizeof(CauseRow), CAUSE_MEMBERS, COUNT_OF(CAUSE_MEMBERS)};

static const Member GROUP_MEMBERS[] = {
    FIELD(GroupMemberRow, id, .type = MEMBER_TEXT),
    FIELD(GroupMemberRow, target, .type = MEMBER_TEXT),
    FIELD(GroupMemberRow, title, .type = MEMBER_TEXT),
    FIELD(GroupMemberRow, evidence, .type = MEMBER_TEXT),
};
static const Schema GROUP_ROW = {sizeof(GroupMemberRow), GROUP_MEMBERS, COUNT_OF(GROUP_MEMBERS)};

static const Member LAST_FIX_MEMBERS[] = {
    FIELD(LastFix, build, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(LastFix, time, MEMBER_TEXT, .tags = OPTIONAL),
};
static const Schema LAST_FIX = {sizeof(LastFix), LAST_FIX_MEMBERS, COUNT_OF(LAST_FIX_MEMBERS)};

static const Member MARK_MEMBERS[] = {
    FIELD(Mark, state, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Mark, url, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Mark, duplicate_of, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Mark, note, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Mark, time, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Mark, lapsed, MEMBER_FLAG, .tags = OPTIONAL),
};
static const Schema MARK = {sizeof(Mark), MARK_MEMBERS, COUNT_OF(MARK_MEMBERS)};

static const Member SHARD_MEMBERS[] = {
    FIELD(ShardRow, shard, .type = MEMBER_TEXT),
    FIELD(ShardRow, hits, .type = MEMBER_COUNT),
    FIELD(ShardRow, status, MEMBER_ENUM, .names = STATUSES),
    FIELD(ShardRow, checked, .type = MEMBER_TEXT),
    FIELD(ShardRow, on_baseline, .type = MEMBER_ANSWER),
};
static const Schema SHARD_ROW = {sizeof(ShardRow), SHARD_MEMBERS, COUNT_OF(SHARD_MEMBERS)};

static const Member FINDING_MEMBERS[] = {
    FIELD(Finding, format, MEMBER_COUNT, .tags = LISTING),
    FIELD(Finding, id, MEMBER_TEXT, .tags = FAULT | SUMMARY),
    FIELD(Finding, aliases, MEMBER_TEXTS, .tags = FAULT | SUMMARY | HISTORY | OPTIONAL),
    FIELD(Finding, target, MEMBER_TEXT, .tags = RUN | SUMMARY),
    FIELD(Finding, build, MEMBER_TEXT, .tags = RUN | SUMMARY),
    FIELD(Finding, library, MEMBER_TEXT, .tags = RUN | OPTIONAL),
    FIELD(Finding, library_size, MEMBER_COUNT, .tags = OPTIONAL),
    FIELD(Finding, tool, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, validator, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Finding, reference, MEMBER_STRUCT, .tags = OPTIONAL, .schema = &REFERENCE),
    FIELD(Finding, oracle_revision, MEMBER_COUNT, .tags = OPTIONAL),
    FIELD(Finding, kind, MEMBER_TEXT, .tags = FAULT | SUMMARY),
    FIELD(Finding, title, MEMBER_TEXT, .tags = FAULT | SUMMARY),
    FIELD(Finding, symptom, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Finding, culprit, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Finding, rank, MEMBER_COUNT, .tags = FAULT | SUMMARY),
    FIELD(Finding, signature, MEMBER_TEXT, .tags = FAULT),
    FIELD(Finding, detail, MEMBER_TEXT, .tags = FAULT),
    FIELD(Finding, at_fault, MEMBER_TEXTS, .tags = FAULT | OPTIONAL),
    FIELD(Finding, wrong_code, MEMBER_STRUCT, .tags = FAULT | OPTIONAL, .schema = &WRONG_CODE),
    FIELD(Finding, suppression, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Finding, suppression_reason, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Finding, input_valid, MEMBER_FLAG, .tags = RUN | SUMMARY),
    FIELD(Finding, environment, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, flags, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, verdict, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, message, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, stage, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, output, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, stack, MEMBER_TEXTS, .tags = RUN),
    FIELD(Finding, source_lines, MEMBER_LIST, .tags = OPTIONAL, .schema = &SOURCE_LINE),
    {"input", offsetof(Finding, input_name), MEMBER_TEXT, .tags = LISTING},
    FIELD(Finding, reproducibility, MEMBER_ENUM, .names = REPRODUCIBILITIES),
    FIELD(Finding, reduced, .type = MEMBER_FLAG),
    FIELD(Finding, stock, MEMBER_STRUCT, .tags = RUN, .schema = &STOCK),
    FIELD(Finding, text_form, MEMBER_ENUM, .names = TEXT_FORMS),
    FIELD(Finding, text, .type = MEMBER_TEXT),
    FIELD(Finding, disassembly, MEMBER_TEXT, .tags = OPTIONAL),
    FIELD(Finding, prepare, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, builds, MEMBER_LIST, .tags = RUN | OPTIONAL, .schema = &BUILD_ROW),
    FIELD(Finding, builds_conclusion, MEMBER_TEXT, .tags = RUN),
    FIELD(Finding, fixed_in, MEMBER_TEXT, .tags = LISTING | OPTIONAL),
    FIELD(Finding, check_note, MEMBER_TEXT, .tags = RUN | SUMMARY | OPTIONAL),
    FIELD(Finding, probed, MEMBER_FLAG, .tags = OPTIONAL),
    FIELD(Finding, needs, MEMBER_TEXTS, .tags = OPTIONAL),
    FIELD(Finding, causes, MEMBER_LIST, .tags = OPTIONAL, .schema = &CAUSE_ROW),
    FIELD(Finding, on_baseline, MEMBER_ANSWER, .tags = FAULT | SUMMARY),
    FIELD(Finding, baseline, MEMBER_STRUCT, .tags = FAULT | OPTIONAL, .schema = &BASELINE),
    FIELD(Finding, changed_functions, MEMBER_TEXTS, .tags = SUMMARY | OPTIONAL),
    FIELD(Finding, group, MEMBER_TEXT, .tags = GROUP | SUMMARY),
    FIELD(Finding, group_evidence, MEMBER_TEXT, .tags = GROUP),
    FIELD(Finding, group_members, MEMBER_LIST, .tags = GROUP, .schema = &GROUP_ROW),
    FIELD(Finding, status, MEMBER_ENUM, .tags = SUMMARY | HISTORY, .names = STATUSES),
    FIELD(Finding, mark, MEMBER_STRUCT, .tags = SUMMARY | HISTORY | OPTIONAL, .schema = &MARK),
    FIELD(Finding, last_fix, MEMBER_STRUCT, .tags = HISTORY | LISTING | OPTIONAL,
          .schema = &LAST_FIX),
    FIELD(Finding, first_seen, MEMBER_TEXT, .tags = HISTORY),
    FIELD(Finding, mutation, MEMBER_TEXT, .tags = HISTORY),
    FIELD(Finding, found_after_runs, MEMBER_COUNT, .tags = HISTORY),
    FIELD(Finding, hits, MEMBER_COUNT, .tags = SUMMARY | HISTORY),
    FIELD(Finding, shards, MEMBER_MAP, .tags = HISTORY | LISTING, .schema = &SHARD_ROW),
};
static const Schema FINDING = {sizeof(Finding), FINDING_MEMBERS, COUNT_OF(FINDING_MEMBERS)};

Finding finding_from_json(const json_t *object) {
    Finding finding;
    schema_read(&FINDING, object, &finding);
    return finding;
}

json_t *finding_to_json(const Finding *finding) {
    return schema_write(&FINDING, finding);
}

json_t *finding_fields_to_json(const Finding *finding, unsigned fields) {
    return schema_write_tagged(&FINDING, finding, fields);
}

void finding_field_keys(unsigned fields, TextList *keys) {
    for (size_t i = 0; i < FINDING.member_count; i++)
        if (FINDING.members[i].tags & fields)
            text_list_add(keys, FINDING.members[i].key);
}

Finding finding_create(void) {
    Finding finding = finding_from_json(NULL);
    finding.format = DOCUMENT_FORMAT;
    return finding;
}

Finding finding_copy(const Finding *finding) {
    json_t *object = finding_to_json(finding);
    Finding copy = finding_from_json(object);
    json_decref(object);
    buffer_assign(&copy.input, buffer_bytes(&finding->input));
    return copy;
}

void finding_copy_evidence(Finding *to, const Finding *from) {
    schema_copy(&FINDING, to, from, HISTORY, false);
    buffer_assign(&to->input, buffer_bytes(&from->input));
}

void finding_copy_fields(Finding *to, const Finding *from, FindingFields fields) {
    schema_copy(&FINDING, to, from, fields, true);
}

void finding_free(Finding *finding) {
    buffer_free(&finding->input);
    schema_free(&FINDING, finding);
}

void finding_add_source_line(Finding *finding, const char *function, const char *file,
                             unsigned line) {
    SourceLine *row = schema_list_add(&SOURCE_LINE, &finding->source_lines);
    member_set(&row->function, function);
    member_set(&row->file, file);
    row->line = line;
}

void finding_clear_source_lines(Finding *finding) {
    schema_list_free(&SOURCE_LINE, &finding->source_lines);
}

WrongValueRow *finding_add_wrong_value(Finding *finding) {
    return schema_list_add(&WRONG_VALUE, &finding->wrong_code.values);
}

void finding_clear_wrong_code(Finding *finding) {
    schema_free(&WRONG_CODE, &finding->wrong_code);
    schema_read(&WRONG_CODE, NULL, &finding->wrong_code);
}

Path finding_blame(const Finding *finding) {
    const TextList *tools = &finding->at_fault;
    if (tools->count > 1)
        return path_format("%s or %s", tools->items[0], tools->items[1]);
    bool is_other = tools->count && !text_equal(tools->items[0], finding->target);
    return path_format("%s", is_other ? tools->items[0] : "");
}

BuildRow *finding_add_build(Finding *finding) {
    return schema_list_add(&BUILD_ROW, &finding->builds);
}

void finding_clear_builds(Finding *finding) {
    schema_list_free(&BUILD_ROW, &finding->builds);
    member_set(&finding->builds_conclusion, "");
}

ShardRow *finding_shard(Finding *finding, const char *shard_id) {
    for (size_t i = 0; i < finding->shards.count; i++)
        if (text_equal(finding->shards.items[i].shard, shard_id))
            return &finding->shards.items[i];
    ShardRow *row = schema_list_add(&SHARD_ROW, &finding->shards);
    member_set(&row->shard, shard_id);
    return row;
}

json_t *shard_row_to_json(const ShardRow *row) {
    return schema_write(&SHARD_ROW, row);
}

void finding_add_cause(Finding *finding, const char *key, const char *evidence) {
    CauseRow *row = schema_list_add(&CAUSE_ROW, &finding->causes);
    member_set(&row->key, key);
    member_set(&row->evidence, evidence);
}

void finding_clear_causes(Finding *finding) {
    schema_list_free(&CAUSE_ROW, &finding->causes);
    text_list_free(&finding->needs);
    finding->probed = false;
}

const char *finding_group(const Finding *finding) {
    return *finding->group ? finding->group : finding->id;
}

bool finding_leads(const Finding *finding) {
    return text_equal(finding_group(finding), finding->id);
}

void finding_leave_group(Finding *finding) {
    member_set(&finding->group, finding->id);
    member_set(&finding->group_evidence, "");
    schema_list_free(&GROUP_ROW, &finding->group_members);
}

void finding_join_group(Finding *member, Finding *leader) {
    member_set(&member->group, leader->id);
    GroupMemberRow *row = schema_list_add(&GROUP_ROW, &leader->group_members);
    member_set(&row->id, member->id);
    member_set(&row->target, member->target);
    member_set(&row->title, member->title);
    member_set(&row->evidence, member->group_evidence);
}

void finding_start_history(Finding *finding, Status status, const char *mutation, uint64_t runs) {
    finding_leave_group(finding);
    finding->status = status;
    member_set(&finding->first_seen, document_now().text);
    member_set(&finding->mutation, mutation);
    finding->found_after_runs = runs;
}

static void update_row(ShardRow *row, const Finding *finding) {
    row->status = finding->status;
    row->on_baseline = finding->on_baseline;
    member_set(&row->checked, document_now().text);
}

void finding_add_hits(Finding *finding, const char *shard_id, uint64_t hits) {
    ShardRow *own = finding_shard(finding, shard_id);
    own->hits += hits;
    update_row(own, finding);
    finding->hits += hits;
}

void finding_set_status(Finding *finding, Status status) {
    finding->status = status;
    for (size_t i = 0; i < finding->shards.count; i++)
        update_row(&finding->shards.items[i], finding);
    if (status != STATUS_FIXED)
        member_set(&finding->fixed_in, "");
}

void finding_note_fix(Finding *finding, const char *build, const char *time) {
    member_set(&finding->last_fix.build, build);
    member_set(&finding->last_fix.time, time);
}

bool finding_has_id(const Finding *finding, const char *id) {
    return text_equal(finding->id, id) || text_list_contains(&finding->aliases, id);
}

bool finding_is_outdated(const Finding *finding) {
    return finding->oracle_revision < ORACLE_REVISION;
}

bool finding_is_hang(const Finding *finding) {
    return text_equal(finding->kind, verdict_name(VERDICT_TIMEOUT));
}

bool finding_is_regression(const Finding *finding) {
    return finding->on_baseline == ANSWER_NO;
}

bool finding_needs_baseline(const Finding *finding) {
    return text_equal(finding->reference.role, ROLE_BASELINE);
}

void finding_forget_baseline(Finding *finding) {
    finding->on_baseline = ANSWER_NONE;
    text_list_free(&finding->changed_functions);
    if (finding_needs_baseline(finding))
        return;
    schema_free(&BASELINE, &finding->baseline);
    schema_read(&BASELINE, NULL, &finding->baseline);
}

unsigned status_position(Status status) {
    return status == STATUS_FIXED ? 2 : status == STATUS_FLAKY;
}

const char *status_name(Status status) {
    return STATUSES[status];
}

const char *reproducibility_name(Reproducibility reproducibility) {
    return REPRODUCIBILITIES[reproducibility];
}

bool mark_state_is_known(const char *state) {
    return text_equal(state, MARK_OPEN) || text_equal(state, MARK_WONT_FIX) ||
           text_equal(state, MARK_FILED) || text_equal(state, MARK_DUPLICATE);
}
