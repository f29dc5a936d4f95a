// Searches as the user types: fetches the page that the form would lead to, and copies its results into this one.
const form = document.getElementById("search");
const results = document.getElementById("results");
const problem = document.getElementById("problem");
const DEBOUNCE_MS = 120;
// While one search is being typed, it has one entry in the history. Enter, or a pause, ends it.
const PAUSE_MS = 3000;
let timer, running, typedAt = -Infinity;

async function search({ isFinished = false } = {}) {
  clearTimeout(timer);
  running?.abort();
  const request = (running = new AbortController());
  const stated = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  const url = stated.size ? `/?${stated}` : "/";
  results.setAttribute("aria-busy", "true");
  try {
    const answer = await fetch(url, { signal: request.signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!answer.ok) return complain(page.querySelector("#failure p")?.textContent ?? "The search failed. Try again.");
    problem.hidden = true;
    results.replaceChildren(...page.getElementById("results").childNodes);
    results.removeAttribute("aria-busy");
    document.getElementById("spoken").textContent = document.getElementById("total").textContent;
    document.title = page.title;
    const isSameSearch = performance.now() - typedAt < PAUSE_MS;
    if (url !== location.pathname + location.search) {
      history[isSameSearch ? "replaceState" : "pushState"](null, "", url);
      typedAt = performance.now();
    }
    if (isFinished) typedAt = -Infinity;
    shown = location.search;
  } catch {
    if (!request.signal.aborted) complain("The site cannot be reached. Check your connection.");
  }
}

function complain(message) {
  problem.textContent = message;
  problem.hidden = false;
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, DEBOUNCE_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search({ isFinished: true });
});

// Back and Forward load what the URL says, unless only its fragment has changed.
let shown = location.search;
addEventListener("popstate", () => location.search !== shown && location.reload());
