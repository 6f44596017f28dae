// The line to Nardy.

import words from "./words.js";

const RETRY_MS = 1000;

/** Send a form. A refusal, or no reply at all, comes back as a toast. */
export async function post(path, form) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(form),
    });
    if (response.status === 500) return { toast: words.failed };
    return response.ok ? await response.json() : { toast: await response.text() };
  } catch {
    return { toast: words.notRunning };
  }
}

/** Call `onChat` with the whole chat, now and at every change, and `onLost` when cut off. */
export function follow(onChat, onLost) {
  let events, retry;

  function connect() {
    clearTimeout(retry);
    events?.close();
    // A browser opens only six connections to one host, so hidden tabs give theirs up.
    if (document.hidden) return;
    events = new EventSource("/events");
    events.onmessage = (event) => onChat(JSON.parse(event.data));
    events.onerror = () => {
      events.close();
      onLost();
      retry = setTimeout(connect, RETRY_MS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
