// The form works without this. It sends on Enter, and shows that the answer is on its way.
const form = document.querySelector("#ask");

function setWaiting(isWaiting) {
  form.querySelector("button").disabled = isWaiting;
  form.querySelector("#waiting").textContent = isWaiting ? "Claude is searching…" : "";
}

if (form) {
  form.question.addEventListener("keydown", event => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.querySelector("button").click();
  });
  form.addEventListener("submit", () => setWaiting(true));
  addEventListener("pageshow", () => setWaiting(false));
}
