// In a notebook, frames come from the kernel.

const GIVE_UP_MS = 20000;

function render({ model, el }) {
  const scene = model.get("scene");
  const waiting = new Map();
  const noAnswer = { frame: { svg: "", lines: [scene.words.waiting], failed: true }, keep: false };

  const ask = (positions, ahead) =>
    new Promise((resolve) => {
      const id = String(Math.random()); // answers reach every view of this widget
      const timer = setTimeout(() => waiting.get(id)(noAnswer), GIVE_UP_MS);
      waiting.set(id, (answer) => {
        clearTimeout(timer);
        waiting.delete(id);
        resolve(answer);
      });
      model.send({ id, positions, ahead });
    });

  const frames = mountExplorer(el, structuredClone(scene), ask);
  model.on("msg:custom", (message) => {
    if (message.forget) frames.forget();
    else waiting.get(message.id)?.(message);
  });
  model.on("comm_live_update", frames.forget);
}

export default { render };
