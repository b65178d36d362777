// What every page does: it offers to copy its commands, forwards old links, and prints what is folded away.

/** @param {Element} code */
function offerCopy(code) {
  const button = make("button", "", "Copy");
  button.setAttribute("aria-label", `Copy ${code.textContent}`);
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  code.after(button);
}

function forward() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLAnchorElement && target.classList.contains("moved")) location.replace(target.href);
}

function unfoldForPrint() {
  for (const details of document.querySelectorAll("details")) {
    if (details.open) continue;
    details.open = true;
    addEventListener("afterprint", () => (details.open = false), { once: true });
  }
}

document.querySelectorAll(".command code").forEach(offerCopy);
addEventListener("beforeprint", unfoldForPrint);
addEventListener("hashchange", forward);
forward();
