// In a chapter, Run All leaves the reader in place, a picture with no kernel offers to wake, and a
// cell that is run on a fresh kernel gets the cells above it. The contents page stays up to date.
// A press on an explorer's slider selects its cell alone. Other notebooks are left as they are.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
// For outputs that were saved with no label of their own.
const WAKE_LABEL = "This picture is asleep. Click to run the notebook and wake it.";

export function plugin({ INotebookTracker, NotebookActions }) {
  return {
    id: "lessons-notebook:chapter",
    autoStart: true,
    requires: [INotebookTracker],
    activate(app, notebooks) {
      const href = new URL("chapter.css", import.meta.url);
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
      stayPutOnRunAll(NotebookActions);
      catchUpOnFreshKernel(NotebookActions, notebooks);
      notebooks.widgetAdded.connect((_, panel) => offerToWake(panel, app.commands));
      notebooks.widgetAdded.connect((_, panel) => deselectAtSliders(panel.content));
      notebooks.currentChanged.connect((_, panel) => refreshProgress(panel, app.serviceManager.contents));
    },
  };
}

function indexOfCell(notebook, text) {
  return notebook.widgets.findIndex((cell) => cell.model.sharedModel.getSource().includes(text));
}

function isChapter(notebook) {
  return indexOfCell(notebook, "open_chapter(") >= 0;
}

// JupyterLab's own Run All goes to the last cell.
function stayPutOnRunAll(actions) {
  const { runAll, runCells } = actions;
  actions.runAll = (notebook, ...rest) =>
    isChapter(notebook) ? runCells(notebook, notebook.widgets, ...rest) : runAll(notebook, ...rest);
}

// An explorer's slider keeps a press to itself, so cells that were selected before would stay so.
function deselectAtSliders(notebook) {
  notebook.node.addEventListener("pointerdown", ({ target }) => {
    if (target.matches(".lessons-row input")) notebook.deselectAll();
  });
}

// A student who comes back goes straight to an exercise, on a kernel that has never met the tutor.
function catchUpOnFreshKernel(actions, notebooks) {
  const catchingUp = new WeakSet();
  actions.executed.connect(async (_, { notebook, cell, error }) => {
    if (error?.errorName !== "NameError" || !isChapter(notebook) || catchingUp.has(notebook)) return;
    const index = notebook.widgets.indexOf(cell);
    const session = notebooks.find((panel) => panel.content === notebook)?.sessionContext;
    if (!session || index <= indexOfCell(notebook, "open_chapter(")) return;
    catchingUp.add(notebook);
    try {
      const question = { code: "tutor", cursor_pos: 0, detail_level: 0 };
      const reply = await session.session.kernel.requestInspect(question);
      if (reply.content.found) return;
      const active = notebook.activeCell;
      await actions.runCells(notebook, notebook.widgets.slice(0, index + 1), session);
      if (notebook.activeCell === active) await notebook.scrollToItem(index, "center");
    } finally {
      catchingUp.delete(notebook);
    }
  });
}

// The contents page stays open while chapters are worked on. The server makes its list on each read.
async function refreshProgress(panel, contents) {
  if (!panel?.context.isReady) return;
  const shown = panel.content.widgets[indexOfCell(panel.content, "show_progress(")]?.model;
  if (shown?.type !== "code") return;
  const { content } = await contents.get(panel.context.path, { type: "notebook", content: true });
  const fresh = content.cells.find((cell) => cell.id === shown.id);
  if (!fresh?.outputs?.length) return;
  const { dirty } = panel.model;
  shown.outputs.fromJSON(fresh.outputs);
  panel.model.dirty = dirty;
}

async function offerToWake(panel, commands) {
  const notebook = panel.content;
  const buttons = new WeakMap(); // one for each cell
  const orphans = new WeakSet(); // outputs whose kernel has gone
  const outputsOf = (cell) => {
    const { outputs } = cell.model;
    return Array.from({ length: outputs.length }, (_, index) => outputs.get(index));
  };
  const codeCells = () => notebook.widgets.filter((cell) => cell.model.type === "code");
  const isAsleep = (output) =>
    output.metadata.lessons_lib && (!output.data[WIDGET_VIEW] || orphans.has(output));

  async function wake(cell) {
    const index = notebook.widgets.indexOf(cell);
    notebook.activeCellIndex = index;
    await commands.execute("notebook:run-all-cells");
    // The outputs above have been emptied and filled again, which moves the page.
    if (notebook.activeCell === cell) await notebook.scrollToItem(index, "center");
  }

  function update(cell) {
    const asleep = outputsOf(cell).find(isAsleep);
    cell.outputArea.toggleClass("lessons-asleep", Boolean(asleep));
    if (!asleep) return buttons.get(cell).remove();
    buttons.get(cell).textContent = asleep.metadata.lessons_lib.wake ?? WAKE_LABEL;
    cell.outputArea.node.append(buttons.get(cell));
  }

  function watchNewCells() {
    for (const cell of codeCells().filter((cell) => !buttons.has(cell))) {
      const button = document.createElement("button");
      Object.assign(button, { className: "lessons-wake", onclick: () => wake(cell) });
      buttons.set(cell, button);
      cell.model.outputs.changed.connect(() => update(cell), cell);
      update(cell);
    }
  }

  function kernelHasGone() {
    for (const cell of codeCells()) {
      outputsOf(cell).forEach((output) => orphans.add(output));
      update(cell);
    }
  }

  await panel.context.ready;
  watchNewCells();
  panel.model.cells.changed.connect(watchNewCells);
  panel.sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && kernelHasGone());
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) kernelHasGone();
  });
}
