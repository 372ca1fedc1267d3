"""The solution of ../soak.py. The jury tells it how to behave, as for soak_solution.c."""

import os
import sys
import threading
import time

kind, *numbers = sys.stdin.readline().split()
amount, rounds = map(int, numbers)
number = 0
clock = time.perf_counter if os.name == "nt" else time.thread_time  # There it moves in ticks.


def hear():
    global number
    number = int(sys.stdin.readline())


while number < rounds:
    asked, fails = number, number == amount
    if kind == "crashing" and fails:
        raise IndexError
    while kind == "spinning" and fails:
        pass
    if kind == "chatty" and asked == rounds // 2:
        for _ in range(amount):
            sys.stderr.buffer.write(bytes(1 << 16))
    if kind == "slow":
        end = clock() + amount / 1e6
        while clock() < end:
            pass
        time.sleep(amount / 1e6)
    if kind == "threaded":
        reader = threading.Thread(target=hear)
        reader.start()
    print("?", asked, flush=not (kind == "silent" and fails))
    reader.join() if kind == "threaded" else hear()
print("!", number + (kind == "wrong"), flush=True)
if kind == "wrong":
    os.abort()
