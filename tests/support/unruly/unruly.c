// A tool for the `custom` target that misbehaves as the variable UNRULY says, on about one module
// in eight. With no such variable it is sound. With UNRULY_THREAD it does so on a thread that
// blocks every signal, as a driver's threads do.
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int spvhound_run(const uint32_t *words, size_t word_count);

static volatile size_t sink;
static int *volatile nowhere;
static char *volatile hoard;
static int is_damaged;

__attribute__((noinline)) static void fail_assertion(size_t word_count) {
    assert(word_count == 0 && "</script><img src=x onerror=alert(1)> $(touch owned) ``` & 'x'");
}

__attribute__((noinline)) static void write_through_null(void) {
    *nowhere = 1;
}

__attribute__((noinline)) static size_t recurse(size_t depth) {
    volatile char frame[256];
    frame[0] = (char)depth;
    return depth == sink ? 0 : recurse(depth + 1) + (size_t)frame[0];
}

// Returns how often it has been called with that file, in any process.
static long count_in_file(const char *path) {
    FILE *file = fopen(path, "a");
    if (!file)
        return 0;
    fputc('.', file);
    long count = ftell(file);
    fclose(file);
    return count;
}

__attribute__((noinline)) static void spin(void) {
    for (;;)
        sink++;
}

__attribute__((noinline)) static void spin_elsewhere(void) {
    for (;;)
        sink--;
}

// Of the runs that outlast the short limit, the second hangs in another function.
static void spin_in_turns(void) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 2;)
        sink++;
    if (count_in_file("long-runs") == 2)
        spin_elsewhere();
    spin();
}

static void leak(size_t size) {
    hoard = malloc(size);
    if (hoard)
        memset(hoard, 1, size);
}

// Fails two times in three.
static void fail_sometimes(const char *path) {
    if (count_in_file(path) % 3 != 0)
        write_through_null();
}

static void misbehave(const char *habit, size_t word_count) {
    if (strcmp(habit, "crash") == 0 && word_count % 16 == 0)
        fail_assertion(word_count);
    else if (strcmp(habit, "crash") == 0)
        write_through_null();
    else if (strcmp(habit, "recurse") == 0)
        sink = recurse(1);
    else if (strcmp(habit, "spin") == 0)
        spin();
    else if (strcmp(habit, "spin-in-turns") == 0)
        spin_in_turns();
    else if (strcmp(habit, "leak") == 0)
        leak(4 << 20);
    else if (strcmp(habit, "damage") == 0)
        is_damaged = 1;
    else if (strcmp(habit, "exit") == 0)
        exit(3);
    else if (strcmp(habit, "vanish") == 0)
        _exit(0);
    else if (strcmp(habit, "flood") == 0)
        for (int line = 0; line < 2000; line++)
            fprintf(stderr, "%0999d\n", line);
    else if (habit[0] == '/')
        fail_sometimes(habit);
}

static void *start_thread(void *word_count) {
    misbehave(getenv("UNRULY"), *(size_t *)word_count);
    return NULL;
}

static void misbehave_on_thread(size_t word_count) {
    sigset_t all, old;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    int failure = pthread_create(&thread, NULL, start_thread, &word_count);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    if (!failure)
        pthread_join(thread, NULL);
}

int spvhound_run(const uint32_t *words, size_t word_count) {
    const char *habit = getenv("UNRULY");
    if (is_damaged || word_count < 8 || words[0] != 0x07230203)
        return 1;
    if (!habit || word_count % 8 != 0)
        return 0;
    if (getenv("UNRULY_THREAD"))
        misbehave_on_thread(word_count);
    else
        misbehave(habit, word_count);
    return 0;
}
