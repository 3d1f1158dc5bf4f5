// A line chart of the last two minutes.

const CHART_MILLIS = 120_000;

class Chart {
  #svg;
  #lineClasses;
  #samples = [];

  constructor(svg, lineClasses) {
    this.#svg = svg;
    this.#lineClasses = lineClasses;
  }

  /** Adds a sample with one value per line. A null value adds no point to its line. */
  add(time, values) {
    this.#samples = [...this.#samples.filter((sample) => time - sample.time <= CHART_MILLIS), { time, values }];
    const { width, height } = this.#svg.getBoundingClientRect();
    const left = 48;
    const top = roundUpToScale(Math.max(...this.#samples.flatMap((sample) => sample.values)));
    const x = (at) => width - ((time - at) / CHART_MILLIS) * (width - left);
    const y = (value) => 8 + (1 - value / top) * (height - 16);

    const scale = [0, top / 2, top].flatMap((value) => [
      createSvgElement("line", { x1: left, x2: width, y1: y(value), y2: y(value) }),
      createSvgElement("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, value.toLocaleString("en")),
    ]);
    const lines = values.map((_, line) => {
      const definedSamples = this.#samples.filter((sample) => sample.values[line] !== null);
      // Repeating the first point makes a single sample visible, as a dot.
      definedSamples.unshift(...definedSamples.slice(0, 1));
      const points = definedSamples.map((sample) => `${x(sample.time)},${y(sample.values[line])}`).join(" ");
      return createSvgElement("polyline", { points, class: this.#lineClasses[line] });
    });
    this.#svg.replaceChildren(...scale, ...lines);
  }
}

/** Rounds up to the next of 1, 2, 5, 10, 20… */
function roundUpToScale(value) {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return [1, 2, 5, 10].map((factor) => factor * power).find((top) => top >= value);
}

function createSvgElement(name, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  node.textContent = text;
  return node;
}
