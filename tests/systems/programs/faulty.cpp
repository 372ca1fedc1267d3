// A solution for jury.py, like faulty.py.
#include <bits/stdc++.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#endif
using namespace std;

volatile int zero, *volatile nowhere;

int depth(int n) {
    volatile char frame[100] = {1};
    return n ? depth(n - 1) + frame[0] : 0;
}

// Wine leaves too little stack to report an overflow, and exits with 0. This lays the stack out as
// Windows does, with a guard page that moves down and room below its last place.
void guard_stack() {
#ifdef _WIN32
    ULONG room = 1 << 18, earlier;
    SetThreadStackGuarantee(&room);
    VirtualProtect((char *)&room - room, 1, PAGE_READWRITE | PAGE_GUARD, &earlier);
#endif
}

int main() {
    char word[16];
    int reply = 0;
    if (scanf("%15s", word) != 1) return 2;
    string fault = word;
    if (fault == "deep") depth(700000);  // Past the usual stack of any system.
    if (fault == "endless") guard_stack(), depth(-1);
    if (fault == "nap") usleep(600000), usleep(600000);
    if (fault == "greedy") {  // The replies are more than a pipe holds.
        for (int i = 0; i < 1500; i++) puts("? 1");
        fflush(stdout);
        usleep(300000);
        for (int i = 0; i < 1500; i++) if (scanf("%d", &reply) != 1) return 2;
    }
    if (fault == "garbled") puts("what");
    while (fault == "curious" && puts("? 1") >= 0 && !fflush(stdout) && scanf("%d", &reply) == 1);
    while (fault == "spin" && !zero);
    if (fault == "hog") {
        static vector<char> held(230 << 20, 1);
        usleep(500000);
    }
    if (fault == "crash") *nowhere = 1;
    if (fault == "divide") zero = 7 / zero;
    if (fault == "overflow") zero = INT_MAX + (zero + 1);
    puts(fault == "broken" ? "? 424242" : "? 7");
    if (fault != "mute") fflush(stdout);
    if (scanf("%d", &reply) != 1) return 2;
    printf("! %d\n", reply + (fault == "wrong"));
}
