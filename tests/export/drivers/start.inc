/* What all the drivers of one program share. See hosts.py. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { AGENTS = 11 };
static char word[32];

static int next(void) { return scanf("%31s", word) == 1; }
static int is(const char *command) { return strcmp(word, command) == 0; }
static int whole(void) { return next() ? atoi(word) : 0; }

static double number(void) {
    uint64_t bits = next() ? strtoull(word, NULL, 16) : 0;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void show(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    printf(" %08lx%08lx", (unsigned long)(bits >> 32), (unsigned long)(bits & 0xffffffffu));
}

static void require(int holds, const char *what) {
    if (!holds) fprintf(stderr, "%s\n", what), exit(1);
}

