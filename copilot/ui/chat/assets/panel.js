// Shows the HTML that the server rendered, and reports typed messages and clicks on anything with a data-verb.

// Streamlit keeps only the latest of several quick reports, so each repeats the clicks not yet taken.
// Each page has its own outbox, or a click that left one page would be repeated on the next.
const outboxes = (window.copilotOutboxes ??= {});
const RETRY_MILLISECONDS = 5000;
const REFOCUS_MILLISECONDS = 100;

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(":scope > .panel") ?? createRoot(parentElement);
  const outbox = (outboxes[data.page] ??= { clicks: [], count: 0 });
  outbox.clicks = outbox.clicks.filter((click) => click.number > data.taken);
  outbox.count = Math.max(outbox.count, data.taken);
  if (root.shown !== data.html) redraw(root, data.html);

  // A server that died with a report unread hears it again once it is back.
  function awaitReply() {
    document.body.toggleAttribute("data-replying", outbox.clicks.length > 0);
    clearTimeout(outbox.retry);
    if (outbox.clicks.length) outbox.retry = setTimeout(flush, RETRY_MILLISECONDS);
  }

  function flush() {
    if (!root.isConnected) {
      // The visitor has left the page, so only what changes the chat is still worth sending.
      outbox.clicks = outbox.clicks.filter((click) => !click.verb.startsWith("show-"));
      return;
    }
    setTriggerValue("clicks", outbox.clicks);
    awaitReply();
  }

  function report(verb, value = "") {
    outbox.clicks.push({ number: ++outbox.count, verb, value, seen: data.seen });
    flush();
  }

  awaitReply();
  if (lacksEarlierTurns(root) && !outbox.clicks.some((click) => click.verb === "show-earlier")) report("show-earlier");
  root.onclick = (event) => {
    const button = event.target.closest("[data-verb]");
    if (!button || (button.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    // The second half of a double click would land on whatever has taken the button's place.
    if (event.detail > 1) return;
    if (button.dataset.verb.startsWith("show-") && !button.href) returnFocusTo(root, button);
    report(button.dataset.verb, button.dataset.value);
  };

  const conversation = root.closest(".st-key-conversation");
  if (conversation) takeMessages(conversation, report);
}

// Left to itself, the message box would keep only the last of several messages sent during a reply.
function takeMessages(conversation, report) {
  function send(event) {
    const box = conversation.querySelector("textarea");
    event.preventDefault();
    event.stopPropagation();
    if (box.value.trim()) report("say", box.value);
    // React notices a new value only when it is set this way.
    Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(box, "");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  conversation.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches("textarea")) send(event);
  };
  conversation.onclick = (event) => {
    if (event.target.closest("[data-testid=stChatInputSubmitButton]")) send(event);
    // A double click on Undo is one click, even if the reply comes between its halves.
    if (event.detail > 1 && event.target.closest(".st-key-tools .stButton")) event.stopPropagation();
  };
}

// Streamlit's dialog does not know what opened it. It may be redrawn while open, and the page behind it takes no focus
// until some time after it has closed, so this keeps watch until the visitor next does something on the page.
function returnFocusTo(root, button) {
  if (root.closest("[role=dialog]")) return;
  const opener = `.st-key-shelf ${selectorFor(button)}`;
  const isOpen = () => document.querySelector("[role=dialog]") !== null;
  window.copilotDialogWatch?.abort();
  const watch = (window.copilotDialogWatch = new AbortController());
  const timer = setInterval(() => {
    if (isOpen() || document.activeElement.matches("button, a, input, textarea, summary")) return;
    document.querySelector(opener)?.focus({ preventScroll: true });
  }, REFOCUS_MILLISECONDS);
  watch.signal.onabort = () => clearInterval(timer);
  for (const type of ["pointerdown", "keydown"]) {
    window.addEventListener(type, () => isOpen() || watch.abort(), { capture: true, signal: watch.signal });
  }
}

// Finds a control again after a redraw. For a card's picture, that is the card's title.
function selectorFor(control) {
  if (control.id) return `#${CSS.escape(control.id)}`;
  const { verb = "", value } = control.dataset;
  return `:is(button, a)[data-verb="${verb}"]` + (value === undefined ? "" : `[data-value="${CSS.escape(value)}"]`);
}

function lacksEarlierTurns(root) {
  const folded = Number(root.querySelector(".talk")?.dataset.folded ?? 0);
  return root.querySelectorAll(".earlier .exchange").length < folded;
}

// The server sends only the last turns, so those that it has sent before move under the fold.
function keepEarlierTurns(old, talk) {
  const fold = talk?.querySelector(".earlier");
  if (!fold || old?.dataset.chat !== talk.dataset.chat) return;
  fold.open = old.querySelector(".earlier")?.open;
  if (fold.querySelector(".exchange")) return;
  for (const exchange of old.querySelectorAll("[data-number]")) {
    if (Number(exchange.dataset.number) > Number(talk.dataset.folded)) break;
    exchange.className = "exchange";
    fold.append(exchange);
  }
}

function createRoot(parent) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "panel";
  // A picture covers the drawing only once it has loaded.
  root.addEventListener("load", (event) => event.target.classList.add("loaded"), true);
  return root;
}

function redraw(root, html) {
  const focused = root.contains(document.activeElement) ? selectorFor(document.activeElement) : null;
  const talk = root.querySelector(".talk");
  const before = root.querySelector("[data-list]")?.dataset.list;
  root.innerHTML = root.shown = html;
  keepEarlierTurns(talk, root.querySelector(".talk"));
  for (const image of root.querySelectorAll("img")) image.classList.toggle("loaded", image.naturalWidth > 0);
  if (focused) root.querySelector(focused)?.focus({ preventScroll: true });
  const tab = root.querySelector(".tabs [aria-current]");
  if (tab) tab.parentElement.scrollLeft = tab.offsetLeft;
  // A new list is read from its top.
  if (root.querySelector("[data-list]")?.dataset.list !== before) root.closest(".stMain")?.scrollTo(0, 0);
}
