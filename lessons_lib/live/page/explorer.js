// Lays out one explorer: controls, the two layers of the picture, and the text below.

const KINDS = { slider, choice, several, points };
const REST_MS = 30; // A pointer that is only crossing the picture is not worth a frame.
const PATIENCE_MS = 2000;

// `adjust(positions, namesChanged)` lets a page that lacks some frames choose the nearest it has.
function mountExplorer(host, scene, ask, { adjust = (next) => next } = {}) {
  const { controls, words } = scene;
  let positions = scene.start;
  const startKey = JSON.stringify(positions);
  // What the pointer and the keyboard are about to do: each gives the likeliest changes first.
  const expected = { pointer: null, focus: null };
  // The first slider is the one that a section is about.
  const first = Object.keys(controls).find((name) => controls[name].kind === "slider");
  let tapped = null; // the slider on which a press last found no frame ready
  let failed = false;
  let patience = null;

  const background = make("img", { alt: scene.alt, draggable: false });
  background.src = `data:image/svg+xml,${encodeURIComponent(scene.background)}`;
  const layer = make("div", { class: "lessons-layer", "aria-hidden": true });
  // A shadow root keeps each frame's ids and styles apart from every other explorer's.
  const shadow = layer.attachShadow({ mode: "open" });
  const picture = make("div", { class: "lessons-picture" }, background, layer);
  picture.style.setProperty("--aspect", scene.aspect);
  const readout = make("div", { class: "lessons-readout", role: "status" });
  const printed = make("pre", { class: "lessons-printed" });
  const panel = make("div", { class: "lessons-controls" });
  // A deck would take a finger's drag for a swipe.
  const root = make("div", { class: "lessons-explorer", "data-prevent-swipe": "" });

  function say(lines) {
    readout.replaceChildren(...lines.map((line) => make("div", {}, line)));
  }

  function paint(frame, key, newest) {
    clearTimeout(patience);
    patience = null;
    failed = frame.failed;
    shadow.innerHTML = frame.svg.replace("<svg", '<svg style="width:100%;height:100%"');
    say(frame.lines);
    printed.textContent = frame.printed ?? "";
    root.classList.toggle("lessons-failed", failed);
    root.dataset.frame = key;
    root.dataset.settled = newest;
  }

  function guesses() {
    if (failed) return [];
    const hinted = Object.values(expected).flatMap((likely) => likely?.() ?? []);
    const changes = hinted.length ? hinted : firstSteps();
    const presets = scene.presets.map(([text, preset]) => preset);
    return [...changes.map((change) => ({ ...positions, ...change })), ...presets];
  }

  function firstSteps() {
    if (!first) return [];
    const { offered } = controls[first];
    const here = nearestIndex(offered, positions[first]);
    return stopsAround(offered, here, [1, -1]).map((stop) => ({ [first]: stop }));
  }

  // A finger lands anywhere on a track, with no warning: most likely on the one where it last
  // did, or else on the first, until another control has moved.
  function track() {
    const name = tapped ?? first;
    const othersAtStart = JSON.stringify({ ...positions, [name]: scene.start[name] }) === startKey;
    if (failed || !name || !(tapped || othersAtStart)) return [];
    return controls[name].offered.map((stop) => ({ ...positions, [name]: stop }));
  }

  function expect(source, likelyChanges) {
    expected[source] = likelyChanges;
    frames.lookAheadSoon();
  }

  const frames = frameKeeper(ask, paint, guesses, track);

  function moveTo(next) {
    if (JSON.stringify(next) === JSON.stringify(positions)) return;
    positions = next;
    root.dataset.settled = false;
    patience ??= setTimeout(() => say([words.waiting]), PATIENCE_MS);
    frames.want(positions);
    showControls();
  }

  function change(changes) {
    if (!(tapped in changes)) tapped = null;
    moveTo(adjust({ ...positions, ...changes }, Object.keys(changes)));
  }

  const parts = Object.entries(controls).map(([name, control]) => {
    if (["slider", "choice"].includes(control.kind)) control.offered ??= [...control.texts.keys()];
    const part = KINDS[control.kind](control, {
      words,
      settled: frames.settled,
      get: () => positions[name],
      set: (position) => change({ [name]: position }),
      jumping(position) {
        if (!frames.has({ ...positions, [name]: position })) tapped = name;
      },
      expect: (source, likely) => expect(source, () => likely().map((at) => ({ [name]: at }))),
    });
    if (control.locked) part.element.disabled = true;
    else if (part.zone) picture.append(part.zone);
    part.element.onpointerleave = () => expect("pointer", null);
    panel.append(part.element);
    return { name, ...part };
  });

  function showControls() {
    for (const part of parts) part.show(positions[part.name]);
  }

  for (const drag of scene.drags) {
    const stopAt = (name, value) => name && { [name]: nearestIndex(controls[name].stops, value) };
    const stopsAt = ([x, y]) => ({ ...stopAt(drag.x, x), ...stopAt(drag.y, y) });
    let resting;
    const zone = dragZone(drag.zone, {
      onPress: (place) => change(stopsAt(place)),
      onMove(place, placesAhead) {
        clearTimeout(resting);
        change(stopsAt(place));
        expect("pointer", () => placesAhead.map(stopsAt));
      },
      onHover(place) {
        clearTimeout(resting);
        resting = setTimeout(() => expect("pointer", () => [stopsAt(place)]), REST_MS);
      },
    });
    zone.onpointerleave = () => expect("pointer", null);
    picture.append(zone);
  }

  const buttons = [...scene.presets, [words.reset, scene.start]].map(([text, preset]) =>
    button(text, () => {
      for (const part of parts) part.stop?.();
      tapped = null;
      moveTo(preset);
    }),
  );
  panel.append(make("div", { class: "lessons-buttons lessons-presets" }, ...buttons));

  root.onpointermove = frames.stir;
  root.addEventListener("focusout", () => (expected.focus = null));
  // A key that works the control in focus must not also work the notebook. All others do.
  root.onkeydown = (event) => {
    if (usesKey(event)) event.stopPropagation();
  };
  // The text may grow but never shrinks, so the page below does not jump about.
  new ResizeObserver(() => (readout.style.minHeight = `${readout.clientHeight}px`)).observe(readout);

  root.append(panel, picture, readout, printed);
  host.append(root);
  frames.start(positions, scene.frame);
  showControls();
  return frames;
}
