/* A game in C that borrows the veteran's mind for three guards.
 *
 *   cc -I ebnlang/bridges/shared_memory examples/crowd.c -o crowd
 *   ebn serve veteran --shared-memory minds --agents 3 --once &
 *   ./crowd minds
 */
#include "ebnlang.h"

#include <stdio.h>
#include <stdlib.h>

static ebn_crowd crowd;

static void check(ebn_status status) {
    if (status == EBN_OK) return;
    fprintf(stderr, "error: %s\n", ebn_describe(&crowd, status));
    exit(1);
}

/* A real game would look each name up once, and keep the number. */
static void set(uint32_t agent, const char *name, double value) {
    int input = ebn_input(&crowd, name);
    if (input < 0 || agent >= crowd.agents) {
        fprintf(stderr, "error: the server has no agent %u with an input %s\n", agent, name);
        exit(1);
    }
    crowd.values[agent * crowd.inputs + (uint32_t)input] = value;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "usage: crowd FILE\n");
        return 2;
    }
    check(ebn_attach(&crowd, arguments[1], 120)); /* a server's first start compiles its kernels */

    /* All three are healthy. The second sees an enemy far off, and the third is next to one. */
    for (uint32_t agent = 0; agent < 3; agent++) set(agent, "Health", 100);
    set(1, "EnemyUnseenFor", 0);
    set(1, "EnemyDistance", 900);
    set(2, "EnemyUnseenFor", 0);
    set(2, "EnemyDistance", 50);
    for (int frame = 0; frame < 20; frame++) check(ebn_step(&crowd));

    for (uint32_t agent = 0; agent < 3; agent++) {
        printf("guard %u:", agent);
        for (uint32_t module = 0; module < crowd.modules; module++)
            if (crowd.selected[agent * crowd.modules + module])
                printf(" %s", ebn_action_name(&crowd, module));
        printf("\n");
    }
    ebn_detach(&crowd);
    return 0;
}
