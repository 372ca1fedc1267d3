import pytest

from askjury import InputError
from askjury.building.bundle import bundle
from testbed.support import quick, slow_cases, write


def test_modules_are_joined_in_order_with_their_comments(tmp_path):
    write(tmp_path / "lib" / "low.py", '"""Lowest."""\nimport math\nROOT = math.isqrt(49)  # why\n')
    write(
        tmp_path / "lib" / "mid.py",
        "from __future__ import annotations\nimport math\nfrom .low import (\n    ROOT,\n)\n"
        'TWICE = 2 * ROOT\nif __name__ == "__main__":\n    raise SystemExit\n',
    )
    main = (
        '"""Main."""\nfrom ..lib.mid import TWICE\nfrom ..lib.low import ROOT\nSUM = TWICE + ROOT\n'
    )
    text = bundle(write(tmp_path / "app" / "main.py", main))
    namespace = {"__name__": "__main__"}
    exec(text, namespace)
    assert (namespace["SUM"], namespace["__doc__"]) == (21, "Main.")
    assert text.count("import math") == text.count("# why") == text.count("# Lowest.") == 1


@slow_cases(
    ("main", "helper", "said"),
    [
        quick("from .helper import a\nb = 1", "a = b = 2", "`b` already stands for helper.py"),
        ("from .helper import a\nfrom os import b", "a = b = 2", "`b` already stands for"),
        ("from .helper import a as b", "a = 2", "line 1: only `from .module import name`"),
        ("from .helper import a", "from .main import a", "imports itself"),
        ("from .missing import a", "", "missing.py: No such file"),
        ("from .helper import a", "\n\na = (", "helper.py, line 3"),
    ],
)
def test_what_cannot_be_joined_is_refused(tmp_path, main, helper, said):
    write(tmp_path / "helper.py", helper)
    with pytest.raises(InputError, match=said):
        bundle(write(tmp_path / "main.py", main))
