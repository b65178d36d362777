// Steps through the performances on a page. Each step of the list carries the packets as they lie after it.

/**
 * @typedef {object} Spread
 * @property {string} name
 * @property {boolean} hasChanged
 * @property {string[]} cards From the top. A face-up card's name follows `^`, any other's `_`. A marked one ends in `*`.
 */

/**
 * @param {HTMLElement[]} steps Each names its packets, and gives the cards of those that it changed.
 * @returns {Spread[][]} The packets after each step.
 */
function readPackets(steps) {
  /** @type {Map<string, string[]>} */
  const latest = new Map();
  /** @param {[string, string?]} packet */
  const spread = ([name, cards]) => {
    if (cards !== undefined) latest.set(name, cards.match(/\S+/g) ?? []);
    return { name, hasChanged: cards !== undefined, cards: latest.get(name) ?? [] };
  };
  return steps.map((step) => JSON.parse(step.dataset.packets ?? "[]").map(spread));
}

/**
 * @param {string} code
 * @param {number} above
 * @returns {HTMLElement} A card, with its place from the top under it.
 */
function drawPlace(code, above) {
  const isMarked = code.endsWith("*");
  const card = drawCard(code.slice(1, isMarked ? -1 : undefined), code.startsWith("^"));
  return make("li", isMarked ? "marked" : "", card, `${isMarked ? "★" : ""}${above + 1}`);
}

/**
 * @param {Spread} spread
 * @returns {HTMLElement}
 */
function drawPacket({ name, hasChanged, cards }) {
  const label = make("b", "", `${name}: ${cards.length} ${cards.length === 1 ? "card" : "cards"}`);
  return make("div", hasChanged ? "packet changed" : "packet", label, make("ol", "places", ...cards.map(drawPlace)));
}

/**
 * @param {Element} stepper
 * @returns {HTMLElement[]}
 */
function stepsOf(stepper) {
  return [...(stepper.parentElement?.querySelectorAll("details > ol > li") ?? [])].map(
    (step) => /** @type {HTMLElement} */ (step),
  );
}

/** @param {Element} stepper */
function setUp(stepper) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (stepper.querySelector(selector));
  const steps = stepsOf(stepper);
  const packets = readPackets(steps);
  const slider = /** @type {HTMLInputElement} */ (part("input"));

  /** @returns {number} The step's line in the file. */
  const show = () => {
    const number = slider.valueAsNumber;
    const step = steps[number - 1];
    const words = [...step.childNodes].map((node) => node.cloneNode(true));
    part(".says").replaceChildren(`Step ${number} of ${steps.length}. `, make("span", step.className, ...words));
    const line = Number(step.dataset.line);
    const statement = stepper.closest("section")?.querySelector(`.source [value="${line}"]`)?.textContent ?? "";
    part(".line").replaceChildren(`Line ${line}: `, make("code", "", statement.trim()));
    part(".packets").replaceChildren(...packets[number - 1].map(drawPacket));
    part(".back").setAttribute("aria-disabled", String(number === 1));
    part(".next").setAttribute("aria-disabled", String(number === steps.length));
    return line;
  };
  /** @param {number} by */
  const move = (by) => {
    slider.valueAsNumber += by;
    stepper.dispatchEvent(new CustomEvent("step", { bubbles: true, detail: { line: show() } }));
  };

  part(".back").addEventListener("click", () => move(-1));
  part(".next").addEventListener("click", () => move(1));
  slider.addEventListener("input", () => move(0));
  stepper.removeAttribute("hidden");
  stepper.nextElementSibling?.removeAttribute("open");
  show();
}

/** Paper has no stepper, so each step of the list gets a drawing of the packets that it changed. */
function drawForPrint() {
  removePrinted();
  for (const steps of [...document.querySelectorAll(".stepper")].map(stepsOf)) {
    readPackets(steps).forEach((packets, number) => {
      const changed = packets.filter(({ hasChanged }) => hasChanged);
      steps[number].append(make("div", "packets printed", ...changed.map(drawPacket)));
    });
  }
}

function removePrinted() {
  for (const drawing of document.querySelectorAll(".printed")) drawing.remove();
}

/**
 * Sets up each performance that is still only a list. It may be called again when more have been added.
 * @param {ParentNode} root
 */
function setUpPerformances(root) {
  root.querySelectorAll(".stepper[hidden]").forEach(setUp);
}

addEventListener("beforeprint", drawForPrint);
addEventListener("afterprint", removePrinted);
setUpPerformances(document);
