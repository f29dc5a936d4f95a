// Postings are a stranger's text: they reach the page through textContent only.
const STORE = "jobspiders-notes", STEP = 50, MAX_IMPORT_BYTES = 5e6;
const $ = (selector, within = document) => within.querySelector(selector);
const element = (tag, textContent, more) => Object.assign(document.createElement(tag), {textContent}, more);
const fold = text => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const cloned = JSON.parse($("#data").textContent);
const rates = JSON.parse($("#rates").textContent);
const only = new Set();
let notes = {}, jobs = [], found = [];

function storedNotes() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return null;
  }
}

function tell(message) {
  Object.assign($("#notice"), {textContent: message, hidden: false});
}

// Notes are filed by posting, so they carry over to a later clone. Another tab may have added some.
function changeNotes(change) {
  notes = {...notes, ...storedNotes()};
  change();
  try {
    localStorage.setItem(STORE, JSON.stringify(notes));
  } catch {
    tell("This browser does not keep your notes. Export them before you close the page.");
  }
}

// A note keeps all of its job's postings. Those that an earlier release wrote have only the id and link of one.
const postingsOf = entry => Array.isArray(entry.postings) && entry.postings.length ? entry.postings : [entry];
const nameOf = ({title, company}) => JSON.stringify([title, company]);

function indexBy(items, keysOf) {
  const index = new Map();
  for (const item of items) for (const key of keysOf(item)) index.set(key, [...index.get(key) ?? [], item]);
  return index;
}

const byPosting = indexBy(cloned, job => job.postings.map(each => each.id));
const byName = indexBy(cloned, job => [nameOf(job)]);

// Gives each job the keys of its notes, and returns a job of its own for each note that has none in this clone.
function attachNotes() {
  for (const job of cloned) job.noteKeys = [];
  return Object.entries(notes).flatMap(([key, entry]) => {
    const owners = new Set(postingsOf(entry).flatMap(each => byPosting.get(each?.id) ?? []));
    const namesakes = byName.get(nameOf(entry)) ?? [];
    if (!owners.size && !entry.postings && namesakes.length === 1) owners.add(namesakes[0]);
    for (const job of owners) job.noteKeys.push(key);
    return owners.size ? [] : [missingJob(key, entry)];
  });
}

// A note may come from an imported file, so its fields are checked.
function missingJob(key, entry) {
  const text = value => typeof value === "string" ? value : "";
  const postings = postingsOf(entry).map(each => ({
    id: text(each?.id), place: text(each?.place) || "place unknown", pay: text(each?.pay), date: text(each?.date),
    via: text(each?.via), remote: each?.remote === true, url: /^https?:\/\//i.test(text(each?.url)) ? each.url : null,
  }));
  const title = text(entry.title) || "Untitled";
  return {title, company: text(entry.company), skills: "", text: "", postings, noteKeys: [key], isMissing: true};
}

// Jobs that were noted apart may be one job in this clone.
function noteOf(job) {
  const entries = job.noteKeys.map(key => notes[key]).filter(Boolean);
  const texts = new Set(entries.map(each => each.note).filter(Boolean));
  return {saved: entries.some(each => each.saved), note: [...texts].join("\n")};
}

function setNote(job, fields) {
  changeNotes(() => {
    const {title, company, postings} = job, {id, url} = postings[0], key = job.noteKeys[0] ?? id;
    const entry = {...noteOf(job), ...fields, id: key, title, company, url, postings};
    // Places that this clone lacks stay with the note, since a later one may have them.
    const earlier = job.noteKeys.flatMap(each => notes[each]?.postings ?? []);
    entry.postings = [...postings, ...earlier.filter(old => !postings.some(each => each.id === old?.id))];
    for (const each of job.noteKeys) delete notes[each];
    if (entry.saved || entry.note) notes[key] = entry;
    job.noteKeys = [key];
  });
}

