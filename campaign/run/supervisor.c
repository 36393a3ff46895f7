#include "campaign/run/supervisor.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/shared_memory.h"
#include "campaign/interrupt.h"
#include "campaign/parallel.h"
#include "campaign/run/affinity.h"
#include "campaign/run/summary.h"
#include "campaign/run/timeshare.h"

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
} JobHandle;

typedef struct {
    int core;
    JobHandle *jobs;    // one for each workload
    Workload *workload; // NULL between turns
    double turn_seconds;
    double turn_limit; // 0 for none
    uint64_t blocks_before;
} Slot;

typedef struct {
    Campaign *campaign;
    Slot *slots;
    size_t slot_count;
    bool has_failed;
    Error *error;
} Supervisor;

static JobHandle *job_of(const Supervisor *supervisor, const Slot *slot, const Workload *workload) {
    return &slot->jobs[workload - supervisor->campaign->workloads];
}

static void start_job(Supervisor *supervisor, const Slot *slot, Workload *workload) {
    JobHandle *job = job_of(supervisor, slot, workload);
    memset(job->control, 0, sizeof *job->control);
    JobPlan plan = {.shard = &supervisor->campaign->shard,
                    .subject = workload->subject,
                    .seeds = workload->seeds,
                    .known_ids = &workload->known_ids,
                    .engine = supervisor->campaign->options->engine,
                    .prunes = workload->prunes && !workload->jobs_started,
                    .shared = workload->shared,
                    .control = job->control};
    plan.engine.aim = workload->aim;
    Random seeds = {plan.engine.seed};
    for (unsigned i = 0; i <= workload->jobs_started; i++)
        plan.engine.seed = random_next(&seeds);
    workload->jobs_started++;
    pid_t child = process_fork();
    if (child == 0) {
        interrupt_leave_to_parent();
        affinity_bind(slot->core);
        job_run(&plan);
    }
    *job = (JobHandle){.process = child > 0 ? child : 0, .control = job->control};
    if (child < 0)
        supervisor->has_failed = !fail_system(supervisor->error, "start a job", "spvhound");
}

static void begin_turn(Supervisor *supervisor, Slot *slot) {
    Campaign *campaign = supervisor->campaign;
    double *pending = memory_zeroed(campaign->workload_count, sizeof *pending);
    for (const Slot *other = supervisor->slots; other < supervisor->slots + supervisor->slot_count;
         other++)
        if (other->workload)
            pending[other->workload - campaign->workloads] += other->turn_limit + POLL_SECONDS;
    slot->workload = timeshare_choose(campaign, pending);
    free(pending);
    if (!slot->workload)
        return;
    slot->turn_seconds = 0;
    slot->turn_limit = timeshare_turn_of(campaign, slot->workload);
    slot->blocks_before = slot->workload->shared->progress.blocks;
    JobHandle *job = job_of(supervisor, slot, slot->workload);
    if (job->process)
        job->control->request = JOB_RUN;
    else
        start_job(supervisor, slot, slot->workload);
}

static void end_turn(Slot *slot) {
    timeshare_rate(slot->workload, slot->blocks_before, slot->turn_seconds);
    slot->workload = NULL;
}

static void handle_end(Supervisor *supervisor, Workload *workload, const JobHandle *job,
                       int status) {
    char name[SUBJECT_NAME_MAX];
    subject_name(workload->subject, name);
    const JobControl *control = job->control;
    if (status == 0) {
        workload->is_over = true;
    } else if (!control->has_failed) {
        notice("a job of %s ended unexpectedly (%s); a new one takes its place", name,
               parallel_describe_end(status).text);
        if (++workload->jobs_lost > JOBS_LOST_MAX)
            supervisor->has_failed = !fail(supervisor->error, "%s: its jobs keep dying", name);
    } else if (WEXITSTATUS(status) == JOB_CANNOT_OPEN &&
               supervisor->campaign->options->may_drop_subjects) {
        fail(&workload->why_dropped, "%s is left out: %s", name, control->error.text);
        if (!workload->is_dropped)
            notice("%s", workload->why_dropped.text);
        workload->is_over = workload->is_dropped = true;
    } else if (!supervisor->has_failed) {
        supervisor->has_failed = true;
        *supervisor->error = control->error;
    } else {
        log_verbose("a job of %s failed too: %s", name, control->error.text);
    }
}

