/* Prints the microseconds that each step takes: round_trip FILE STEPS PAUSE_IN_MICROSECONDS */
#include "ebnlang.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    ebn_crowd crowd;
    ebn_status status;
    if (count != 4) return 2;
    status = ebn_attach(&crowd, arguments[1], 300);
    for (int step = 0; status == EBN_OK && step < atoi(arguments[2]); step++) {
        double start;
        for (uint32_t cell = 0; cell < crowd.agents * crowd.inputs; cell++)
            crowd.values[cell] = rand() / (double)RAND_MAX;
        if (atol(arguments[3])) ebn_sleep_(atol(arguments[3]));
        start = ebn_now_();
        status = ebn_step(&crowd);
        printf("%f\n", 1e6 * (ebn_now_() - start));
    }
    if (status != EBN_OK) fprintf(stderr, "error: %s\n", ebn_describe(&crowd, status));
    ebn_detach(&crowd);
    return status != EBN_OK;
}
