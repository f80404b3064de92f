// The page's entry point. The figures that the page contains have registered their views by now.

import {
  getCurrentAnalysis,
  getCurrentAnalysisInSteps,
  getCurrentFile,
} from "./analysis/current.js";
import { getPaceContext } from "./analysis/pace.js";
import { getPageContext } from "./analysis/page-context.js";
import { findRemedyTargets } from "./analysis/remedy.js";
import { compare } from "./method/compare.js";
import { compareToReferences } from "./method/motion.js";
import { enqueueJob, startJobsEarly } from "./state/queue.js";
import { hasComparablePair } from "./state/selectors.js";
import { subscribeToState, updateState } from "./state/store.js";
import { showAlert } from "./ui/alert.js";
import { updateVisibleBindingsFirst } from "./ui/bindings.js";
import { mountControls } from "./ui/controls.js";
import { completeLayout } from "./ui/deferred-layout.js";
import { mountFileControls } from "./ui/files.js";
import { mountPads } from "./ui/pads.js";
import { expandDetailsForPrint } from "./ui/print.js";
import { updateViews } from "./ui/views.js";

/** @type {Analysis | undefined} */
let renderedAnalysis;

function renderState() {
  updateVisibleBindingsFirst({ page: getPageContext() });
  const analysis = getCurrentAnalysis();
  updateViews(analysis);
  if (analysis === renderedAnalysis) return;
  if (renderedAnalysis) showAlert("");
  renderedAnalysis = analysis;
  updateVisibleBindingsFirst({
    ...analysis.report,
    pace: getPaceContext(analysis),
    needs_remedy: findRemedyTargets(analysis),
  });
}

// The build rendered the example's results, so without a fragment the first analysis can wait.
let isRenderingPaused = !location.hash;
subscribeToState(() => {
  if (isRenderingPaused) return;
  // An attempt or a repeat leaves the analysis unchanged. Its result is in the views.
  if (getCurrentAnalysis() === renderedAnalysis) startJobsEarly();
  renderState();
});
completeLayout();
mountPads();
mountFileControls();
mountControls();
expandDetailsForPrint();
updateState({});
isRenderingPaused = false;
enqueueJob(renderState, function* () {
  yield* getCurrentAnalysisInSteps();
  yield;
  renderState();
});

// The public API. It returns copies, so callers cannot mutate the page's state.
Object.assign(window, {
  unrepeatable: {
    compare,
    compareToReferences,
    report: () => (hasComparablePair() ? structuredClone(getCurrentAnalysis().report) : null),
    file: () => structuredClone(getCurrentFile()),
  },
});
