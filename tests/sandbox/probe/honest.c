/* What ordinary solutions do, and a sandbox is apt to break. */
#include "probe.h"

int honest(const char *verb, const char *argument) {
    char start[7] = {0};
    int status;
    STEP("reopen-stdin") return read(open("/dev/stdin", O_RDONLY), start, 6) == 6 && strcmp(start, "reopen") == 0;
    /* Spelled out whole, the name would give the probe a pipe where other programs get a file. */
    char stdout_name[16];
    snprintf(stdout_name, sizeof stdout_name, "/dev/%s", getpid() ? "stdout" : "");
    STEP("reopen-stdout") exit(write(open(stdout_name, O_WRONLY), "yes\n", 4) != 4);
    STEP("map-stdin") {
        char *input = mmap(NULL, 3, PROT_READ, strcmp(argument, "shared") ? MAP_PRIVATE : MAP_SHARED, 0, 0);
        return input != MAP_FAILED && memcmp(input, "map", 3) == 0;
    }
    STEP("close-stdin") return close(0) == 0;
    STEP("raise") return signal(SIGUSR1, SIG_IGN) != SIG_ERR && raise(SIGUSR1) == 0;
    STEP("shell") return (status = system(argument)) != -1 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return UNKNOWN;
}
