// Draws the secret of a jury function from the calls that read it: one shape below another.
//
// The page cannot know what a query means, so it lights the positions and vertices whose numbers
// stand in it. Each painter gets the `top` of its room, and returns the height that it took.

const MOST = { shapes: 12, vertices: 120, edges: 240, rows: 4, letterRows: 6, side: 40, dots: 50 };
const PAINTERS = { graph: paintGraph, integers: paintList, string: paintString, grid: paintGrid };
// Bars say nothing of a pair, which is mostly no list at all, but two vertices or a cell.
const isSingle = ({ form, values }) => (form === "integers" ? values.length < 3 : !PAINTERS[form]);

/** A position, a row or a column, beside what is drawn. */
function numberAt(picture, x, y, number, look) {
  picture.add("text", { x, y, fill: "var(--dim)", "font-size": 11, ...look }, number);
}

/** Many integers in a row, each from a call of its own, count as a list. */
function shapesOf(calls) {
  const runs = [];
  for (const [form, name, text, vertices, first] of calls) {
    const last = runs.at(-1)?.at(-1);
    if (!(form === "integer" && last?.form === form && last.name === name)) runs.push([]);
    const values = form === "string" ? [...text] : (text.match(/\S+/g) ?? []);
    runs.at(-1).push({ form, name, vertices, first, values });
  }
  const joined = (run) => ({
    ...run[0],
    form: "integers",
    values: run.flatMap((each) => each.values),
  });
  return runs.flatMap((run) => (run.length > 3 ? [joined(run)] : run));
}

/** Returns the caption, which says what is left out. */
function sketch(picture, shapes, others, query) {
  const named = new Set(query?.words.filter(Number.isInteger));
  const differs = (at) => others && String(shapes[at].values) !== String(others[at]?.values);
  let shown = shapes.map((_, at) => at);
  const notes = [];
  if (shapes.length > MOST.shapes) {
    shown = [...new Set([...shown.filter(differs), ...shown])]
      .slice(0, MOST.shapes)
      .sort((a, b) => a - b);
    notes.push(`${MOST.shapes} of the ${grouped(shapes.length)} parts are drawn.`);
  }
  let top = 4;
  for (const at of shown) {
    const shape = shapes[at];
    const other =
      others && (others[at]?.form === shape.form ? others[at] : { ...shape, values: [] });
    const name = shape.name || (shapes.length > 1 ? `part ${at + 1}` : "");
    const room = Math.floor(picture.width / 8);
    const label = isSingle(shape) ? `${name}${name && ": "}${shape.values.join(" ")}` : name;
    if (label) {
      const fill = isSingle(shape) ? (differs(at) ? "var(--differs)" : "var(--ink)") : "var(--dim)";
      const text = label.length > room ? `${label.slice(0, room - 1)}…` : label;
      const look = { fill, "font-size": 13, "text-anchor": "start" };
      picture.add("text", { x: 0, y: top + 10, ...look }, text);
      top += 22;
    }
    if (isSingle(shape)) continue;
    top += PAINTERS[shape.form](picture, { shape, other, named, top, notes, query }) + 6;
  }
  picture.height = top;
  if (named.size) picture.key("var(--asked)", "its number is in the query");
  if (others) picture.key("var(--differs)", "differs");
  return [...new Set(notes)].join(" ");
}

function paintList(picture, { shape, other, named, top, notes }) {
  const { values } = shape;
  shape.measured ??= measured(values, other?.values);
  const { heights, widest, differing } = shape.measured;
  const columns = Math.max(1, Math.floor(picture.width / (7.4 * widest + 8)));
  if (values.length > columns * MOST.rows || widest > 20) return paintLongList(...arguments);
  const rows = Math.ceil(values.length / columns);
  const [perRow, pitch] = [Math.ceil(values.length / rows), rows > 1 ? 84 : 150];
  const slot = Math.min(picture.width / perRow, Math.max(64, 7.4 * widest + 8));
  values.forEach((value, at) => {
    const x = (picture.width - slot * perRow) / 2 + slot * ((at % perRow) + 0.5);
    const floor = top + pitch * (Math.floor(at / perRow) + 1) - 22;
    const height = 3 + heights[at] * (pitch - 44);
    const [isNamed, isOther] = [named.has(at + 1), differing.has(at)];
    const colour = isNamed ? "var(--asked)" : isOther ? "var(--differs)" : null;
    const box = { x: x - slot * 0.36, y: floor - height, width: slot * 0.72, height, rx: 2 };
    const stroke = isOther ? "var(--differs)" : "none";
    picture.add("rect", { ...box, fill: colour ?? "var(--faint)", stroke, "stroke-width": 3 });
    const ink = isOther ? "var(--differs)" : (colour ?? "var(--ink)");
    picture.add("text", { x, y: floor - height - 9, fill: ink, "font-weight": 600 }, value);
    numberAt(picture, x, floor + 10, at + 1, colour && { fill: colour });
  });
  notes.push("Each bar has its value above, and its position below.");
  return rows * pitch;
}

