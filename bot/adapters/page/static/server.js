// Talk to Nardy.

/** @import { Form, Reply, State } from "./types" */

import { words } from "./setup.js";

const RETRY_MS = 1000;

/**
 * Send a form. A refusal, or no reply at all, comes back as a toast.
 * @param {string} path
 * @param {Form} form
 * @returns {Promise<Reply>}
 */
export async function post(path, form) {
  const headers = { "Content-Type": "application/json" };
  const { found, trouble } = await ask(path, {
    method: "POST",
    headers,
    body: JSON.stringify(form),
  });
  return found ?? { toast: trouble };
}

/**
 * Fetch JSON, or else the words for why it cannot be had. It is `gone` if asking again is no use.
 * @template T
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<{found?: T, trouble: string, gone?: boolean}>}
 */
export async function ask(path, request) {
  try {
    const response = await fetch(path, request);
    if (response.ok) return { found: await response.json(), trouble: "" };
    const trouble = response.status === 500 ? words.failed : await response.text();
    return { trouble, gone: response.status === 404 };
  } catch {
    return { trouble: words.notRunning };
  }
}

/**
 * Report the whole state now and at every change. Returns a way to ask anew, for other players.
 * @param {() => string[]} players The finished games of these people are listed.
 * @param {(state: State, afterGap: boolean) => void} onState
 * @param {() => void} onLost
 */
export function follow(players, onState, onLost) {
  /** @type {EventSource | undefined} */
  let events;
  let retry = 0;

  function connect() {
    clearTimeout(retry);
    events?.close();
    // A browser opens only six connections to one host, so hidden tabs give theirs up.
    if (document.hidden) return;
    let first = true;
    events = new EventSource(`/events?${new URLSearchParams(players().map((n) => ["player", n]))}`);
    events.onmessage = (event) => {
      onState(JSON.parse(event.data), first);
      first = false;
    };
    events.onerror = () => {
      events?.close();
      onLost();
      retry = setTimeout(connect, RETRY_MS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return connect;
}
