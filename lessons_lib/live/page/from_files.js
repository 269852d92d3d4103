// On the site and its decks, frames come from files that were drawn when the site was built.

async function unpack(address) {
  const script = make("script", { src: address });
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  }).finally(() => script.remove());
  const bytes = Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

// Brings a still picture to life. `host.dataset.frames` is the folder of its files.
async function wakeExplorer(host) {
  if (host.dataset.woken) return;
  host.dataset.woken = true;
  const scene = await unpack(`${host.dataset.frames}/scene.js`);
  const places = new Map(scene.drawn.map((positions, place) => [JSON.stringify(positions), place]));
  const packs = [];

  async function ask(positions) {
    const place = places.get(JSON.stringify(positions));
    // Only looking ahead leaves the grid, from a preset that stands between its stops.
    if (place === undefined) return { frame: null, keep: false };
    const pack = Math.floor(place / scene.pack);
    try {
      const frames = await (packs[pack] ??= unpack(`${host.dataset.frames}/${pack}.js`));
      return { frame: frames[place % scene.pack], keep: true };
    } catch {
      delete packs[pack]; // The next move tries again.
      return { frame: { svg: "", lines: [scene.words.waiting], failed: true }, keep: false };
    }
  }

  mountExplorer(host, scene, ask);
  // Now disabled, they may keep what a preset gives them: each such setting has its own grid.
  for (const control of Object.values(scene.controls)) control.locked = false;
  if (scene.note) host.lastChild.prepend(make("div", { class: "needs-kernel" }, scene.note));
  host.classList.add("awake");
}
