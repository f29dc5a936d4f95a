// Puts back what the user had typed into a form with `data-drafts` when they return by Back, or reload.
// The browser's own restoring is off, since it would also put old values over ones that were saved in another tab.
const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

for (const form of document.querySelectorAll("form[data-drafts]")) {
  const key = `drafts:${location.pathname}`;
  const drafts = (isReturn && JSON.parse(sessionStorage.getItem(key))) || {};
  if (!isReturn) sessionStorage.removeItem(key);
  for (const [name, { saved, typed }] of Object.entries(drafts)) {
    const field = form.elements[name];
    if (field && field.defaultValue === saved) field.value = typed;
  }
  form.addEventListener("input", ({ target }) => {
    if (target.matches("select")) return; // it has no default value to compare with
    drafts[target.name] = { saved: target.defaultValue, typed: target.value };
    sessionStorage.setItem(key, JSON.stringify(drafts));
  });
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
