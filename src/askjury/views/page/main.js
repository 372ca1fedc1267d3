// The heading, the choice of a test, and the controls.
//
// The data has a `title` and `tests`; a report adds a `verdict` with its `meaning`, `score`, the
// groups' `points`, what they have `earned`, and a `message`. A test has a `name`, a `message` and
// perhaps a `game`; in a report it has more. See `_test` and `_game` in html.py.

const data = JSON.parse(byId("data").textContent);
const address = new Address(follow);
let chosenTest = null;
let view = null;
let laidOutWidth = innerWidth;

const hasFailed = (test) => Boolean(test.verdict) && test.verdict !== "AC";
const writeAddress = () => address.write(data.tests[chosenTest], view?.step);

function showSummary() {
  document.title = byId("title").textContent = data.title;
  if (!data.verdict) return;
  const passed = data.tests.filter((test) => !hasFailed(test)).length;
  const count = data.tests.length ? `: ${passed} of ${data.tests.length} tests passed` : "";
  const score = data.score === null ? "" : `, score ${rounded(data.score)}`;
  byId("summary").append(verdictBadge(data.verdict), data.meaning, count, score);
  byId("overall").textContent = data.message;
  if (!data.tests.length) return;
  showGroups(data.tests, new Map(data.points), new Map(data.earned));
  showTests(data.tests, chooseTest);
  fitTables();
}

function showTest(index) {
  const test = data.tests[(chosenTest = index)];
  if (test.verdict) choose(byId("tests"), byId("tests").querySelector("tbody").rows[index]);
  const steps = test.game ? new Steps(test.game) : null;
  showFindings(test, steps, (text, step) => link(text, test, step));
  byId("game").hidden = !steps;
  view = steps && new GameView(steps, writeAddress);
}

function chooseTest(index) {
  if (!data.tests[index]) return;
  showTest(index);
  view?.show(openingStep(view.steps));
  writeAddress();
}

/** The step at which a game opens. */
function openingStep(steps) {
  const usual = hasFailed(data.tests[chosenTest]) ? steps.last : 1;
  return steps.contradictions[0] ?? steps.fault ?? steps.game.decisive ?? usual;
}

/** The first failure, or else the first test with the lowest score. */
function worstTest() {
  const failure = data.tests.findIndex(hasFailed);
  const scores = data.tests.map((test) => test.score ?? Infinity);
  return failure >= 0 ? failure : scores.indexOf(scores.reduce((a, b) => Math.min(a, b)));
}

/** Shows what an address names, and for the rest the worst test. */
function follow(name, step) {
  const named = data.tests.findIndex((test) => test.name === name);
  const index = named >= 0 ? named : worstTest();
  if (index !== chosenTest) showTest(index);
  if (name !== null && named < 0) step = null; // It is a step of some other game.
  view?.show(step ?? openingStep(view.steps));
  if (step !== null) view?.bringIntoView();
}

function link(text, test, step) {
  const made = Object.assign(element("a", "", text), { href: Address.of(test, step) });
  // The address may be the link's already, and then the browser reports no change.
  made.onclick = (event) => event.ctrlKey || event.metaKey || address.follow(made.hash);
  return made;
}

function jump() {
  const typed = byId("number").valueAsNumber;
  view.goTo(Number.isNaN(typed) ? view.step : typed);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inNumber = event.target === byId("number");
  if (inNumber && event.key === "Enter") jump();
  else if (inNumber && event.target.value !== String(view.step)) return; // Still being typed.
  const stride = event.shiftKey ? 10 : 1;
  const action = {
    ArrowLeft: () => view?.goTo(view.step - stride),
    ArrowRight: () => view?.goTo(view.step + stride),
    Home: () => view?.goTo(0),
    End: () => view?.goTo(Infinity),
    n: () => view?.goToContradiction(1),
    p: () => view?.goToContradiction(-1),
    j: () => chooseTest(chosenTest + 1),
    k: () => chooseTest(chosenTest - 1),
  }[event.key];
  if (inNumber && (action || event.key === "Enter")) event.target.blur();
  if (!action) return;
  event.preventDefault();
  action();
}

function switchTheme() {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
}

byId("theme").onclick = switchTheme;
byId("first").onclick = () => view.goTo(0);
byId("back").onclick = () => view.goTo(view.step - 1);
byId("next").onclick = () => view.goTo(view.step + 1);
byId("last").onclick = () => view.goTo(Infinity);
byId("earlier-fault").onclick = () => view.goToContradiction(-1);
byId("later-fault").onclick = () => view.goToContradiction(1);
byId("slider").oninput = (event) => view.goTo(event.target.valueAsNumber);
byId("number").onchange = jump;
byId("number").onfocus = (event) => event.target.select();
addEventListener("keydown", onKey);
addEventListener("resize", () => {
  if (innerWidth === laidOutWidth) return; // A phone changes the height as it scrolls.
  laidOutWidth = innerWidth;
  fitTables();
  view?.show(view.step);
});

scrolling(byId("dialogue"));
showSummary();
if (data.tests.length) address.follow(location.hash);
