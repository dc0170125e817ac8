// A click on a cell of a gene heatmap opens that pair. Dash drops a cell's custom data.
window.bioaxes = window.bioaxes || {};

window.bioaxes.openGenePair = (click) => {
  const { x, y, z } = click?.points[0] ?? {};
  if (window.bioaxes.place().page !== "similarity" || z === undefined) return;
  const plain = (label) => new DOMParser().parseFromString(label, "text/html").body.textContent;
  window.bioaxes.setQuery({ tab: null, gene: plain(y), other: plain(x) });
};
