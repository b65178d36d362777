// Plays the four games on a phone.

async function playPiles(cards, rounds) {
  const visit = await Visit.open("piles.html#play-piles");
  const shown = () => visit.all(".pile .card").map((card) => card.textContent);
  const perform = (secret, target) => {
    for (let deal = 1; deal <= rounds; deal++) {
      visit.reads("#piles-says", `Deal ${deal} of ${rounds}.`);
      const pile = visit.all(".pile .card").find((card) => card.textContent === secret).closest("button");
      // Every tap is a double tap.
      for (const control of [pile, pile, visit.one("#piles-gather"), visit.one("#piles-gather")]) control.click();
    }
    visit.reads("#piles-says", `down to ${target}: your card is ${secret}.`);
    demand(visit.all(".counted .card").length === target, "the packet is counted out");
    visit.reads(".counted li:last-child .card:not(.down)", secret);
    visit.reads("#piles-why", `${target - 1} = `);
  };

  demand(new Set(shown()).size === cards, `${cards} different cards`);
  visit.one("#piles-gather").scrollIntoView(false);
  for (const part of ["#piles-says", "#piles-table", "#piles-gather"]) visit.sees(part);
  perform(shown()[4], Number(visit.one("#piles-target").value));
  for (const part of ["#piles-says", ".counted"]) visit.sees(part);

  visit.one("#piles-again").click();
  const thoughtOf = `${shown()}`;
  visit.enter("#piles-target", 5);
  demand(`${shown()}` === thoughtOf, "choosing the number leaves the cards as they lie");
  for (const control of [".pile", "#piles-gather", ".pile"]) visit.one(control).click();
  await visit.leaveAndComeBack("#play-piles");
  demand(visit.one("#piles-target").value === "5", "Back keeps the number");

  const deals = new Set();
  for (let target = 1; target <= cards; target++) {
    for (let start = target % 3; start < cards; start += 3) {
      visit.one("#piles-again").click();
      visit.enter("#piles-target", target);
      demand(!deals.has(`${shown()}`), "each game has a new deal");
      deals.add(`${shown()}`);
      perform(shown()[start], target);
    }
  }
  demand(visit.all("#crib tbody tr").length === cards, "the crib table has every place");
}

async function playDigits(base) {
  const visit = await Visit.open("digits.html");
  const tell = (digits) => {
    visit.enter("#digits-heard", digits);
    demand(visit.one("#digits-says").textContent + visit.one("#digits-why").textContent === "", "an old answer stays");
    visit.one("#digits-form button").click();
  };
  for (let difference = base - 1; difference < base ** 3; difference += base - 1) {
    const [secret, ...others] = difference.toString(base);
    if (others.length > 0) tell(others.join(" "));
    else visit.one("#digits-none").click();
    visit.reads("#digits-says", `You kept back ${secret}.`);
  }
  for (const typed of ["2-2-1", "221.", "2, 2, 1", "２２１"]) {
    tell(typed);
    visit.reads("#digits-says", `You kept back ${base - 6}.`);
    visit.reads("#digits-why", `2 + 2 + 1 = 5. The next multiple of ${base - 1} is ${base - 1}`);
  }
  const refusals = [["2o1", "“o” is not"], ["<b>", "“<” is not"], ["", "no others"], ["1".repeat(31), "31 digits"]];
  refusals.push(["21 - 12", "a subtraction"], ["210−12", "a subtraction"]);
  for (const [typed, answer] of refusals) {
    tell(typed);
    visit.reads("#digits-says", answer);
  }
  visit.one("#digits-form").scrollIntoView(false);
  tell("221");
  visit.sees("#digits-says");
}

async function playFaro(cards, pathOf11) {
  const visit = await Visit.open("faro.html");
  const shuffle = (...faros) => faros.forEach((faro) => visit.one(`#faro-${faro}`).click());
  shuffle(...pathOf11.slice(1).map(() => "out"));
  visit.reads("#faro-path", pathOf11.slice(1).join(" (out) → "));
  visit.reads("#faro-says", `After ${pathOf11.length - 1} shuffles`);
  visit.reads("#faro-says", "position 11, where it started");
  demand(visit.all("#faro-chart .scale").at(-1).textContent === `${cards}`, "the plot has a scale");

  visit.enter("#faro-start", 1);
  shuffle("in", "out", "out", "in", "in");
  visit.reads("#faro-path", "1 → 2 (in) → 3 (out) → 5 (out) → 10 (in) → 20 (in)");
  visit.reads("#faro-says", "After 5 shuffles (2 out, 3 in) the card is at position 20.");
  visit.reads("#faro-why", "2 × 10 = 20");
  demand(visit.all("#faro-chart rect.in").length === 3 && visit.all("#faro-chart circle.out").length === 2, "marks");

  visit.enter("#faro-start", 20);
  shuffle("out");
  await visit.leaveAndComeBack("#play-faro");
  demand(visit.one("#faro-start").value === "20", "Back keeps the card");
  shuffle("in");
  visit.reads("#faro-path", "Path: 20 → 39 (out) → ");
}

async function playGopher(base) {
  const named = (visit) => {
    visit.one("#gopher-reveal").click();
    return visit.one("#gopher-says .symbol").textContent;
  };
  const firstSymbols = new Set();
  for (let load = 0; load < 10; load++) firstSymbols.add(named(await Visit.open("gopher.html")));
  demand(firstSymbols.size > 1, "every load starts with one symbol");

  const visit = await Visit.open("gopher.html");
  visit.one("#gopher-reveal").scrollIntoView(false);
  let last = named(visit);
  visit.sees("#gopher-says");
  visit.enter("#gopher-start", 3);
  visit.sees("#gopher-why");
  await visit.leaveAndComeBack("#play-gopher");
  for (let secret = base; secret < base * base; secret++) {
    const result = secret - Math.floor(secret / base) - (secret % base);
    visit.one("#gopher-again").click();
    const symbol = visit.all("#gopher-board b")[result].textContent;
    demand(named(visit) === symbol && symbol !== last, `the symbol for ${secret} is named, and is new`);
    last = symbol;
    visit.enter("#gopher-start", secret - base);
    visit.reads("#gopher-why", `${secret.toString(base)} − (`);
    visit.reads("#gopher-board .own", result.toString(base) + symbol);
    demand(visit.all("#gopher-board .reached").length === base - 1, "only squares that can be reached are marked");
  }
}
