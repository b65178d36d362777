// The mind reader, who hears every digit of the difference but one.

/**
 * @typedef {object} DigitTables
 * @property {string[]} alphabet How each digit is written.
 * @property {number} mostHeard
 * @property {string} principle Why the trick works, whatever the number.
 * @property {number} modulus
 * @property {{multiple: number, gap: number, digit: string}[]} readings What each total of the digits gives away.
 */
const { alphabet, mostHeard, principle, modulus, readings } = /** @type {DigitTables} */ (tables);
const heardBox = /** @type {HTMLInputElement} */ (element("digits-heard"));
const SEPARATORS = /[\s,.;'_\p{Dash}]/gu;
/** A dash between two numbers, one of them longer than a digit. In `2-2-1` the dashes only keep the digits apart. */
const SUBTRACTION = /\w\w\s*\p{Dash}+\s*\w|\w\s*\p{Dash}+\s*\w\w/u;

/** @param {number[]} digits */
function reveal(digits) {
  const total = digits.reduce((sum, digit) => sum + digit, 0);
  const { multiple, gap, digit } = readings[total];
  const heard = digits.length > 1 ? `${digits.join(" + ")} = ${total}` : total;
  const working = `I heard a total of ${heard}. The next multiple of ${modulus} is ${multiple}, so ${gap} is missing.`;
  say("digits", `You kept back ${digit}.`, `Why it worked. ${principle} ${working}`);
  // On a phone this puts away the keyboard, which would cover the answer.
  if (matchMedia("(pointer: coarse)").matches) heardBox.blur();
  bringIntoView("digits-why");
}

function listen() {
  const text = heardBox.value.normalize("NFKC");
  const typed = [...text.replace(SEPARATORS, "")];
  const digits = typed.map((character) => alphabet.indexOf(character.toLowerCase()));
  const stranger = typed[digits.indexOf(-1)];
  if (SUBTRACTION.test(text)) {
    say("digits", "That looks like a subtraction. Work it out, keep back one digit of the result, and type the others.");
  } else if (stranger !== undefined) {
    say("digits", `“${stranger}” is not one of the digits 0 to ${alphabet.at(-1)}. Type the digits alone.`);
  } else if (digits.length === 0) {
    say("digits", "Type the other digits. If the result had only one digit, press “There are no others”.");
  } else if (digits.length > mostHeard) {
    say("digits", `That is ${digits.length} digits, and I can take in ${mostHeard}. Try a shorter number.`);
  } else {
    reveal(digits);
  }
}

element("digits-form").addEventListener("submit", (event) => {
  event.preventDefault();
  listen();
  bringIntoView("digits-says");
});
element("digits-none").addEventListener("click", () => {
  heardBox.value = "";
  reveal([]);
  bringIntoView("digits-says");
});
heardBox.addEventListener("input", () => say("digits", ""));
