// Sends a photo as soon as it is chosen, made small first, since a phone's are large and a club's signal is poor.

const LONGEST_SIDE = 1800;
const SMALL_ENOUGH = 500_000;

/** @param {File} file */
async function shrunk(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  // A light file can still have more pixels than the site takes.
  if (scale === 1 && file.size <= SMALL_ENOUGH) return file;
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const paint = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(paint, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  paint.fillRect(0, 0, canvas.width, canvas.height);
  paint.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 })], "photo.jpg");
}

document.addEventListener("change", async ({ target }) => {
  const file = target.form?.matches("[data-photo]") && target.files?.[0];
  if (!file) return;
  const status = target.form.querySelector("[role=status]");
  if (!navigator.onLine) {
    status.textContent = target.form.dataset.offline;
    target.value = "";
    return;
  }
  status.textContent = target.form.dataset.sending;
  // What the browser cannot read goes as it is, and the site says what is wrong with it.
  const chosen = new DataTransfer();
  chosen.items.add(await shrunk(file).catch(() => file));
  target.files = chosen.files;
  target.form.requestSubmit();
});
