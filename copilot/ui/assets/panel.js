// Shows the HTML that the server rendered, and reports clicks on anything with a data-verb.

// Streamlit keeps only the latest of several quick reports, so each repeats the clicks not yet taken.
const outbox = (window.copilotOutbox ??= { clicks: [], count: 0 });

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(":scope > .panel") ?? createRoot(parentElement);
  outbox.clicks = outbox.clicks.filter((click) => click.number > data.taken);
  outbox.count = Math.max(outbox.count, data.taken);
  if (root.shown !== data.html) redraw(root, data.html);

  root.onclick = (event) => {
    const button = event.target.closest("[data-verb]");
    if (!button || (button.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    // The second half of a double click would land on whatever has taken the button's place.
    if (event.detail > 1) return;
    const { verb, value = "" } = button.dataset;
    outbox.clicks.push({ number: ++outbox.count, verb, value, seen: data.seen });
    setTriggerValue("clicks", outbox.clicks);
  };
}

function createRoot(parent) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "panel";
  // A picture covers the drawing only once it has loaded.
  root.addEventListener("load", (event) => event.target.classList.add("loaded"), true);
  return root;
}

function redraw(root, html) {
  const focused = root.contains(document.activeElement) ? document.activeElement.id : "";
  const before = root.querySelector("[data-list]")?.dataset.list;
  root.innerHTML = root.shown = html;
  for (const image of root.querySelectorAll("img")) image.classList.toggle("loaded", image.naturalWidth > 0);
  document.getElementById(focused)?.focus({ preventScroll: true });
  // A new list is read from its top.
  if (root.querySelector("[data-list]")?.dataset.list !== before) root.closest(".stMain")?.scrollTo(0, 0);
}
