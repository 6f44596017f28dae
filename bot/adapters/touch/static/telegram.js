// Talks to the Telegram app around the page, if there is one. Nothing waits for its answer.

/** @typedef {{ postEvent(type: string, data: string): void }} Proxy */

const WEB_CLIENT = "https://web.telegram.org";
const BUZZ_MS = { light: 6, medium: 14, heavy: 28 };

export const launch = new URLSearchParams(location.hash.slice(1));
const [major = 0, minor = 0] = (launch.get("tgWebAppVersion") ?? "").split(".").map(Number);

/**
 * Call one of the app's methods, and say whether the app is new enough to have it.
 * @param {[number, number]} since
 * @param {string} eventType
 * @param {object} eventData
 */
function call(since, eventType, eventData = {}) {
  if ((major - since[0] || minor - since[1]) < 0) return false;
  const proxy = /** @type {{ TelegramWebviewProxy?: Proxy }} */ (window).TelegramWebviewProxy;
  if (proxy) proxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window)
    parent.postMessage(JSON.stringify({ eventType, eventData }), WEB_CLIENT);
  return true;
}

/**
 * Take the whole sheet, and keep a drag downwards from folding it.
 * @param {(visible: boolean) => void} onVisibility A minimised app still counts as a visible page.
 */
export function start(onVisibility) {
  /**
   * @param {string} type
   * @param {{ is_visible?: boolean } | undefined} data
   */
  function receiveEvent(type, data) {
    if (type === "visibility_changed") onVisibility(Boolean(data?.is_visible));
  }
  Object.assign(window, {
    Telegram: { WebView: { receiveEvent } },
    TelegramGameProxy: { receiveEvent },
  });
  addEventListener("message", ({ origin, data }) => {
    if (origin !== WEB_CLIENT) return;
    const { eventType, eventData } = JSON.parse(data);
    receiveEvent(eventType, eventData);
  });
  call([6, 0], "web_app_ready");
  call([6, 0], "web_app_expand");
  call([7, 7], "web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
}

/** @param {number[]} rgb */
export function tint(rgb) {
  const color = `#${rgb.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
  call([6, 1], "web_app_set_background_color", { color });
  call([6, 9], "web_app_set_header_color", { color });
}

/** @param {keyof typeof BUZZ_MS} strength */
export function vibrate(strength) {
  const impact = { type: "impact", impact_style: strength };
  if (call([6, 1], "web_app_trigger_haptic_feedback", impact)) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS[strength]);
}
