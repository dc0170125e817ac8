// Filters the table of modules by words and by facet.
window.bioaxes = window.bioaxes || {};

window.bioaxes.filterModules = async (text, facet) => {
  const words = (text || "").toLowerCase().split(/\s+/);
  const passes = ({ data }) =>
    words.every((word) => data.words.includes(word)) && (!facet || String(data.facet) === facet);
  const table = await window.dash_ag_grid.getApiAsync("module-table").catch(() => null);
  table?.updateGridOptions({ isExternalFilterPresent: () => true, doesExternalFilterPass: passes });
  table?.onFilterChanged();
};
