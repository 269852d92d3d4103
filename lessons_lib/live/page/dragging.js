// What a mouse or a finger can drag: a slider's thumb, and a place on the picture.

const PIXELS_AHEAD = [5, 10, 15]; // of a drag on the picture
const THUMB = 0.65; // of a slider's height, as in explorer.css

// A press is followed until it is let go, wherever the pointer strays.
function followPointer(element, { onPress, onDrag, onHover, onCancel }) {
  const enabled = () => !element.matches(":disabled");
  const held = (event) => enabled() && element.hasPointerCapture(event.pointerId);
  element.onpointerdown = (event) => {
    if (event.button !== 0 || !enabled()) return;
    element.setPointerCapture(event.pointerId);
    onPress(event);
  };
  element.onpointermove = (event) => (held(event) ? onDrag(event) : onHover(event));
  element.onpointercancel = (event) => {
    if (held(event)) onCancel?.();
  };
}

function between([low, high], part) {
  return low + (high - low) * Math.min(1, Math.max(0, part));
}

// The browser's own slider, for keys and screen readers. The pointer is followed here, because
// Chromium would repaint the thumb for the press and the release before it read the kernel's answer.
function rangeRow(label, limits, { onInput, onPress, onHover }) {
  const input = make("input", { type: "range", "aria-label": label, step: 1, ...limits });
  const readout = make("span", { class: "lessons-value", "aria-hidden": true });
  const element = make("div", { class: "lessons-row" }, make("span", {}, label), input, readout);
  input.oninput = () => onInput(input.valueAsNumber);

  // The value under the pointer, and whether the thumb is there. Its centre stops short of each end.
  function under({ clientX }) {
    const { left, width, height } = input.getBoundingClientRect();
    const [min, max, step] = [input.min, input.max, input.step].map(Number);
    const [radius, travel] = [(THUMB * height) / 2, width - THUMB * height];
    const part = (clientX - left - radius) / travel;
    return {
      value: min + step * Math.round(between([0, max - min], part) / step),
      onThumb: Math.abs(part - (input.valueAsNumber - min) / (max - min)) * travel <= radius,
    };
  }

  function choose(value) {
    if (value !== input.valueAsNumber) onInput(value);
  }

  let shown, before;
  followPointer(input, {
    onPress(event) {
      event.preventDefault();
      input.focus({ preventScroll: true, focusVisible: false });
      before = shown;
      const { value, onThumb } = under(event);
      onPress?.(onThumb ? before : value);
      if (!onThumb) choose(value);
    },
    onDrag: (event) => choose(under(event).value),
    onHover: (event) => onHover?.(under(event).value),
    onCancel: () => choose(before), // The finger was on its way to scroll the page.
  });

  const show = (value, text) => {
    shown = value;
    if (input.valueAsNumber !== value) input.value = value;
    if (readout.textContent === text) return;
    readout.textContent = text;
    input.setAttribute("aria-valuetext", text);
  };
  return { element, input, show };
}

// A transparent patch over one pair of axes, which reports the pointer in data coordinates.
// `onMove` is also told the places that a drag is heading for.
function dragZone({ box: [left, bottom, width, height], x, y }, { onMove, onPress, onHover }) {
  const element = make("div", { class: "lessons-zone" });
  for (const [side, fraction] of Object.entries({ left, bottom, width, height })) {
    element.style[side] = `${100 * fraction}%`;
  }
  const locate = (event) => {
    const area = element.getBoundingClientRect();
    return [
      between(x, (event.clientX - area.left) / area.width),
      between(y, (area.bottom - event.clientY) / area.height),
    ];
  };
  let last;
  const placesAhead = ({ clientX, clientY }) => {
    const angle = Math.atan2(clientY - last.clientY, clientX - last.clientX);
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    return PIXELS_AHEAD.map((far) =>
      locate({ clientX: clientX + far * across, clientY: clientY + far * down }),
    );
  };
  followPointer(element, {
    onPress(event) {
      last = event;
      onPress(locate(event), event.pointerType);
    },
    onDrag(event) {
      onMove(locate(event), placesAhead(event));
      last = event;
    },
    onHover: (event) => onHover?.(locate(event)),
  });
  return element;
}
