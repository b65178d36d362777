// The gopher, who names a symbol without ever learning the number.

/**
 * @typedef {{answer: string, symbols: string}} Board
 * @typedef {object} GopherTables
 * @property {Board[]} boards Each has a different answer.
 * @property {string[]} numerals How the number of each square is written.
 * @property {{result: number, words: string}[]} workings Where each two-digit number leads.
 * @property {string} principle Why the trick works, whatever the number.
 */
const { boards, numerals, workings, principle } = /** @type {GopherTables} */ (tables);
const squares = element("gopher-board").children;
const startMenu = /** @type {HTMLSelectElement} */ (element("gopher-start"));

/** Which of the boards is laid. */
let laid = 0;

/** @param {number} number */
function layBoard(number) {
  laid = number;
  const drawn = [...boards[laid].symbols].map((symbol, at) => make("span", "", numerals[at], make("b", "", symbol)));
  element("gopher-board").replaceChildren(...drawn);
  element("gopher-asks").hidden = true;
  startMenu.value = "";
  say("gopher", "");
}

function reveal() {
  element("gopher-says").replaceChildren("The gopher sees this symbol: ", make("b", "symbol", boards[laid].answer));
  element("gopher-asks").hidden = false;
}

function explain() {
  if (startMenu.value === "") return;
  const own = workings[Number(startMenu.value)];
  for (const { result } of workings) squares[result].className = result === own.result ? "reached own" : "reached";
  element("gopher-why").textContent = `Why it worked. ${own.words} ${principle}`;
}

element("gopher-reveal").addEventListener("click", () => {
  reveal();
  bringIntoView("gopher-asks");
});
element("gopher-again").addEventListener("click", () => {
  layBoard((laid + 1 + randomBelow(boards.length - 1)) % boards.length);
});
startMenu.addEventListener("change", () => {
  explain();
  bringIntoView("gopher-why");
});

const left = keepGame(() => ({ laid, isRevealed: !element("gopher-asks").hidden, start: startMenu.value }));
layBoard(left?.laid ?? randomBelow(boards.length));
if (left?.isRevealed) {
  reveal();
  startMenu.value = left.start;
  explain();
}
