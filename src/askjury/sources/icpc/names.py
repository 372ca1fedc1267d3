"""The names that a package's version tells a judge to ignore."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from askjury.building.staging import entries

_VALID = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}")


@dataclass(frozen=True)
class NameRule:
    strict: bool
    """Since 2025-09. The tools for older versions pass over only a leading dot or dash."""

    def allow(self, path: str) -> bool:
        if self.strict:
            return all(map(_VALID.fullmatch, PurePath(path).parts))
        return not any(part.startswith((".", "-")) for part in PurePath(path).parts)

    def entries(self, folder: Path) -> list[Path]:
        return [path for path in entries(folder) if self.allow(path.name)]

    def warnings(self, root: Path, *folders: str) -> Iterator[str]:
        """Of the ignored files that may have been meant to count: hidden ones were not."""
        for folder in folders:
            for path in sorted((root / folder).rglob("*")):
                name = path.relative_to(root)
                hidden = name.name.startswith(".") or "__pycache__" in name.parts
                if self.allow(str(name.parent)) and not (hidden or self.allow(name.name)):
                    yield f"{name} is ignored, as the format does not allow its name"
