// The page works without this. It follows rows and sends forms without a reload, and adds the keys.
// The server renders every state. Steps run one after another, so keys that are typed quickly act in order.
const $ = (selector, root = document) => root.querySelector(selector);
const rows = () => [...document.querySelectorAll("#queue > li")];
const isWide = () => matchMedia("(min-width: 60.01rem)").matches;
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const KEYS_OFF = "keys-off", DESCRIPTION_DELAY_MS = 400, SLOW_MS = 800, EMPTY_INTERVAL_MS = 5000;
const order = []; // of every row seen. Each decision changes the learned order, but rows must not jump while in use.
const undos = [];
let steps = Promise.resolve(), waiting = 0, descriptionTimer;

function inTurn(step) {
  waiting++;
  steps = steps
    .then(() => $("#review")?.setAttribute("aria-busy", "true"))
    .then(step)
    .catch(() => complain("The site cannot be reached, so that was not done. Is jobspiders still running?"))
    .finally(() => --waiting || $("#review")?.removeAttribute("aria-busy"));
}

function tell(message, tone = "") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: message });
  $("#toast").replaceChildren(notice);
  $("#spoken").textContent = message;
}

const complain = (message) => tell(message, "bad");

function prepare() {
  for (const row of rows()) if (!order.includes(row.id)) order.push(row.id);
  $("#queue")?.append(...rows().sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id)));
  $("#keys").hidden = false;
  $("#keys-on").checked = !localStorage.getItem(KEYS_OFF);
  clearTimeout(descriptionTimer);
  descriptionTimer = setTimeout(fetchDescription, DESCRIPTION_DELAY_MS);
}

// The posting's own page asks the employer's site for a missing description, which can take seconds.
async function fetchDescription() {
  const prose = $("#pane .prose[data-missing]");
  if (!prose?.offsetParent) return;
  const page = await fetch(`/job/${$("#pane").dataset.job}`).then(parse, () => null);
  const text = page && $(".prose", page);
  if (text) prose.replaceChildren(prose.firstElementChild, ...[...text.childNodes].filter((node) => node.nodeName !== "H2"));
}

function show(page, address) {
  const url = new URL(address, location), before = $("#pane")?.dataset.job;
  url.searchParams.delete("change");
  $("#review").replaceWith($("#review", page));
  history.replaceState(null, "", url);
  prepare();
  $("#spoken").textContent = $("#last span")?.textContent ?? "";
  if (isWide()) {
    $(".current h2 a")?.focus({ preventScroll: true });
    $(".current")?.scrollIntoView({ block: "nearest" });
  } else if ($(".opened") && $("#pane").dataset.job !== before) {
    $("#pane").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

async function load(url) {
  const page = await parse(await fetch(url));
  if ($("#review", page)) show(page, url);
  else location.assign(url);
}

async function post(action, fields) {
  const slow = setTimeout(tell, SLOW_MS, "Updating your lists…"); // a mute filters every stored posting again
  const request = fetch(action, { method: "POST", body: new URLSearchParams(fields) });
  const response = await request.finally(() => clearTimeout(slow));
  const page = await parse(response);
  if ($("#review", page)) {
    show(page, response.url);
    return true;
  }
  if ($("#confirm", page)) {
    $("main").replaceChildren($("#confirm", page));
    return false;
  }
  await load(shownUrl());
  complain(`Nothing was changed. ${$("#failure p", page)?.textContent ?? response.statusText}`);
  return false;
}

async function send(form, button) {
  const fields = new FormData(form, button), from = shownUrl(), row = $(".current");
  const next = row?.nextElementSibling ?? row?.previousElementSibling;
  const leadsOn = form.closest(".decide") && form.ids;
  if (leadsOn && next) fields.set("back", pathOf($("h2 a", next).href));
  if (!(await post(form.getAttribute("action"), fields)) || !$("#last form")) return;
  $("#last [name=back]").value = pathOf(from);
  undos.push(new FormData($("#last form")));
}

async function undo() {
  if (!undos.length) return complain("Nothing to undo here. Earlier changes are under History.");
  const fields = undos.at(-1);
  await post("/undo", fields);
  undos.pop();
}

// The address of what is on the screen. Without a job in it, the server would show whichever is first by then.
function shownUrl() {
  const url = new URL(location);
  url.searchParams.delete("change");
  if ($("#pane")?.offsetParent) url.searchParams.set("job", $("#pane").dataset.job);
  return url.href;
}

// An empty list fills by itself while boards are read.
async function lookForJobs() {
  if (!$("#done") || document.hidden || waiting || $("details[open]")) return;
  const page = await fetch(shownUrl()).then(parse, () => null);
  if (page && $("#queue", page) && $("#done") && !waiting) show(page, location);
}

const pathOf = (url) => url.slice(location.origin.length).split("#")[0];

function press(key) {
  const control = $(`#review [data-key="${CSS.escape(key)}"]`), row = $(".current");
  if (key === "u") return undo();
  if (key === "j" || key === "k") {
    const target = row ? row[key === "j" ? "nextElementSibling" : "previousElementSibling"] : rows()[0];
    return target && load($("h2 a", target).href);
  }
  if (!control) return;
  if (control.matches("summary, [data-asks]")) {
    control.closest("details").open = true;
    return (control.form ? control : ($("button", control.parentNode) ?? control)).focus();
  }
  return control.form ? send(control.form, control) : control.click();
}

addEventListener("keydown", (event) => {
  const isHeld = event.repeat && (waiting || !"jk".includes(event.key)); // a key that is held must not empty the list
  const isTyping = event.target.closest("input, select, textarea");
  if (isHeld || isTyping || event.ctrlKey || event.metaKey || event.altKey || !/^[jki*srzxauon?]$/.test(event.key)) return;
  if (!$("#keys-on")?.checked || !(isWide() || $(".opened"))) return;
  event.preventDefault();
  inTurn(() => press(event.key));
});
addEventListener("click", (event) => {
  const link = event.target.closest("#queue h2 a");
  if (!link || !isWide() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(() => load(link.href));
});
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || !form.closest("#review")) return;
  event.preventDefault();
  const isLatestUndo = form.closest("#last") && undos.at(-1)?.get("change") === form.change.value;
  inTurn(() => (isLatestUndo ? undo() : send(form, event.submitter)));
});
addEventListener("change", ({ target }) => {
  if (target.id === "keys-on") localStorage.setItem(KEYS_OFF, target.checked ? "" : "true");
});
// A page that comes back from the browser's memory may list jobs that were decided meanwhile.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("beforeunload", (event) => waiting > 1 && event.preventDefault());
setInterval(lookForJobs, EMPTY_INTERVAL_MS);
prepare();
