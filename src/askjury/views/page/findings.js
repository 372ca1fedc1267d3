// What is said of one test: its message, how the answer differs, the jury's notes, standard error.

const LISTED = 5;

/** `link` makes a link from a text and a step. */
function showFindings(test, steps, link) {
  byId("name").replaceChildren(test.verdict ? verdictBadge(test.verdict) : "", test.name);
  const cases = new Set(steps?.game.cases.map(([, name]) => name).filter(Boolean)).size;
  const facts = [
    test.score != null && `score ${rounded(test.score)}`,
    test.groups?.length &&
      `in ${test.groups.length > 1 ? "groups" : "group"} ${test.groups.join(", ")}`,
    cases && `${counted(cases, "case")} played`,
    steps?.game.restarts.length && `${steps.pass(steps.last)} passes`,
  ];
  byId("facts").textContent = capitalised(facts.filter(Boolean).join(" · "));
  byId("message").replaceChildren(...phrases(test.message, steps, link));
  const differences = steps?.game.differences ?? [];
  const isSaid = differences.every((difference) => test.message.includes(difference));
  showList(byId("differences"), "Differences", isSaid ? [] : differences);
  const notes = (test.notes ?? []).map(([name, value]) =>
    folded("", `${name} = ${value}`, 400, 6),
  );
  const ofCase = steps?.game.notesCase ? `, in ${steps.game.notesCase}` : "";
  showList(byId("notes"), `Notes of the jury${ofCase}`, notes);
  byId("note").textContent = test.note ?? "";
  showStandardError(test);
}

/** The pieces of a message: plain text, quotations, and links to the queries that it names. */
function phrases(message, steps, link) {
  const pieces = message.split(/(`[^`\n]*`|\b(?:query|message) \d+)/);
  const plain = pieces.filter((_, place) => place % 2 === 0);
  const [caseName = ""] = plain.join(" ").match(/\bcase \d+( of \d+)?/) ?? [];
  return pieces.map((text, place) => {
    if (place % 2 === 0) return text;
    if (text.startsWith("`")) return element("code", "quoted", text.slice(1, -1));
    if (!steps?.hasRules) return text;
    // The last query before a wrong answer would lead away from the one that disproves it.
    if (pieces[place - 1].endsWith("after ") && /contradicts (query|message)/.test(message)) return text;
    const [noun, number] = text.split(" ");
    const step = steps.find(noun, Number(number), caseName);
    return step !== null && steps.has(step) ? link(text, step) : text;
  });
}

function showList(box, title, items, most = LISTED) {
  if (!items.length) return box.replaceChildren();
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  const list = element("ul", "", ...shown.map((item) => element("li", "", item)));
  box.replaceChildren(element("h3", "", title), list);
  if (shown === items) return;
  const showMore = () => showList(box, title, items, most + 1000);
  box.append(button("link", `… ${grouped(items.length - most)} more`, showMore));
}

function showStandardError({ stderr = "", verdict }) {
  const box = Object.assign(byId("stderr"), { hidden: !stderr, open: verdict === "RE" });
  box.querySelector("pre").textContent = stderr;
}

/** Says beside the drawn answer why it is no possible secret. */
function showFlaw({ flaw, drawnAnswer }) {
  if (!flaw) return;
  const beside = byId("drawings").children[drawnAnswer] ?? byId("differences");
  beside.append(element("p", "flaw", `✗ The answer is no possible secret: ${flaw}`));
}
