"""From facts to a verdict. The first row that applies decides."""

from dataclasses import replace

from askjury.engine.protocol.ruling import MEANINGS, Ruling, Verdict
from askjury.system.exits import describe_exit, with_stderr
from askjury.system.limits import Limits, rounded_up

from .facts import Facts, Stop
from .juries import Report
from .last_words import refused_memory, thread_crash

_FULL_HEAP = ("OutOfMemoryError", "heap out of memory")


def decide(facts: Facts, report: Report, limits: Limits) -> tuple[Verdict, str]:
    ruling, stop, code = report.ruling, facts.stop, facts.solution.code
    where = f" {report.position}" if report.position else ""
    peak = f"a peak of {rounded_up(facts.memory_mib, 0):.0f} MiB"
    memory_limit = f"the memory limit of {limits.memory_mib} MiB"
    wall_limit = f"the wall limit of {limits.wall_s:g} s"

    if report.unexplained and (facts.rejected_first or not code):
        facts, stop = replace(facts, jury_hung=False), None if stop is Stop.DEADLINE else stop
    if stop is Stop.DEADLINE:
        late = (
            f"the game was not over after {limits.deadline_s:g} s, though both sides had time left"
        )
        return Verdict.JE, f"{late}; the machine may be too crowded"
    if facts.jury_hung:
        hang = f"the jury hung: it used up its {limits.jury_s:g} s"
        return Verdict.JE, with_stderr(hang, facts.jury.stderr)
    gives_way = report.gives_way or facts.jury_cut_off
    if ruling.verdict is Verdict.JE and (facts.jury_first or not gives_way):
        return Verdict.JE, ruling.message
    first = facts.jury_first or facts.rejected_first
    rejected = first and ruling.verdict not in (Verdict.AC, Verdict.JE)
    if facts.finding and facts.finding.by_sanitizer:
        if not rejected:
            return Verdict.RE, facts.finding.message(where)
        also = f"the jury had already ruled {ruling.verdict}: {ruling.message}"
        return Verdict.RE, f"{facts.finding.message('')}\n{also}"
    # What a rejected solution takes in the time for a report does not count.
    if facts.memory_mib > limits.memory_mib and not (limits.report_s and stop is Stop.JURY_DONE):
        return Verdict.MLE, f"{peak} is over {memory_limit}{where and ',' + where}"
    # A fault that the jury saw in the solution's own words came before whatever happened next.
    if rejected:
        return ruling.verdict, ruling.message
    if facts.cpu_s > limits.cpu_s:
        used, limit = rounded_up(facts.cpu_s, 2), f"the time limit of {limits.cpu_s:g} s"
        return Verdict.TLE, f"{used:.2f} s of CPU is over {limit}{where and ',' + where}"
    if stop is Stop.FLOOD:
        spent = f"the jury's {limits.jury_s:g} s went on working through the solution's output"
        return Verdict.TLE, f"{spent}, and more keeps coming{where and ',' + where}"
    if stop is Stop.ENDLESS:
        both = f"{limits.game_s:g} s, all that both sides may take together"
        return Verdict.TLE, f"the game still goes on after {both}{where and ',' + where}"
    if stop is Stop.UNOPENED_BY_JURY:
        return Verdict.JE, (
            "deadlock: the manager does not open its FIFOs in the solution's order;"
            " as a rule it must open both of each process, and its second argument first"
        )
    if stop is Stop.UNOPENED:
        return Verdict.ILE, (
            "deadlock: one side waits for the other to open a FIFO;"
            " the solution must open both, in the manager's order"
        )
    after_answer = "; no reply is due, so the solution should exit" if report.answered else ""
    if stop is Stop.BOTH_READ:
        return Verdict.ILE, f"deadlock: both sides wait{where}{after_answer}"
    if stop is Stop.BOTH_WRITE:
        return Verdict.ILE, f"deadlock: both sides wait to write{where}; read the jury's replies"
    if stop is Stop.LONG_READ:
        return Verdict.ILE, f"both sides wait{where}, until {wall_limit}{after_answer}"
    if stop is Stop.ASLEEP:
        return Verdict.ILE, f"the solution sleeps or waits{where}, until {wall_limit}"
    # A program whose work dies in a thread of its own still exits with 0.
    if (code or ruling.verdict in (Verdict.PE, Verdict.WA)) and (
        refusal := refused_memory(facts.solution)
    ):
        cause = f"out of memory ({refusal}){where}"
        room = f"its heap holds under {memory_limit}" if refusal in _FULL_HEAP else memory_limit
        return Verdict.MLE, f"{cause}: it asked for more than {room}, with {peak}"
    if facts.finding:
        return Verdict.RE, facts.finding.message(where)
    if code and facts.order_unknown and ruling.verdict is Verdict.WA:
        also = f"as its cause or its effect, the jury ruled WA: {ruling.message}"
        return Verdict.RE, f"{describe_exit(code)}\n{also}"
    if code:
        return Verdict.RE, f"{describe_exit(code)}{where}"
    if ruling.verdict is not Verdict.AC and (crash := thread_crash(facts.solution)):
        return Verdict.RE, f"a thread crashed{where}: {crash}"
    if ruling.verdict is Verdict.AC and writes_too_much(facts.output_bytes or 0, limits):
        limit = f"the output limit of {limits.output_mib:g} MiB"
        return Verdict.WA, f"the solution wrote {facts.output_bytes:,} bytes, over {limit}"
    return ruling.verdict, ruling.message


def writes_too_much(count: int, limits: Limits) -> bool:
    return limits.output_mib is not None and count > limits.output_mib * (1 << 20)


def feedback(facts: Facts, report: Report, limits: Limits) -> str:
    """The same message, with only the public part of what the jury has said."""
    ruling = report.ruling
    public = replace(
        report,
        ruling=Ruling(ruling.verdict, report.feedback or MEANINGS[ruling.verdict]),
        position=report.position.partition(", where ")[0],
    )
    verdict, message = decide(facts, public, limits)
    if verdict in (Verdict.AC, Verdict.JE):
        return MEANINGS[verdict]
    return message if verdict is ruling.verdict else f"{MEANINGS[verdict]}: {message}"
