/* Prints the nanoseconds of one agent's step, in the best round: timing AGENTS ROWS. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "guard.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int count, char **arguments) {
    static guard_mind mind;
    size_t agents = count == 3 ? atol(arguments[1]) : 0, rows = count == 3 ? atol(arguments[2]) : 0;
    double *inputs = malloc(rows * GUARD_INPUTS * sizeof *inputs), best = 1e300;
    unsigned char *selected = malloc(agents * GUARD_MODULES);
    void *crowd = malloc(guard_crowd_size(agents));
    if (!agents || fread(inputs, sizeof *inputs * GUARD_INPUTS, rows, fopen("inputs.bin", "rb")) != rows) return 1;
    guard_reset(&mind);
    guard_crowd_reset(crowd, agents);
    for (double began = now(); now() - began < 3e8;) {
        double start = now();
        for (size_t row = 0; row + agents <= rows; row += agents) {
            const double *given = inputs + row * GUARD_INPUTS;
            if (agents > 1 ? guard_crowd_step(crowd, agents, given, selected) : guard_step(&mind, given, selected)) return 1;
            __asm__ volatile("" : : "r"(selected) : "memory"); /* as if the game read it */
        }
        double taken = (now() - start) / (rows / agents * agents);
        best = taken < best ? taken : best;
    }
    printf("%f\n", best);
    return 0;
}
