#include "campaign/findings/suppressed.h"

#include "base/log.h"
#include "base/memory.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/store.h"
#include "campaign/interrupt.h"
#include "oracles/profile.h"

typedef struct SuppressionHits {
    const Suppression *suppression;
    uint64_t unsaved_hits;
    Finding example;  // from a quick run, until a fresh process shows one
    Buffer candidate; // the smallest input since the last flush that would be a better example
    bool is_slow;     // replaying the candidate takes seconds
} SuppressionHits;

static SuppressionHits *hits_of(SuppressionCounter *counter, const Suppression *suppression) {
    for (size_t i = 0; i < counter->count; i++)
        if (counter->items[i].suppression == suppression)
            return &counter->items[i];
    ARRAY_PUSH(counter->items, counter->count, counter->capacity,
               ((SuppressionHits){.suppression = suppression, .example = finding_create()}));
    return &counter->items[counter->count - 1];
}

void suppression_counter_note(SuppressionCounter *counter, const RunResult *run_result,
                              const char *origin, uint64_t runs) {
    Bytes input = run_result->observation.input;
    bool is_slow = evidence_is_slow(run_result);
    FOR_EACH_FAULT (fault, &run_result->suppressed) {
        SuppressionHits *hits = hits_of(counter, fault->suppression);
        Finding *example = &hits->example;
        hits->unsaved_hits++;
        if (!*example->id) {
            evidence_take(example, counter->subject, run_result, fault);
            finding_start_history(example, STATUS_KNOWN, origin, runs);
        }
        bool is_better = example->reproducibility != REPLAY_REPRODUCIBLE ||
                         (!is_slow && input.size < example->input.size);
        if (is_better && (!hits->candidate.size || input.size < hits->candidate.size)) {
            buffer_assign(&hits->candidate, input);
            hits->is_slow = is_slow;
        }
    }
}

static void confirm_candidate(SuppressionCounter *counter, SuppressionHits *hits) {
    Error error;
    Observer *observer = tool_cache_observer(counter->tools, counter->subject, &error);
    if (!observer) {
        log_verbose("%s; the example of %s stays unchecked", error.text, hits->suppression->name);
        return;
    }
    const RunResult *run_result = observer_run(observer, buffer_bytes(&hits->candidate), RUN_FULL);
    FOR_EACH_FAULT (fault, &run_result->suppressed) {
        if (fault->suppression == hits->suppression) {
            evidence_take(&hits->example, counter->subject, run_result, fault);
            hits->example.reproducibility = REPLAY_REPRODUCIBLE;
        }
    }
}

// An example from another build or revision may no longer replay.
static bool replaces(const Finding *example, const Finding *stored) {
    return example->reproducibility == REPLAY_REPRODUCIBLE &&
           (stored->reproducibility != REPLAY_REPRODUCIBLE || finding_is_outdated(stored) ||
            stored->library_size != example->library_size ||
            example->input.size < stored->input.size);
}

static bool save(const SuppressionCounter *counter, const SuppressionHits *hits, Error *error) {
    Path folder = path_join(counter->shard->root.text, finding_place(&hits->example).text);
    int change = shard_begin_change(counter->shard);
    Finding stored;
    if (!finding_read_if_stored(folder.text, &stored))
        stored = finding_copy(&hits->example);
    else if (replaces(&hits->example, &stored))
        finding_copy_evidence(&stored, &hits->example);
    finding_add_hits(&stored, counter->shard->id, hits->unsaved_hits);
    bool saved = finding_write(folder.text, &stored, error);
    shard_end_change(change);
    finding_free(&stored);
    return saved;
}

bool suppression_counter_flush(SuppressionCounter *counter, Error *error) {
    for (size_t i = 0; i < counter->count; i++) {
        SuppressionHits *hits = &counter->items[i];
        if (hits->candidate.size && !(hits->is_slow && interrupt_count()))
            confirm_candidate(counter, hits);
        buffer_free(&hits->candidate);
        if (hits->unsaved_hits && !save(counter, hits, error))
            return false;
        hits->unsaved_hits = 0;
    }
    return true;
}