/** Heights from 0 to 1, on one scale for both lists. */
function measured(values, others) {
  const number = (value) => clamp(Number(value) || 0, -1e300, 1e300);
  let [low, high, widest] = [0, 1, String(values.length).length];
  for (const value of values.concat(others ?? [])) {
    [low, high] = [Math.min(low, number(value)), Math.max(high, number(value))];
    widest = Math.max(widest, value.length);
  }
  const differing = new Set();
  if (others) values.forEach((value, at) => value === others[at] || differing.add(at));
  return {
    heights: values.map((value) => (number(value) - low) / (high - low)),
    widest,
    differing,
  };
}

/** A column stands for a stretch of positions, and spans their values. */
function paintLongList(picture, { shape, named, top, notes }) {
  const { heights, differing } = shape.measured;
  const count = heights.length;
  const stride = Math.ceil(count / (picture.width / 3));
  const slot = picture.width / Math.ceil(count / stride);
  const [tall, floor] = [130, top + 140];
  const y = (height) => floor - 3 - height * tall;
  const x = (at) => slot * (Math.floor(at / stride) + 0.5);
  for (let first = 0; first < count; first += stride) {
    let [low, high] = [stride > 1 ? 1 : 0, 0];
    for (const height of heights.slice(first, first + stride)) {
      [low, high] = [Math.min(low, height), Math.max(high, height)];
    }
    const box = { y: y(high), width: slot * 0.8, height: y(low) - y(high) + 3 };
    picture.add("rect", { x: x(first) - slot * 0.4, ...box, fill: "var(--faint)" });
  }
  const mark = (places, colour, r) => {
    const oneInAColumn = new Map(places.map((at) => [x(at), at])).values();
    for (const at of places.length > MOST.dots ? oneInAColumn : places) {
      const ends = { x1: x(at), x2: x(at), y1: floor + 5, y2: y(heights[at]) };
      picture.add("line", { ...ends, stroke: colour });
      picture.add("circle", { cx: x(at), cy: y(heights[at]), r, fill: colour });
    }
  };
  const asked = [...named]
    .filter((place) => place >= 1 && place <= count)
    .map((place) => place - 1);
  mark([...differing], "var(--differs)", 4.5);
  mark(asked, "var(--asked)", 2.8);
  const span = stride > 1 ? `; a column spans ${grouped(stride)} values` : "";
  const axis = { x: picture.width / 2, y: floor + 16, fill: "var(--dim)" };
  picture.add("text", axis, `positions 1 to ${grouped(count)}${span}`);
  const held = asked
    .slice(0, 4)
    .map((at) => `position ${at + 1} holds ${shape.values[at].slice(0, 40)}`);
  if (held.length) notes.push(`Here ${held.join(", ")}${asked.length > 4 ? ", …" : "."}`);
  return 168;
}

function paintLetter(picture, box, letter, isNamed, differs) {
  const fill = isNamed ? "var(--asked)" : letter === "#" ? "var(--faint)" : "var(--paper)";
  const stroke = differs ? "var(--differs)" : "var(--faint)";
  picture.add("rect", { ...box, fill, stroke, "stroke-width": differs ? 2.5 : 1 });
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const [ink, size] = [isNamed ? "var(--paper)" : "var(--ink)", Math.min(13, 0.85 * box.height)];
  picture.add("text", { ...middle, fill: ink, "font-size": size }, letter);
}

function paintString(picture, { shape: { values }, other, named, top, notes }) {
  const [cell, margin] = [18, 7 * String(values.length).length + 8];
  const columns = Math.max(5, 5 * Math.floor((picture.width - margin) / cell / 5));
  const differs = (at) => other && values[at] !== other.values[at];
  const rows = Math.min(Math.ceil(values.length / columns), MOST.letterRows);
  const focus = values.findIndex((_, at) => differs(at));
  const lastStart = Math.ceil(values.length / columns) - rows;
  const first = columns * clamp(Math.floor(focus / columns) - 1, 0, lastStart);
  const end = Math.min(values.length, first + rows * columns);
  for (let at = first; at < end; at++) {
    const [x, y] = [margin + cell * (at % columns), top + 24 * Math.floor((at - first) / columns)];
    if (at % columns === 0) numberAt(picture, margin - 6, y + 11, at + 1, { "text-anchor": "end" });
    const box = { x: x + 1, y: y + 1, width: cell - 2, height: 20, rx: 3 };
    paintLetter(picture, box, values[at], named.has(at + 1), differs(at));
  }
  if (end - first < values.length) {
    notes.push(
      `Letters ${grouped(first + 1)} to ${grouped(end)} of ${grouped(values.length)} are drawn.`,
    );
  }
  return 24 * rows;
}

