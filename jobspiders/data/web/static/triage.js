// Keyboard triage. A key presses the row's own button; the row leaves at once, and requests follow in order.
const byId = (id) => document.getElementById(id);
const queue = byId("queue");
const moves = [];
let requests = Promise.resolve();
let unsent = 0;

const current = () => queue.querySelector(".current");
const inTurn = (step) => (requests = requests.then(step).catch((error) => say(error.message)));
const pageAt = async (url) => new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");

function select(row, focus = true) {
  if (!row) return;
  current()?.classList.remove("current");
  row.classList.add("current");
  if (focus) {
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }
}

function say(message) {
  byId("said").textContent = message;
  byId("undo").hidden = !moves.length;
}

function send(fields, ifRefused) {
  unsent++;
  inTurn(async () => {
    const request = { method: "POST", body: new URLSearchParams(fields), headers: { Accept: "application/json" } };
    const answer = await fetch("/decide", request).catch(() => null);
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
  const move = { row, next: row.nextElementSibling, title, decision, ...Object.fromEntries(new FormData(form)) };
  select(move.next ?? row.previousElementSibling);
  row.classList.remove("current");
  row.remove();
  moves.push(move);
  say(`Marked ${decision}: ${title}`);
  send({ ids: move.ids, was: move.was, decision }, () => {
    if (moves.includes(move)) moves.splice(moves.indexOf(move), 1);
    putBack(move);
  });
}

function undo() {
  const move = moves.pop();
  if (!move) return say("Nothing to undo.");
  putBack(move);
  say(`Undone: ${move.title}`);
  send({ ids: move.ids, was: move.decision, decision: move.was, undo: true }, () => move.row.remove());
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
queue.addEventListener("focusin", (event) => select(event.target.closest(".job"), false));
byId("undo").addEventListener("click", undo);
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
byId("keys").hidden = matchMedia("(hover: none) and (pointer: coarse)").matches;
select(queue.firstElementChild, false);
