// Keeps parts of a page current. An element with `data-load` is replaced once by the element of the same id at that
// address, and one with `data-reload` every few seconds. A button with `data-busy` shows that text while its form is sent.
const INTERVAL_MS = 2500;
const shown = new WeakMap(); // the HTML that each element last came with

function isInUse(element) {
  return element.querySelector("details[open]") || element.contains(document.activeElement);
}

function replace(element, page) {
  const fresh = page.getElementById(element.id);
  if (!fresh || isInUse(element) || shown.get(element) === fresh.outerHTML) return;
  shown.set(element, fresh.outerHTML);
  element.hidden = fresh.hidden;
  element.className = fresh.className;
  delete element.dataset.reload;
  Object.assign(element.dataset, fresh.dataset);
  if (element.innerHTML !== fresh.innerHTML) element.replaceChildren(...fresh.childNodes);
}

async function update(elements, address) {
  const response = await fetch(address).catch(() => null); // jobspiders may be restarting
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const element of [...elements, document.getElementById("problems")]) if (element) replace(element, page);
}

async function reload() {
  const elements = document.hidden ? [] : [...document.querySelectorAll("[data-reload]")];
  for (const address of new Set(elements.map((element) => element.dataset.reload))) {
    await update(elements.filter((element) => element.dataset.reload === address), address);
  }
  setTimeout(reload, INTERVAL_MS);
}

for (const element of document.querySelectorAll("[data-load]")) update([element], element.dataset.load);
setTimeout(reload, INTERVAL_MS);

addEventListener("submit", ({ submitter }) => {
  if (!submitter?.dataset.busy) return;
  const label = [...submitter.childNodes];
  submitter.textContent = submitter.dataset.busy;
  addEventListener("pageshow", () => submitter.replaceChildren(...label), { once: true }); // after Back
});
