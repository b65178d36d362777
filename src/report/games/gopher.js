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

/** @type {Board | undefined} */
let board;

function layBoard() {
  const others = boards.filter((other) => other !== board);
  board = others[randomBelow(others.length)];
  const laid = [...board.symbols].map((symbol, square) => make("span", "", numerals[square], make("b", "", symbol)));
  element("gopher-board").replaceChildren(...laid);
  element("gopher-asks").hidden = true;
  startMenu.value = "";
  say("gopher", "");
}

function reveal() {
  element("gopher-says").replaceChildren("The gopher sees this symbol: ", make("b", "symbol", board?.answer ?? ""));
  element("gopher-asks").hidden = false;
}

function explain() {
  if (startMenu.value === "") return;
  const own = workings[Number(startMenu.value)];
  for (const { result } of workings) squares[result].className = result === own.result ? "reached own" : "reached";
  element("gopher-why").textContent = `Why it worked. ${own.words} ${principle}`;
}

element("gopher-reveal").addEventListener("click", reveal);
element("gopher-again").addEventListener("click", layBoard);
startMenu.addEventListener("change", explain);
layBoard();
