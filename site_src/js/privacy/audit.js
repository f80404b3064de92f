// Counts this page's attempts to access a network. This module runs before all other code.
// The Content-Security-Policy blocks most attempts; the counter makes them visible.
// An import would run first, so its messages come from `data-*` attributes instead.

const attemptCounts = { real: 0, proof: 0 };
// A data: URL has no host, so nothing is sent even if the browser ignores the policy.
const TEST_URL = "data:,proof";
let isSendingTestRequest = false;
let pendingTestViolations = 0;

/** @param {string} channel a key of the messages in `audit.latest` @param {string} [name] */
function recordAttempt(channel, name = "", isTest = isSendingTestRequest) {
  const kind = isTest ? "proof" : "real";
  attemptCounts[kind]++;
  for (const element of document.querySelectorAll(
    isTest ? "[data-audit-proof]" : "[data-audit-count]",
  )) {
    element.textContent = String(attemptCounts[kind]);
  }
  const latestElement = document.querySelector(`[data-audit-last=${kind}]`);
  const template = latestElement?.closest(".audit")?.getAttribute(`data-${channel}`);
  if (latestElement && template) latestElement.textContent = template.replace("{name}", name);
}

/** @param {JsonValue} owner @param {string} name */
function instrumentFunction(owner, name, displayName = name, channel = "call") {
  if (!owner?.[name]) return;
  owner[name] = new Proxy(owner[name], {
    apply(target, thisArgument, args) {
      recordAttempt(channel, displayName);
      return Reflect.apply(target, thisArgument, args);
    },
    construct(target, args, newTarget) {
      recordAttempt(channel, displayName);
      return Reflect.construct(target, args, newTarget);
    },
  });
}

for (const name of [
  "fetch",
  "WebSocket",
  "WebTransport",
  "EventSource",
  "RTCPeerConnection",
  "webkitRTCPeerConnection",
]) {
  instrumentFunction(window, name);
}
instrumentFunction(window, "open", "window.open");
instrumentFunction(XMLHttpRequest.prototype, "open", "XMLHttpRequest.open");
instrumentFunction(XMLHttpRequest.prototype, "send", "XMLHttpRequest.send");
instrumentFunction(Navigator.prototype, "sendBeacon");
instrumentFunction(window.ServiceWorkerContainer?.prototype, "register", "", "worker");
// form.submit() fires no submit event; every other way of submitting a form does.
instrumentFunction(HTMLFormElement.prototype, "submit", "", "form");
addEventListener("submit", () => recordAttempt("form"), true);

addEventListener("securitypolicyviolation", (event) => {
  const isTest = pendingTestViolations > 0 && event.blockedURI.startsWith("data");
  if (isTest) pendingTestViolations--;
  recordAttempt("policy", event.effectiveDirective, isTest);
});

addEventListener("load", () => {
  new PerformanceObserver((list) => {
    for (const { name } of list.getEntries()) recordAttempt("resource", "", name === TEST_URL);
  }).observe({ type: "resource" });
});

/** Fetches `TEST_URL`. The attempt is counted separately from real ones. */
function sendTestRequest() {
  isSendingTestRequest = true;
  pendingTestViolations++;
  // The policy is expected to reject the request.
  fetch(TEST_URL).catch(() => {});
  isSendingTestRequest = false;
}

document.querySelector('[data-action="prove"]')?.addEventListener("click", sendTestRequest);
