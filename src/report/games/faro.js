// One card, followed through the shuffles that the reader chooses.

/**
 * @typedef {"out" | "in"} Faro
 * @typedef {{count: number, how: Faro | "start", position: number}} Stop
 * @typedef {object} FaroTables
 * @property {Record<Faro, {to: number, reason: string}[]>} moves Where each position goes, and why.
 * @property {number[]} ticks The positions that the scale names.
 */
const { moves, ticks } = /** @type {FaroTables} */ (tables);
const plot = element("faro-chart");
const startMenu = /** @type {HTMLSelectElement} */ (element("faro-start"));
const ROWS_SHOWN = 13;
const ROW_HEIGHT = 24;
const SCALE_HEIGHT = 52;

/** @type {Stop[]} */
let path = [];

/**
 * Adds a shape to the plot.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function draw(tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  plot.append(shape);
}

/**
 * @param {number} position
 * @returns {string} How far across the plot it lies, with room at the left for the names of the rows.
 */
function across(position) {
  return `${20 + (70 * (position - 1)) / (moves.out.length - 1)}%`;
}

/**
 * @param {number} row
 * @returns {number} How far down the plot it lies.
 */
function down(row) {
  return SCALE_HEIGHT + row * ROW_HEIGHT;
}

function drawPath() {
  const stops = path.slice(-ROWS_SHOWN);
  plot.replaceChildren();
  plot.setAttribute("height", String(down(stops.length)));
  draw("text", { x: "55%", y: 14, class: "scale" }, "position from the top");
  for (const tick of ticks) {
    draw("text", { x: across(tick), y: 32, class: "scale" }, String(tick));
    draw("line", { x1: across(tick), x2: across(tick), y1: 38, y2: "100%", class: "grid" });
  }
  stops.forEach(({ count, how, position }, row) => {
    const x = across(position);
    const y = down(row);
    if (row > 0) draw("line", { x1: across(stops[row - 1].position), y1: down(row - 1), x2: x, y2: y, class: how });
    if (how === "in") draw("rect", { x, y, width: 10, height: 10, transform: "translate(-5 -5)", class: how });
    else draw("circle", { cx: x, cy: y, r: 5, class: how });
    draw("text", { x: 6, y, dy: 4, class: how }, count > 0 ? `${count}. ${how}` : how);
    draw("text", { x, y, dx: 9, dy: 4, class: how }, String(position));
  });
}

/**
 * @param {string} words
 * @param {string} [reason]
 */
function show(words, reason) {
  const moved = path.slice(1).map(({ how, position }) => make("span", how, ` → ${position} (${how})`));
  element("faro-path").replaceChildren(`Path: ${path[0].position}`, ...moved);
  drawPath();
  say("faro", words, reason);
}

function start() {
  const position = startMenu.selectedIndex + 1;
  path = [{ count: 0, how: "start", position }];
  show(`No shuffles yet. The card is at position ${position}.`);
}

/** @param {Faro} faro */
function shuffle(faro) {
  const count = path.length;
  const { to, reason } = moves[faro][path[count - 1].position - 1];
  path.push({ count, how: faro, position: to });
  const outs = path.filter(({ how }) => how === "out").length;
  const shuffles = `${count} ${count === 1 ? "shuffle" : "shuffles"} (${outs} out, ${count - outs} in)`;
  const home = to === path[0].position ? ", where it started" : "";
  show(`After ${shuffles} the card is at position ${to}${home}.`, `Why it moved so. ${reason}`);
}

element("faro-out").addEventListener("click", () => shuffle("out"));
element("faro-in").addEventListener("click", () => shuffle("in"));
element("faro-again").addEventListener("click", start);
startMenu.addEventListener("change", start);

const [first, ...later] = keepGame(() => path) ?? [];
if (first) startMenu.selectedIndex = first.position - 1;
start();
for (const { how } of later) shuffle(/** @type {Faro} */ (how));
