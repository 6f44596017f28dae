// Opens the table that the page's address names, inside Telegram or in a browser.

import { plain } from "./dom.js";
import { applyLook } from "./look.js";
import { palettes } from "./setup.js";
import { LiveTable } from "./table.js";
import { launch, start, tint } from "./telegram.js";
import { language } from "./words.js";

const signed = {
  pass: launch.get("pass") ?? "",
  telegram: launch.get("tgWebAppData") ?? "",
  table: new URLSearchParams(location.search).get("table") ?? "",
};
const key = JSON.stringify(signed);

/**
 * Read the pass that outlives this address's signature, after saving `pass` if one is given.
 * @param {string} [pass]
 */
function kept(pass) {
  try {
    if (pass) sessionStorage.setItem(key, pass);
    return sessionStorage.getItem(key);
  } catch {
    return null; // A framed page may have no storage. A reload then needs a fresh signature.
  }
}

const pass = kept();
const table = new LiveTable(
  document.querySelector("main") ?? document.body,
  pass ? { pass } : signed,
  {
    onPass: kept,
    onView({ board: { look }, prompt }) {
      const page = document.documentElement;
      if (page.dataset.look !== look) tint(palettes[look]?.well ?? []);
      applyLook(page, look);
      page.lang = language();
      document.title = plain(prompt);
    },
  },
);
start((visible) => table.session.setInFront(visible));
// Another link, opened in the same tab, differs only in its fragment.
addEventListener("hashchange", () => location.reload());
