// The table of modules: its filters, and the mark on the open row.
window.bioaxes = window.bioaxes || {};

window.bioaxes.markModule = (place) => {
  if (place?.page !== "facets" || place.tab !== "modules") return;
  window.bioaxes.markRow("module-table", place.module || 1);
};

window.bioaxes.filterModules = async (text, facet) => {
  const words = (text || "").toLowerCase().split(/\s+/);
  const passes = ({ data }) =>
    words.every((word) => data.words.includes(word)) && (!facet || String(data.facet) === facet);
  const table = await window.dash_ag_grid.getApiAsync("module-table").catch(() => null);
  table?.updateGridOptions({ isExternalFilterPresent: () => true, doesExternalFilterPass: passes });
  table?.onFilterChanged();
};
