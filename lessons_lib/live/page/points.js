// Points to drag, add and relabel on the picture, with sliders and buttons that do the same.

const GRAB_PIXELS = { touch: 24, other: 14 };

function points(control, link) {
  const { x, y } = control.zone;
  const { words } = link;
  const labelled = link.get()[0].length > 2;
  const fraction = (value, [low, high]) => (value - low) / (high - low);
  let chosen = 0;

  const replace = (point) => link.set(link.get().with(chosen, point));
  const moveTo = (place) => replace([...place, ...link.get()[chosen].slice(2)]);
  const choose = (index) => {
    chosen = index;
    show(link.get());
  };
  const add = (place) => {
    const all = link.get();
    if (all.length >= control.most) return;
    const label = all[chosen].slice(2);
    chosen = all.length;
    link.set([...all, [...place, ...label]]);
  };
  const remove = () => {
    if (link.get().length > control.fewest) link.set(link.get().toSpliced(chosen, 1));
  };
  const relabel = () => replace(link.get()[chosen].with(2, 1 - link.get()[chosen][2]));
  const press = (place, pointerType) => {
    const { width, height } = zone.getBoundingClientRect();
    const gap = (point, axis, span) => fraction(point[axis], span) - fraction(place[axis], span);
    const pixels = link.get().map((p) => Math.hypot(gap(p, 0, x) * width, gap(p, 1, y) * height));
    const nearest = nearestIndex(pixels, 0);
    if (pixels[nearest] < (GRAB_PIXELS[pointerType] ?? GRAB_PIXELS.other)) choose(nearest);
    else add(place);
  };

  const zone = dragZone(control.zone, { onMove: moveTo, onPress: press });
  const ring = make("div", { class: "lessons-ring" });
  zone.append(ring);
  if (labelled) zone.ondblclick = relabel;

  const coordinate = (label, axis, [min, max]) =>
    rangeRow(label, { min, max, step: (max - min) / 100 }, {
      onInput: (value) => replace(link.get()[chosen].with(axis, value)),
    });
  const number = rangeRow(words.point, { min: 0 }, { onInput: choose });
  const coordinates = [coordinate(words.across, 0, x), coordinate(words.up, 1, y)];
  const buttons = make(
    "div",
    { class: "lessons-buttons" },
    button(words.add, () => add([(x[0] + x[1]) / 2, (y[0] + y[1]) / 2])),
    button(words.remove, remove),
    labelled ? button(words.relabel, relabel) : "",
  );

  function show(all) {
    chosen = Math.min(chosen, all.length - 1);
    const point = all[chosen];
    number.input.max = all.length - 1;
    number.show(chosen, `${chosen + 1} / ${all.length}`);
    coordinates.forEach((row, axis) => row.show(point[axis], point[axis].toFixed(2)));
    ring.style.left = `${100 * fraction(point[0], x)}%`;
    ring.style.bottom = `${100 * fraction(point[1], y)}%`;
  }

  const rows = [number, ...coordinates].map((row) => row.element);
  const group = { class: "lessons-controls", "aria-label": control.label };
  return { element: make("fieldset", group, ...rows, buttons), zone, show };
}
