// Steps through performances on a phone, and compares each step with what the simulator told.

// `results` are those of `check --story --json`, for the file that the page reports on.
async function stepThrough(page, results) {
  const visit = await Visit.open(page);
  const told = results.flatMap(({ id, stories = [] }) => stories.map((story, number) => ({ id, story, number })));
  demand(told.length > 0, `${page} has no performance`);
  for (const { id, story, number } of told) {
    const stepper = visit.all(`#${id} .stepper`)[number];
    const part = (selector) => stepper.querySelector(selector);
    const shows = ({ words, line, kind, packets, is_culprit }) => {
      const drawn = [...stepper.querySelectorAll(".packet")].map((packet) =>
        [...packet.querySelectorAll("li")].map((place) => [place.textContent, !place.querySelector(".down")]),
      );
      const real = packets.map(({ cards }) =>
        cards.map((card, above) => [`${card.label}${card.is_marked ? "★" : ""}${above + 1}`, card.is_face_up]),
      );
      demand(JSON.stringify(drawn) === JSON.stringify(real), `${id} draws ${drawn} for ${real}`);
      demand(part(".says").textContent.includes(words.replaceAll("`", "")), `${id} does not say “${words}”`);
      demand(part(".line").textContent.startsWith(`Line ${line}: `) && part(".line code").textContent, "its line");
      demand(Boolean(part(".says .refuted")) === (kind === "failure"), "the failure stands out");
      demand(Boolean(part(".says .culprit")) === is_culprit, "the choice that breaks it stands out");
      visit.fitsItsScreen(`at “${words}”`);
    };
    // There is no step before the first, or after the last.
    part(".back").click();
    for (const step of story.steps) {
      shows(step);
      part(".next").click();
    }
    shows(story.steps.at(-1));
    part(".back").click();
    shows(story.steps.at(-2));
    part("input").value = 1;
    part("input").dispatchEvent(new Event("input"));
    shows(story.steps[0]);

    const printed = () => [...stepper.parentElement.querySelectorAll(".printed")];
    visit.window.dispatchEvent(new Event("beforeprint"));
    const hasCards = printed().map((drawing) => drawing.querySelector(".card") !== null);
    const hasMoved = (step) => step.packets.some(({ has_changed }) => has_changed);
    demand(story.steps.every((step, at) => hasCards[at] || !hasMoved(step)), `${id} is printed without its cards`);
    visit.window.dispatchEvent(new Event("afterprint"));
    demand(printed().length === 0, "the drawings for paper stay on the screen");
  }
}

async function browseGallery() {
  const gallery = await Visit.open("gallery.html");
  gallery.reads("#gilbreath", "4,503,599,627,370,496 ways");
  gallery.reads("#gilbreath", "33554433/67108864");
  gallery.reads("#kruskal", "at random");
  const pages = gallery.all(".entry h2 a").map(({ href }) => href);
  demand(pages.length >= 29, "the gallery has the classics");
  demand(`${gallery.all(".titles a").map(({ href }) => href)}` === `${pages}`, "the gallery lists its tricks");
  for (const { href } of gallery.all("#classics a")) {
    const visit = await Visit.open(href);
    const topics = visit.all(".lead .topic").map((topic) => topic.textContent);
    demand(`${topics}` === "You need,Set up,Perform", `${href} teaches ${topics}`);
    demand(visit.all(".lead ol li").length >= 3, `${href} has no steps to follow`);
    for (const { id } of visit.all(".entry")) {
      visit.reads(`#${id} .source`, id);
      visit.one(`#${id} .verdict b`);
      const script = decodeURIComponent(visit.one(`#${id} .workbench a`).hash.split("text=")[1]);
      const lines = visit.all(`#${id} > .source code`).map((line) => line.textContent);
      demand(script.includes(lines.join("\n")), `the workbench is not given ${id}`);
      visit.one(`#${id} .performance li`);
    }
  }
}
