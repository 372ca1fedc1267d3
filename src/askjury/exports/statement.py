"""A problem's statement as files: LaTeX with its images, a PDF, or a web page."""

import html
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, run
from urllib.parse import unquote, urlsplit

from askjury.engine.errors import InputError
from askjury.engine.files import read_bytes
from askjury.engine.protocol.transcript import JURY, RESTART, Transcript
from askjury.sources.own import OwnSource

from . import web_page
from .latex import code, environment, escape, latex
from .markdown import parsed
from .tree import Tree, under, write_folder

_IMAGE_KINDS = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"%PDF": ".pdf"}
_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\usepackage[margin=25mm]{geometry}
\usepackage{amsmath,amssymb,graphicx,longtable}
\usepackage[colorlinks=true,urlcolor=blue]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\sloppy
% The same text gives the same PDF.
\ifdefined\pdftrailerid\pdfinfoomitdate=1\pdftrailerid{}\fi
% The usual underscore is a rule, which cannot be copied from the page.
\DeclareTextCommand{\textunderscore}{OT1}{{\ttfamily\char95}}
"""
_FOR_WEB_PAGES = r"""% problemtools needs these two for its web page.
\providecommand{\textquotesingle}{\char39\relax}
\providecommand{\textasciigrave}{\char96\relax}
"""
_PDFLATEX = ["pdflatex", "-no-shell-escape", "-interaction=batchmode", "-halt-on-error"]

Warn = Callable[[str], object]


def statement_files(folder: str, source: OwnSource, file: Path, warn: Warn) -> Tree:
    """For an ICPC package, whose tools add the limits and the sample. `file` has the problem."""
    body, images = _converted(source, file)
    text = f"\\problemname{{{_title(source)}}}\n{_FOR_WEB_PAGES}\n{body}"
    return under(folder, {"problem.en.tex": text.encode(), **images})


def printable_files(source: OwnSource, file: Path, folder: str, stem: str = "statement") -> Tree:
    """A whole document, with its PDF, or with its log if LaTeX fails on it.

    It has neither if LaTeX is not installed.
    """
    body, images = _converted(source, file)
    heading = environment("center", f"{{\\LARGE {_title(source)}}}\n\n{_limits(source)}")
    samples = "\n".join(_sample(each.transcript) for each in source.examples())
    document = environment("document", f"{heading}\n\n{body}\n{samples}")
    files = {f"{stem}.tex": f"{_PREAMBLE}{document}\n".encode(), **images}
    return under(folder, files | _compiled(files, stem))


def why_no_pdf(printable: Tree) -> str:
    """Empty if these files include the PDF."""
    (stem,) = (name.removesuffix(".tex") for name in printable if name.endswith(".tex"))
    if f"{stem}.log" in printable:
        return f"pdflatex failed, as {stem}.log shows"
    return "" if f"{stem}.pdf" in printable else "pdflatex is not installed"


def web_statement(source: OwnSource, file: Path) -> bytes:
    image = partial(_image, folder=file.parent)
    text = web_page.html(parsed(source.statement(), source.title), image)
    body = [f"<p>{_limits(source)}</p>", text]
    body += [_web_sample(each.transcript) for each in source.examples()]
    return web_page.page(source.title or source.name, "\n".join(body)).encode()


def _limits(source: OwnSource) -> str:
    problem = source.problem
    return f"Time limit: {problem.time_limit:g} s. Memory limit: {problem.memory_limit} MiB."


def _title(source: OwnSource) -> str:
    return escape(" ".join((source.title or source.name).split()))


def _converted(source: OwnSource, file: Path) -> tuple[str, Tree]:
    names: dict[bytes, str] = {}

    def picture(address: str) -> str:
        data, suffix = _image(address, file.parent)
        return names.setdefault(data, f"image-{len(names) + 1}{suffix}")

    if not source.statement().strip():
        raise InputError(f"{source.name} needs a statement to be a package")
    try:
        body = latex(source.statement(), picture, source.title)
    except InputError as error:
        raise type(error)(f"the statement of {source.name}: {error}") from None
    return body, {name: data for data, name in names.items()}


def _image(address: str, folder: Path) -> tuple[bytes, str]:
    """Its bytes, and the suffix that they call for: LaTeX goes by that."""
    if urlsplit(address).scheme:
        raise InputError(f"the image {address[:80]} is not a file; save it beside the problem")
    data = read_bytes(path := folder / unquote(address))
    for start, suffix in _IMAGE_KINDS.items():
        if data.startswith(start):
            return data, suffix
    raise InputError(f"{path}: LaTeX takes only PNG, JPEG and PDF images")


def _sample(sample: str) -> str:
    rows = []
    for _, mark, text in Transcript(sample.encode(), "the sample").lines():
        if mark == RESTART:
            rows.append(r"\hline\multicolumn{2}{|c|}{\emph{Your program starts again.}} \\ \hline")
        else:
            cell = code(text, breaks=True)
            rows.append(f"{cell} & \\\\" if mark == JURY else f" & {cell} \\\\")
    head = r"\hline \textbf{You read} & \textbf{You write} \\ \hline"
    columns = r"{|p{0.45\linewidth}|p{0.45\linewidth}|}"
    table = environment("longtable", "\n".join([head, *rows, r"\hline"]), columns)
    return f"\\section*{{Sample}}\n{table}" if rows else ""


def _web_sample(sample: str) -> str:
    rows = []
    for _, mark, text in Transcript(sample.encode(), "the sample").lines():
        cell = f"<td><code>{html.escape(text)}</code></td>"
        if mark == RESTART:
            rows.append('<tr><td colspan="2"><em>Your program starts again.</em></td></tr>')
        else:
            cells = f"{cell}<td></td>" if mark == JURY else f"<td></td>{cell}"
            rows.append(f"<tr>{cells}</tr>")
    head = "<tr><th>You read</th><th>You write</th></tr>"
    return "\n".join(["<h2>Sample</h2><table>", head, *rows, "</table>"]) if rows else ""


def _compiled(files: Tree, stem: str) -> Tree:
    if not shutil.which(_PDFLATEX[0]):
        return {}
    with tempfile.TemporaryDirectory() as folder:
        write_folder(files, Path(folder))
        command = [*_PDFLATEX, f"{stem}.tex"]
        ended = run(command, cwd=folder, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
        made = Path(folder, f"{stem}.log" if ended.returncode else f"{stem}.pdf")
        return {made.name: made.read_bytes()} if made.exists() else {}
