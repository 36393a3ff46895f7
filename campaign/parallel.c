#include "campaign/parallel.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/process.h"
#include "base/shared_memory.h"
#include "campaign/interrupt.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process; // 0 once it has ended
    _Atomic size_t task;
} Child;

typedef struct {
    _Atomic size_t next;
    _Atomic bool failed;
    Error error;
    Child children[];
} TaskQueue;

typedef struct {
    size_t task_count;
    Task task;
    void *context;
} Work;

static void start_child(TaskQueue *queue, Child *child, const Work *work) {
    child->task = work->task_count;
    pid_t process = process_fork();
    if (process < 0 && !atomic_exchange(&queue->failed, true))
        fail_system(&queue->error, "start a process", "spvhound");
    if (process != 0) {
        child->process = process > 0 ? process : 0;
        return;
    }
    interrupt_leave_to_parent();
    Error error;
    for (size_t task; !queue->failed && (task = queue->next++) < work->task_count;) {
        child->task = task;
        if (!work->task(work->context, task, &error) && !atomic_exchange(&queue->failed, true))
            queue->error = error;
    }
    _exit(0);
}

bool parallel_run(size_t task_count, unsigned process_count, Task task,
                  void (*on_lost)(void *context, size_t index), void *context, Error *error) {
    size_t child_count = process_count < task_count ? process_count : task_count;
    SharedMemory memory;
    if (!shared_memory_create(&memory, sizeof(TaskQueue) + child_count * sizeof(Child), error))
        return false;
    TaskQueue *queue = memory.data;
    Work work = {task_count, task, context};
    for (size_t i = 0; i < child_count; i++)
        start_child(queue, &queue->children[i], &work);
    for (bool is_busy = child_count > 0; is_busy;) {
        clock_sleep(0.005);
        is_busy = false;
        for (Child *child = queue->children; child < queue->children + child_count; child++) {
            int status;
            if (child->process && waitpid(child->process, &status, WNOHANG) == child->process) {
                child->process = 0;
                if (status != 0 && child->task < task_count) {
                    log_verbose("the process of task %zu ended: %s", (size_t)child->task,
                                parallel_describe_end(status).text);
                    on_lost(context, child->task);
                    start_child(queue, child, &work);
                }
            }
            is_busy |= child->process != 0;
        }
    }
    bool done = !queue->failed;
    if (!done)
        *error = queue->error;
    shared_memory_destroy(&memory);
    return done;
}

Path parallel_describe_end(int status) {
    return WIFSIGNALED(status) ? path_format("%s", strsignal(WTERMSIG(status)))
                               : path_format("exit status %d", WEXITSTATUS(status));
}

unsigned parallel_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}
