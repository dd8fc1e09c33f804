/* A game that does what each line of its input says, and prints one line in answer. */
#include "ebnlang.h"

#include <stdio.h>

int main(void) {
    ebn_crowd crowd;
    char word[32], name[4096];
    unsigned number, count;
    double value;
    while (scanf("%31s", word) == 1) {
        ebn_status status = EBN_OK;
        if (!strcmp(word, "attach") && scanf("%lf %4095[^\n]", &value, name) == 2) {
            status = ebn_attach(&crowd, name, value);
        } else if (!strcmp(word, "detach")) {
            ebn_detach(&crowd);
        } else if (!strcmp(word, "set") && scanf("%u %4095s %lf", &number, name, &value) == 3) {
            crowd.values[number * crowd.inputs + (uint32_t)ebn_input(&crowd, name)] = value;
        } else if (!strcmp(word, "list") && scanf("%u %u", &count, &number) == 2) {
            crowd.list[count] = number;
        } else if (!strcmp(word, "call") && scanf("%u %u", &number, &count) == 2) {
            status = ebn_call(&crowd, (ebn_command)number, count);
        } else if (!strcmp(word, "send") && scanf("%u", &number) == 1) {
            status = ebn_send(&crowd, (ebn_command)number, 0);
        } else if (!strcmp(word, "wait") && scanf("%lf", &value) == 1) {
            status = ebn_wait(&crowd, value);
        } else if (!strcmp(word, "module") && scanf("%4095s", name) == 1) {
            int module = ebn_module(&crowd, name);
            printf("%d %s ", module, module < 0 ? "-" : ebn_action_name(&crowd, (uint32_t)module));
        } else if (!strcmp(word, "fault")) {
            printf("%u %s ", crowd.header->bad_agent, ebn_input_name(&crowd, crowd.header->bad_input));
        } else if (!strcmp(word, "selected")) {
            for (number = 0; number < crowd.agents * crowd.modules; number++)
                printf("%d", crowd.selected[number]);
        }
        puts(status == EBN_OK ? "" : ebn_describe(&crowd, status));
        fflush(stdout);
    }
    return 0;
}
