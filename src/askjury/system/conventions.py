"""What programs are called on this system, and how they must be linked."""

import sys

IS_WINDOWS = sys.platform == "win32"
EXECUTABLE = ""
"""The extension of a program."""
PYTHONS: tuple[str, ...] = ("python3",)
COMPILERS: dict[str, tuple[str, ...]] = {}
"""The names to look for in place of `cc` and `c++`, unless those can be taken as they are."""
LINKING: tuple[tuple[str, ...], ...] = ()
"""Flags to add. Each is given in the spellings of several linkers."""
HAS_SANDBOX = sys.platform == "linux"
RUNS_SCRIPTS = not IS_WINDOWS
END_OF_INPUT = "Ctrl-Z and Enter" if IS_WINDOWS else "Ctrl-D"

if IS_WINDOWS:
    EXECUTABLE = ".exe"
    PYTHONS = ("python", "py", "python3")
    COMPILERS = {"cc": ("gcc", "clang", "cc"), "c++": ("g++", "clang++", "c++")}
    # As on Codeforces. Linked statically, a program cannot pick up another MinGW's DLLs.
    LINKING = ((f"-Wl,--stack,{256 << 20}", f"-Wl,/STACK:{256 << 20}"), ("-static",))
elif sys.platform == "darwin":
    # Apple's `g++` is Clang. A real GCC, as from Homebrew, has its version in its name.
    COMPILERS = {
        usual: (*(f"{gnu}-{version}" for version in range(20, 9, -1)), usual)
        for usual, gnu in (("cc", "gcc"), ("c++", "g++"))
    }
    LINKING = ((f"-Wl,-stack_size,{512 << 20:#x}",),)  # The most that Apple's processors allow.
