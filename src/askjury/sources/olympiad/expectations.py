"""What a solution must get on each subtask, in the words of TPS and of task-maker."""

from ..labels import AC, REJECTED, RTE, TLE, WA, Rule

FULL = Rule(permitted=AC, full_outcome=True)
_PARTIAL = Rule(permitted=AC, full_outcome=False)
_WA, _TLE, _RTE = (Rule(required=verdicts) for verdicts in (WA, TLE, RTE))
TPS = {
    "model_solution": FULL,
    "correct": FULL,
    "partially_correct": _PARTIAL,
    "incorrect": _WA,
    "time_limit": _TLE,
    "memory_limit": _RTE,
    "runtime_error": _RTE,
    "time_limit_and_runtime_error": Rule(required=TLE | RTE),
    "failed": Rule(full_outcome=False),
}
TASK_MAKER = {
    "accepted": FULL,
    "partial-score": _PARTIAL,
    "wrong-answer": _WA,
    "time-limit-exceeded": _TLE,
    "wall-time-limit-exceeded": _TLE,
    "memory-limit-exceeded": _RTE,
    "runtime-error": _RTE,
    "zero": Rule(required=REJECTED),
}
