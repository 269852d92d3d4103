// Each control returns its element and a function that shows a position.
// `link` ties it to the explorer: get and set its position, and say which positions to expect.

// Every guess costs the kernel a frame, and a hub has a whole class to serve.
const STEPS_AHEAD = [1, -1, 2, 3, 4]; // in the direction of the last move
const AROUND_POINTER = [0, 1, -1];
const MOST_OPTIONS_AHEAD = 12;

const KEYS_USED = {
  range: /^(Arrow.*|Home|End|Page.*)$/,
  "select-one": /^(Arrow.*|Home|End|Page.*|Enter|.)$/, // a letter picks an option
  checkbox: /^ $/,
  button: /^( |Enter)$/,
};

function usesKey({ target, key, ctrlKey, metaKey, altKey, shiftKey }) {
  const shortcut = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  return !shortcut && KEYS_USED[target.type]?.test(key);
}

function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(text, onClick) {
  const element = make("button", { type: "button" }, text);
  element.onclick = onClick;
  return element;
}

function nearestIndex(numbers, target) {
  const distances = numbers.map((number) => Math.abs(number - target));
  return distances.indexOf(Math.min(...distances));
}

function stopsAround(stops, index, steps) {
  return steps.flatMap((step) => stops[index + step] ?? []);
}

function playButton(stops, link) {
  const pace = Math.min(250, Math.max(50, 7000 / stops.length));
  let timer = null;
  const stop = () => {
    clearInterval(timer);
    timer = null;
    element.textContent = link.words.play;
  };
  const step = () => {
    const next = stops.find((position) => position > link.get());
    if (next === undefined || !element.isConnected) stop();
    else if (link.settled()) link.set(next);
  };
  const element = button(link.words.play, () => {
    if (timer) return stop();
    element.textContent = link.words.pause;
    link.set(stops[0]);
    timer = setInterval(step, pace);
  });
  return { element, stop };
}

function slider(control, link) {
  const { offered } = control;
  const here = () => nearestIndex(offered, link.get());
  let heading = 1;
  const nextStops = () => stopsAround(offered, here(), STEPS_AHEAD.map((step) => heading * step));

  const player = control.play ? playButton(offered, link) : null;
  const row = rangeRow(control.label, { min: 0, max: offered.length - 1 }, {
    onInput(index) {
      player?.stop();
      heading = index < here() ? -1 : 1;
      link.set(offered[index]);
    },
    onPress(index) {
      player?.stop();
      if (index !== here()) link.jumping(offered[index]);
    },
    onHover: (index) => link.expect("pointer", () => stopsAround(offered, index, AROUND_POINTER)),
  });
  row.input.onfocus = () => link.expect("focus", nextStops);
  if (player) row.element.append(player.element);
  const show = (at) => row.show(nearestIndex(control.offered, at), control.texts[at]);
  return { element: row.element, show, stop: player?.stop };
}

function choice(control, link) {
  const options = control.offered.map((at) => make("option", { value: at }, control.texts[at]));
  const menu = make("select", { "aria-label": control.label }, ...options);
  menu.onchange = () => link.set(Number(menu.value));
  const likely = () => control.offered.slice(0, MOST_OPTIONS_AHEAD);
  menu.onpointerenter = () => link.expect("pointer", likely);
  menu.onfocus = () => link.expect("focus", likely);
  const element = make("div", { class: "lessons-row" }, make("span", {}, control.label), menu);
  return { element, show: (at) => (menu.value = at) };
}

function several(control, link) {
  const boxes = control.texts.map(() => make("input", { type: "checkbox" }));
  const labels = boxes.map((box, index) => make("label", {}, box, control.texts[index]));
  const group = { class: "lessons-several", "aria-label": control.label };
  const element = make("fieldset", group, ...labels);
  element.onchange = () => link.set(boxes.flatMap((box, index) => (box.checked ? [index] : [])));
  boxes.forEach((box, index) => {
    const toggled = () => [[...boxes.keys()].filter((at) => boxes[at].checked !== (at === index))];
    labels[index].onpointerenter = () => link.expect("pointer", toggled);
    box.onfocus = () => link.expect("focus", toggled);
  });
  const show = (chosen) => boxes.forEach((box, index) => (box.checked = chosen.includes(index)));
  return { element, show };
}
