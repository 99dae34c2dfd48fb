// Tells the server which browser this is.

const KEY = "shopping-copilot-visitor";

export default function ({ data, setStateValue }) {
  if (!data.known) setStateValue("secret", (window.copilotSecret ??= secret()));
}

function secret() {
  const fresh = crypto.getRandomValues(new Uint32Array(8)).join("-");
  try {
    if (!localStorage.getItem(KEY)) localStorage.setItem(KEY, fresh);
    return localStorage.getItem(KEY);
  } catch {
    // A browser that forbids storage is a new visitor each time.
    return fresh;
  }
}
