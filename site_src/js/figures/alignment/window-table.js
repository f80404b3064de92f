import { computeWindowScores } from "../../analysis/window-table.js";
import { registerBinding } from "../../ui/views.js";

registerBinding("windows", computeWindowScores);
