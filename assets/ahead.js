// While the user reads and no job runs, have the server build the other pages, so that they open sooner.
window.bioaxes = window.bioaxes || {};
(function (bioaxes) {
  const PAUSE = 1500;
  const FINISHED = -1;
  const nextSteps = new Map();
  let lastAction = 0;
  for (const type of ["pointerdown", "keydown", "bioaxes-moved"]) {
    addEventListener(type, () => (lastAction = performance.now()), true);
  }

  const isQuiet = () =>
    performance.now() - lastAction > PAUSE &&
    document.querySelector(":is(.figure-box, .cell-map)[aria-busy=false]") &&
    !document.querySelector("[aria-busy=true], #header-jobs [data-action=cancel]");

  async function step() {
    if (!isQuiet()) return setTimeout(step, PAUSE);
    const { run } = bioaxes.place();
    const next = nextSteps.get(run) ?? 0;
    if (next === FINISHED) return setTimeout(step, PAUSE);
    const asked = bioaxes.ask(`/api/ahead/${next}?${new URLSearchParams({ run })}`, { method: "POST" });
    // A page that cannot be built says why when it is opened.
    const { more } = await asked.then((response) => response.json()).catch(() => ({}));
    nextSteps.set(run, more ? next + 1 : FINISHED);
    step();
  }
  setTimeout(step, PAUSE);
})(window.bioaxes);
