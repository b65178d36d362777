// The pile trick. A pile is chosen with one control and gathered with another, so a double tap answers only once.

/**
 * @typedef {object} PileTables Positions and slots count from 1.
 * @property {string[]} deck The cards that a packet is drawn from.
 * @property {number[][]} dealt For each pile, the positions in the packet that it is dealt.
 * @property {number[][][]} gathered For each slot and named pile, the old position of each card of the new packet.
 * @property {{slots: number[], ordinal: string, reason: string}[]} targets How to bring a card to each position.
 */
const { deck, dealt, gathered, targets } = /** @type {PileTables} */ (tables);
const cardTable = element("piles-table");
const targetMenu = /** @type {HTMLSelectElement} */ (element("piles-target"));
const gatherButton = element("piles-gather");

/** Where the card is to end. */
let target = targetMenu.selectedIndex + 1;
/** @type {string[][]} The packet at the start, and after each pickup so far. */
let packets = [];
/** @type {number | null} The pile that the player has pointed to in this deal. */
let named = null;

function startAgain() {
  const unused = [...deck];
  packets = [targets.map(() => unused.splice(randomBelow(unused.length), 1)[0])];
  named = null;
  show();
}

/** The player may have thought of a card already, so the deals begin again from the cards as they lie. */
function changeTarget() {
  target = targetMenu.selectedIndex + 1;
  packets = packets.slice(-1);
  show();
}

function show() {
  if (packets.length <= targets[target - 1].slots.length) deal();
  else countOut();
}

function deal() {
  const round = packets.length;
  const rounds = targets[target - 1].slots.length;
  cardTable.replaceChildren(...dealt.map(drawPile));
  gatherButton.textContent = round < rounds ? "Gather and deal again" : "Gather and find my card";
  gatherButton.hidden = false;
  point(named);
}

/**
 * @param {number[]} positions
 * @param {number} pile
 * @returns {HTMLElement}
 */
function drawPile(positions, pile) {
  const cards = positions.map((position) => drawCard(packets[packets.length - 1][position - 1], true));
  const button = make("button", "pile", make("b", "", `Pile ${pile + 1}`), make("span", "cards", ...cards));
  button.addEventListener("click", () => point(pile));
  return button;
}

/** @param {number | null} pile */
function point(pile) {
  named = pile;
  [...cardTable.children].forEach((button, each) => button.setAttribute("aria-pressed", String(each === pile)));
  gatherButton.setAttribute("aria-disabled", String(pile === null));
  const ask = packets.length === 1 ? "Think of any card, and tap its pile." : "Tap the pile that holds your card now.";
  const prompt = pile === null ? ask : `It is in pile ${pile + 1}. Now press “${gatherButton.textContent}”.`;
  say("piles", `Deal ${packets.length} of ${targets[target - 1].slots.length}. ${prompt}`);
}

function gather() {
  if (named === null) return;
  const { slots } = targets[target - 1];
  const packet = packets[packets.length - 1];
  const slot = slots[packets.length - 1];
  packets.push(gathered[slot - 1][named].map((position) => packet[position - 1]));
  named = null;
  show();
  bringIntoView("piles-says");
}

function countOut() {
  const counted = packets[packets.length - 1].slice(0, target);
  const card = counted[target - 1];
  const places = counted.map((name, above) => {
    const place = make("li", "", drawCard(name === card ? name : "", name === card), String(above + 1));
    place.style.setProperty("--turn", String(above / target));
    return place;
  });
  gatherButton.hidden = true;
  cardTable.replaceChildren(make("ol", "places counted", ...places));

  const journey = packets.map((packet) => targets[packet.indexOf(card)].ordinal).join(" → ");
  const reason = `Why it worked. ${targets[target - 1].reason} Your card went ${journey}.`;
  say("piles", `I count down to ${target}: your card is ${card}.`, reason);
}

gatherButton.addEventListener("click", gather);
element("piles-again").addEventListener("click", startAgain);
targetMenu.addEventListener("change", changeTarget);

const left = keepGame(() => ({ target, packets, named }));
if (left) {
  ({ target, packets, named } = left);
  targetMenu.selectedIndex = target - 1;
  show();
} else {
  startAgain();
}
