// Measures each figure's box, has the server draw to that size, and makes the figure clickable.
// It stands in for dcc.Graph, which would draw every figure twice, first blank.
window.bioaxes = window.bioaxes || {};
(function (bioaxes) {
  const boxes = document.getElementsByClassName("figure-box");
  const slots = new Map();

  // A point's data, or a label's name, may hold an axis or a group on the map to open, or changes to the URL.
  function open({ axis, group, query }) {
    if (axis !== undefined) bioaxes.openAxis(axis);
    else if (group) bioaxes.openGroup(group);
    else if (query) bioaxes.setQuery(query);
  }

  function listenForClicks(plot) {
    plot.on("plotly_click", ({ points: [{ customdata, pointNumber: at }] }) => {
      // A heatmap's `meta` says, for each row and column, what a click changes in the URL.
      const { rows, columns } = plot.layout.meta ?? {};
      open(rows && Array.isArray(at) ? { query: { ...rows[at[0]], ...columns?.[at[1]] } } : (customdata ?? {}));
    });
    plot.on("plotly_clickannotation", ({ annotation }) => open(JSON.parse(annotation.name)));
    plot.on("plotly_selected", (drawn) => {
      if (drawn?.lassoPoints?.x.length > 2) bioaxes.chooseRegion(drawn.lassoPoints, plot.layout.meta.plane);
    });
  }

  async function draw(box) {
    const slot = slots.get(box);
    // Room for a scroll bar is kept, so that a tall figure does not change the width.
    const size = { width: box.offsetWidth - 12, height: box.offsetHeight - 2 };
    const body = JSON.stringify({ place: bioaxes.place(), ...size });
    if (!slot || size.width <= 0 || body === slot.asked || !bioaxes.isCurrent(box)) return;
    const turn = ++slot.turns;
    const isLatest = () => turn === slot.turns && box.isConnected;
    slot.asked = body;
    box.ariaBusy = "true";
    setTimeout(() => isLatest() && box.classList.toggle("late", box.ariaBusy === "true"), 500);
    try {
      const answer = await bioaxes.ask(`/api/slots/${box.dataset.slot}`, { method: "POST", body });
      const { spec, caption } = await answer.json();
      if (spec && isLatest()) {
        const isNew = !slot.plot.on;
        box.nextElementSibling.textContent = caption;
        const drawing = Plotly.react(slot.plot, spec.data, spec.layout, JSON.parse(box.dataset.config));
        if (isNew) listenForClicks(slot.plot);
        await drawing;
      }
    } catch (error) {
      if (isLatest()) {
        // Clear the figure, which shows an earlier view and would pass for this one.
        Plotly.purge(slot.plot);
        box.nextElementSibling.textContent = error.message;
        slot.asked = null;
      }
    }
    if (!isLatest()) return;
    box.ariaBusy = "false";
    box.classList.remove("late");
  }

  bioaxes.drawFigures = () => [...boxes].forEach(draw);

  const resizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const slot = slots.get(target);
      clearTimeout(slot.timer);
      slot.timer = setTimeout(draw, 80, target);
    }
  });

  new MutationObserver(() => {
    for (const [box, { plot }] of slots) {
      if (box.isConnected) continue;
      resizes.unobserve(box);
      slots.delete(box);
      Plotly.purge(plot);
    }
    const added = [...boxes].filter((box) => !slots.has(box));
    for (const box of added) {
      slots.set(box, { plot: box.appendChild(document.createElement("div")), turns: 0 });
      resizes.observe(box);
    }
    added.forEach(draw);
  }).observe(document.body, { childList: true, subtree: true });
})(window.bioaxes);
