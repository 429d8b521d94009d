// A button with data-save="NAME" downloads its data-content, and a file chooser with data-limit reads that much.
import { _ } from "../i18n/messages.js";
import { showAlert } from "./alert.js";

/** @param {string} svg */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 2, image.height * 2);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {{ dataset: DOMStringMap }} button */
export async function save({ dataset: { save: name = "", content = "" } }) {
  const file = name.endsWith(".png")
    ? await asPng(content).catch(() => null)
    : new Blob([content], {
        type: name.endsWith(".svg") ? "image/svg+xml" : name.endsWith(".py") ? "text/x-python" : "text/plain",
      });
  if (!file) return showAlert(_("This browser could not make the picture. Take a screenshot instead."));
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Reads one byte past the limit and no more, so that a huge file is refused at once.
 * @type {(chooser: HTMLInputElement, done: (base64: string) => void) => void}
 */
export function readChosenFile(chooser, done) {
  const file = chooser.files?.[0];
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => done(String(reader.result).split(",")[1] ?? "");
  reader.onerror = () => showAlert(_("That file could not be read. Choose it again."));
  reader.readAsDataURL(file.slice(0, Number(chooser.dataset.limit) + 1));
  chooser.value = "";
}
