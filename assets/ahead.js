// While the user reads and no job runs, get the other pages ready.
window.bioaxes = window.bioaxes || {};
(function (bioaxes) {
  const PAUSE = 1500;
  const steps = new Map();
  let lastAction = 0;
  for (const type of ["pointerdown", "keydown", "bioaxes-moved"]) {
    addEventListener(type, () => (lastAction = performance.now()), true);
  }

  const isQuiet = () =>
    performance.now() - lastAction > PAUSE &&
    document.querySelector(".figure-box[aria-busy=false]") &&
    !document.querySelector("[aria-busy=true], #header-jobs [data-action=cancel]");

  // AG Grid removes its 170 kB of styles with its last table, and the next page would parse them again.
  function keepTableStyles() {
    const children = { namespace: "dash_ag_grid", type: "AgGrid", props: { rowData: [] } };
    window.dash_clientside.set_props("spare-table", { children });
  }

  async function step() {
    const { run } = bioaxes.place();
    const done = steps.get(run) ?? 0;
    if (done < 0 || !isQuiet()) return setTimeout(step, PAUSE);
    if (!steps.size) keepTableStyles();
    const asked = bioaxes.ask(`/api/ahead/${done}?${new URLSearchParams({ run })}`, { method: "POST" });
    // A page that cannot be built says why when it is opened.
    const { more } = await asked.then((response) => response.json()).catch(() => ({}));
    steps.set(run, more ? done + 1 : -1);
    step();
  }
  setTimeout(step, PAUSE);
})(window.bioaxes);
