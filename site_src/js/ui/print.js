import { findElements } from "./dom.js";

/** Opens every `details` element while printing, for browsers without `::details-content`. */
export function expandDetailsForPrint() {
  addEventListener("beforeprint", () => {
    for (const details of findElements("details:not([open])")) {
      details.toggleAttribute("open", true);
      addEventListener("afterprint", () => details.removeAttribute("open"), { once: true });
    }
  });
}
