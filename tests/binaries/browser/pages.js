// Reads every page that can be reached from the front, on a phone and on a desktop.

const SMALLEST_TEXT = 10;

async function readEveryPage() {
  const pages = new Map([[new URL("index.html", location).href, null]]);
  const links = new Set();
  for (const page of pages.keys()) {
    for (const screen of [PHONE, DESKTOP]) {
      const visit = await Visit.open(page, screen);
      await inspect(visit);
      const ids = visit.all("[id]").map(({ id }) => id);
      demand(new Set(ids).size === ids.length, `${page} repeats an id`);
      pages.set(page, ids);
      for (const { href } of visit.all("a")) {
        const [file] = href.split("#");
        // The workbench has tests of its own, and what follows its `#` is a script.
        if (file.endsWith("/workbench.html")) {
          links.add(file);
          continue;
        }
        links.add(href);
        if (file.endsWith(".html") && !pages.has(file)) pages.set(file, null);
      }
    }
  }
  for (const link of links) {
    const [file, anchor] = link.split("#");
    demand(link.startsWith("file:"), `${link} needs a network`);
    if (anchor) demand(pages.get(file).includes(decodeURIComponent(anchor)), `${link} leads nowhere`);
    else await fetched(file);
  }
  return [...pages.keys()];
}

async function readFrontPage() {
  const front = await Visit.open("index.html");
  for (const source of ["Katie Steckles", "blog post", "Faro Shuffle Position Tracker", "Wikipedia"]) {
    front.reads("#articles", source);
  }
  demand(front.one(".invitation a").href.endsWith("/workbench.html"), "the front page offers the workbench");
  (await Visit.open("faro.html")).reads("[id='faro.eight']", "the bottom one never moves");
}

async function inspect(visit) {
  const { document } = visit.window;
  for (const details of visit.all("details")) details.open = true;
  document.documentElement.style.fontSize = "150%";
  visit.fitsItsScreen("with larger text");
  document.documentElement.style.fontSize = "";
  visit.fitsItsScreen();
  if (visit.all("link[rel=stylesheet]").length > 0) visit.one("header nav a");
  visit.reads("#how-to-run", "sleightless reproduce");
  demand(visit.all(".command").every((command) => command.querySelector("button")), "each command can be copied");
  for (const image of visit.all("img")) {
    demand(image.naturalWidth > 0 && image.alt, `${image.src} is shown and described`);
    const sizes = [...(await fetched(image.currentSrc)).matchAll(/font-size="([\d.]+)"/g)].map(([, size]) => size);
    const smallest = (Math.min(...sizes) * image.width) / image.naturalWidth;
    demand(sizes.length > 0 && smallest >= SMALLEST_TEXT, `${image.currentSrc} has text of ${smallest} px`);
    // The focus ring is drawn round the link, so that must enclose the chart.
    demand(image.closest("a").getBoundingClientRect().height >= image.height, `${image.src} shows no focus`);
  }
}

// `released` are the anchors that index.html had when it was the only page.
async function followOldAnchors(released) {
  const front = await Visit.open("index.html");
  const lost = released.filter((anchor) => !front.window.document.getElementById(anchor));
  demand(lost.length === 0, `index.html has lost ${lost}`);
  const anchors = [
    ["piles.reading-order", "piles.html#piles.reading-order"],
    ["play-faro", "faro.html#play-faro"],
    ["gopher-nines", "#nines"],
    ["digits", "index.html#digits"],
    ["findings", "index.html#findings"],
  ];
  for (const [anchor, ending] of anchors) {
    const visit = await Visit.open(`index.html#${anchor}`);
    for (let wait = 0; wait < 100 && visit.all("footer").length * visit.all(":target:not(.moved)").length === 0; wait++) {
      await pause();
    }
    demand(visit.window.location.href.endsWith(ending), `#${anchor} leads to ${visit.window.location}`);
    visit.one(":target");
  }
}