// A word matches from its start, so that "engineer" finds "engineering"; a short or quoted one matches whole.
function termsOf(query) {
  return [...fold(query).matchAll(/(-?)(?:["“”]([^"“”]+)["“”]?|([^\s"“”,]+))/g)].flatMap(([, minus, phrase, word]) => {
    const text = (phrase ?? word).trim(), escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[\s-]+/g, "[\\s-]+");
    const start = /^[a-z\d]/.test(text) ? "(?<![a-z\\d])" : "";
    const end = (phrase || minus || text.length < 3) && /[a-z\d]$/.test(text) ? "(?![a-z\\d+#])" : "";
    return text && text !== "-" ? [{wanted: !minus, pattern: new RegExp(start + escaped + end)}] : [];
  });
}

// Takes "over 90k" and "under €60,000" out of the query. Each becomes a test of a posting's top yearly pay.
function payLimitsOf(query) {
  const limits = [], pattern = /(?:\b(over|above|at least|under|below|up to)|([<>])=?)\s*([$€£]?)(\d+(?:\.\d+)?k|\d{1,3}(?:[,.]\d{3})+|\d{4,})\b/gi;
  const rest = query.replace(pattern, (_, word, sign, currency, figure) => {
    const amount = /k$/i.test(figure) ? parseFloat(figure) * 1000 : Number(figure.replace(/\D/g, ""));
    const limit = amount * rates[currency], isCeiling = /under|below|up to|</i.test(word ?? sign);
    limits.push(({euros}) => euros > 0 && (isCeiling ? euros <= limit + 1 : euros >= limit - 1));  // pay is rounded
    return " ";
  });
  return {limits, rest};
}

function search() {
  const {limits, rest} = payLimitsOf($("#words").value), terms = termsOf(rest);
  jobs = [...cloned, ...attachNotes()];
  // One posting must meet every filter. Those that do are the card's `shown`, and the first of them leads it.
  const fits = job => {
    const {saved, note} = noteOf(job);
    if (only.has("mine") && !saved && !note) return false;
    if (terms.length) job.all ??= fold([job.title, job.company, job.skills, job.text].join("\n"));
    const inJob = terms.map(({pattern}) => pattern.test(job.all) || pattern.test(fold(note)));
    job.shown = job.postings.filter(each =>
      ["remote", "pay"].every(name => !only.has(name) || each[name]) && limits.every(meets => meets(each)) &&
      terms.every(({wanted, pattern}, index) => (inJob[index] || pattern.test(fold(`${each.place}\n${each.pay}`))) === wanted));
    if ($("#order").value === "newest") job.shown.sort((a, b) => day(b) - day(a));
    return job.shown.length > 0;
  };
  const inTitle = job => terms.filter(({pattern}) => pattern.test(fold(job.title))).length;
  const day = posting => Number(posting.date.replace(/\D/g, ""));
  const rank = $("#order").value === "newest" ? job => day(job.shown[0]) : inTitle;
  found = jobs.filter(fits).map(job => [rank(job), job]).sort((a, b) => b[0] - a[0]).map(pair => pair[1]);
  const all = `${jobs.length.toLocaleString("en")} job${jobs.length === 1 ? "" : "s"}`;
  $("#count").textContent = found.length < jobs.length ? `${found.length.toLocaleString("en")} of ${all}` : all;
  $("#nothing").hidden = found.length > 0;
  $("#jobs").hidden = !found.length;
  $("#jobs").replaceChildren();
  showMore();
}

function showMore() {
  const shown = $("#jobs").children.length;
  $("#jobs").append(...found.slice(shown, shown + STEP).map(card));
  $("#more").hidden = shown + STEP >= found.length;
}

const folded = places => places.slice(0, 3).join("; ") + (places.length > 3 ? ` and ${places.length - 3} more` : "");

// The pay that all the postings share, or else the first few figures, each after its places.
function payByPlace(postings) {
  const figures = [...new Set(postings.map(each => each.pay))];
  const withPlaces = pay => `${folded(postings.filter(each => each.pay === pay).map(each => each.place))}: ${pay}`;
  return figures.filter(Boolean).slice(0, 3).map(pay => figures.length > 1 ? withPlaces(pay) : pay);
}

