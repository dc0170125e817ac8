// The Directions page: a lasso becomes a region in the URL, and the map's labels are links.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const MOST_CORNERS = 40;

  function regionOf({ x, y }, plane) {
    const span = Math.max(...[x, y].map((values) => Math.max(...values) - Math.min(...values)));
    const digits = Math.min(Math.max(Math.ceil(3 - Math.log10(span)), 0), 20);
    const corners = x.map((value, number) => [value, y[number]]);
    // Drop the corner that makes the smallest triangle with its neighbours, until few are left.
    while (corners.length > MOST_CORNERS) {
      const areas = corners.map(([bx, by], number) => {
        const [[ax, ay], [cx, cy]] = [corners.at(number - 1), corners[(number + 1) % corners.length]];
        return Math.abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay));
      });
      corners.splice(areas.indexOf(Math.min(...areas)), 1);
    }
    const text = corners.map((corner) => corner.map((value) => +value.toFixed(digits))).join(";");
    return plane === "xy" ? text : `${plane}:${text}`;
  }

  const followed = new WeakSet();

  function follow(plot) {
    followed.add(plot);
    plot.on("plotly_clickannotation", ({ annotation }) => bioaxes.setQuery(JSON.parse(annotation.name)));
    plot.on("plotly_selected", (drawn) => {
      if (drawn?.lassoPoints?.x.length > 2) {
        bioaxes.setQuery({ region: regionOf(drawn.lassoPoints, plot.layout.meta.plane) });
      }
    });
    plot.on("plotly_click", ({ points: [point] }) => {
      const term = plot.layout.meta?.terms?.[point.pointNumber[0]];
      if (term) bioaxes.setQuery({ term, gene: null });
    });
  }

  const openMenus = () => document.querySelectorAll(".directions-options .menu[open]");

  document.addEventListener("pointerover", ({ target }) => {
    const plot = target.closest?.(".directions-figure .js-plotly-plot");
    if (plot?.on && !followed.has(plot)) follow(plot);
  });
  document.addEventListener("click", ({ target }) => {
    for (const menu of openMenus()) menu.open = menu.firstChild.contains(target);
  });
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "directions-filter" && bioaxes.place().figure === "ring") {
      bioaxes.setQuery({ gene: target.value.trim() });
    }
    for (const menu of key === "Escape" ? openMenus() : []) {
      menu.open = false;
      menu.firstChild.focus();
    }
  });

  bioaxes.filterDirections = async (id, text) => {
    const table = await window.dash_ag_grid.getApiAsync(id).catch(() => null);
    table?.setGridOption("quickFilterText", text ?? "");
  };
})(window.bioaxes);
