// A double click on a form's button counts once. By the second click, another row or page may be under the pointer.
const KEY = "last-submit-click", DOUBLE_CLICK_MS = 1000, DOUBLE_TAP_MS = 300, MAX_DISTANCE = 24;

function onClick(event) {
  if (!event.detail) return; // from the keyboard
  const last = JSON.parse(sessionStorage.getItem(KEY)), now = Date.now();
  // Some touch screens report each tap as a first click.
  const interval = event.detail > 1 ? DOUBLE_CLICK_MS : DOUBLE_TAP_MS;
  const isNear = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < MAX_DISTANCE;
  if (isNear && Math.abs(now - last.at) < interval) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("form[method=post] button")) {
    sessionStorage.setItem(KEY, JSON.stringify({ at: now, x: event.clientX, y: event.clientY }));
  }
}

addEventListener("click", onClick, { capture: true });
