// Steps through the performances on a page. Each step of the list carries the packets as they lie after it.

/**
 * @typedef {object} Spread
 * @property {string} name
 * @property {boolean} hasChanged
 * @property {string} cards From the top, with spaces between. A face-up card's name follows `^`, any other's `_`.
 */

/**
 * @param {HTMLElement[]} steps Each names its packets, and gives the cards of those that it changed.
 * @returns {Spread[][]} The packets after each step.
 */
function readPackets(steps) {
  /** @type {Map<string, string>} */
  const latest = new Map();
  /** @param {[string, string?]} packet */
  const spread = ([name, cards]) => {
    if (cards !== undefined) latest.set(name, cards);
    return { name, hasChanged: cards !== undefined, cards: latest.get(name) ?? "" };
  };
  return steps.map((step) => JSON.parse(step.dataset.packets ?? "[]").map(spread));
}

/**
 * @param {Spread} spread
 * @returns {HTMLElement}
 */
function drawPacket({ name, hasChanged, cards }) {
  const drawn = (cards.match(/\S+/g) ?? []).map((card) => drawCard(card.slice(1), card.startsWith("^")));
  const label = make("b", "", `${name}: ${drawn.length} ${drawn.length === 1 ? "card" : "cards"}`);
  return make("div", hasChanged ? "packet changed" : "packet", label, make("div", "cards", ...drawn));
}

/** @param {Element} stepper */
function setUp(stepper) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (stepper.querySelector(selector));
  const list = /** @type {HTMLDetailsElement} */ (stepper.nextElementSibling);
  const steps = [...list.querySelectorAll("li")];
  const packets = readPackets(steps);
  const slider = /** @type {HTMLInputElement} */ (part("input"));

  const show = () => {
    const number = slider.valueAsNumber;
    const step = steps[number - 1];
    part(".says").replaceChildren(`Step ${number} of ${steps.length}. `, make("span", step.className, step.textContent));
    const line = step.dataset.line;
    const statement = stepper.closest(".entry")?.querySelector(`.source [value="${line}"]`)?.textContent ?? "";
    part(".line").replaceChildren(`Line ${line}: `, make("code", "", statement.trim()));
    part(".packets").replaceChildren(...packets[number - 1].map(drawPacket));
    part(".back").setAttribute("aria-disabled", String(number === 1));
    part(".next").setAttribute("aria-disabled", String(number === steps.length));
  };
  /** @param {number} by */
  const move = (by) => {
    slider.valueAsNumber += by;
    show();
  };

  part(".back").addEventListener("click", () => move(-1));
  part(".next").addEventListener("click", () => move(1));
  slider.addEventListener("input", show);
  stepper.removeAttribute("hidden");
  list.open = false;
  show();
}

document.querySelectorAll(".stepper").forEach(setUp);
