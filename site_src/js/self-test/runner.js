// Runs the self-test cases. Passing cases stay folded; failing ones move to an open list.

import { SELF_TEST_CASES } from "../core/page-data.js";
import { enqueueJob } from "../state/queue.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement, findElements, onAction } from "../ui/dom.js";
import { runCase } from "./cases.js";

const rows = findElements("[data-check]");
const foldedList = findElement(".check details > ul");
const failureList = findElement(".check .failures");

function* runAllCases() {
  updateBindings({ self_test: { state: "running" } });
  for (const row of rows) row.dataset.state = "running";
  foldedList.append(...rows);
  for (const [index, row] of rows.entries()) {
    const { passed, lines } = yield* runCase(SELF_TEST_CASES[index]);
    row.dataset.state = passed ? "pass" : "fail";
    findElement("ul", row).replaceChildren(
      ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
    );
    if (!passed) failureList.append(row);
  }
  const failed = failureList.children.length;
  updateBindings({ self_test: { state: failed ? "fail" : "pass", failed, total: rows.length } });
}

function startSelfTest() {
  enqueueJob("self-test", runAllCases, true);
}

onAction("check", startSelfTest);
startSelfTest();
