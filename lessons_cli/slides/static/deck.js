// Makes RISE's page a lecture: hides the notebook's wiring, runs it, and lets its code be edited.

import { Runner } from "./runner.js";
import { joinAsPreview, leadSpeakerView, tidyNotes } from "./speaker.js";
import { StatusBar } from "./status.js";

// RISE keeps reveal.js to itself, but reveal.js takes orders by message.
function revealIn(target) {
  return (method, ...args) => target.postMessage(JSON.stringify({ method, args }), location.origin);
}
const reveal = revealIn(window);

// `place` is the end of the address that the page was opened at, which names a slide.
export async function present(app, library, place) {
  const loaded = Promise.all([
    load("link", { rel: "stylesheet", href: beside("slides.css") }),
    load("link", { rel: "stylesheet", href: beside("rise.css") }),
    load("script", { src: beside("slides.js") }),
  ]);
  // Now, so as to hear messages before reveal.js does.
  leadSpeakerView((view) => loaded.then(() => lecture.takeKeys(reveal, () => {}, view)));
  await loaded;
  await until(() => document.querySelector(".reveal.ready"));
  const panel = app.shell.currentWidget;
  document.title = panel.title.label;
  reveal("configure", { ...lecture.size, keyboard: false });
  // Jupyter resizes the panel only after reveal.js has heard that the window changed.
  new ResizeObserver(() => reveal("layout")).observe(panel.node);

  for (const cell of panel.content.widgets) {
    if (cell.model.getMetadata("tags")?.includes("wiring")) cell.addClass("wiring");
    const lines = cell.model.sharedModel.getSource().split("\n");
    cell.node.style.setProperty("--columns", Math.max(1, ...lines.map((line) => line.length)));
  }
  lecture.continueHeadings();
  lecture.keepFitting();
  if (window.top !== window) {
    lecture.takeKeys(revealIn(window.top.opener), () => {});
    return joinAsPreview(window.top.opener);
  }

  if (place) {
    // RISE has gone to the first slide. Go back at once, before reveal.js rewrites the address.
    location.hash = place;
    dispatchEvent(new HashChangeEvent("hashchange"));
  }
  lecture.takeKeys(reveal, () => {
    tidyNotes();
    app.commands.execute("RISE:notes-open");
  });
  const { CodeCell } = await library("@jupyterlab/cells");
  const status = new StatusBar(panel.model.getMetadata("lessons_deck"));
  const runner = new Runner(panel, CodeCell, status);
  status.addButton("stop", () => runner.stop());
  status.addButton("rerun", () => runner.runAllAgain());
  status.addButton("restart", () => runner.restart());
  allowEditing(panel, app.commands, runner, status);
  await runner.start();
  // Their formulas have been typeset by now.
  lecture.continueHeadings();
  tidyNotes();
}

function allowEditing(panel, commands, runner, status) {
  const cells = panel.content.widgets;
  // Outside an editor the notebook's shortcuts are off: they would delete cells and fold headings.
  const notebookKeys = commands.processKeydownEvent.bind(commands);
  commands.processKeydownEvent = (event) => {
    if (event.target.closest(".cm-editor, .jp-Dialog")) notebookKeys(event);
  };
  const onKey = (event) => {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    const cell = target.closest(".cm-editor") && cells.find((cell) => cell.node.contains(target));
    if (command && key === "s") status.warnNotSaved();
    else if (!cell) return;
    else if (key === "Escape") target.blur();
    else if (command && /^z$/i.test(key)) cell.editor[event.shiftKey ? "redo" : "undo"]();
    else if (key === "Enter" && (command || event.shiftKey || event.altKey)) {
      target.blur(); // so that the next Space turns the slide
      runner.runAgain(cell);
    } else if (!leavesEditor(event, cell.editor)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", onKey, true);
  for (const cell of cells) {
    cell.model.sharedModel.changed.connect((_, change) => change.sourceChange && status.warnNotSaved());
  }
  // Jupyter's menu would cut and delete cells, so a right click gets the browser's.
  document.body.toggleAttribute("data-jp-suppress-context-menu", true);
  // A double click would turn a slide back into its Markdown.
  const keepRendered = (event) => event.target.closest(".jp-MarkdownCell") && event.stopPropagation();
  addEventListener("dblclick", keepRendered, true);
}

// Jupyter would go on to the next cell, which may be on another slide.
function leavesEditor({ key, shiftKey }, editor) {
  const edge = { ArrowUp: 0, ArrowDown: editor.lineCount - 1 }[key];
  return !shiftKey && editor.getCursorPosition().line === edge;
}

const beside = (name) => new URL(name, import.meta.url);

function load(tag, attributes) {
  return new Promise((onload) => {
    document.head.append(Object.assign(document.createElement(tag), attributes, { onload }));
  });
}

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 30));
}
