/* The jury of ../soak.py, in the icpc style. soak_jury.py does the same. */
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv) {
    char kind[16], solution[16], mark;
    int amount, solution_amount, rounds, number;
    FILE *test = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!test || fscanf(test, "%15s %d %15s %d %d", kind, &amount, solution, &solution_amount, &rounds) != 5)
        return 1;
    printf("%s %d %d\n", solution, solution_amount, rounds);
    fflush(stdout);
    while (scanf(" %c %d", &mark, &number) == 2) {
        if (mark == '!') return number == rounds ? 42 : 43;
        if (!strcmp(kind, "compute")) for (clock_t end = clock() + amount / (1000000 / CLOCKS_PER_SEC); clock() < end;);
        if (!strcmp(kind, "sleep")) usleep(amount);
        printf("%*d\n", !strcmp(kind, "burst") && number % 8 == 0 ? amount : 0, number + 1);
        fflush(stdout);
    }
    if (!strcmp(kind, "loop")) while (getchar() != '!');
    return 43;
}
