"""Telling what kind of problem a name stands for, and opening it."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from pkgutil import resolve_name

from askjury.building.time_limit import compile_time_limit
from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError, JuryError
from askjury.judging.options import Options
from askjury.problems import NAMES

from .formats import FORMATS, is_package, reader_of
from .loading import Named, is_name, load, load_rules, problem_file
from .own import OwnSource
from .source import Source


@contextmanager
def open_source(problem: Named, options: Options = Options()) -> Iterator[Source]:  # noqa: B008
    """What is unpacked or generated for it lasts until the block ends."""
    with compile_time_limit(options.compile_time_limit), ExitStack() as files:
        if not (place := foreign_place(problem, options)):
            yield own_source(problem, options)
            return
        folder = tempfile.TemporaryDirectory(prefix="askjury-", ignore_cleanup_errors=True)
        top = Path(files.enter_context(folder))
        unpacked, scratch = top / "unpacked", top / "generated"
        scratch.mkdir()
        try:
            yield _foreign(place, unpacked, scratch, options)
        except (InputError, JuryError) as error:
            raise type(error)(str(error).replace(str(unpacked), str(place))) from None


def own_source(problem: Named, options: Options = Options(), needs: str = "") -> OwnSource:  # noqa: B008
    """`needs` starts the line that refuses a package: "an audit needs the rules"."""
    loaded = load_rules(problem, needs) if needs else load(problem)
    file = problem_file(problem) if is_name(problem) and problem not in NAMES else None
    if isinstance(loaded, Problem):
        from .problem import ProblemSource

        return ProblemSource(loaded, file, options)
    from .function import FunctionSource

    return FunctionSource(loaded, file, options)


def foreign_place(problem: Named, options: Options) -> Path | None:
    """Where it is, if it is a package or a bare interactor."""
    if not is_name(problem) or problem in NAMES:
        if options.style:
            raise InputError("--style is for an interactor's source or executable only")
        return None
    if (package := is_package(place := Path(problem))) and options.style:
        raise InputError(f"{place}: a package says how its interactor is called; drop --style")
    return place if package or options.style else None


def _foreign(place: Path, unpacked: Path, scratch: Path, options: Options) -> Source:
    source: Source
    if options.style:
        from .bare import BareInteractor

        source = BareInteractor(place, options.style, options.checker)
    else:
        root = place if place.is_dir() else _unpacked(place, unpacked)
        if not (reader := reader_of(root)):
            marks = " or ".join(" with ".join(each) for each in FORMATS)
            raise InputError(f"{root}: not a package, as it has no {marks}")
        name = place.resolve().name if place.is_dir() else place.stem
        source = resolve_name(f"{__package__}.{reader}")(root, name, scratch)
    source.options = options
    return source


def _unpacked(archive: Path, folder: Path) -> Path:
    """A zip holds the package's files, or else one folder with them."""
    from askjury.building.staging import entries

    from .archive import unpack

    unpack(archive, folder)
    inside = [path for path in entries(folder) if path.name != "__MACOSX"]
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else folder
