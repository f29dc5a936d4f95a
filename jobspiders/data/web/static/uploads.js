// Refuses a file over its input's `data-max-bytes` before it is sent, since the server would answer with a bare error.
addEventListener("change", ({ target }) => {
  const max = Number(target.dataset.maxBytes);
  if (!max) return;
  target.setCustomValidity(target.files[0]?.size > max ? `That file is larger than ${max / 1e6} MB. Choose a smaller one.` : "");
  target.reportValidity();
});
