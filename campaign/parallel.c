#include "campaign/parallel.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/shared_memory.h"
#include "campaign/interrupt.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process; // 0 once it has ended
    _Atomic size_t task;
} Lane;

typedef struct {
    _Atomic size_t next;
    _Atomic bool failed;
    Error error;
    Lane lanes[];
} Board;

typedef struct {
    size_t task_count;
    Task task;
    void *context;
} Work;

static void start_lane(Board *board, Lane *lane, const Work *work) {
    lane->task = work->task_count;
    pid_t child = process_fork();
    if (child < 0 && !atomic_exchange(&board->failed, true))
        fail_system(&board->error, "start a process", "spvhound");
    if (child != 0) {
        lane->process = child > 0 ? child : 0;
        return;
    }
    interrupt_leave_to_parent();
    Error error;
    for (size_t task; !board->failed && (task = board->next++) < work->task_count;) {
        lane->task = task;
        if (!work->task(work->context, task, &error) && !atomic_exchange(&board->failed, true))
            board->error = error;
    }
    _exit(0);
}

bool parallel_run(size_t task_count, unsigned process_count, Task task,
                  void (*on_lost)(void *context, size_t index), void *context, Error *error) {
    size_t lane_count = process_count < task_count ? process_count : task_count;
    SharedMemory memory;
    if (!shared_memory_create(&memory, sizeof(Board) + lane_count * sizeof(Lane), error))
        return false;
    Board *board = memory.data;
    Work work = {task_count, task, context};
    for (size_t i = 0; i < lane_count; i++)
        start_lane(board, &board->lanes[i], &work);
    for (bool is_busy = lane_count > 0; is_busy;) {
        clock_sleep(0.005);
        is_busy = false;
        for (Lane *lane = board->lanes; lane < board->lanes + lane_count; lane++) {
            int status;
            if (lane->process && waitpid(lane->process, &status, WNOHANG) == lane->process) {
                lane->process = 0;
                if (status != 0 && lane->task < task_count) {
                    on_lost(context, lane->task);
                    start_lane(board, lane, &work);
                }
            }
            is_busy |= lane->process != 0;
        }
    }
    bool done = !board->failed;
    if (!done)
        *error = board->error;
    shared_memory_destroy(&memory);
    return done;
}

unsigned parallel_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}
