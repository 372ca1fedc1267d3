// The tables of a report: its tests, and their groups.

const rounded = (score) => (score === null ? "" : Number(score.toPrecision(6)));

/** A column is a title and a function that gives an item's cell. Empty columns are left out. */
function table(items, columns) {
  const used = columns.filter(([, cell]) => items.some((item) => cell(item) !== ""));
  const row = (item) => {
    const cells = used.map(([, cell]) => element("td", "", cell(item)));
    cells.forEach((cell, place) => (cell.dataset.title = used[place][0]));
    return element("tr", "", ...cells);
  };
  const titles = element("tr", "", ...used.map(([title]) => element("th", "", title)));
  return element(
    "table",
    "",
    element("thead", "", titles),
    element("tbody", "", ...items.map(row)),
  );
}

/** Both maps are by group. A run of only some tests has `earned` nothing. */
function showGroups(tests, points, earned) {
  const names = new Set(tests.flatMap((test) => test.groups ?? []));
  // A test that ended before its groups were known counts in all of them.
  const members = (name) => tests.filter((test) => test.groups?.includes(name) ?? true);
  const passed = (name) => members(name).filter((test) => !hasFailed(test)).length;
  const lowest = (name) => members(name).reduce((low, test) => Math.min(low, test.score ?? 0), 1);
  const got = (name) => (earned.has(name) ? `${rounded(earned.get(name))} of ` : "");
  const worth = (name) => (points.has(name) ? got(name) + points.get(name) : "");
  const columns = [
    ["group", (name) => name],
    ["tests passed", (name) => `${passed(name)} of ${members(name).length}`],
    ["lowest score", (name) => rounded(lowest(name))],
    [earned.size ? "points" : "worth", worth],
  ];
  byId("groups").append(table([...names], columns));
  byId("groups").hidden = !names.size;
}

function showTests(tests, onChoice) {
  const kinds = new Set(tests.flatMap((test) => Object.keys(test.spent)));
  const made = table(tests, [
    ["test", (test) => test.name],
    ["verdict", (test) => verdictBadge(test.verdict)],
    ...[...kinds].map((kind) => [kind, (test) => test.spent[kind] ?? ""]),
    ["CPU s", (test) => test.cpu.toFixed(2)],
    ["MiB", (test) => test.memory.toFixed(0)],
    ["score", (test) => rounded(test.score)],
    ["groups", (test) => test.groups?.join(", ") ?? ""],
    ["audit", (test) => test.audit ?? ""],
    ["choices", (test) => test.choices ?? ""],
  ]);
  [...made.tBodies[0].rows].forEach((row, index) => (row.onclick = () => onChoice(index)));
  scrolling(byId("tests")).append(made);
  byId("tests").hidden = byId("test-keys").hidden = false;
  byId("all-tests").onclick = () => {
    byId("tests").classList.toggle("all");
    fitTables();
  };
}

/** A table never scrolls sideways, as half a number reads as another number. Its rows wrap. */
function fitTables() {
  for (const box of [byId("groups"), byId("tests")]) {
    box.classList.remove("wrapped");
    box.classList.toggle("wrapped", box.scrollWidth > box.clientWidth);
  }
  const [box, toggle] = [byId("tests"), byId("all-tests")];
  const all = box.classList.contains("all");
  toggle.hidden = !all && box.scrollHeight <= box.clientHeight;
  toggle.textContent = all
    ? "Show fewer"
    : `Show all ${box.querySelectorAll("tbody tr").length} tests`;
  const chosen = box.querySelector("[aria-current]");
  if (chosen) choose(box, chosen);
}
