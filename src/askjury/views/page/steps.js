// What each step of a game is, and what it is called.
//
// Steps are numbered through the whole game, and step 0 is the opening. A jury function's steps
// have labels. A `Problem`'s are its queries and then its answer. A foreign game has no rules.

class Steps {
  constructor(game) {
    Object.assign(this, { game, first: game.start, last: game.start + game.steps.length - 1 });
    this.hasRules = game.size !== null;
    this.hasPasses = game.restarts.length > 0 || game.passes > 1;
    this.hasQueries = !game.labels.length || game.labels.some(([role]) => role === "query");
    this.caseAt = new Map(game.cases);
    this.contradictions = Object.keys(game.contradictions).map(Number); // They come in order.
    // The steps from here on are no part of a legal game.
    this.beyond = game.labels.length
      ? this.first + game.labels.length
      : game.queries + game.answered + 1;
    this.fault = game.fault ?? (this.hasRules && this.has(this.beyond) ? this.beyond : null);
  }

  has(step) {
    return this.first <= step && step <= this.last;
  }

  /** What the solution said, and the reply. */
  exchange(step) {
    return this.game.steps[step - this.first];
  }

  /** The reply that the answer would have got, if that is not the jury's. */
  contradiction(step) {
    return this.game.contradictions[step];
  }

  isRefused(step) {
    return step === this.fault || (this.hasRules && step >= this.beyond);
  }

  /** The fields of `StepLabel` in engine/protocol/referee.py. */
  label(step) {
    const { labels, queries, restarts } = this.game;
    let label = ["query", step, step, queries];
    if (step === 0 || restarts.includes(step)) label = ["opening"];
    else if (!this.hasRules) label = ["step", step, step, this.last];
    else if (step >= this.beyond) label = ["refused"];
    else if (labels.length) label = labels[step - this.first];
    else if (step > queries) label = ["answer"];
    const [role, first, last, total] = label;
    return { role, first, last, total };
  }

  pass(step) {
    return 1 + this.game.restarts.filter((restart) => restart <= step).length;
  }

  caseOf(step) {
    return this.game.cases.findLast(([start]) => start <= step)?.[1] ?? "";
  }

  /** What stands before the step's row. Where nothing counts queries, messages are numbered. */
  number(step) {
    const { role, first, last } = this.label(step);
    if (step === this.fault && role === "refused" && !this.game.answered) return step;
    if (!["step", this.hasQueries ? "query" : "message"].includes(role)) return "";
    return first === last ? last : `${first}–${last}`;
  }

  /** The step that a message means by "query 3" or "message 3", in the case that it names. */
  find(noun, number, caseName) {
    if (!this.game.labels.length) return noun === "query" ? number : null;
    // The message is of the end of the game, and a case may come once in each pass.
    for (let step = this.beyond - 1; step >= this.first; step--) {
      const { role, first, last } = this.label(step);
      const fits = (role === "query") === (noun === "query") && first <= number && number <= last;
      if (fits && this.caseOf(step) === caseName) return step;
    }
    return null;
  }

  place(step) {
    const { role, first, last, total } = this.label(step);
    const what = {
      opening: this.exchange(step)[1] || step < this.last ? "The opening" : "Nothing was said",
      query: first === last ? `Query ${last} of ${total}` : `Queries ${first}–${last} of ${total}`,
      message: `Message ${last} of ${total}`,
      step: `Step ${last} of ${total}`,
      answer: "The answer",
      refused: step === this.fault ? "Illegal or unanswered" : "After the game was decided",
    }[role];
    const pass = this.hasPasses && `Pass ${this.pass(step)}`;
    const fault = step === this.fault && role !== "refused" && "against the rules";
    return [capitalised(this.caseOf(step)), pass, what, fault].filter(Boolean).join(" · ");
  }

  spent(step) {
    const { budgets, countsBefore, kinds, spent } = this.game;
    const place = step - this.first;
    if (spent.length) return spent[place] ?? "";
    const counts = [...countsBefore];
    for (const kind of kinds.slice(0, place + 1)) if (kind !== null) counts[kind]++;
    return budgets.map(([name, most], kind) => `${name} ${counts[kind]}/${most}`).join(" · ");
  }

  /** For a drawing. */
  query(step) {
    const asks = this.label(step).role === (this.hasQueries ? "query" : "message");
    if (!asks || this.isRefused(step)) return null;
    const { budgets, kinds, prefixes } = this.game;
    const [kind] = budgets[kinds[step - this.first]] ?? [null];
    const [said, reply] = this.exchange(step).map(tokens);
    // A jury function names no prefix, so a first token that is no number counts as one.
    const prefix = kind in prefixes ? tokens(prefixes[kind]).length : +isNaN(said[0]);
    return { kind, words: said.slice(prefix), reply };
  }
}
