// Marks the panel while Python has not answered, so that old results never sit beside new choices.

function render({ model, el }) {
  const words = model.get("words");
  for (const state of ["gone", "waiting"]) {
    const notice = { className: `lessons-problem lessons-${state}`, textContent: words[state] };
    el.append(Object.assign(document.createElement("p"), notice));
  }
  const panel = () => el.closest(".lessons-panel");
  const results = () => panel().querySelector(".widget-tab-contents");
  let asked = null;

  // Python answers in order: once before the control's own message, and once after its work.
  function ask({ type, target }) {
    if (!panel()?.contains(target) || (type !== "change" && !target.closest(".lm-TabBar"))) return;
    panel().dataset.waiting = "";
    // Emptied and refilled, the results would make the page below jump twice.
    results().style.minHeight = `${results().offsetHeight}px`;
    const id = (asked = String(Math.random())); // answers reach every view of this widget
    model.send({ id, done: false });
    setTimeout(() => model.send({ id, done: true }));
  }

  model.on("msg:custom", ({ id, done }) => {
    if (id !== asked || !panel()) return;
    if (done) results().style.minHeight = "";
    else delete panel().dataset.waiting;
  });
  // This view is drawn before it is placed in the panel, so it listens from the document.
  const removal = new AbortController();
  for (const type of ["change", "pointerdown"]) {
    document.addEventListener(type, ask, { capture: true, signal: removal.signal });
  }
  document.addEventListener("focusin", () => panel() && shareKeys(panel()), { signal: removal.signal });
  return () => removal.abort();
}

export default { render };
