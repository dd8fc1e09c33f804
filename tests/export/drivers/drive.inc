#include "guard.h"

/* Each agent of a crowd gets the inputs of an earlier step, and must stay just as its own mind. */
static void drive_guard(void) {
    static guard_mind mind, saved, twins[AGENTS], copy;
    static double inputs[AGENTS][GUARD_INPUTS], given[AGENTS][GUARD_INPUTS];
    static unsigned char selected[GUARD_MODULES], chosen[AGENTS][GUARD_MODULES];
    void *crowd = malloc(guard_crowd_size(AGENTS));
    guard_reset(&mind);
    guard_crowd_reset(crowd, AGENTS);
    for (int agent = 0; agent < AGENTS; agent++) guard_reset(&twins[agent]), guard_defaults(inputs[agent]);
    whole();
    while (next() && !is("network")) {
        if (is("step")) {
            memcpy(given[1], inputs[0], sizeof inputs - sizeof inputs[0]);
            for (int input = 0; input < GUARD_INPUTS; input++) given[0][input] = number();
            int bad = guard_step(&mind, given[0], selected);
            require(guard_crowd_step(crowd, AGENTS, (double *)given, (unsigned char *)chosen) == bad, "the crowd's verdict");
            if (bad) {
                puts("= refused");
                continue;
            }
            memcpy(inputs, given, sizeof inputs);
            printf("= ");
            for (int module = 0; module < GUARD_MODULES; module++) printf("%d", selected[module]);
            for (int module = 0; module < GUARD_MODULES; module++) show(guard_activation(&mind, module));
            puts("");
            for (int agent = 0; agent < AGENTS; agent++) {
                guard_step(&twins[agent], given[agent], selected);
                require(!memcmp(selected, chosen[agent], sizeof selected), "the crowd's selection");
                guard_crowd_get(crowd, agent, &copy);
                for (int place = 0; place < GUARD_STATE; place++) {
                    require(copy.state[place] == twins[agent].state[place], "the crowd's state");
                }
            }
        } else if (is("report")) {
            int module = whole(), worked = whole();
            guard_report(&mind, module, worked);
            guard_report(&twins[9], module, worked);
            guard_crowd_report(crowd, 9, module, worked);
        } else if (is("save")) {
            saved = mind;
        } else if (is("restore")) {
            twins[3] = mind = saved;
            guard_crowd_set(crowd, 3, &mind);
        } else {
            guard_reset(&mind);
        }
    }
    free(crowd);
}

