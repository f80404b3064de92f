// Runs in the wrapper page, outside the iframe, so the previewed page's Content-Security-Policy and
// network audit do not apply to it. It is served unbundled, so it must not import modules.

const POLL_INTERVAL_MS = 300;
const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const errorBanner = /** @type {HTMLElement} */ (document.querySelector("pre"));
const frameWindow = /** @type {Window} */ (frame.contentWindow);
let displayedBuildId = "";
let synchronizedFragment = location.hash;

function isPageLoaded() {
  return frame.contentDocument?.location.pathname === "/index.html";
}

function copyFragmentToFrame() {
  synchronizedFragment = location.hash;
  // A URL without "#" would reload the frame and discard the traces on its pads.
  frameWindow.location.replace(`/index.html${location.hash || (isPageLoaded() ? "#" : "")}`);
}

/** Must be polled: the page sets its fragment with `replaceState`, which fires no event. */
function copyFragmentFromFrame() {
  if (!isPageLoaded() || frameWindow.location.hash === synchronizedFragment) return;
  synchronizedFragment = frameWindow.location.hash;
  history.replaceState(null, "", synchronizedFragment || location.pathname);
}

/** @param {string} message The error text, or "" to hide the banner. */
function setErrorMessage(message) {
  errorBanner.hidden = !message;
  if (errorBanner.textContent === message) return;
  errorBanner.textContent = message;
  // The last line of a traceback is the exception.
  errorBanner.scrollTop = errorBanner.scrollHeight;
}

async function loadLatestBuild() {
  const response = await fetch("/state");
  const { buildId, error } = await response.json();
  setErrorMessage(error ? `The build failed:\n${error}` : "");
  if (!buildId || buildId === displayedBuildId) return;
  displayedBuildId = buildId;
  copyFragmentFromFrame();
  // Unlike navigation, a reload preserves the scroll position.
  if (isPageLoaded()) frameWindow.location.reload();
  else copyFragmentToFrame();
}

async function pollServer() {
  copyFragmentFromFrame();
  await loadLatestBuild().catch(() => setErrorMessage("The preview server has stopped."));
  setTimeout(pollServer, POLL_INTERVAL_MS);
}

/** A frame prints as one sheet, so a copy of its content is printed instead. */
function showPrintableCopy() {
  const page = frameWindow.document;
  frameWindow.dispatchEvent(new Event("beforeprint"));
  const copy = document.importNode(page.body, true);
  const canvases = page.querySelectorAll("canvas");
  copy.querySelectorAll("canvas").forEach((canvas, index) => {
    if (canvas.width && canvas.height) canvas.getContext("2d")?.drawImage(canvases[index], 0, 0);
  });
  copy.append(...[...page.querySelectorAll("style")].map((style) => style.cloneNode(true)));
  copy.dir = page.dir;
  // Removing the frame, unlike hiding it, would discard the traces on its pads.
  const wrapperBody = document.body;
  wrapperBody.hidden = true;
  wrapperBody.before(copy);
  const removeCopy = () => {
    copy.remove();
    wrapperBody.hidden = false;
  };
  addEventListener("afterprint", removeCopy, { once: true });
}

addEventListener("beforeprint", showPrintableCopy);
addEventListener("hashchange", () => {
  if (isPageLoaded()) copyFragmentToFrame();
});
frame.addEventListener("load", () => {
  document.title = frame.contentDocument?.title || document.title;
  frame.focus();
});
pollServer();
