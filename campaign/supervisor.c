#include "campaign/supervisor.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/process.h"
#include "campaign/interrupt.h"
#include "campaign/notice.h"
#include "campaign/placement.h"
#include "campaign/summary.h"
#include "campaign/timeshare.h"
#include "harness/shared_memory.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const double POLL_SECONDS = 0.05;
enum {
    POLLS_PER_MEASURE = 5,
    // Polls are counted, not timed, so that being suspended does not look like a hang.
    SILENT_POLLS_MAX = 6000,
    JOBS_LOST_MAX = 20,
};

typedef struct {
    pid_t process; // 0 if there is none
    JobControl *control;
    double cpu_seconds; // as last measured
    uint64_t heartbeat;
    unsigned silent_polls;
} Post;

typedef struct {
    int core;
    Post *posts;  // one for each front
    Front *front; // NULL between turns
    double turn_seconds;
    uint64_t blocks_before;
} Slot;

typedef struct {
    Campaign *campaign;
    Slot *slots;
    size_t slot_count;
    double turn_seconds;
    bool has_failed;
    Error *error;
} Supervisor;

static Post *post_of(const Supervisor *supervisor, const Slot *slot, const Front *front) {
    return &slot->posts[front - supervisor->campaign->fronts];
}

static void start_job(Supervisor *supervisor, const Slot *slot, Front *front) {
    Post *post = post_of(supervisor, slot, front);
    memset(post->control, 0, sizeof *post->control);
    JobPlan plan = {.shard = &supervisor->campaign->shard,
                    .subject = front->subject,
                    .seeds = front->seeds,
                    .known_ids = &front->known_ids,
                    .engine = supervisor->campaign->options->engine,
                    .prunes = front->prunes && !front->jobs_started,
                    .exchange = front->exchange,
                    .control = post->control};
    Random seeds = {plan.engine.seed};
    for (unsigned i = 0; i <= front->jobs_started; i++)
        plan.engine.seed = random_next(&seeds);
    front->jobs_started++;
    pid_t child = process_fork();
    if (child == 0) {
        interrupt_leave_to_parent();
        placement_bind(slot->core);
        job_run(&plan);
    }
    *post = (Post){.process = child > 0 ? child : 0, .control = post->control};
    if (child < 0)
        supervisor->has_failed = !fail_system(supervisor->error, "start a job", "spvhound");
}

static void begin_turn(Supervisor *supervisor, Slot *slot) {
    Campaign *campaign = supervisor->campaign;
    double *promised = memory_zeroed(campaign->front_count, sizeof *promised);
    for (const Slot *other = supervisor->slots; other < supervisor->slots + supervisor->slot_count;
         other++)
        if (other->front)
            promised[other->front - campaign->fronts] += supervisor->turn_seconds + POLL_SECONDS;
    slot->front = timeshare_choose(campaign, promised);
    free(promised);
    if (!slot->front)
        return;
    slot->turn_seconds = 0;
    slot->blocks_before = slot->front->exchange->progress.blocks;
    Post *post = post_of(supervisor, slot, slot->front);
    if (post->process)
        post->control->order = ORDER_RUN;
    else
        start_job(supervisor, slot, slot->front);
}

static void end_turn(Slot *slot) {
    timeshare_rate(slot->front, slot->blocks_before, slot->turn_seconds);
    slot->front = NULL;
}

