// Keyboard triage. A key presses the row's own button; the row leaves at once, and requests follow in order.
const byId = (id) => document.getElementById(id);
const queue = byId("queue");
const moves = [];
const PLACE = `place:${location.search}`;
let requests = Promise.resolve();
let unsent = 0;

const current = () => queue.querySelector(".current");
const inTurn = (step) => (requests = requests.then(step).catch((error) => say(error.message)));
const post = (path, fields) =>
  fetch(path, { method: "POST", body: new URLSearchParams(fields), headers: { Accept: "application/json" } });
const pageAt = async (url) => new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");

function select(row, focus = true) {
  if (!row) return;
  current()?.classList.remove("current");
  row.classList.add("current");
  rememberPlace(row);
  if (focus) {
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }
}

// Back loads the page afresh. The rows around the current one are kept too, since it may be decided on its own page.
function rememberPlace(row) {
  const ids = [...queue.children].map((each) => each.id), at = ids.indexOf(row.id);
  sessionStorage.setItem(PLACE, JSON.stringify([...ids.slice(at), ...ids.slice(0, at).reverse()]));
}

function restorePlace() {
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const row = isReturn && JSON.parse(sessionStorage.getItem(PLACE))?.map(byId).find(Boolean);
  select(row || queue.firstElementChild, Boolean(row));
}

function isInView(row) {
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function say(message) {
  byId("said").textContent = message;
  byId("undo").hidden = !moves.length;
}

// `request` is called in its turn, so an undo knows the id of the change that was sent before it.
function send(request, ifRefused) {
  unsent++;
  inTurn(async () => {
    const answer = await request().catch(() => null);
    unsent--;
    if (!answer?.ok) {
      ifRefused();
      const reason = await answer?.json().then((body) => body.detail, () => answer.statusText);
      throw new Error(`Not saved. ${reason ?? "Is jobspiders serve still running?"}`);
    }
    if (!unsent) await topUp();
  });
}

// Brings in the rows that have moved up from the next page, and the new counts.
async function topUp() {
  const page = await pageAt(location.href);
  if (unsent || !page.getElementById("queue")) return;
  for (const id of ["tabs", "paging"]) byId(id).replaceWith(page.getElementById(id));
  queue.append(...[...page.getElementById("queue").children].filter((row) => !byId(row.id)));
  showQueue();
  if (!current()) select(queue.firstElementChild);
}

function showQueue() {
  queue.hidden = !queue.children.length;
  byId("done").hidden = !queue.hidden;
}

function putBack({ row, next }) {
  // What is left of a row's siblings may have come back as a row of its own.
  for (const field of row.querySelectorAll("details [name=ids]")) byId(`job-${field.value}`)?.remove();
  queue.insertBefore(row, next?.isConnected ? next : null);
  showQueue();
  select(row);
}

function decide(form, decision) {
  const row = form.closest(".job");
  const title = row.querySelector("h2").textContent;
  const move = { row, next: row.nextElementSibling, title };
  const fields = { ...Object.fromEntries(new FormData(form)), decision };
  select(move.next ?? row.previousElementSibling);
  row.classList.remove("current");
  row.remove();
  moves.push(move);
  say(`Marked ${decision}: ${title}`);
  const request = async () => {
    const answer = await post("/decide", fields);
    if (answer.ok) move.change = (await answer.json()).change;
    return answer;
  };
  send(request, () => {
    if (moves.includes(move)) moves.splice(moves.indexOf(move), 1);
    putBack(move);
  });
}

function undo() {
  const move = moves.pop();
  if (!move) return say("Nothing to undo.");
  putBack(move);
  say(`Undone: ${move.title}`);
  const request = async () => {
    if (move.change) return post("/undo", { change: move.change });
    // Either the decision was refused, and there is nothing to undo, or another page had already made it.
    if (move.change === undefined) return new Response();
    return Response.json({ detail: "That was decided elsewhere. You can undo it under History." }, { status: 409 });
  };
  send(request, () => move.row.remove());
}

async function toggleText(row) {
  if (row.querySelector(".prose")) return row.querySelector(".prose").remove();
  const text = (await pageAt(row.querySelector("h2 a").href)).querySelector(".prose");
  if (text && !row.querySelector(".prose")) row.append(text);
}

function press(key, row, target) {
  const control = row?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (key === "u") undo();
  else if (!row) return false;
  else if (key === "j") select(row.nextElementSibling ?? row);
  else if (key === "k") select(row.previousElementSibling ?? row);
  else if (key === "t") toggleText(row);
  else if (key === "Enter" && !target.closest("a, button, summary")) row.querySelector("h2 a").click();
  else if (!control) return false;
  else if (!isInView(row)) select(row); // a job is shown before it can be decided
  else {
    control.focus();
    control.click();
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  const isHeld = event.repeat && !"jk".includes(event.key); // a key that is held down must not empty the queue
  if (isHeld || event.ctrlKey || event.metaKey || event.altKey || !byId("keys-on").checked) return;
  if (press(event.key, current(), event.target)) event.preventDefault();
});
queue.addEventListener("submit", (event) => {
  event.preventDefault();
  decide(event.target, event.submitter.value);
});
// Safari gives no focus to a link that is clicked.
for (const type of ["focusin", "click"]) queue.addEventListener(type, (event) => select(event.target.closest(".job"), false));
// A page that comes back from the browser's memory may list jobs that were decided meanwhile.
addEventListener("pageshow", (event) => event.persisted && location.reload());
byId("undo").addEventListener("click", undo);
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
byId("keys").hidden = matchMedia("(hover: none) and (pointer: coarse)").matches;
restorePlace();
