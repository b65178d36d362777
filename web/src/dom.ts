// Finding and making elements. Text only ever becomes a text node.

/** A fixed part of `page.html`. */
export function part<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, press: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = make("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

/** A message of the engine's, with what stands between backticks set as code. */
export function words(message: string): (Node | string)[] {
  return message.split(/`([^`]*)`/).map((piece, place) => (place % 2 ? make("code", "", piece) : piece));
}

/** Markup that the engine made. It escapes every word of a script, and the page's policy runs no script of any markup. */
export function parse(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Tells of something that is not an answer, until the next notice. With no words it takes the notice away. */
export function notify(...message: (Node | string)[]): void {
  const dismiss = button("", () => notify(), "Dismiss");
  part("notice").replaceChildren(...(message.length ? [make("span", "", ...message), dismiss] : []));
}
