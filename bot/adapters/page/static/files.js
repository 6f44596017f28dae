// A file from this computer, picked or dropped on the page.

const picker = document.getElementById("file");

export const pickFile = () => picker.click();

export function onFile(take) {
  picker.onchange = () => {
    const [file] = picker.files;
    picker.value = ""; // or the same file could not be picked twice running
    if (file) take(file);
  };
  document.ondragover = document.ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) take(file);
  };
}

/** Its bytes in base64, or null if it cannot be read, as a folder cannot. */
export async function encoded(file) {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch {
    return null;
  }
}
