// Makes RISE's page a lecture: runs the notebook, hides its wiring and fits each slide.
// <body data-deck> goes from "running" to "ready" or "failed".

const SLIDE_HEIGHT = 720;
const SMALLEST_SCALE = 0.7; // Below this the back row cannot read, and the slide scrolls instead.

// RISE keeps reveal.js to itself, but reveal.js takes orders by message.
const reveal = (method, ...args) => postMessage(JSON.stringify({ method, args }), location.origin);

export async function present(app, library) {
  await Promise.all([addStyle("slides.css"), addStyle("rise.css")]);
  await until(() => document.querySelector(".reveal.ready"));
  const panel = app.shell.currentWidget;
  const cells = panel.content.widgets;
  document.title = panel.title.label;
  reveal("configure", { maxScale: 10 });

  for (const cell of cells) {
    if (cell.model.getMetadata("tags")?.includes("wiring")) cell.addClass("wiring");
    const lines = cell.model.sharedModel.getSource().split("\n");
    cell.node.style.setProperty("--columns", Math.max(1, ...lines.map((line) => line.length)));
  }
  keepFitting(panel.node);
  // The speaker view's two previews are this page again, on the same kernel.
  if (window.top !== window) return;

  shareKeys(panel);
  const words = panel.model.getMetadata("lessons_deck");
  const status = document.body.appendChild(document.createElement("p"));
  status.className = "lessons-status";
  status.role = "status";
  const show = (state, text) => {
    document.body.dataset.deck = state;
    status.textContent = text;
  };

  show("running", words.running);
  const errors = await run(cells, panel.sessionContext, library).catch((error) => [`${error}`]);
  tidyNotes(panel.node);
  if (errors.length) show("failed", words.failed.replace("{error}", () => errors[0]));
  else show("ready", words.ready);
}

// Cell by cell, since "Run All" would move to the last slide.
async function run(cells, session, library) {
  const { CodeCell } = await library("@jupyterlab/cells");
  await session.ready;
  const errors = [];
  for (const cell of cells.filter((cell) => cell.model.type === "code")) {
    const reply = (await CodeCell.execute(cell, session))?.content;
    const expected = cell.model.getMetadata("tags")?.includes("raises-exception");
    if (reply?.status === "error" && !expected) errors.push(`${reply.ename}: ${reply.evalue}`);
  }
  return errors;
}

// A slide that is a little too tall shrinks. Never under the pointer: a slider would slip away.
function keepFitting(deck) {
  let held = false;
  const fit = () => {
    const slide = deck.querySelector("section.present section.present");
    if (held || !slide) return;
    const needed = SLIDE_HEIGHT / slide.offsetHeight;
    slide.style.scale = Math.min(1, Math.max(SMALLEST_SCALE, needed));
    slide.parentElement.classList.toggle("lessons-overfull", needed < SMALLEST_SCALE);
  };
  const sizes = new ResizeObserver(fit);
  deck.querySelectorAll("section section").forEach((slide) => sizes.observe(slide));
  deck.addEventListener("slidechanged", fit);
  addEventListener("pointerdown", () => (held = true), true);
  for (const release of ["pointerup", "pointercancel"]) {
    addEventListener(release, () => ((held = false), fit()), true);
  }
}

// Arrows belong to a focused slider; a clicker's keys still turn the slide.
function shareKeys(panel) {
  const turns = { PageDown: "next", PageUp: "prev", " ": "next" };
  const onKey = (event) => {
    const onSlider = event.target.matches?.("input[type=range]");
    const onButton = event.target.matches?.(".jp-OutputArea :is(summary, button, input, select)");
    if (onButton && (event.key === "Enter" || (event.key === " " && !onSlider))) {
      return event.stopPropagation(); // The browser presses it; Jupyter and the deck keep out.
    }
    if (!onButton || !(event.key in turns)) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    panel.content.node.focus();
    reveal(event.shiftKey ? "prev" : turns[event.key]);
  };
  addEventListener("keydown", onKey, true);
}

// The speaker view copies a slide's first <aside> into a window that has no styles. Give it all
// the slide's notes once, without their editors, and with maths as MathML.
function tidyNotes(deck) {
  for (const slide of deck.querySelectorAll("section section")) {
    const asides = [...slide.querySelectorAll("aside.notes")];
    if (!asides.length) continue;
    const notes = document.createElement("aside");
    notes.className = "notes";
    for (const aside of asides) {
      aside.className = "reveal-skip";
      notes.append(aside.querySelector(".jp-RenderedMarkdown")?.cloneNode(true) ?? "");
    }
    for (const formula of notes.querySelectorAll("mjx-container")) {
      formula.replaceWith(formula.querySelector("math") ?? formula);
    }
    slide.append(notes);
  }
}

function addStyle(name) {
  const link = document.head.appendChild(document.createElement("link"));
  Object.assign(link, { rel: "stylesheet", href: new URL(name, import.meta.url) });
  return new Promise((resolve) => (link.onload = resolve));
}

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 30));
}
