/* The least that a grader can do: spawn, wait and compare.
   Usage: floor FOLDER COUNT COMMAND..., for tests FOLDER/1.in to FOLDER/COUNT.in. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    for (int test = 1; test <= atoi(argv[2]); test++) {
        char input[4096], answer[4096], got[64] = {0}, wanted[64] = {0};
        snprintf(input, sizeof input, "%s/%d.in", argv[1], test);
        snprintf(answer, sizeof answer, "%s/%d.ans", argv[1], test);
        int output[2], status;
        if (pipe(output)) return 2;

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, output[1], 1);
        char *environment[] = {NULL};
        pid_t child;
        if (posix_spawnp(&child, argv[3], &actions, NULL, argv + 3, environment)) return 2;
        posix_spawn_file_actions_destroy(&actions);
        close(output[1]);
        waitpid(child, &status, 0);

        int file = open(answer, O_RDONLY);
        if (read(output[0], got, sizeof got - 1) < 0 || read(file, wanted, sizeof wanted - 1) < 0) return 2;
        close(output[0]);
        close(file);
        if (status || strcmp(got, wanted)) return 1;
    }
}
