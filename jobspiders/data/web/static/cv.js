// The first question: a CV can be dropped anywhere on the page, and Enter sends the sentence.
const form = document.getElementById("first-question"), { cv, sentence } = form.elements;
const send = () => form.requestSubmit(form.querySelector("button"));

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dropping");
});
addEventListener("dragleave", () => form.classList.remove("dropping"));
addEventListener("drop", (event) => {
  form.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  cv.files = event.dataTransfer.files;
  cv.dispatchEvent(new Event("change", { bubbles: true }));
  send();
});
sentence.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  send();
});