static void measure(Workload *workload, JobHandle *job) {
    double seconds = process_tree_seconds(job->process);
    if (seconds > job->cpu_seconds) {
        workload->cpu_seconds += seconds - job->cpu_seconds;
        job->cpu_seconds = seconds;
    }
}

// Notices a job that has ended, and ends one that hangs outside the tool.
static void watch(Supervisor *supervisor, Workload *workload, JobHandle *job) {
    int status;
    if (waitpid(job->process, &status, WNOHANG) == job->process) {
        job->process = 0;
        handle_end(supervisor, workload, job, status);
        return;
    }
    bool is_alive = job->control->is_paused || job->control->heartbeat != job->heartbeat;
    job->heartbeat = job->control->heartbeat;
    job->silent_polls = is_alive ? 0 : job->silent_polls + 1;
    if (job->silent_polls > SILENT_POLLS_MAX) {
        log_verbose("a job of %s has stopped responding, and is killed",
                    workload->subject->target->name);
        kill(job->process, SIGKILL);
    }
}

// Returns whether the slot has a job left.
static bool watch_slot(Supervisor *supervisor, Slot *slot) {
    bool has_job = false;
    for (size_t i = 0; i < supervisor->campaign->workload_count; i++) {
        if (slot->jobs[i].process)
            watch(supervisor, &supervisor->campaign->workloads[i], &slot->jobs[i]);
        has_job |= slot->jobs[i].process != 0;
    }
    return has_job;
}

static void advance_turn(Supervisor *supervisor, Slot *slot, double seconds, bool measures) {
    JobHandle *job = job_of(supervisor, slot, slot->workload);
    slot->turn_seconds += seconds;
    slot->workload->seconds += seconds;
    if (job->process && measures)
        measure(slot->workload, job);
    if (!job->process || (job->control->request == JOB_PAUSE && job->control->is_paused))
        end_turn(slot);
    else if (slot->turn_limit > 0 && slot->turn_seconds >= slot->turn_limit)
        job->control->request = JOB_PAUSE;
}

static bool is_time_up(const Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    double cpu_seconds = 0;
    for (size_t i = 0; i < campaign->workload_count; i++)
        cpu_seconds += campaign->workloads[i].cpu_seconds;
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
            if (!supervisor->slots[i].workload)
                begin_turn(supervisor, &supervisor->slots[i]);
            is_busy |= supervisor->slots[i].workload != NULL;
        }
        clock_sleep(POLL_SECONDS);
        double step = clock_now() - start - campaign->seconds;
        campaign->seconds += step;
        for (Slot *slot = supervisor->slots; slot < supervisor->slots + supervisor->slot_count;
             slot++) {
            watch_slot(supervisor, slot);
            if (slot->workload)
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
            for (JobHandle *job = slot->jobs; job < slot->jobs + campaign->workload_count; job++) {
                if (job->process && job->control->request != JOB_STOP)
                    measure(&campaign->workloads[job - slot->jobs], job);
                job->control->request = JOB_STOP;
            }
            has_job |= watch_slot(supervisor, slot);
        }
    }
    summary_sample(campaign, true);
}

bool supervisor_run(Campaign *campaign, void (*show)(const Campaign *campaign), Error *error) {
    size_t slot_count = campaign->options->jobs, job_count = slot_count * campaign->workload_count;
    SharedMemory controls;
    if (!shared_memory_create(&controls, job_count * sizeof(JobControl), error))
        return false;
    JobHandle *jobs = memory_zeroed(job_count, sizeof *jobs);
    for (size_t i = 0; i < job_count; i++)
        jobs[i].control = (JobControl *)controls.data + i;
    Supervisor supervisor = {.campaign = campaign,
                             .slots = memory_zeroed(slot_count, sizeof(Slot)),
                             .slot_count = slot_count,
                             .error = error};
    for (size_t i = 0; i < slot_count; i++)
        supervisor.slots[i] =
            (Slot){.core = affinity_claim_core(), .jobs = jobs + i * campaign->workload_count};

    fuzz(&supervisor, show);
    stop_jobs(&supervisor);

    free(supervisor.slots);
    free(jobs);
    shared_memory_destroy(&controls);
    return !supervisor.has_failed;
}
