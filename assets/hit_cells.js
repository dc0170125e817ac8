// Cells of the Gene list page's tables. Scripts load by name, so this adds to those of grids.js.
(function (cells) {
  const element = (...parts) => window.React.createElement(...parts);

  cells.SideCell = ({ value }) => element("span", { className: `side-${value}` }, `${value === "up" ? "▲" : "▼"} ${value}`);

  // `folded` counts the sets that a row stands for, and is negative for one of those.
  cells.FoldedCell = ({ value, data: { folded, is_open } }) => {
    const mark = element("small", null, folded > 0 ? `${is_open ? "▾" : "▸"} ${folded}` : "");
    return element("span", { className: folded < 0 ? "folded inner" : "folded" }, mark, element("span", { className: "two-lines" }, value));
  };
})(window.dashAgGridComponentFunctions);