function card(job) {
  const item = $("#card").content.firstElementChild.cloneNode(true), [first] = job.shown;
  const places = job.shown.map(each => each.place);
  $("h2 a", item).textContent = job.title;
  if (first.url) $("h2 a", item).href = first.url;
  $(".where b", item).textContent = job.company;
  $(".where span", item).textContent =
    (job.company && " · ") + folded(places);
  $(".tags", item).append(...payByPlace(job.shown).map(pay => element("li", pay, {className: "tag good"})));
  if (job.isMissing) $(".tags", item).append(element("li", "Not in this clone: it may have closed", {className: "tag warn"}));
  const tags = [first.date, first.via && `via ${first.via}`, ...job.skills.split(", ").slice(0, 4)].filter(Boolean);
  $(".tags", item).append(...tags.map(tag => element("li", tag, {className: "tag"})));
  const paint = () => {
    const {saved, note} = noteOf(job);
    Object.assign($(".save", item), {ariaPressed: String(saved), textContent: saved ? "Saved" : "Save"});
    Object.assign($("summary", item), {className: note && "noted", textContent: note ? `Note: ${note}` : "Text and note"});
  };
  $(".save", item).onclick = () => { setNote(job, {saved: !noteOf(job).saved}); paint(); };
  $("textarea", item).value = noteOf(job).note;
  $("textarea", item).oninput = event => { setNote(job, {note: event.target.value}); paint(); };
  $("details", item).addEventListener("toggle", () => showText(item, job), {once: true});
  paint();
  return item;
}

function showText(item, job) {
  const link = ({place, pay, url}) =>
    element("a", `Apply: ${place}${pay ? ` · ${pay}` : ""}`, {href: url, target: "_blank", rel: "noopener noreferrer"});
  $(".links", item).append(...job.shown.filter(each => each.url).map(link));
  const lines = (job.text || "The text is not in this clone. It is on the employer's page.").split("\n");
  $(".text", item).append(...lines.map(line => element("p", line)));
}

function exportNotes() {
  const file = new Blob([JSON.stringify(Object.values(notes), null, 2)], {type: "application/json"});
  element("a", "", {href: URL.createObjectURL(file), download: "job-notes.json"}).click();
}

async function importNotes(file) {
  const rows = file.size > MAX_IMPORT_BYTES ? null : await file.text().then(JSON.parse).catch(() => null);
  const isNote = row => typeof row?.id === "string" && typeof row.note === "string" && typeof row.saved === "boolean";
  if (!Array.isArray(rows) || !rows.every(isNote)) return tell("Choose a file that “Export notes” wrote, of up to 5 MB.");
  $("#notice").hidden = true;
  changeNotes(() => rows.forEach(row => {
    const ours = notes[row.id]?.note ?? "";
    const note = ours.includes(row.note) ? ours : row.note.includes(ours) ? row.note : `${ours}\n${row.note}`;
    notes[row.id] = {...row, note, saved: row.saved || Boolean(notes[row.id]?.saved)};
  }));
  search();
}

for (const button of document.querySelectorAll("[data-only]")) {
  button.onclick = () => {
    if (!only.delete(button.dataset.only)) only.add(button.dataset.only);
    button.ariaPressed = String(only.has(button.dataset.only));
    search();
  };
}
$("#words").oninput = $("#order").onchange = search;
$("#more").onclick = showMore;
$("#export").onclick = exportNotes;
$("#import").onclick = () => $("#file").click();
$("#file").onchange = ({target}) => importNotes(target.files[0]).finally(() => target.value = "");
addEventListener("storage", () => { notes = storedNotes() ?? notes; search(); });

// Chromium sometimes gives a file:// page an empty, unsaved localStorage for good if it is used too soon after loading.
// Waiting for a reply from the browser's main process, here to a lock request, avoids that.
const start = () => { notes = storedNotes() ?? notes; search(); };
Promise.resolve(navigator.locks?.request(STORE, () => {})).then(start, start);
