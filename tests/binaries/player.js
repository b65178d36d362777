// Plays every secret through the page's own controls, seeing only what a visitor sees.
addEventListener("load", () => {
  const byId = (id) => document.getElementById(id);
  const demand = (holds, what) => {
    if (!holds) throw new Error(what);
  };
  const hears = (trick, words) => demand(byId(`${trick}-says`).textContent.includes(words), `${trick}: ${words}`);
  const choose = (id, value) => {
    byId(id).value = value;
    byId(id).dispatchEvent(new Event("change"));
  };

  const cards = () => [...document.querySelectorAll(".pile span")];
  demand(cards().length === 27, "27 cards");
  for (const secret of cards().map((card) => card.textContent)) {
    for (let target = 1; target <= 27; target++) {
      choose("piles-target", target);
      for (let deal = 0; deal < 3; deal++) cards().find((card) => card.textContent === secret).parentNode.click();
      hears("piles", `down to ${target}: your card is ${secret}.`);
    }
  }

  for (let difference = 18; difference < 10000; difference += 9) {
    const [secret, ...others] = `${difference}`;
    byId("digits-heard").value = others.join(" ");
    byId("digits-form").querySelector("button").click();
    hears("digits", secret === "9" ? "0 or 9" : `kept back ${secret}.`);
  }

  choose("faro-start", 11);
  for (let shuffle = 0; shuffle < 8; shuffle++) byId("faro-out").click();
  hears("faro", "11 → 21 → 41 → 30 → 8 → 15 → 29 → 6 → 11. It is home after 8.");
  demand(byId("faro-chart").querySelectorAll("circle").length === 9, "the path is drawn");
  choose("faro-start", 1);
  for (const shuffle of ["in", "out", "out", "in", "in"]) byId(`faro-${shuffle}`).click();
  hears("faro", "→ 20");

  for (let secret = 10; secret < 100; secret++) {
    byId("gopher-again").click();
    const square = byId("gopher-board").children[secret - Math.floor(secret / 10) - (secret % 10)];
    byId("gopher-reveal").click();
    hears("gopher", `is ${square.lastChild.textContent}`);
  }

  for (const image of document.images) demand(image.naturalWidth > 0 && image.alt, image.src);
  for (const link of document.querySelectorAll("a[href^='#']")) demand(byId(link.hash.slice(1)), link.hash);
  console.log("every trick worked");
});
