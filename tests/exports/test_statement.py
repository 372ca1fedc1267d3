"""Statements: Markdown to LaTeX, and what a real LaTeX prints for it."""

import struct
import subprocess
import zlib

import pytest

from askjury.engine.errors import InputError
from askjury.exports.latex import latex
from askjury.exports.statement import printable_files, statement_files
from askjury.judging.options import Options
from askjury.sources.opening import own_source
from testbed.support import needs, quick, slow_cases, write

HOSTILE = r"""\end{verbatim} \input{x} 50% a_1^2 {b} ~c #1 & <<d>> --e 'f' "g" $h$ [i] |"""
RICH = rf"""# Lamps & <switches>

There are $n \lt 10^5$ lamps, with n ≤ 9 in "small" tests. One costs $5, and two cost $6.

$$
\begin{{align}} s &= \sum_{{i=1}}^n a_i \\ t &\ge 50% \end{{align}}
$$

So $$x_1 * x_2 * x_3$$ holds, as [this *page*](https://example.org/a_b%20c?x=1&y=2#top) says.

## The `?` query

3. Ask `? l r`:
   - [first] the **left** end,
     1. and *then*
   - the right end.
4. Stop.\
   [At once.]

> A quotation: ψ ≪ 10¹⁸,{chr(0x2009)}or $x² … \text{{a ≤ b}}$.

$$\begin{{equation}} a \\ b \end{{equation}}$$

| group | points | limit |
| :-- | --: | :-: |
| *small* | 30 | $n \le 10$ |
| `x | y` | $5 | $|s| < 6$ |
| [all] | 70<br>80 | ![a lamp](<my pictures/lamp 1.jpeg>) |

| kind | meaning |
| --- | --- |
| `!` | {"The answer, which is not a query. " * 6} |

![a lamp](my%20pictures/lamp%201.jpeg)

---

```cpp
{HOSTILE}

    indented
```
"""


def png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", 4, 1, 8, 0, 0, 0, 0)
    parts = [(b"IHDR", header), (b"IDAT", zlib.compress(b"\0\0\x50\xa0\xe0")), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


def problem(folder, statement):
    write(folder / "my pictures" / "lamp 1.jpeg", "").write_bytes(png())
    write(folder / "lamp.svg", "<svg/>")
    file = write(
        folder / "lamps.py",
        "from askjury import interactive\n"
        f"@interactive(title='Lamps & <switches>', statement={statement!r},"
        " sample='<1\\n>? 1_%\\n---\\n<2\\n>! 2\\n')\n"
        "def jury(test, player):\n"
        "    player.expect(test.size(1, 2))\n",
    )
    return own_source(str(file), Options(), ""), file


@slow_cases(
    ("markdown", "expected"),
    [
        quick(r"50% of a[i] & \input{x}", r"50\% of a{[}i{]} \& \textbackslash{}input\{x\}"),
        (
            r"*not* `a_1 < 2` for $a_i * b_i$",
            r"\emph{not} \texttt{a\_1~\textless{}~2} for $a_i * b_i$",
        ),
        ("$$a_1 + b_1$$", r"\[a_1 + b_1\]"),
        ("so\n$$\nx ≤ y\n$$\nholds", "so\n\\[x \\le  y\\]\n\nholds"),
        ("so\n$$\na\n\n- b\n$$", "so\n\\[a\n- b\\]"),
        ("so $$\na\n$$\nand $$\nb\n$$", "so \\[a\\]\nand \\[b\\]"),
        ("$$a$$ or $$b$$", r"\[a\] or \[b\]"),
        ("> $$\n> a\n> $$", "\\begin{quote}\n\\[a\\]\n\\end{quote}"),
        ("```math\na\n```", r"\[a\]"),
        (r"$$$a_1$$$ or \(b_1\), not `$$$c$$$`", r"$a_1$ or $b_1$, not \texttt{\$\$\$c\$\$\$}"),
        ("a<!-- hint -->b\n<!-- one\n\n- two\n-->\nc", "ab\n\nc"),
        ("`a|b` $|x|$", r"\texttt{a\textbar{}b} $|x|$"),
        ("$5 or $6, and \\$7", r"\$5 or \$6, and \$7"),
        ("<b>x</b>", r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}"),
        ("[a](https://example.org/#b_c)", r"\href{https://example.org/\#b\_c}{a}"),
        ("\ufeff    ## A\r\n\r\n    b\r\n", "\\section*{A}\n\nb"),
        (
            "- a\n\t1. b",
            "\\begin{itemize}\n\\item a\n\n"
            "\\begin{enumerate}\n\\item b\n\\end{enumerate}\n\\end{itemize}",
        ),
    ],
)
def test_markdown_becomes_latex(markdown, expected):
    assert latex(markdown, str) == expected + "\n"


def test_an_image_is_copied_once_under_a_name_that_latex_takes(tmp_path):
    files = statement_files("statement", *problem(tmp_path, RICH), print)
    text = files.pop("statement/problem.en.tex").decode()
    assert files == {"statement/image-1.png": png()}
    assert text.count("{image-1.png}") == 2 and text.count("Lamps") == 1
    assert r"\begin{tabular}{|l|r|c|}" in text
    assert r"\texttt{x~\textbar{}~y} & \$5 & $|s| < 6$" in text


@slow_cases(
    ("statement", "cause"),
    [
        quick("![](gone.png)", "gone.png: No such file"),
        ("![](lamp.svg)", "lamp.svg: LaTeX takes only PNG"),
        ("![](https://example.org/a.png)", "save it beside the problem"),
        ("- - - - - a", "over 4 deep"),
        ("|a|b|\n|-|-|\n|1|2|3|", "line 3 has more cells"),
        ("$a \times b$", "Python took the backslash"),
        ("$\frac12$", "Python took the backslash"),
        (" \n", "needs a statement"),
    ],
)
def test_what_latex_cannot_show_is_refused(tmp_path, statement, cause):
    with pytest.raises(InputError, match=cause):
        statement_files("statement", *problem(tmp_path, statement), print)


@needs("pdflatex", "pdftotext")
@pytest.mark.slow
def test_latex_prints_text_as_it_was_written(tmp_path):
    files = printable_files(*problem(tmp_path, RICH), "s")
    assert files == printable_files(*problem(tmp_path, RICH), "s")
    command = ["pdftotext", "-layout", "-", "-"]
    printed = subprocess.check_output(command, input=files["s/statement.pdf"]).decode()
    words = " ".join(printed.split())
    for text in (HOSTILE, "One costs $5, and two cost $6.", "3. Ask ? l r:", "[first] the left"):
        assert text in words
    assert "Lamps & <switches>" in words and "Your program starts again." in words


@needs("pdflatex")
@pytest.mark.slow
def test_a_broken_formula_gives_the_log_and_no_pdf(tmp_path):
    files = printable_files(*problem(tmp_path, r"$\nosuchthing$"), "s")
    assert sorted(files) == ["s/statement.log", "s/statement.tex"]
    assert b"nosuchthing" in files["s/statement.log"]
