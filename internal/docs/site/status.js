// The page's bytes do not depend on the day, so dates are judged when it is viewed.
for (const badge of document.querySelectorAll(".badge[data-state=dated]")) {
  const now = Date.now();
  const hasEnded = now >= Number(badge.dataset.end ?? Infinity);
  const hasStarted = now >= Number(badge.dataset.start ?? -Infinity);
  let label = "active";
  if (hasEnded) {
    label = "ended";
  } else if (!hasStarted) {
    label = "not started";
  }
  badge.textContent = label;
  badge.dataset.state = label === "active" ? "working" : "stopped";
}
