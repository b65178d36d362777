
"use strict";
// The tricks run on tables that the Rust models made. Nothing here calculates.
const element = (id) => document.getElementById(id);
const tables = JSON.parse(element("tables").textContent);
const say = (trick, words) => (element(`${trick}-says`).textContent = words);

/** @param {string} tag @param {string} text @param {string} className @returns {HTMLElement} */
function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

{
  const { names, dealt, gathered, slots, plans } = tables.piles;
  const buttons = [...element("piles-table").children];
  let packet, round;
  const target = () => element("piles-target").value;
  const show = () => {
    buttons.forEach((button, pile) => {
      const cards = dealt[pile].map((position) => packet[position - 1]);
      button.replaceChildren(make("b", `Pile ${pile + 1}`), ...cards.map((card) => make("span", card, /[♥♦]/.test(card) ? "red" : "")));
    });
    say("piles", `Deal ${round + 1} of 3. ${round ? "Choose the pile that holds your card now." : "Think of any card, and choose its pile."}`);
  };
  const start = () => {
    [packet, round] = [names, 0];
    show();
  };
  buttons.forEach((button, pile) => {
    button.onclick = () => {
      const plan = plans[target()];
      if (round === plan.length) return;
      packet = gathered[plan[round++] - 1][pile].map((position) => packet[position - 1]);
      if (round < plan.length) return show();
      const how = plan.map((slot) => slots[slot - 1]).join(", ");
      say("piles", `Counting down to ${target()}: your card is ${packet[target() - 1]}. Your pile went ${how}.`);
    };
  });
  element("piles-again").onclick = element("piles-target").onchange = start;
  start();
}

element("digits-form").onsubmit = (event) => {
  event.preventDefault();
  const heard = [...element("digits-heard").value.replace(/[\s,]/g, "")];
  if (!heard.length || heard.some((digit) => !/[0-9]/.test(digit))) return say("digits", "Type only the digits that you did not keep back, such as 997.");
  const [guess, other] = tables.digits.guesses[heard.reduce((state, digit) => tables.digits.after[state][digit], 0)];
  say("digits", other ? `You kept back ${guess} or ${other}. Those two look alike, which is why they are banned.` : `You kept back ${guess}.`);
};

{
  let path;
  const show = () => {
    const points = path.slice(-9).map((position, row) => [position * 10 + 5, row * 17 + 26]);
    const dots = points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="4"/>`).join("");
    const ends = '<text x="10" y="12">top</text><text x="530" y="12" text-anchor="end">bottom</text>';
    element("faro-chart").innerHTML = `${ends}<polyline points="${points.join(" ")}"/>${dots}`;
    const home = path.length > 1 && path.at(-1) === path[0] ? `. It is home after ${path.length - 1}.` : "";
    say("faro", `Position ${path.join(" → ")}${home}`);
  };
  const start = () => {
    path = [Number(element("faro-start").value)];
    show();
  };
  for (const shuffle of ["out", "in"]) {
    element(`faro-${shuffle}`).onclick = () => {
      path.push(tables.faro[shuffle][path.at(-1) - 1]);
      show();
    };
  }
  element("faro-again").onclick = element("faro-start").onchange = start;
  start();
}

{
  const boards = tables.gopher;
  const start = () => {
    boards.push(boards.shift());
    element("gopher-board").replaceChildren(...[...boards[0].symbols].map((symbol, number) => {
      const square = make("span", number);
      square.append(make("b", symbol));
      return square;
    }));
    say("gopher", "");
  };
  element("gopher-reveal").onclick = () => say("gopher", `Your symbol is ${boards[0].answer}`);
  element("gopher-again").onclick = start;
  start();
}
