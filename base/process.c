#include "base/process.h"

#include "base/clock.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_KEPT = 1 << 20, CLOCK_FACTOR = 10, CANNOT_START = 127 };

pid_t process_fork(void) {
    fflush(NULL);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(CANNOT_START);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    }
    return child;
}

int process_wait(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    return status;
}

static bool read_proc_file(pid_t process, const char *name, Buffer *text) {
    Error gone;
    Path path = path_format("/proc/%d/task/%d/%s", process, process, name);
    return file_read(path.text, OUTPUT_KEPT, text, &gone);
}

// Fields 14 to 17 of the stat file: its own time, and that of the children it has waited for.
static double own_ticks(const char *stat) {
    TextList fields = {0};
    const char *after_name = strrchr(stat, ')');
    text_list_split(&fields, after_name ? after_name : "", " ");
    double ticks = 0;
    for (size_t field = 14; field <= 17 && field - 2 < fields.count; field++)
        ticks += strtod(fields.items[field - 2], NULL);
    text_list_free(&fields);
    return ticks;
}

double process_tree_seconds(pid_t process) {
    Buffer text = {0};
    TextList children = {0};
    double seconds = 0;
    if (read_proc_file(process, "stat", &text))
        seconds = own_ticks(buffer_text(&text)) / (double)sysconf(_SC_CLK_TCK);
    if (read_proc_file(process, "children", &text))
        text_list_split(&children, buffer_text(&text), " ");
    for (size_t i = 0; i < children.count; i++)
        seconds += process_tree_seconds((pid_t)strtol(children.items[i], NULL, 10));
    text_list_free(&children);
    buffer_free(&text);
    return seconds;
}

static _Noreturn void become(const TextList *command, const ProcessLimits *limits, int output) {
    // A group of its own keeps Ctrl-C from looking like the tool's crash.
    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setrlimit(RLIMIT_CPU, &(struct rlimit){limits->cpu_seconds, limits->cpu_seconds + 1});
    if (limits->address_space)
        setrlimit(RLIMIT_AS, &(struct rlimit){limits->address_space, limits->address_space});
    if (!limits->folder || chdir(limits->folder) == 0)
        execvp(command->items[0], command->items);
    dprintf(STDERR_FILENO, "%s: %s\n", command->items[0], strerror(errno));
    _exit(CANNOT_START);
}

// Returns false at the end of the output.
static bool read_some(int descriptor, Buffer *output) {
    char chunk[1 << 14];
    ssize_t size = read(descriptor, chunk, sizeof chunk);
    if (size > 0 && output->size < OUTPUT_KEPT)
        buffer_append(output, chunk, (size_t)size);
    return size > 0 || (size < 0 && errno == EINTR);
}

static bool has_ended(pid_t child) {
    siginfo_t details = {0};
    return waitid(P_PID, (id_t)child, &details, WEXITED | WNOHANG | WNOWAIT) != 0 || details.si_pid;
}

// A crash handler that deadlocks uses no CPU time and blocks every signal, so only its parent can
// end it.
static void collect_output(pid_t child, int descriptor, double seconds_left, Buffer *output) {
    struct pollfd source = {descriptor, POLLIN, 0};
    while (source.fd >= 0 || !has_ended(child)) {
        int slice_ms = source.fd >= 0 ? 100 : 1;
        double start = clock_now();
        if (poll(&source, 1, slice_ms) > 0 && !read_some(descriptor, output))
            source.fd = -1;
        // No more than the slice counts, so that being suspended does not use up the time.
        seconds_left -= fmin(clock_now() - start, slice_ms / 1000.0);
        if (seconds_left < 0) {
            kill(-child, SIGKILL);
            return;
        }
    }
}

ProcessResult process_run(const TextList *command, const ProcessLimits *limits) {
    ProcessResult result = {.exit_code = CANNOT_START};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return result;
    pid_t child = process_fork();
    if (child == 0)
        become(command, limits, ends[1]);
    close(ends[1]);
    if (child > 0)
        collect_output(child, ends[0], (double)limits->cpu_seconds * CLOCK_FACTOR, &result.output);
    close(ends[0]);
    if (child < 0)
        return result;
    int status = process_wait(child);
    result.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    // A tool that handles SIGXCPU is killed at the hard limit.
    result.timed_out = result.signal == SIGXCPU || result.signal == SIGKILL;
    return result;
}

void shell_quote(Buffer *line, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (*word && !word[strspn(word, plain)]) {
        buffer_append_text(line, word);
        return;
    }
    buffer_append_text(line, "'");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_append_text(line, "'\\''");
        else
            buffer_append(line, word, 1);
    }
    buffer_append_text(line, "'");
}

void shell_quote_all(Buffer *line, const TextList *words) {
    for (size_t i = 0; i < words->count; i++) {
        buffer_append_text(line, i ? " " : "");
        shell_quote(line, words->items[i]);
    }
}
