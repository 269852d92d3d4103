// Gets the frame for the newest positions, and keeps likely next frames ready.
// `ask(positions, ahead)` resolves to { frame, keep }; frame is null if looking ahead is declined.
// `guesses()` gives the likeliest positions, and `track()` all those along one slider.

const MOST_KEPT = 200;
const MOST_OPEN = 2; // the kernel draws one frame while the last is on its way
const LONGEST_TRACK = MOST_KEPT / 2;
const CALM_MS = 300; // A track waits for a pause, so that it never holds up a real move.
const TRACK_MS = 1000; // A track that would take longer, as on a busy hub, is left undrawn.

function frameKeeper(ask, paint, guesses, track) {
  const kept = new Map();
  const onTheWay = new Map();
  let wanted, wantedKey, paintedKey, idleTimer;
  let era = 0; // counts the times that kept frames were dropped
  let moves = 0;
  let calmTimer = null;
  let pace = 0; // a moving average of the milliseconds that a frame takes to come
  let paintedMove = 0;
  const asked = new Set();
  const refused = new Set(); // guesses that gave no frame to keep

  function keep(key, frame) {
    kept.delete(key);
    kept.set(key, frame);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  }

  function request(positions, ahead) {
    const key = JSON.stringify(positions);
    if (onTheWay.has(key)) return onTheWay.get(key);
    const [askedIn, askedAt] = [era, performance.now()];
    const coming = ask(positions, ahead).then((answer) => {
      if (askedIn !== era) return null;
      pace += (performance.now() - askedAt - pace) / 4;
      onTheWay.delete(key);
      if (answer.keep && !answer.frame.failed) keep(key, answer.frame);
      return answer.frame;
    });
    onTheWay.set(key, coming);
    return coming;
  }

  function present(key, frame, move = moves) {
    [paintedKey, paintedMove] = [key, move];
    paint(frame, key, key === wantedKey);
  }

  // Each request is for the newest positions, and few are open: a drag leaves no backlog.
  async function catchUp() {
    if (kept.has(wantedKey)) {
      keep(wantedKey, kept.get(wantedKey));
      present(wantedKey, kept.get(wantedKey));
      return lookAheadAfterPaint();
    }
    if (asked.has(wantedKey) || asked.size >= MOST_OPEN) return;
    const [key, move] = [wantedKey, moves];
    asked.add(key);
    const frame = await request(wanted, false);
    asked.delete(key);
    if (frame && key === wantedKey) present(key, frame);
    else if (frame && move > paintedMove) present(key, frame, move);
    if (paintedKey !== wantedKey) catchUp();
    else lookAheadAfterPaint();
  }

  // One guess at a time, so that a real move never waits behind more than one frame.
  async function lookAhead() {
    idleTimer = null;
    if (onTheWay.size) return;
    const next = guesses().find(isNew) ?? nextOnTrack();
    if (!next) return;
    const [key, askedIn] = [JSON.stringify(next), era];
    await request(next, true);
    if (askedIn !== era) return;
    if (!kept.has(key)) refused.add(key);
    if (!asked.has(key)) lookAheadSoon();
  }

  function isNew(positions) {
    const key = JSON.stringify(positions);
    return !kept.has(key) && !refused.has(key);
  }

  function nextOnTrack() {
    const stops = track();
    // After one failure there may be more, and an endless loop takes seconds to stop.
    if (calmTimer || refused.size || stops.length > LONGEST_TRACK) return null;
    const undrawn = stops.filter(isNew);
    return undrawn.length * pace < TRACK_MS ? undrawn[0] : null;
  }

  function lookAheadSoon() {
    idleTimer ??= setTimeout(lookAhead);
  }

  function stir() {
    clearTimeout(calmTimer);
    calmTimer = setTimeout(() => {
      calmTimer = null;
      lookAheadSoon();
    }, CALM_MS);
  }

  // Not before, or the kernel would take a processor from the browser while it paints.
  function lookAheadAfterPaint() {
    requestAnimationFrame(lookAheadSoon);
  }

  return {
    lookAheadSoon,
    stir,
    has: (positions) => kept.has(JSON.stringify(positions)),
    settled: () => paintedKey === wantedKey,
    start(positions, frame) {
      [wanted, wantedKey] = [positions, JSON.stringify(positions)];
      present(wantedKey, frame);
    },
    want(positions) {
      moves += 1;
      stir();
      [wanted, wantedKey] = [positions, JSON.stringify(positions)];
      catchUp();
    },
    // Declined while a cell runs, but the end of that cell brings another call.
    async redraw() {
      const key = wantedKey;
      const frame = await request(wanted, true);
      if (frame && key === wantedKey) present(key, frame);
      lookAheadSoon();
    },
    forget() {
      era += 1;
      kept.clear();
      refused.clear();
      onTheWay.clear();
    },
  };
}
