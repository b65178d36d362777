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
 * Scrolls no further than it takes to show an element.
 * @param {string} id
 */
function bringIntoView(id) {
  element(id).scrollIntoView({ block: "nearest" });
}

/**
 * Keeps a game for the Back button. A page that is opened from disk is loaded afresh then, and would start again.
 * @template State
 * @param {() => State} current The game as it stands, in values that JSON can hold.
 * @returns {State | null} The game as it was left, if the visitor has come back to it.
 */
function keepGame(current) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(location.pathname, JSON.stringify(current())));
    return navigation?.type === "back_forward" ? JSON.parse(storage.getItem(location.pathname) ?? "null") : null;
  } catch {
    // A browser that blocks cookies blocks this storage too.
    return null;
  }
}