/** A query's numbers count in pairs, as a row and a column. */
function paintGrid(picture, { shape, other, top, notes, query }) {
  const rows = (shape.cells ??= shape.values.map((row) => [...row]));
  const others = other && (other.cells ??= other.values.map((row) => [...row]));
  const differs = (y, x) => others && rows[y][x] !== others[y]?.[x];
  const numbers = query?.words.filter(Number.isInteger) ?? [];
  const asked = numbers.flatMap((x, at) => (at % 2 ? [[numbers[at - 1] - 1, x - 1]] : []));
  const named = new Set(asked.map(String));
  const [height, width] = [rows.length, rows.reduce((most, row) => Math.max(most, row.length), 0)];
  const changed = rows.findIndex((row, y) => row.some((_, x) => differs(y, x)));
  const focus =
    changed < 0 ? (asked[0] ?? [0, 0]) : [changed, rows[changed].findIndex((_, x) => differs(changed, x))];
  const margin = 7 * String(height).length + 8;
  const across = Math.min(width, MOST.side, Math.floor((picture.width - margin) / 12));
  const down = Math.min(height, MOST.side);
  const cell = Math.min(24, Math.floor((picture.width - margin) / across));
  const firstRow = clamp(focus[0] - (down >> 1), 0, height - down);
  const firstColumn = clamp(focus[1] - (across >> 1), 0, width - across);
  const [heading, side] = [16, cell - 2];
  const stride = cell < 8 * String(width).length + 2 ? 5 : 1; // Of the columns that show their number.
  for (let at = 0; at < across; at++) {
    const column = firstColumn + at + 1;
    if (column % stride === 0) numberAt(picture, margin + cell * (at + 0.5), top + 7, column);
  }
  for (let y = firstRow; y < firstRow + down; y++) {
    const upper = top + heading + cell * (y - firstRow);
    numberAt(picture, margin - 6, upper + cell / 2, y + 1, { "text-anchor": "end" });
    rows[y].slice(firstColumn, firstColumn + across).forEach((letter, at) => {
      const box = { x: margin + cell * at + 1, y: upper + 1, width: side, height: side };
      const x = firstColumn + at;
      paintLetter(picture, box, letter, named.has(`${y},${x}`), differs(y, x));
    });
  }
  if (down < height || across < width) {
    const span = (first, count, all) => `${first + 1} to ${first + count} of ${grouped(all)}`;
    const columns = span(firstColumn, across, width);
    notes.push(`Rows ${span(firstRow, down, height)} and columns ${columns} are drawn.`);
  }
  return heading + cell * down;
}

function paintGraph(picture, { shape, other, named, top, notes }) {
  shape.excerpt ??= picture.follows ? excerpt(other, shape, 1) : excerpt(shape, other, 0);
  const { vertices, edges, others, note } = shape.excerpt;
  if (note) notes.push(note);
  const look = (vertex) =>
    named.has(vertex)
      ? { fill: "var(--asked)", stroke: "var(--paper)", ink: "var(--paper)" }
      : { fill: "var(--paper)", stroke: "var(--dim)", ink: "var(--ink)" };
  return drawGraph(picture, { vertices, edges, other: others, look, top });
}

/** The whole graph, or its part around the differences. `which` of the two shapes is to be drawn. */
function excerpt(leading, following, which) {
  const shapes = [leading, following].filter(Boolean);
  const count = Math.max(...shapes.map((shape) => shape.vertices));
  const { first } = shapes[0];
  const all = Array.from({ length: count }, (_, at) => at + first);
  const lists = shapes.map(({ values, vertices }) => {
    const edges = [];
    for (let at = 0; at + 1 < values.length; at += 2) edges.push([+values[at], +values[at + 1]]);
    return edges.filter((ends) =>
      ends.every((end) => Number.isInteger(end) && end >= first && end < first + vertices),
    );
  });
  const names = lists.map((edges) => new Set(following ? edges.map(edgeName) : []));
  const changed = lists
    .flat()
    .filter((edge) => names[0].has(edgeName(edge)) !== names.at(-1).has(edgeName(edge)));
  const starts = [...new Set(changed.flat())].slice(0, MOST.vertices / 4);
  const near = (most) => walkFrom(starts.length ? starts.slice(0, most) : [first], neighbours, most);
  const neighbours = neighboursIn(all, lists[0]);
  let [kept, parts] = [new Set(all), lists];
  for (
    let most = MOST.vertices;
    kept.size > MOST.vertices || parts[0].length > MOST.edges;
    most *= 0.8
  ) {
    kept = near(Math.floor(count > MOST.vertices ? most / 2 : most));
    parts = lists.map((edges) => edges.filter(([a, b]) => kept.has(a) && kept.has(b)));
  }
  const vertices = [...kept.keys()].filter((vertex) => vertex < first + shapes[which].vertices);
  const within = (edges) =>
    edges?.filter((ends) => ends.every((end) => end < first + shapes[which].vertices));
  const around = starts.length ? "the differences" : `vertex ${first}`;
  const note =
    kept.size < count &&
    `${kept.size} of the ${grouped(count)} vertices are drawn, around ${around}.`;
  return { vertices, edges: parts[which], others: within(parts[1 - which]) ?? null, note };
}
