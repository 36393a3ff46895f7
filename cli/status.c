#include "cli/status.h"

#include "campaign/interrupt.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double LIVE_INTERVAL = 0.25;
// Plain lines come further and further apart, up to this.
static const double PLAIN_INTERVAL_MIN = 5;
static const double PLAIN_INTERVAL_MAX = 300;

static bool is_live(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(terminal && text_equal(terminal, "dumb"));
}

static void append_duration(Buffer *line, double seconds) {
    unsigned whole = (unsigned)fmax(seconds + 0.5, 0);
    if (whole >= 3600)
        buffer_printf(line, "%u:%02u:%02u", whole / 3600, whole / 60 % 60, whole % 60);
    else
        buffer_printf(line, "%u:%02u", whole / 60, whole % 60);
}

static void compose(const Campaign *campaign, double interval, Buffer *line) {
    static uint64_t runs_before;
    uint64_t runs = 0, valid = 0, blocks = 0, rules = 0, findings = 0;
    for (size_t i = 0; i < campaign->workload_count; i++) {
        const SharedState *shared = campaign->workloads[i].shared;
        runs += shared->progress.runs;
        valid += shared->progress.valid_runs;
        blocks += shared->progress.blocks;
        rules += shared->progress.rules;
        findings += shared->findings;
    }
    double limit = campaign->options->seconds;
    append_duration(line, limit > 0 ? limit - campaign->seconds : campaign->seconds);
    buffer_printf(line, " %s | %.0f runs/s | %" PRIu64 " blocks", limit > 0 ? "left" : "gone",
                  (double)(runs - runs_before) / interval, blocks);
    if (rules)
        buffer_printf(line, ", %" PRIu64 " rules", rules);
    buffer_printf(line, " | %.0f%% valid | %" PRIu64 " finding%s",
                  runs ? 100.0 * (double)valid / (double)runs : 0, findings,
                  findings == 1 ? "" : "s");
    runs_before = runs;
}

static void show_fuzzing(const Campaign *campaign) {
    static double shown_at;
    bool live = is_live();
    double interval = campaign->seconds - shown_at;
    if (interval <
        (live ? LIVE_INTERVAL : fmin(fmax(shown_at / 4, PLAIN_INTERVAL_MIN), PLAIN_INTERVAL_MAX)))
        return;
    shown_at = campaign->seconds;
    Buffer line = {0};
    compose(campaign, interval, &line);
    struct winsize window;
    bool has_width = live && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    printf(live ? "\r%.*s\033[K" : "%.*s\n", has_width ? window.ws_col - 1 : (int)line.size,
           buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
}

static void show_triaging(const Campaign *campaign) {
    (void)campaign;
    printf("%s%s\n", is_live() ? "\r\033[K" : "",
           interrupt_count() ? "Stopped. Replaying the findings; interrupt again to skip that."
                             : "Replaying and reducing the findings.");
    fflush(stdout);
}

const CampaignDisplay STATUS_DISPLAY = {show_fuzzing, show_triaging};
