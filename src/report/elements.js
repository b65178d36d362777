// Finding and making elements. Every other script follows this one.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} name Such as "10♥", or a number.
 * @param {boolean} isFaceUp
 * @returns {HTMLElement}
 */
function drawCard(name, isFaceUp) {
  const lines = name.split(/(?=[♠♥♦♣])/).map((line) => make("span", "", line));
  const card = make("span", isFaceUp ? "card" : "card down", ...lines);
  card.classList.toggle("red", /[♥♦]/.test(name));
  return card;
}
