// A visitor, who opens the pages in a frame the size of a screen and uses only what is on them.

const PHONE = [360, 640];
const DESKTOP = [1100, 800];

function demand(holds, what) {
  if (!holds) throw new Error(what);
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

class Visit {
  static async open(address, [width, height] = PHONE) {
    const visit = new Visit();
    visit.frame = Object.assign(document.createElement("iframe"), { width, height, src: address });
    await visit.after(() => document.body.replaceChildren(visit.frame));
    return visit;
  }

  // Does something that loads a page, and waits for that page.
  async after(act) {
    const loaded = new Promise((resolve) => this.frame.addEventListener("load", resolve, { once: true }));
    act();
    await loaded;
    await pause();
  }

  // Opens a chart and presses Back, after which part of the page must read as it did.
  async leaveAndComeBack(selector) {
    const before = this.one(selector).innerText;
    await this.after(() => this.one("figure a").click());
    await this.after(() => history.back());
    demand(this.one(selector).innerText === before, `Back has changed ${selector}`);
  }

  fitsItsScreen(when = "") {
    const { scrollWidth, clientWidth } = this.window.document.documentElement;
    demand(scrollWidth <= clientWidth, `${this.window.location} is ${scrollWidth} px wide, not ${clientWidth}, ${when}`);
  }

  get window() {
    return this.frame.contentWindow;
  }

  all(selector) {
    return [...this.window.document.querySelectorAll(selector)];
  }

  one(selector) {
    const [found] = this.all(selector);
    demand(found, `${this.window.location} has no ${selector}`);
    return found;
  }

  enter(selector, value) {
    const control = this.one(selector);
    control.value = value;
    for (const event of ["input", "change"]) control.dispatchEvent(new Event(event));
  }

  reads(selector, words) {
    const text = this.one(selector).textContent;
    demand(text.includes(words), `${selector} should say “${words}”, and says “${text}”`);
  }

  sees(selector) {
    const { top, bottom, height } = this.one(selector).getBoundingClientRect();
    demand(height > 0 && top > -1 && bottom < this.window.innerHeight + 1, `${selector} is off the screen`);
  }
}

async function fetched(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address);
  await new Promise((resolve, reject) => {
    request.onload = resolve;
    request.onerror = () => reject(new Error(`${address} is missing`));
    request.send();
  });
  return request.responseText;
}
