/* The solution of ../soak.py. The jury tells it how to behave. soak_solution.py does the same. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char kind[16], noise[1 << 16];
static int amount, rounds, number;

static int is(const char *name) { return !strcmp(kind, name); }
/* Under a limit on CPU, the clock of a whole process moves only in ticks of some milliseconds. */
static long long used_us(void) {
    struct timespec used;
#ifdef _WIN32 /* There, so does that of a thread. */
    clock_gettime(CLOCK_MONOTONIC, &used);
#else
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
#endif
    return used.tv_sec * 1000000LL + used.tv_nsec / 1000;
}
static void *hear(void *unused) {
    if (scanf("%d", &number) != 1) exit(2);
    return unused;
}

int main(void) {
    pthread_t reader;
#ifdef _WIN32 /* As text, the chatter would take the whole time limit. */
    _setmode(2, O_BINARY);
#endif
    if (scanf("%15s %d %d", kind, &amount, &rounds) != 3) return 2;
    while (number < rounds) {
        int asked = number, fails = asked == amount;
        if (is("crashing") && fails) abort();
        for (volatile int spins = is("spinning") && fails; spins;);
        if (is("chatty") && asked == rounds / 2)
            for (int piece = 0; piece < amount; piece++) fwrite(noise, 1, sizeof noise, stderr);
        if (is("slow")) {
            for (long long end = used_us() + amount; used_us() < end;);
            usleep(amount);
        }
        if (is("threaded")) pthread_create(&reader, NULL, hear, NULL);
        printf("? %d\n", asked);
        if (!(is("silent") && fails)) fflush(stdout);
        if (is("threaded")) pthread_join(reader, NULL);
        else hear(NULL);
    }
    printf("! %d\n", number + is("wrong"));
    fflush(stdout);
    if (is("wrong")) abort();
    return 0;
}
