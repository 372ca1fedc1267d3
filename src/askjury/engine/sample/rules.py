"""Whether a jury's replies follow from its test and the query by one plain rule.

A statement may let the jury lie, move or break a tie, and a right jury may do that in a fixed way
that is not the sample's. Its runs look just like those of a slip. So a reply counts against a jury
only if its code has no room for such a strategy, and code that is not known here has room.

Idea: follow the values that it tells back through their names. They must come from `test` and
`player` by arithmetic and by functions with one right result. No name on the way may change, as a
counter does. There may be one comparison, which must alone decide the reply: a lie takes a second.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from types import CodeType

_FUNCTIONS = """abs accumulate all and_ any bin bit_count bit_length bool comb count dict distance
    distances enumerate frozenset gcd get hypot int isqrt join lcm len list map or_ pow prod range
    reduce set sqrt str sum tuple values xor zip""".split()  # noqa: SIM905
_PLAIN = (
    *(ast.Constant, ast.UnaryOp, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Starred, ast.Slice),
    *(ast.JoinedStr, ast.FormattedValue, ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.keyword),
    *(ast.operator, ast.unaryop, ast.expr_context),
)


def lines_with_one_rule(tree: ast.Module, jury: CodeType) -> set[int]:
    """Those of each `tell` and `reply` of the jury, or else none."""
    flow = _Flow(tree, jury)
    tells = [call for call in flow.calls if name_of(call) in ("tell", "reply")]
    if not all(flow.is_plain_at(call, call.args) for call in tells) or len(flow.comparisons) > 1:
        return set()
    return {line for call in tells for line in range(call.lineno, (call.end_lineno or 0) + 1)}


class _Flow:
    """The names of all functions are taken together, which can only find more changes."""

    def __init__(self, tree: ast.Module, jury: CodeType) -> None:
        self._parameters = jury.co_varnames[:2]
        self._parents = {
            part: node for node in ast.walk(tree) for part in ast.iter_child_nodes(node)
        }
        nodes = _nodes_in_use(tree, jury.co_name)
        self.calls = [node for node in nodes if isinstance(node, ast.Call)]
        self.comparisons: set[tuple[object, frozenset[str]]] = set()
        """The loop and the operands of each that has been met. So `x < y` and `x > y` are one."""
        self._followed: set[str] = set()
        self._bindings: dict[str, list[ast.AST]] = defaultdict(list)
        """All that gives a name its value, or may change that value."""
        for node in nodes:
            if isinstance(node, (ast.FunctionDef, ast.arg)):
                self._bindings[getattr(node, "name", None) or node.arg].append(node)  # type: ignore[union-attr]
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                if not self._is_of_a_comprehension(node):
                    holders = (each for each in self._around(node) if not hasattr(each, "ctx"))
                    self._bindings[node.id].append(next(holders))
            elif isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
                self._bindings[_root(node)].append(node)
            elif isinstance(node, ast.Call) and self._may_change_something(node):
                for changed in (getattr(node.func, "value", node), *node.args[:1]):
                    self._bindings[_root(changed)].append(node)

    def is_plain_at(self, place: ast.AST, values: list[ast.expr]) -> bool:
        conditions = (each.test for each in self._around(place) if isinstance(each, ast.If))
        is_reached_plainly = all(self._is_plain_branch(test, values) for test in conditions)
        return is_reached_plainly and all(map(self._is_plain, values))

    def _is_plain_branch(self, test: ast.expr, values: list[ast.expr]) -> bool:
        """It must ask for the kind of query, or else decide between constants."""
        if name_of(self._value(getattr(test, "left", test))) in ("word", "take"):
            return True
        if not isinstance(self._value(test), ast.Compare):
            self._note_comparison([test])
        unsigned = (getattr(each, "operand", each) for each in values)
        are_constant = all(isinstance(each, (ast.Constant, ast.IfExp)) for each in unsigned)
        return are_constant and self._is_plain(test)

    def _is_plain(self, node: ast.AST) -> bool:
        parts, is_allowed = list(ast.iter_child_nodes(node)), True
        if isinstance(node, ast.Name):
            return self._is_of_a_comprehension(node) or self._is_plain_name(node.id)
        if self._is_read(node) and name_of(node) != "choose":
            return name_of(node) != "spend"  # That counts the queries.
        if isinstance(node, ast.Call):
            is_allowed, parts = self._has_one_result(node), [*node.args, *node.keywords]
            parts += [] if self._is_read(node) else [getattr(node.func, "value", node.func)]
        elif isinstance(node, ast.Compare):
            parts = [node.left, *node.comparators]
            self._note_comparison(parts)
        elif isinstance(node, ast.IfExp):
            parts = [node.body, node.orelse]
            is_allowed = self._is_plain_branch(node.test, [node.body, node.orelse])
        elif isinstance(node, ast.BinOp):  # `(x > y) - (x < y)` is plain, and `truth ^ liar` not.
            left, right = (isinstance(self._value(e), ast.Compare) for e in (node.left, node.right))
            is_allowed = left == right
        elif isinstance(node, ast.Subscript):  # The first or the last of several that would do.
            is_allowed = ast.unparse(node.slice) not in ("0", "-1")
        elif isinstance(node, ast.comprehension):
            parts = [node.iter, *node.ifs]
        else:
            is_allowed = isinstance(node, _PLAIN)
        return is_allowed and all(map(self._is_plain, parts))

    def _note_comparison(self, operands: list[ast.AST]) -> None:
        loops = (e for e in self._around(operands[0]) if isinstance(e, (ast.While, ast.For)))
        self.comparisons.add((next(loops, None), frozenset(map(ast.unparse, operands))))

    def _has_one_result(self, call: ast.Call) -> bool:
        if (name := name_of(call)) in ("min", "max"):  # The least value, and not any of a list.
            items = [getattr(each, "elt", each) for each in call.args]
            is_of_values = len(items) != 1 or isinstance(items[0], (ast.Subscript, ast.BinOp))
            return is_of_values and not call.keywords
        if name == "sorted":  # As in `low, high = sorted(pair)`, which leaves nothing out.
            targets = getattr(self._parents[call], "targets", [None])
            return isinstance(targets[0], ast.Tuple) and not call.keywords
        return name in (*_FUNCTIONS, "choose") or not isinstance(call.func, ast.Attribute)

    def _is_plain_name(self, name: str) -> bool:
        if name in self._followed:
            return True
        self._followed.add(name)
        if not (bindings := self._bindings.get(name, [])):
            return name in (*_FUNCTIONS, "min", "max", "sorted", "math")
        values = (each.value for each in bindings if hasattr(each, "value"))
        may_change = len(bindings) > 1 and not all(map(self._is_read, values))
        return not may_change and all(map(self._is_plain_binding, bindings))

    def _is_plain_binding(self, node: ast.AST) -> bool:
        if isinstance(node, (ast.Assign, ast.NamedExpr)):
            return self.is_plain_at(node, [node.value])
        if isinstance(node, ast.FunctionDef):
            exits = (each for each in ast.walk(node) if isinstance(each, (ast.Return, ast.Yield)))
            return all(each.value and self.is_plain_at(each, [each.value]) for each in exits)
        if isinstance(node, ast.arg):
            function = getattr(self._parents[self._parents[node]], "name", None)
            calls = [call for call in self.calls if name_of(call) == function]
            return bool(calls) and all(self.is_plain_at(call, call.args) for call in calls)
        return isinstance(node, ast.For) and name_of(node.iter) == "cases"

    def _is_read(self, node: ast.AST) -> bool:
        """Whether it is a call on `test` or `player`."""
        return isinstance(node, ast.Call) and _root(node.func) in self._parameters

    def _may_change_something(self, call: ast.Call) -> bool:
        is_statement = isinstance(self._parents[call], ast.Expr)
        return not self._is_read(call) and (is_statement or name_of(call).startswith("pop"))

    def _is_of_a_comprehension(self, name: ast.Name) -> bool:
        loops = (loop for each in self._around(name) for loop in getattr(each, "generators", ()))
        return any(name.id in _names_in(loop.target) for loop in loops)

    def _value(self, node: ast.AST) -> ast.AST:
        """What a name stands for, if it is assigned once."""
        bindings = self._bindings.get(getattr(node, "id", ""), [])
        return getattr(bindings[0], "value", node) if len(bindings) == 1 else node

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self._parents:
            yield (node := self._parents[node])


def _nodes_in_use(tree: ast.Module, jury: str) -> list[ast.AST]:
    """All but those of functions that only the settings name, as generators."""
    functions = {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}
    parts: list[ast.AST] = [each for each in tree.body if not isinstance(each, ast.FunctionDef)]
    parts += functions.pop(jury).body if jury in functions else []
    for part in parts:
        parts += [functions.pop(name) for name in sorted(_names_in(part) & functions.keys())]
    return [node for part in parts for node in ast.walk(part)]


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _root(node: ast.AST) -> str:
    """`a` of `a.b[c]`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return getattr(node, "id", "")


def name_of(node: ast.AST) -> str:
    """That of the function, if this is a call."""
    function = getattr(node, "func", None)
    return str(getattr(function, "id", "") or getattr(function, "attr", ""))
