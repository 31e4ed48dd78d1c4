"""Changing a set's rule files from a program. An edit that would not read back is refused."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from drills import files
from drills.errors import DrillsError
from drills.importers.text import decoded, read_file
from drills.problem_set import ProblemSet
from drills.sets import served, store
from drills.sets.named_students import NamedStudents
from drills.sets.overrides import OVERRIDE_COLUMNS, OVERRIDES_FILE, rows_in
from drills.sets.rules import EVERYONE, Rules, Sitting, part_names
from drills.sets.rules_file import CLASS_RULE_FILES, RULES_FILE, lines_in, with_aliases


class RuleEditor:
    """Its changes are kept when the `editing` block ends. The instructor's other lines stay."""

    def __init__(self, draft: Path, problem_set: ProblemSet) -> None:
        self.draft, self.problem_set = draft, problem_set
        aliased = with_aliases(draft, problem_set)
        self.named = NamedStudents(aliased, [variant.person for variant in aliased.variants])

    def rules(self) -> Rules:
        """As they would be with the changes so far."""
        return served.rules_of(self.draft, self.problem_set)

    def set_rules(self, values: Mapping[str, str]) -> None:
        """{'due': '2027-03-05 17:00', 'late penalty': ''} sets the one and removes the other."""
        for name, value in values.items():
            self._replace(name, lambda _: "", value)

    def set_extension(self, sitting: Sitting, until: str) -> None:
        """With no time, it is removed."""

        def others(value: str) -> str:
            who = re.split(" until ", value, flags=re.IGNORECASE)[0]
            return "" if self.named.sitting(who) == sitting else value

        self._replace("extension", others, until and f"{sitting.label} until {until}")

    def set_excused(self, student: str, *, excused: bool) -> None:
        def others(value: str) -> str:
            names = filter(None, map(str.strip, value.split(",")))
            return ", ".join(name for name in names if self.named.student(name) != student)

        self._replace("excused", others, student if excused else "")

    def _replace(self, name: str, kept: Callable[[str], str], added: str) -> None:
        """`kept` gives what remains of the value of each line with this name."""
        path = self.draft / RULES_FILE
        has_text = path.exists() and path.stat().st_size
        texts = [line.rstrip() for line in decoded(*read_file(path)).lines()] if has_text else []
        for line in reversed(lines_in(self.draft)):
            if line.name == name and (value := kept(line.value)) != line.value:
                texts[line.number - 1 : line.number] = [f"{name}: {value}"] if value else []
        if added.strip():
            texts.append(f"{name}: {' '.join(added.split())}")
        files.write(path, "\n".join(texts) + "\n")

    def set_override(self, sitting: Sitting | None, number: str, points: str, comment: str) -> None:
        """The row of one student, or of everyone, for one part. An empty one is removed."""
        layout = self.problem_set.variants[0].exercises
        names = part_names(layout)
        if number not in names:
            raise DrillsError(f"There is no part '{number[:20]}'.")
        path, rows = self.draft / OVERRIDES_FILE, []
        for row in rows_in(path, layout) if path.exists() else ():
            owner = None if row.student == EVERYONE else self.named.sitting(row.student)
            if (owner, row.parts) != (sitting, (names[number],)):
                rows.append(row.cells)
        if points.strip() or comment.strip():
            rows.append((sitting.label if sitting else EVERYONE, "", number, points, comment))
        files.write(path, files.csv_text([OVERRIDE_COLUMNS, *rows]))


@contextmanager
def editing(folder: Path, problem_set: ProblemSet) -> Iterator[RuleEditor]:
    if not (folder / store.SET_FILE).exists():
        raise DrillsError(f"{folder.name} has been moved or removed, so nothing was changed.")
    with files.locked(folder), TemporaryDirectory() as temporary:
        draft, before = Path(temporary), _rule_files(folder)
        files.write_together({draft / name: content for name, content in before.items()})
        editor = RuleEditor(draft, problem_set)
        yield editor
        editor.rules()
        after = _rule_files(draft)
        changed = {folder / name: it for name, it in after.items() if it != before.get(name)}
        files.write_together(changed, durable=True)


def _rule_files(folder: Path) -> dict[str, bytes]:
    return {it: (folder / it).read_bytes() for it in CLASS_RULE_FILES if (folder / it).exists()}
