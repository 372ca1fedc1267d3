// Shows each secret: by the problem's own `draw`, as a sketch, or as text. docs/replay.md describes
// what `draw` is given.

const TEXT = { characters: 600, lines: 12 };

/** The tokens of a text, with integers as numbers. */
function tokens(text) {
  const words = text.split(/\s+/).filter(Boolean);
  return words.map((word) => (/^-?\d{1,15}$/.test(word) ? Number(word) : word));
}

class Picture {
  height = 240;
  svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  keys = element("div", "keys");

  constructor(width) {
    this.width = width;
  }

  add(tag, attributes, text = "") {
    const shape = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    shape.textContent = text;
    return this.svg.appendChild(shape);
  }

  /** For the built-in drawings. */
  graph(description) {
    return drawGraph(this, description);
  }

  key(colour, meaning) {
    const swatch = element("i");
    swatch.style.background = colour;
    this.keys.append(element("span", "", swatch, meaning));
  }
}

/** One secret in its card. */
class Panel {
  constructor(title, text, shapes) {
    Object.assign(this, { text, shapes, canvas: element("div") });
    const heading = element("h3", "", title);
    this.figure = element("figure", "card", heading, this.canvas, (this.whole = allOf(text)));
  }

  get secret() {
    return (this.parsed ??= tokens(this.text));
  }

  write() {
    const named = this.shapes?.every(isSingle) && this.shapes.length <= MOST.shapes;
    const line = ({ name, values }) => `${name}${name && ": "}${values.join(" ")}`;
    const text = named ? this.shapes.map(line).join("\n") : this.text;
    const lines = text.slice(0, TEXT.characters).split("\n").slice(0, TEXT.lines);
    const isWhole = lines.join("\n") === text;
    // Half a number would read as another number.
    const start = isWhole ? text : `${lines.join("\n").replace(/ \S{0,20}$/, "")} …`;
    this.canvas.replaceChildren(element("code", "", start));
    this.whole.hidden = isWhole;
  }

  /** `follows` says that it should look like the one beside it, and not the other way round. */
  paint(painter, follows) {
    const picture = Object.assign(new Picture(this.canvas.clientWidth), { follows });
    let caption;
    try {
      caption = painter(picture) ?? "";
    } catch (error) {
      caption = `The problem's drawing failed: ${error}`;
    }
    picture.svg.setAttribute("width", picture.width);
    picture.svg.setAttribute("height", picture.height);
    this.canvas.replaceChildren(picture.svg, element("figcaption", "", caption), picture.keys);
  }
}

/** The text enters the page only when it is asked for, as it may be very long. */
function allOf(text) {
  const code = scrolling(element("code"));
  const summary = element("summary", "", `All of it as text, ${grouped(text.length)} characters`);
  const details = element("details", "", summary, code);
  if (text.length <= TEXT.characters / 10) summary.textContent = "As text";
  details.ontoggle = () => (code.textContent = details.open ? text : "");
  return details;
}

class Drawings {
  constructor(game) {
    Object.assign(this, { game, cases: new Map() });
    const deciding = this.panelsOf(game.sketches[0]);
    const drawable = (panel) => window.draw || panel.shapes?.some((shape) => !isSingle(shape));
    this.panels = deciding.filter(drawable);
    byId("drawings").replaceChildren(...deciding.map((panel) => panel.figure));
  }

  /** Of one case of a jury function, or else of the game. */
  panelsOf(sketched) {
    if (this.cases.has(sketched)) return this.cases.get(sketched);
    const [, , name, , secrets] = sketched ?? [];
    const ofCase = ([title, calls]) => {
      const text = calls.map(([, , text]) => text).join("\n");
      return new Panel(name ? `${title}, in ${name}` : title, text, shapesOf(calls));
    };
    const panels = sketched
      ? Object.entries(secrets).map(ofCase)
      : this.game.secrets.map(([title, text]) => new Panel(title, text));
    // The answer comes first.
    if (this.game.flaw && panels[0] && sketched === this.game.sketches[0]) panels[0].flawed = true;
    return this.cases.set(sketched, panels).get(sketched);
  }

  show(query, step, caseName) {
    const { sketches, opening, size } = this.game;
    const isByCase = Boolean(caseName && sketches[0]?.[2]);
    const current = sketches.find(([first, end, name]) =>
      isByCase ? name === caseName : first <= step && step < end,
    );
    if (isByCase && !current) {
      const missing = `The secret of ${caseName} is not in the page.`;
      return byId("drawings").replaceChildren(element("figure", "card", missing));
    }
    const sketched = current ?? sketches[0];
    const panels = this.panelsOf(sketched);
    if (panels.length && !panels[0].figure.isConnected) {
      byId("drawings").replaceChildren(...panels.map((panel) => panel.figure));
    }
    if (sketched && !current) query = null; // It is of another case.
    // A script is promised valid secrets, and might never return from another.
    const isFit = (panel) => !panel.flawed || window.draw.takesFlawed === true;
    for (const panel of panels) {
      const other = panels.find((each) => each !== panel);
      const follows = Boolean(other) && panel === panels[0];
      if (window.draw && isFit(panel)) {
        const scene = {
          size: sketched?.[3] ?? size,
          opening: tokens(opening),
          secret: panel.secret,
          other: other && isFit(other) ? other.secret : null,
          query,
          ...(panel.flawed && { flawed: true }),
        };
        panel.paint((picture) => window.draw(picture, scene), follows);
      } else if (panel.shapes?.some((shape) => !isSingle(shape))) {
        panel.paint((picture) => sketch(picture, panel.shapes, other?.shapes, query), follows);
      } else {
        panel.write();
      }
    }
  }
}