static void handle_end(Supervisor *supervisor, Front *front, const Post *post, int status) {
    char name[SUBJECT_NAME_MAX];
    subject_name(front->subject, name);
    const JobControl *control = post->control;
    if (status == 0) {
        front->is_over = true;
    } else if (!control->has_failed) {
        notice("a job of %s ended unexpectedly (%s); a new one takes its place", name,
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited");
        if (++front->jobs_lost > JOBS_LOST_MAX)
            supervisor->has_failed = !fail(supervisor->error, "%s: its jobs keep dying", name);
    } else if (WEXITSTATUS(status) == JOB_CANNOT_OPEN &&
               supervisor->campaign->options->may_drop_subjects) {
        if (!front->is_dropped)
            notice("%s is left out: %s", name, control->error.text);
        front->is_over = front->is_dropped = true;
    } else if (!supervisor->has_failed) {
        supervisor->has_failed = true;
        *supervisor->error = control->error;
    }
}

static void measure(Front *front, Post *post) {
    double seconds = process_tree_seconds(post->process);
    if (seconds > post->cpu_seconds) {
        front->cpu_seconds += seconds - post->cpu_seconds;
        post->cpu_seconds = seconds;
    }
}

// Notices a job that has ended, and ends one that hangs outside the tool.
static void watch(Supervisor *supervisor, Front *front, Post *post) {
    int status;
    if (waitpid(post->process, &status, WNOHANG) == post->process) {
        post->process = 0;
        handle_end(supervisor, front, post, status);
        return;
    }
    bool is_alive = post->control->is_paused || post->control->heartbeat != post->heartbeat;
    post->heartbeat = post->control->heartbeat;
    post->silent_polls = is_alive ? 0 : post->silent_polls + 1;
    if (post->silent_polls > SILENT_POLLS_MAX)
        kill(post->process, SIGKILL);
}

// Returns whether the slot has a job left.
static bool watch_slot(Supervisor *supervisor, Slot *slot) {
    bool has_job = false;
    for (size_t i = 0; i < supervisor->campaign->front_count; i++) {
        if (slot->posts[i].process)
            watch(supervisor, &supervisor->campaign->fronts[i], &slot->posts[i]);
        has_job |= slot->posts[i].process != 0;
    }
    return has_job;
}

static void advance_turn(Supervisor *supervisor, Slot *slot, double seconds, bool measures) {
    Post *post = post_of(supervisor, slot, slot->front);
    slot->turn_seconds += seconds;
    slot->front->seconds += seconds;
    if (post->process && measures)
        measure(slot->front, post);
    if (!post->process || (post->control->order == ORDER_PAUSE && post->control->is_paused))
        end_turn(slot);
    else if (supervisor->turn_seconds > 0 && slot->turn_seconds >= supervisor->turn_seconds)
        post->control->order = ORDER_PAUSE;
}

static bool is_time_up(const Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    double cpu_seconds = 0;
    for (size_t i = 0; i < campaign->front_count; i++)
        cpu_seconds += campaign->fronts[i].cpu_seconds;
    return (options->seconds > 0 && campaign->seconds >= options->seconds) ||
           (options->cpu_seconds > 0 && cpu_seconds >= options->cpu_seconds);
}

static void fuzz(Supervisor *supervisor, void (*show)(const Campaign *)) {
    Campaign *campaign = supervisor->campaign;
    double start = clock_now();
    bool is_busy = true;
    for (unsigned polls = 1;
         is_busy && !supervisor->has_failed && !interrupt_count() && !is_time_up(campaign);
         polls++) {
        is_busy = false;
        for (size_t i = 0; i < supervisor->slot_count; i++) {
            if (!supervisor->slots[i].front)
                begin_turn(supervisor, &supervisor->slots[i]);
            is_busy |= supervisor->slots[i].front != NULL;
        }
        clock_sleep(POLL_SECONDS);
        double step = clock_now() - start - campaign->seconds;
        campaign->seconds += step;
        for (Slot *slot = supervisor->slots; slot < supervisor->slots + supervisor->slot_count;
             slot++) {
            watch_slot(supervisor, slot);
            if (slot->front)
                advance_turn(supervisor, slot, step, polls % POLLS_PER_MEASURE == 0);
        }
        summary_sample(campaign, false);
        show(campaign);
    }
}

static void stop_jobs(Supervisor *supervisor) {
    Campaign *campaign = supervisor->campaign;
    for (bool has_job = true; has_job; clock_sleep(POLL_SECONDS / 10)) {
        has_job = false;
        for (Slot *slot = supervisor->slots; slot < supervisor->slots + supervisor->slot_count;
             slot++) {
            for (Post *post = slot->posts; post < slot->posts + campaign->front_count; post++) {
                if (post->process && post->control->order != ORDER_STOP)
                    measure(&campaign->fronts[post - slot->posts], post);
                post->control->order = ORDER_STOP;
            }
            has_job |= watch_slot(supervisor, slot);
        }
    }
    summary_sample(campaign, true);
}

bool supervisor_run(Campaign *campaign, void (*show)(const Campaign *campaign), Error *error) {
    size_t slot_count = campaign->options->jobs, post_count = slot_count * campaign->front_count;
    SharedMemory controls;
    if (!shared_memory_create(&controls, post_count * sizeof(JobControl), error))
        return false;
    Post *posts = memory_zeroed(post_count, sizeof *posts);
    for (size_t i = 0; i < post_count; i++)
        posts[i].control = (JobControl *)controls.data + i;
    Supervisor supervisor = {.campaign = campaign,
                             .slots = memory_zeroed(slot_count, sizeof(Slot)),
                             .slot_count = slot_count,
                             .turn_seconds = timeshare_turn_seconds(campaign),
                             .error = error};
    for (size_t i = 0; i < slot_count; i++)
        supervisor.slots[i] =
            (Slot){.core = placement_claim_core(), .posts = posts + i * campaign->front_count};

    fuzz(&supervisor, show);
    stop_jobs(&supervisor);

    free(supervisor.slots);
    free(posts);
    shared_memory_destroy(&controls);
    return !supervisor.has_failed;
}
