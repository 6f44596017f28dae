// Take commands from the menu, from the typing box and from the language switch.

import { command } from "./actions.js";
import { element, find, part } from "./dom.js";
import { pickFile } from "./files.js";
import { me } from "./players.js";
import { current, go } from "./route.js";
import { post } from "./server.js";
import { menu, words } from "./setup.js";
import { toast } from "./toast.js";

export const MENU = "menu";

const dialog = find("#menu", HTMLDialogElement);
const box = find("#words", HTMLInputElement);

/** @param {boolean} open */
export function showMenu(open) {
  if (open && !dialog.open) dialog.showModal();
  if (!open) dialog.close();
}

/** @param {boolean} inGame */
export function placeBox(inGame) {
  const holder = part(inGame ? "#panel" : "#invitation");
  if (!holder.contains(box)) holder.append(part("#box"));
  box.placeholder = inGame ? words.typeMove : words.typeCommand;
}

/**
 * @param {() => void} choose
 * @param {(Node | string)[]} label
 */
function item(choose, ...label) {
  function onclick() {
    go({ sheet: "" });
    choose();
  }
  return element("button", { className: "quiet", onclick }, ...label);
}

/** @param {string} name */
function beginTyping(name) {
  box.value = `/${name} ${box.value.replace(/^\/\S*\s*/, "")}`;
  box.focus();
}

part("#commands").replaceChildren(
  ...menu.flatMap(({ name, summary, needsWords }) => [
    item(
      () => (needsWords ? beginTyping : command)(name),
      summary,
      element("code", {}, `/${name}`),
    ),
    ...(name === "review" ? [item(pickFile, words.reviewFile)] : []),
  ]),
);
part("#open-menu").onclick = () => go({ sheet: MENU });
dialog.onclick = (event) => event.target === dialog && go({ sheet: "" });
dialog.onclose = () => current().sheet === MENU && !dialog.open && go({ sheet: "" });

part("#box").onsubmit = async (event) => {
  event.preventDefault();
  const typed = box.value;
  if (!typed.trim()) return;
  const [, name = "move", rest] = typed.trim().match(/^(?:\/(\S*)\s*)?(.*)$/s) ?? [];
  // A refused move stays in the box, to be corrected.
  const passed = await command(name.toLowerCase(), rest);
  if (passed && box.value === typed) box.value = "";
};

// The room's language is the page's, so the page loads again once it hears of the change.
part("#language").onclick = async () => {
  const form = { sender: me(), name: "settings", words: `language=${part("#language").lang}` };
  toast((await post("/commands", form)).toast);
};
