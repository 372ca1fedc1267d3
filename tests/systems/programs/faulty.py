"""A solution for jury.py, like faulty.cpp."""

import os
import sys
import threading
import time

fault = input()
sys.setrecursionlimit(10**6)


def depth(n):
    return n and 1 + depth(n - 1)


if fault == "deep":
    depth(200_000)
if fault == "nap":
    time.sleep(1.2)
if fault == "greedy":  # The replies are more than a pipe holds.
    print("? 1\n" * 1500, end="", flush=True)
    time.sleep(0.3)
    for _ in range(1500):
        input()
if fault == "garbled":
    print("what", flush=True)
while fault == "curious":
    print("? 1", flush=True)
    input()
while fault == "spin":
    pass
if fault == "hog":
    held = b"x" * (230 << 20)
    time.sleep(0.5)
if fault == "crash":
    raise IndexError
if fault == "timer":  # It reads, and another thread asks later.
    threading.Timer(2, os.write, (1, b"? 1\n")).start()
    input()
if fault == "impatient":  # Its child reads, and it waits for that only so long.
    import subprocess

    child = subprocess.Popen([sys._base_executable, "-c", "input()"], stdin=subprocess.PIPE)
    try:
        child.wait(2.5)
    except subprocess.TimeoutExpired:
        child.communicate(b"\n")
if fault == "hang":
    os.mkdir(os.environ["STARTED"])  # noqa: PTH102
    time.sleep(100)
sys.stdout.write("? 424242\n" if fault == "broken" else "? 7\n")
if fault != "mute":
    sys.stdout.flush()
print("!", int(sys.stdin.readline()) + (fault == "wrong"), flush=True)
