// The Directions page: writes a lasso to the URL as a region, and closes the page's menus.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const MOST_CORNERS = 40;

  bioaxes.chooseRegion = ({ x, y }, plane) => {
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
    bioaxes.setQuery({ region: plane === "xy" ? text : `${plane}:${text}` });
  };

  const openMenus = () => document.querySelectorAll(".directions-options .menu[open]");

  document.addEventListener("click", ({ target }) => {
    for (const menu of openMenus()) menu.open = menu.firstChild.contains(target);
  });
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.matches(".listing input") && bioaxes.place().figure === "ring") {
      bioaxes.setQuery({ gene: target.value.trim() });
    }
    for (const menu of key === "Escape" ? openMenus() : []) {
      menu.open = false;
      menu.firstChild.focus();
    }
  });
})(window.bioaxes);
