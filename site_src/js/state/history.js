// A linear undo and redo history of unlimited length, used by the page and by `collect`.

/** @template Entry a snapshot of the part of the state that one edit changes */
export class EditHistory {
  /**
   * @param {(entry: Entry) => Entry} readEntry returns the current values of what `entry` changes
   * @param {(entry: Entry) => void} writeEntry applies `entry` to the state
   */
  constructor(readEntry, writeEntry) {
    this.readEntry = readEntry;
    this.writeEntry = writeEntry;
    /** @type {Entry[]} */
    this.undoStack = [];
    /** @type {Entry[]} */
    this.redoStack = [];
  }

  /** Applies `entry` as a new step, which discards the steps that were undone. @param {Entry} entry */
  commit(entry) {
    this.redoStack = [];
    this.swapEntry(entry, this.undoStack);
  }

  clear() {
    this.undoStack = [];
    this.redoStack = [];
  }

  undo() {
    this.swapEntry(this.undoStack.pop(), this.redoStack);
  }

  redo() {
    this.swapEntry(this.redoStack.pop(), this.undoStack);
  }

  /** Applies `entry`, if any, and pushes its inverse on `stack`. @param {Entry | undefined} entry @param {Entry[]} stack */
  swapEntry(entry, stack) {
    if (!entry) return;
    stack.push(this.readEntry(entry));
    this.writeEntry(entry);
  }
}
