// What the games share. Each game's script follows this one.

/** What the Rust models worked out for the game on this page. */
const tables = JSON.parse(element("tables").textContent);

/**
 * Shows what a game has to say, and why it is so.
 * @param {string} game
 * @param {string} words
 * @param {string} [reason]
 */
function say(game, words, reason = "") {
  element(`${game}-says`).textContent = words;
  element(`${game}-why`).textContent = reason;
}

/**
 * @param {number} count
 * @returns {number} One of the numbers below `count`, at random.
 */
function randomBelow(count) {
  return Math.floor(Math.random() * count);
}

/**
 * Calls `follow` with a menu's number, now and whenever it changes.
 * Going back to a page restores its menus without a change event, so they are read again then.
 * @param {string} id
 * @param {(chosen: number) => void} follow
 * @returns {() => void} Calls `follow` again with the same number.
 */
function followMenu(id, follow) {
  const menu = /** @type {HTMLSelectElement} */ (element(id));
  let followed = "";
  const restart = () => {
    followed = menu.value;
    follow(Number(followed));
  };
  const catchUp = () => {
    if (menu.value !== followed) restart();
  };
  menu.addEventListener("change", restart);
  addEventListener("pageshow", () => setTimeout(catchUp));
  restart();
  return restart;
}
