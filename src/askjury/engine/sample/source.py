"""What the text of a jury's file rules out. A proof needs this, as no run can show it."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress

from askjury.engine.settings import Interactive

from .blocks import number_in
from .rules import lines_with_one_rule, name_of

_PLAIN_MODULES = {"askjury", "bisect", "collections", "functools", "itertools", "math", "operator"}
_LOADERS = {"open", "read_text", "__import__", "eval", "exec", "getattr", "globals", "vars"}
_LETTER_MAKERS = {"lower", "upper", "casefold", "title", "capitalize", "swapcase", "translate"}
_LETTER_MAKERS |= {"chr", "bin", "hex", "format", "peek", "decode", "__name__"}
_INSPECTORS = {"type", "isinstance", "hasattr", "id", "is_", "is_not", "singledispatch"}


class JurySource:
    def __init__(self, problem: Interactive) -> None:
        tree = ast.parse("")
        linecache.checkcache(str(problem.file))
        with suppress(SyntaxError):
            tree = ast.parse("".join(linecache.getlines(str(problem.file))))
        nodes = list(ast.walk(tree))
        names = {getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes}
        is_closure = getattr(problem.jury, "__closure__", True)
        # Only then is all that the jury does written in this file.
        is_whole = bool(tree.body) and not (
            is_closure or names & _LOADERS or any(map(_imports_more, nodes))
        )
        code = getattr(problem.jury, "__code__", None)
        self.lines_with_one_rule = lines_with_one_rule(tree, code) if code else set()
        self.is_blind_to_stand_ins = is_whole and not (
            names & _INSPECTORS or any(map(_inspects, nodes))
        )
        self._has_all_letters = is_whole and not (
            names & _LETTER_MAKERS or any(map(_makes_letters, nodes))
        )
        self._fold = str.casefold if problem.ignore_case else str
        self._letters = set(self._fold("".join(_texts(tree)) + "0123456789+-."))

    def lacks(self, word: str) -> bool:
        """Whether it has a letter that the jury has nowhere, and so can never say or read."""
        if word in ("True", "False") or number_in(word) is not None or not self._has_all_letters:
            return False
        return not self._letters.issuperset(self._fold(word))


def _texts(node: ast.AST) -> Iterator[str]:
    """The strings in the code, but for settings, messages and a statement."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        is_prose = node.value.count(" ") > 10 and ". " in node.value
        yield "" if is_prose else node.value
    elif name_of(node) == "require" and isinstance(node, ast.Call):
        yield from (text for condition in node.args[:1] for text in _texts(condition))
    elif name_of(node) != "interactive" and getattr(node, "arg", "") not in ("name", "kind"):
        for child in ast.iter_child_nodes(node):
            yield from _texts(child)


def _imports_more(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return not {each.name for each in node.names} <= _PLAIN_MODULES
    return isinstance(node, ast.ImportFrom) and node.module not in _PLAIN_MODULES


def _makes_letters(node: ast.AST) -> bool:
    takes_any_word = isinstance(node, ast.Call) and name_of(node) == "word" and not node.args
    return takes_any_word or bool(getattr(node, "format_spec", None))


def _inspects(node: ast.AST) -> bool:
    """By its identity, by its class, or by catching the error of a function that refuses it."""
    if isinstance(node, ast.Compare) and {ast.Is, ast.IsNot} & set(map(type, node.ops)):
        return not all(ast.unparse(each) in ("None", "True", "False") for each in node.comparators)
    return type(node).__name__ in ("Try", "TryStar", "With", "MatchClass")
